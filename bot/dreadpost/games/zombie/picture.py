from dreadpost.games.zombie.picture_model import Dusk


class DuskPicture(Dusk):
    """Describing it is cheap: Pillow is loaded only by `png`."""

    def png(self) -> bytes:
        from dreadpost.games.zombie.drawing import draw

        return draw(self)
