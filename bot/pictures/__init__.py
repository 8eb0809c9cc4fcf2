"""Pictures of the games. Describing one is cheap: Pillow is loaded only by `png()`."""

from bot.pictures.dusk import DuskPicture, Stack, Survivor, Threat
from bot.pictures.table import Card, Object, Pawn, TablePicture

__all__ = ["Card", "DuskPicture", "Object", "Pawn", "Stack", "Survivor", "TablePicture", "Threat"]
