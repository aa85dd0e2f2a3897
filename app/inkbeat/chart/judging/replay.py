"""Replays: stored rounds from which the score can be computed again."""

import json
import zlib
from typing import NamedTuple

from inkbeat.chart.formats.stored import chart_from_data, chart_to_data
from inkbeat.chart.judging.judge import judged
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Tally
from inkbeat.chart.model import Chart
from inkbeat.errors import InputError

_VERSION = 1


class Replay(NamedTuple):
    """The chart, strikes and leniency of one round: all that its score depends on."""

    chart: Chart
    """Its own copy, since the library rewrites a chart when a song's timing is corrected."""
    strikes: tuple[Strike, ...]
    air_leniency: float

    def tally(self) -> Tally:
        return judged(self.chart, self.strikes, self.air_leniency)

    def to_bytes(self) -> bytes:
        fields = self._asdict() | {"version": _VERSION, "chart": chart_to_data(self.chart)}
        return zlib.compress(json.dumps(fields, separators=(",", ":")).encode(), level=3)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Replay":
        try:
            fields = json.loads(zlib.decompress(data))
            if fields["version"] != _VERSION:
                raise InputError("this replay was made by a later release of Inkbeat")
            strikes = tuple(Strike(*strike) for strike in fields["strikes"])
            return cls(chart_from_data(fields["chart"]), strikes, fields["air_leniency"])
        except (zlib.error, json.JSONDecodeError, KeyError, TypeError):
            raise InputError("this is not a replay, or it is damaged") from None
