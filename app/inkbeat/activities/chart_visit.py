"""What chart mode remembers about the present visitor."""

from dataclasses import dataclass, field

from inkbeat.chart.judging.strikes import Source
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Span


@dataclass
class ChartVisit:
    """A visitor's choices and habits, which chart mode's scenes share through `visit.state`."""

    level: Level = Level.EASY
    """The one that they chose last."""
    has_had_lesson: bool = False
    drum_source: Source = "keys"
    """What they last drummed with."""
    late_ms: float = 0.0
    """The correction for their habit of striking early or late."""
    style_names: list[str] = field(default_factory=list)
    """The styles that they have saved or loaded, and so may replace or delete."""
    drummed_spans: dict[str, tuple[Span, ...]] = field(default_factory=dict)
    """What they drummed in their last jam, under its song's id. The editor learns from it too."""
