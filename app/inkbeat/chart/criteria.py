"""The limits in osu!'s taiko ranking criteria. Gaps are in beats of a song near 180 BPM."""

import math
import re
from typing import NamedTuple

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note
from inkbeat.scalars import clamp


class Criteria(NamedTuple):
    """One level's limits on gaps, runs and rests, and its usual overall difficulty and HP drain."""

    name: str
    overall_difficulty: float
    hp_drain: float
    smallest_gap: float
    quick_gap: float
    """Notes this close, or closer, form the runs that the level's rules restrict."""
    longest_runs: tuple[tuple[float, int], ...]
    """Guidance: the most notes in a row at each gap."""
    rest: float
    rest_every: float
    gap_before_swell: float


CRITERIA = {
    Level.EASY: Criteria("Kantan", 3, 8, 1 / 2, 1 / 2, ((1, 7),), 3, 36, 1 / 2),
    Level.NORMAL: Criteria("Futsuu", 4, 7, 1 / 3, 1 / 3, ((1 / 2, 7), (1 / 3, 2)), 2, 36, 1 / 2),
    Level.HARD: Criteria("Muzukashii", 5, 6, 1 / 6, 1 / 4, ((1 / 6, 4),), 3 / 2, 36, 1 / 2),
    Level.ONI: Criteria("Oni", 5.5, 5.5, 1 / 8, 1 / 4, ((1 / 4, 9), (1 / 8, 2)), 1, 20, 1 / 4),
}
LONGEST_HARD_RUN = 5
ONI_NO_FINISHER_GAP = 1 / 6
_INNER_ONI_OD = 6.0
_INNER_ONI = re.compile(r"\b(inner|ura|edit|hell|expert|extra)\b", re.IGNORECASE)


def beat_scale(bpm: float) -> float:
    """Return the song's beats per beat of the criteria: 1/2 by 90 BPM, and 2 from 240 BPM."""
    bpm = round(bpm, 2) or bpm
    if bpm <= 90:
        return 2.0 ** -(math.floor(math.log2(90 / bpm)) + 1)
    if bpm >= 240:
        return 2.0 ** (math.floor(math.log2(bpm / 240)) + 1)
    return 1.0


def smallest_gap_beats(level: Level, bpm: float) -> float:
    """Return the smallest gap that the level allows, in the beats of a song at `bpm`."""
    return CRITERIA[level].smallest_gap * beat_scale(bpm)


def is_inner_oni(chart: Chart) -> bool:
    """Say whether the chart is named as one above Oni, where gaps and runs are free."""
    return chart.level is Level.ONI and bool(_INNER_ONI.search(chart.name))


def overall_difficulty(chart: Chart) -> float:
    if chart.overall_difficulty is not None:
        return clamp(chart.overall_difficulty, 0, 10)
    return _INNER_ONI_OD if is_inner_oni(chart) else CRITERIA[chart.level].overall_difficulty


def hp_drain(chart: Chart) -> float:
    if chart.hp_drain is not None:
        return clamp(chart.hp_drain, 0, 10)
    return CRITERIA[chart.level].hp_drain


def swell_hits(swell: Note, od: float) -> int:
    """Return the hits that burst a swell: its own count, or else osu!'s for its length."""
    if swell.hits is not None:
        return swell.hits
    rate = 5 + (od - 5) * (0.5 if od > 5 else 0.4)
    return max(1, math.floor((swell.last_ms - swell.time_ms) / 1000 * 1.65 * rate))
