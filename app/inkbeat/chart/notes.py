"""The notes of a taiko chart."""

from enum import Enum
from functools import cached_property
from typing import NamedTuple


class Kind(str, Enum):
    """The type of a note: a don or a kat, small or big, a roll or a swell."""

    DON = "don"
    KAT = "kat"
    BIG_DON = "big_don"
    BIG_KAT = "big_kat"
    ROLL = "roll"
    BIG_ROLL = "big_roll"
    SWELL = "swell"

    @cached_property
    def is_hit(self) -> bool:
        """Struck once, unlike a roll or a swell."""
        return self in (Kind.DON, Kind.KAT, Kind.BIG_DON, Kind.BIG_KAT)

    @cached_property
    def is_kat(self) -> bool:
        return self in (Kind.KAT, Kind.BIG_KAT)

    @cached_property
    def is_big(self) -> bool:
        return self in (Kind.BIG_DON, Kind.BIG_KAT, Kind.BIG_ROLL)


class Note(NamedTuple):
    """One note of a chart. Times are on the clock of the decoded audio."""

    time_ms: float
    kind: Kind
    end_ms: float | None = None
    """Rolls and swells only."""
    hits: int | None = None
    """The hits that burst a swell, where its file says so."""

    @property
    def last_ms(self) -> float:
        """The end of a roll or swell, and the time of any other note."""
        return self.time_ms if self.end_ms is None else self.end_ms


class Span(NamedTuple):
    """A stretch of a song that includes its start and not its end."""

    start_ms: float
    end_ms: float


def hit_kind(*, kat: bool, big: bool) -> Kind:
    if big:
        return Kind.BIG_KAT if kat else Kind.BIG_DON
    return Kind.KAT if kat else Kind.DON
