import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.rules import violations
from inkbeat.chart.timing import Timing

KINDS = {"d": Kind.DON, "k": Kind.KAT, "D": Kind.BIG_DON, "K": Kind.BIG_KAT}


def chart(level, pattern, divisor, bpm=180, name=""):
    step_ms = 60_000 / bpm / divisor
    notes = (Note(round(i * step_ms), KINDS[s]) for i, s in enumerate(pattern) if s in KINDS)
    return Chart(name, level, Timing.steady(bpm), tuple(notes))


def broken(*args, **options):
    found = violations(chart(*args, **options))
    return [each.message for each in found if each.bold]


@pytest.mark.parametrize(
    ("level", "pattern", "divisor", "rule"),
    [
        (Level.EASY, "dd.....k.D", 2, None),
        (Level.EASY, "dd", 4, "Notes are closer than 1/2 beat"),
        (Level.EASY, "dk", 2, "A run at 1/2 beat changes colour"),
        (Level.EASY, "dD", 2, "A run at 1/2 beat has a big note"),
        (Level.EASY, "dd.d", 2, "A run at 1/2 beat needs a 3/1 rest after it"),
        (Level.EASY, "d..d.dd", 3, None),
        (Level.NORMAL, "dkDk", 2, None),
        (Level.NORMAL, "dk", 3, "A run at 1/3 beat changes colour"),
        (Level.NORMAL, "dd", 4, "Notes are closer than 1/3 beat"),
        (Level.HARD, "ddddk.D", 4, None),
        (Level.HARD, "dddddd", 4, "A run at 1/4 beat has more than 5 notes"),
        (Level.HARD, "dK", 4, "A run at 1/4 beat has a big note"),
        (Level.HARD, "dd", 8, "Notes are closer than 1/6 beat"),
        (Level.ONI, "dkdkdkdkdkdK", 4, None),
        (Level.ONI, "dD", 4, "A run at 1/4 beat has a big note"),
        (Level.ONI, "Dk", 4, "A run at 1/4 beat has a big note"),
        (Level.ONI, "dK", 6, "A run at 1/4 beat has a big note"),
        (Level.ONI, "dd", 12, "Notes are closer than 1/8 beat"),
    ],
)
def test_each_rule(level, pattern, divisor, rule):
    assert broken(level, pattern, divisor) == ([rule] if rule else [])


def test_density_doubles_by_90_bpm_and_halves_from_240():
    assert not broken(Level.EASY, "dd", 4, bpm=90)
    assert broken(Level.EASY, "dd", 2, bpm=240) == ["Notes are closer than 1/1 beat"]


def test_inner_oni_is_free():
    assert not broken(Level.ONI, "DDD", 16, name="Inner Oni")


def test_guidance_is_reported_apart_from_rules():
    found = violations(chart(Level.EASY, "d" * 40, 1))
    assert [(each.message, each.bold) for each in found] == [
        ("A run at 1/1 beat has more than 7 notes", False),
        ("No 3/1 rest for over 36 beats", False),
    ]
    notes = (Note(0, Kind.ROLL, 1000), Note(500, Kind.DON), Note(1000, Kind.DON))
    notes += (Note(1125, Kind.SWELL, 2000),)
    found = violations(Chart("", Level.HARD, Timing.steady(120), notes, kiai=(Span(0, 500),)))
    assert [(each.time_ms, each.bold) for each in found] == [
        (0, False),
        (500, False),
        (1125, False),
    ]
