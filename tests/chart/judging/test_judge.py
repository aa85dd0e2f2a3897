import pytest

from inkbeat.chart.notes import Kind
from tests.chart.judging.samples import DON, KAT, chart_of, grades


@pytest.mark.parametrize(
    ("error_ms", "expected"),
    [
        (-95, []),
        (-94.5, ["miss"]),
        (-79.5, ["ok"]),
        (-34.5, ["great"]),
        (34.6, ["ok"]),
        (79.5, ["ok"]),
        (79.6, ["miss"]),
    ],
)
def test_a_window_includes_its_edge(error_ms, expected):
    assert grades(chart_of((0, Kind.DON)), (error_ms, DON)) == expected


def test_the_wrong_colour_misses():
    assert grades(chart_of((0, Kind.DON)), (0, KAT), (10, DON)) == ["miss"]


def test_the_other_hand_adds_to_a_big_note_and_never_takes_the_next():
    chart = chart_of((0, Kind.BIG_DON), (70, Kind.DON))
    assert grades(chart, (0, DON, True), (30, DON, False)) == ["great", "second_hand"]
    assert grades(chart, (0, DON, True), (31, DON, False)) == ["great", "ok"]
    small = chart_of((0, Kind.DON), (70, Kind.DON))
    assert grades(small, (0, DON, True), (1, DON, False), (70, DON)) == ["great", "great"]


def test_the_air_has_wider_windows_and_a_skipped_note_spoils_no_other():
    chart = chart_of((0, Kind.DON), (150, Kind.DON))
    assert grades(chart, (-170, DON, True, "air"), (60, DON, True, "air")) == ["great"]
    assert grades(chart, (150, DON, True, "air")) == ["miss", "great"]
