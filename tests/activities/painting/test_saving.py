from inkbeat.activities.painting.saving import load_painting
from inkbeat.canvas.settings import StudySettings
from tests.activities.painting.visitor import draw_row


def stored(store):
    store.flush()
    return [load_painting(store, work.id) for work in store.works.each()]


def rows(activity):
    return {row for _, row in activity.sheet.visible}


def add_row(activity, row):
    draw_row(activity.state, row)
    return activity.finish().work


def test_a_blank_painting_is_not_stored(begin, store):
    assert begin().finish().work is None
    assert stored(store) == []


def test_a_draft_is_resumed_or_else_stored_as_a_work(begin, store):
    first = begin()
    draw_row(first.state, 2)
    first.save_draft(0)
    assert (rows(begin(resumed=True)), stored(store)) == ({2}, [])
    assert (rows(begin()), stored(store)) == (set(), [first.sheet.painting()])
    assert rows(begin(resumed=True)) == set()


def test_a_damaged_draft_gives_a_blank_sheet_and_a_warning(begin, store, caplog):
    store.drafts.save("canvas", b"{")
    assert rows(begin(resumed=True)) == set()
    assert "this draft is damaged" in caplog.text


def test_the_communal_painting_goes_back_past_versions_that_staff_remove(begin, store):
    works = [add_row(begin(communal=True), row) for row in (1, 2, 3)]
    activity = begin(communal=True)
    draw_row(activity.state, 9)
    assert rows(activity) == {1, 2, 3, 9}
    store.flush()
    store.works.set_state([works[2].id], "hidden")
    store.works.delete(works[1].id)
    store.works.staff_changes += 1
    activity.update([], 0)
    assert rows(activity) == {1, 9}


def test_each_study_visit_is_a_new_participant_on_a_sheet_of_their_own(begin):
    add_row(begin(communal=True), 1)
    for participant in (1, 2):
        activity = begin(communal=True, study=StudySettings(enabled=True))
        assert (activity.state.trial.participant, rows(activity)) == (participant, set())
        add_row(activity, 5)
    assert rows(begin(communal=True)) == {1}
