"""Settings of the installation as a whole."""

from typing import Literal

from pydantic import Field

from inkbeat.section import Section


class DisplaySettings(Section):
    """The projector and the look."""

    output: str = ""
    """The output to open on, such as "HDMI-1". Empty means the first one."""
    theme: Literal["light", "dark"] = "light"
    """Use "dark" in a dim room."""
    language: str = "en"
    """The language of visitor text: "en", "de", or one that you add to words.toml."""
    rear_projection: bool = False
    """Mirror the picture, for a projector behind the screen."""


class VisitSettings(Section):
    """What a visitor is offered."""

    mode: Literal["both", "canvas", "chart"] = "both"
    """Which of the two modes are on."""
    idle_s: float = Field(default=12.0, ge=1, le=3600)
    """Seconds with nobody there before the countdown to a reset begins."""
    countdown_s: float = Field(default=8.0, ge=1, le=120)
    """Seconds of visible countdown, after which the work is saved and the visitor forgotten."""
