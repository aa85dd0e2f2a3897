import csv

import pytest
from PIL import Image

from inkbeat.activities.study.chart import QUESTIONS
from inkbeat.commands.report import chart_study
from inkbeat.kiosk.store import Store


@pytest.fixture
def report(home, tmp_path):
    def write(rows):
        with Store(home, strict=True) as store:
            for participant, fields in rows:
                store.study.add("chart", participant, fields)
            store.flush()
            return {path.suffix: path for path in chart_study.write(store, tmp_path)}

    return write


def charts(number, **scores):
    for order, (strategy, score) in enumerate(scores.items(), 1):
        kept = {"human_kept": 1.0, "ai_kept": None if number == 1 else 5 * score}
        row = {"order": order, "strategy": strategy, "song": "=Song", "minutes": number, **kept}
        yield number, row | {"passes": 3, "pattern_score": score}


def finished(number, **scores):
    return [*charts(number, **scores), (number, dict.fromkeys(QUESTIONS, "threshold"))]


def test_the_tables_agree_with_figures_worked_out_from_the_formulas(report):
    rows = [row for n in (1, 2, 3) for row in finished(n, naive=0.01, threshold=0.01 + n / 100)]
    files = report([*rows, *charts(4, threshold=0.9)])
    tables = files[".md"].read_text(encoding="utf-8")
    assert "finished: 3 of 4" in tables
    # Differences of 1, 2 and 3 have mean 2 and SD 1, so t = 2√3, and p = (1 - t / √(t² + 2)) / 2.
    assert "t(2) = 3.464, p = 0.03709" in tables
    assert "| Overall Pattern Score | 0.03 ± 0.01 | 0.01 ± 0 | 1 / – | 9 |" in tables
    assert "| Passes to the AI | 3 ± 0 | 3 ± 0 | – / – | – | – |" in tables
    assert "| Enjoyed most | 3 | 0 | 9 | 0.04685 | 0.25 |" in tables
    assert Image.open(files[".png"]).size == (960, 800)
    table = list(csv.DictReader(files[".csv"].read_text(encoding="utf-8-sig").splitlines()))
    assert [row["enjoyed_most"] for row in table] == ["0", "1"] * 3 + [""]
    assert (table[0]["song"], table[0]["ai_kept"]) == ("'=Song", "")


def test_comparisons_of_different_strategies_are_kept_apart(report):
    files = report([*finished(1, threshold=0.1, naive=0.2), *finished(2, none=0.1, threshold=0.1)])
    tables = files[".md"].read_text(encoding="utf-8")
    assert "threshold against naive, n = 1" in tables
    assert "threshold against none, n = 1" in tables


def test_no_participants_give_no_files(report):
    assert report([]) == {}
