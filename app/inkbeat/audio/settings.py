"""Settings of the sound."""

from pydantic import Field

from inkbeat.section import Section


class AudioSettings(Section):
    """Sound."""

    volume: float = Field(default=0.8, ge=0, le=1)
    """From 0 (silent) to 1."""
