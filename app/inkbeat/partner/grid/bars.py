"""Bar lines: the metre and downbeat that the network's verdicts agree on."""

import numpy as np

from inkbeat.chart.timing import Tempo, Timing
from inkbeat.partner.grid.beats import Judge
from inkbeat.partner.grid.runs import best_runs
from inkbeat.partner.grid.sections import Section

_BARRINGS = [(metre, first) for metre in (4, 3) for first in range(metre)]
_ODD_BAR_PRICE = 65.0
"""In log odds. The bar lines move only where some twenty bars agree that they have."""
_NEW_TEMPO_PRICE = 12.0
"""Where the pulse changes, beats may have been lost or gained."""
_WALTZ_DOUBT = 0.12
"""Log odds per beat against three beats to the bar."""
_SUREST = 3.0


def find_bars(sections: list[Section], judge: Judge) -> Timing:
    """Return the timing of sections whose pulses are on their beats."""
    rows_ms = [
        s.pulse.beats(s.start_ms - s.pulse.beat_ms / 20, s.end_ms - s.pulse.beat_ms / 4)
        for s in sections
    ]
    beats_ms = np.concatenate(rows_ms)
    if len(beats_ms) < 2:
        return Timing.steady(*sections[0].pulse)
    owners = np.repeat(np.arange(len(sections)), [len(row) for row in rows_ms])
    odds = np.clip(judge(beats_ms).downbeat + np.log(3), -_SUREST, _SUREST)
    odds -= odds.mean()
    counts = np.arange(len(beats_ms))
    scores = np.stack(
        [odds * (counts % m == first) - _WALTZ_DOUBT * (m == 3) for m, first in _BARRINGS], axis=1
    )
    metres = np.zeros(len(beats_ms), int)
    in_bar = np.zeros(len(beats_ms), int)
    prices = np.where(np.diff(owners, prepend=0), _NEW_TEMPO_PRICE, _ODD_BAR_PRICE)
    for run in best_runs(scores, prices):
        metre, first = _BARRINGS[run.choice]
        metres[run.start : run.end] = metre
        in_bar[run.start : run.end] = (counts[run.start : run.end] - first) % metre
    bpms = [section.pulse.bpm for section in sections]
    first_downbeat = int(np.argmax(in_bar == 0))
    tempos: list[Tempo] = []
    started = 0
    for beat in range(first_downbeat, len(beats_ms)):
        if tempos and owners[beat] == owners[started]:
            on_old_line = (beat - started) % metres[started] == 0
            if in_bar[beat] or (on_old_line and metres[beat] == metres[started]):
                continue
        tempos.append(Tempo(float(beats_ms[beat]), bpms[owners[beat]], float(metres[beat])))
        started = beat
    return Timing(tuple(tempos))
