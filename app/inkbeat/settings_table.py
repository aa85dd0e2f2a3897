"""The base of every table in `config.toml`."""

from pydantic import BaseModel, ConfigDict


class SettingsTable(BaseModel):
    """Settings whose docstrings become the comments of `config.toml`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
