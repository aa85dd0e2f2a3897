"""Moving the bar lines by whole beats, for when the downbeat was misheard."""

from inkbeat.chart.timing import Timing


def shift_downbeat(timing: Timing, beats: int) -> Timing:
    """Return `timing` with every bar line `beats` later (earlier if negative) and the same beats.

    A tempo's bars count from its start, so a later tempo gets a short bar to lead in.
    """
    tempos = []
    ends_ms = [tempo.time_ms for tempo in timing.tempos[1:]] + [float("inf")]
    for tempo, end_ms in zip(timing.tempos, ends_ms, strict=True):
        lead_in = beats % tempo.beats_per_bar
        downbeat_ms = tempo.time_ms + lead_in * tempo.beat_ms
        if downbeat_ms >= end_ms - 1:
            tempos.append(tempo)
            continue
        if lead_in and tempos:
            tempos.append(tempo)
        tempos.append(tempo._replace(time_ms=downbeat_ms))
    return Timing(tuple(tempos))
