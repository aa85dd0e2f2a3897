"""Settings of the chart partner."""

from pydantic import Field

from inkbeat.section import Section


class PartnerSettings(Section):
    """The partner that writes charts."""

    delta: int = Field(default=1024, ge=16)
    """The threshold δ: how many 23 ms frames a visitor charts before each retraining."""
