"""The `[works]` table of `config.toml`."""

from pydantic import Field

from inkbeat.settings_table import SettingsTable


class WorksSettings(SettingsTable):
    """Visitors' finished works."""

    needs_approval: bool = True
    """People draw rude things, so a painting stays on show only once staff have approved it."""
    fresh_minutes: float = Field(default=5.0, ge=0, le=1440)
    """How long a new painting is shown without approval."""
    keep_days: int = Field(default=0, ge=0, le=36500)
    """Works older than this many days are deleted for good. 0 keeps them for ever."""
