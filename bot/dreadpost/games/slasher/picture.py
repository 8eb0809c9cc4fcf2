from dreadpost.games.slasher.picture_model import Tabletop


class TablePicture(Tabletop):
    """Describing it is cheap: Pillow is loaded only by `png`."""

    def png(self) -> bytes:
        from dreadpost.games.slasher.drawing import draw

        return draw(self)
