"""Moving the bar lines by whole beats, to correct a wrong downbeat."""

import math

from inkbeat.chart.timing import Tempo, Timing

_SLACK_BEATS = 1e-6


def shift_downbeat(timing: Timing, beats: int) -> Timing:
    """Return `timing` with every bar line `beats` later (earlier if negative) and the same beats.

    A tempo's bars count from its start, so a later tempo gets a short bar to lead in. The next
    shift moves that bar's end, so shifts add up and leave no stray bars behind.
    """
    tempos: list[Tempo] = []
    rest = list(timing.tempos)
    while rest:
        tempo = rest.pop(0)
        lead_in = _lead_in(tempo, rest[0]) if rest else 0
        if lead_in:
            rest.pop(0)
        lead_in = (lead_in + beats) % math.ceil(tempo.beats_per_bar)
        downbeat_ms = tempo.time_ms + lead_in * tempo.beat_ms
        fits = downbeat_ms < (rest[0].time_ms - 1 if rest else math.inf)
        if not fits or (lead_in and tempos):
            tempos.append(tempo)
        if fits:
            tempos.append(tempo._replace(time_ms=downbeat_ms))
    return Timing(tuple(tempos))


def _lead_in(tempo: Tempo, after: Tempo) -> float:
    """Return the beats from `tempo` to `after` if they are one short bar, and otherwise 0."""
    beats = (after.time_ms - tempo.time_ms) / tempo.beat_ms
    whole = abs(beats - round(beats)) < _SLACK_BEATS and round(beats) < tempo.beats_per_bar
    return round(beats) if whole and after[1:] == tempo[1:] else 0
