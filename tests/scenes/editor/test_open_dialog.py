from inkbeat.activities.editing import open_chart
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.levels import Level
from inkbeat.scenes.editor.editor import EditorScene
from inkbeat.simulation.harness import open_harness


def stored_notes(harness):
    harness.services.store.flush()
    works = harness.services.store.works
    return [list(set_from_json(works.data(work.id)).charts[0].notes) for work in works.each()]


def test_a_kill_loses_no_edit(home, song):
    options = {"songs": [song], "size_px": (640, 480), "settings": {"partner.strategy": "none"}}
    with open_harness(home, scene="editor", killed=True, **options) as harness:
        for name in "FKF":
            harness.press(name)
        notes, cursor_ms = harness.scene.desk.document.notes, harness.scene.desk.cursor_ms
    with open_harness(home, **options | {"songs": []}) as harness:
        assert isinstance(harness.scene, EditorScene)
        assert (harness.scene.desk.document.notes, harness.scene.desk.cursor_ms) == (
            notes,
            cursor_ms,
        )
        assert len(notes) == 3


def test_after_an_idle_reset_the_chart_is_a_work_and_a_hand_can_reopen_it(harness, song):
    harness.press("F")
    notes = harness.scene.desk.document.notes
    harness.now_s += 600
    harness.wait_until(lambda: not harness.context.visit.has_begun)
    assert stored_notes(harness) == [notes]
    harness.go("editor", song=song, level=Level.HARD)
    assert harness.scene.desk.document.notes == []
    harness.dwell("open")
    harness.dwell("earlier_0")
    assert harness.scene.desk.document.notes == notes
    harness.context.end_visit()
    harness.step()
    assert stored_notes(harness) == [notes]


def test_opening_a_library_chart_stores_the_edited_one_and_not_an_untouched_one(harness, song):
    harness.press("F")
    notes = harness.scene.desk.document.notes
    for number in (0, 3):
        harness.press("CTRL+O")
        harness.wait_outside(lambda: len(harness.context.controls.buttons) > 6)
        harness.click(f"chart_{number}")
    assert harness.scene.desk.document.chart() == song.chart(Level.ONI)
    assert stored_notes(harness) == [notes]


def test_only_the_latest_drafts_are_kept_but_every_work(harness, song, monkeypatch):
    monkeypatch.setattr(open_chart, "EARLIER_DRAFTS", 2)
    for notes, level in enumerate((Level.EASY, Level.NORMAL, Level.ONI), 1):
        for _ in range(notes):
            harness.press("F")
        harness.go("editor", song=song, level=level)
    earlier = open_chart.workspace_of(harness.context).earlier()
    assert [each.label.notes for each in earlier] == [3, 2]
    assert len(stored_notes(harness)) == 3


def test_a_damaged_draft_is_kept_aside_and_the_editor_opens_blank(start, song):
    harness = start(None, songs=[song], settings={"partner.strategy": "none"})
    harness.services.store.drafts.save("editor", b"{")
    harness.go("editor", resumed=True)
    assert harness.scene.desk.document.notes == []
    assert harness.services.store.drafts.load("editor-unreadable").data == b"{"
