"""The `[audio]` table of the settings."""

from pydantic import Field

from inkbeat.settings_table import SettingsTable


class AudioSettings(SettingsTable):
    """Sound."""

    volume: float = Field(default=0.8, ge=0, le=1)
    """From 0 (silent) to 1."""

    output: str = Field(default="", max_length=200)
    """The loudspeakers: any part of a name that `inkbeat doctor` lists, such as "USB".
    Empty takes the system's choice, which is often the projector."""

    buffer_ms: int = Field(default=15, ge=10, le=200)
    """How far ahead sound is prepared. Raise it if the sound crackles; hits then sound later."""

    song_volume: float = Field(default=0.7, ge=0, le=1)
    """The music's share of the volume, from 0 to 1."""

    drum_volume: float = Field(default=1.0, ge=0, le=1)
    """The share of drum hits and the metronome, from 0 to 1."""

    interface_volume: float = Field(default=1.0, ge=0, le=1)
    """The share of the soft sounds of buttons and of the canvas, from 0 to 1."""
