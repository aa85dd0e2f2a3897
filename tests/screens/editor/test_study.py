from dataclasses import replace

import pytest

from inkbeat.chart.editing.rows import Author
from inkbeat.kiosk.chart_study import QUESTIONS
from inkbeat.screens.editor import study
from inkbeat.screens.rig import open_rig


@pytest.fixture
def options(song, monkeypatch):
    monkeypatch.setattr(study, "export", lambda stage, sitting: None)
    other = replace(song, id="other", record=song.record.model_copy(update={"title": "Other"}))
    settings = {"chart_study.enabled": True, "chart_study.strategies": ["threshold", "none"]}
    return {"songs": [song, other], "settings": settings, "size_px": (640, 480)}


def test_a_participant_goes_through_both_charts_a_kill_and_the_questions(home, song, options):
    with open_rig(home, scene="songs", killed=True, **options) as rig:
        rig.dwell("begin")
        assert rig.services.adaptation.strategy == "threshold"
        assert {"back", "open"}.isdisjoint(button.name for button in rig.context.controls.buttons)
        for chord in ("F", "K", "F", "K", "CTRL+Z", "A", "ENTER"):
            rig.press(chord)
        rig.wait_outside(lambda: not rig.scene.passing.is_writing)
        proposed = rig.scene.desk.document.count(Author.PROPOSED)
        for chord in ("DELETE", "ENTER", "CTRL+S", "ESCAPE", "CTRL+S", "ENTER"):
            rig.press(chord)
        kept = (
            rig.services.store.flush()
            and rig.services.store.study.rows("chart")[0].fields["ai_left"]
        )
        rig.press("ENTER")
        assert (rig.services.adaptation.strategy, rig.services.adaptation.instances) == ("none", 0)
        rig.press("F")
        rig.wait(3)
        rig.press("K")
    with open_rig(home, **options) as rig:
        assert rig.services.adaptation.strategy == "none"
        for chord in ("CTRL+S", "ENTER", "2", "ESCAPE", "1", "2", "1", "1"):
            rig.press(chord)
        rig.wait_until(lambda: not rig.context.visit.has_begun)
        rig.services.store.flush()
        first, second, answers = (row.fields for row in rig.services.store.study.rows("chart", 1))
        rig.go("songs")
        assert (rig.scene.trial.participant, rig.scene.trial.strategies[0]) == (2, "none")
    assert (first["song"], first["passes"], first["human_kept"]) == (song.title, 1, 0.75)
    assert first["ai_kept"] == kept / proposed
    assert (second["song"], second["ai_kept"], second["human_left"]) == ("Other", None, 2)
    assert second["minutes"] == pytest.approx(0.05, abs=0.01)
    assert [answers[each] for each in QUESTIONS] == ["threshold", "none", "threshold", "threshold"]


def test_staff_are_told_of_a_song_that_is_not_there(start, options):
    options["settings"]["chart_study.songs"] = ["Polygon", ""]
    rig = start("songs", **options)
    assert rig.scene.step == "waiting"
    assert "'Polygon', which is not in the library" in str(rig.services.problems.current())
