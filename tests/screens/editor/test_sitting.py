from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.levels import Level
from inkbeat.screens.editor import sitting
from inkbeat.screens.editor.editor import EditorScene
from inkbeat.screens.rig import open_rig


def stored_notes(rig):
    rig.services.store.flush()
    works = rig.services.store.works
    return [list(set_from_json(works.data(work.id)).charts[0].notes) for work in works.each()]


def test_a_kill_loses_no_edit(home, song):
    options = {"songs": [song], "size_px": (640, 480), "settings": {"partner.strategy": "none"}}
    with open_rig(home, scene="editor", killed=True, **options) as rig:
        for name in "FKF":
            rig.press(name)
        notes, cursor_ms = rig.scene.desk.document.notes, rig.scene.desk.cursor_ms
    with open_rig(home, **options | {"songs": []}) as rig:
        assert isinstance(rig.scene, EditorScene)
        assert (rig.scene.desk.document.notes, rig.scene.desk.cursor_ms) == (notes, cursor_ms)
        assert len(notes) == 3


def test_after_an_idle_reset_the_chart_is_a_work_and_a_hand_can_reopen_it(rig, song):
    rig.press("F")
    notes = rig.scene.desk.document.notes
    rig.now_s += 600
    rig.wait_until(lambda: not rig.context.visit.has_begun)
    assert stored_notes(rig) == [notes]
    rig.go("editor", song=song, level=Level.HARD)
    assert rig.scene.desk.document.notes == []
    rig.dwell("open")
    rig.dwell("earlier_0")
    assert rig.scene.desk.document.notes == notes
    rig.context.end_visit()
    rig.step()
    assert stored_notes(rig) == [notes]


def test_opening_a_library_chart_stores_the_edited_one_and_not_an_untouched_one(rig, song):
    rig.press("F")
    notes = rig.scene.desk.document.notes
    for number in (0, 3):
        rig.press("CTRL+O")
        rig.wait_outside(lambda: len(rig.context.controls.buttons) > 6)
        rig.click(f"chart_{number}")
    assert rig.scene.desk.document.chart() == song.chart(Level.ONI)
    assert stored_notes(rig) == [notes]


def test_only_the_latest_drafts_are_kept_but_every_work(rig, song, monkeypatch):
    monkeypatch.setattr(sitting, "EARLIER_DRAFTS", 2)
    for notes, level in enumerate((Level.EASY, Level.NORMAL, Level.ONI), 1):
        for _ in range(notes):
            rig.press("F")
        rig.go("editor", song=song, level=level)
    earlier = sitting.bench_of(rig.context).earlier()
    assert [each.label.notes for each in earlier] == [3, 2]
    assert len(stored_notes(rig)) == 3


def test_a_damaged_draft_is_kept_aside_and_the_editor_opens_blank(start, song):
    rig = start(None, songs=[song], settings={"partner.strategy": "none"})
    rig.services.store.drafts.save("editor", b"{")
    rig.go("editor", resumed=True)
    assert rig.scene.desk.document.notes == []
    assert rig.services.store.drafts.load("editor-unreadable").data == b"{"
