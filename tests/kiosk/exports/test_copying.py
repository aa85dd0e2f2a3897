from inkbeat.chart.formats import read_charts
from inkbeat.kiosk.exports.copying import copy_works


def test_works_are_copied_once_past_a_broken_one_and_without_the_hidden(
    store, home, tmp_path, painting_bytes, chart_bytes
):
    hidden = store.works.add("painting", painting_bytes)
    store.works.add("painting", painting_bytes)
    store.works.add("chart", chart_bytes, title="../../CON: 夜?" * 30)
    store.works.add("painting", b"rubbish")
    store.works.add("chart", b"\xff rubbish")
    store.flush()
    store.works.set_state([hidden.id], "hidden")
    stick = tmp_path / "stick"
    results = sorted(each.result for each in copy_works(home, stick))
    assert results == ["copied", "copied", "failed", "failed"]
    assert sorted(path.suffix for path in stick.glob("*/*")) == [".osz", ".png", ".svg"]
    assert read_charts(next(stick.glob("*/*.osz"))).title == "夜祭 Night"
    assert [each.result for each in copy_works(home, stick)].count("already there") == 2
