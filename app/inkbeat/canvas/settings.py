"""Settings of the canvas."""

from pydantic import Field

from inkbeat.section import Section


class CanvasSettings(Section):
    """Drawing in mid-air."""

    columns: int = Field(default=24, ge=3, le=96)
    """Panels across."""
    rows: int = Field(default=14, ge=3, le=56)
    """Panels down."""
