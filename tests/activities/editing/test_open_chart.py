from concurrent.futures import Future

import pytest

from inkbeat.activities.editing import open_chart
from inkbeat.chart.notes import Kind


def place(chart, *beats):
    times_ms = chart.document.tempo_map.times_ms(beats).tolist()
    for time_ms in times_ms:
        chart.state.place(Kind.DON, time_ms)
    return times_ms


def test_each_revision_is_stored_as_one_work(chart):
    place(chart, 4)
    first = chart.store_work()
    assert chart.store_work() is first
    assert chart.whole_round().work is first
    assert chart.whole_round().leaderboard == f"work:{first.id}"
    place(chart, 5)
    assert chart.store_work().id != first.id


@pytest.mark.parametrize(("has_worked", "exports"), [(True, 1), (False, 2)])
def test_an_export_is_repeated_only_if_it_failed(chart, home, monkeypatch, has_worked, exports):
    started = []

    def start_export(store, work, audio):
        started.append(future := Future())
        future.set_result(has_worked)
        return open_chart.ChartExport(home / work.id, future)

    monkeypatch.setattr(open_chart, "start_export", start_export)
    place(chart, 4)
    assert chart.export().path == chart.export().path
    assert len(started) == exports


@pytest.mark.parametrize(("cursor_beat", "start_beat"), [(4.5, 4.5), (6, 20), (30, 4)])
def test_a_test_round_skips_empty_bars_and_wraps_after_the_last_note(
    chart, cursor_beat, start_beat
):
    place(chart, 5, 21)
    tempo_map = chart.document.tempo_map
    chart.state.seek(float(tempo_map.times_ms(cursor_beat)))
    setup = chart.test_round()
    assert tempo_map.beats(setup.span) == pytest.approx([start_beat, 24], abs=0.01)
    assert (setup.back_to, setup.work) == ("editor", None)
