import pytest

from inkbeat.activities.visit import VisitState
from inkbeat.kiosk.config.settings import VisitSettings


@pytest.mark.parametrize(
    ("roles", "mode"),
    [(["choose"], "none"), (["choose", "canvas"], "canvas"), (["chart", "canvas"], "both")],
)
def test_a_visit_is_stored_with_its_modes_and_without_its_idle_end(store, roles, mode):
    visit = VisitState(active_s=0)
    for number, role in enumerate(roles):
        visit.enter(role, now_s=10 + number)
    visit.active_s = 40
    visit.save(store)
    store.flush()
    assert [(row.length_s, row.mode) for row in store.visits.between(0, 1e12)] == [(30, mode)]


def test_a_scene_stretches_the_idle_wait_but_not_the_countdown():
    settings = VisitSettings(idle_s=10, countdown_s=5)
    assert VisitState(active_s=100).time_left_s(settings, idle_factor=3, now_s=104) == 31


def test_scenes_share_one_object_of_a_class_and_the_next_visit_gets_a_new_one():
    visit = VisitState(active_s=0)
    visit.state(list).append("chosen")
    assert visit.state(list) == ["chosen"]
    assert VisitState(active_s=0).state(list) == []
