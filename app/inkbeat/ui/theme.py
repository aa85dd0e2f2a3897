"""The colours and sizes that every scene uses."""

from dataclasses import dataclass

from inkbeat.ink import PAPERS, Rgb, mix

# In units. Nothing for visitors is smaller than BODY or TARGET, so it reads from four metres.
BODY = 32
LARGE = 44
HEADING = 64
TITLE = 120
TARGET = 144
MARGIN = 48
CORNER = 28


@dataclass(frozen=True)
class Theme:
    """The colours of the light or the dark look."""

    name: str
    background: Rgb
    text: Rgb
    muted: Rgb
    """Secondary text."""
    outline: Rgb
    """Outlines, grid lines and ticks."""
    surface: Rgb
    """The background of a card or a lane."""

    @classmethod
    def named(cls, name: str) -> "Theme":
        background, text = PAPERS[name]
        tints = (mix(background, text, share) for share in (0.62, 0.22, 0.055))
        return cls(name, background, text, *tints)

    def hovered(self, hover: float) -> Rgb:
        """Return a button's background, which a `hover` of 1 shades most."""
        return mix(self.surface, self.outline, 0.55 * hover)
