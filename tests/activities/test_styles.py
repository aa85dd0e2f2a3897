from contextlib import closing

import pytest

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.activities.styles import MAX_NAME_LENGTH, StyleForm
from inkbeat.chart.levels import Level
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.partner.settings import PartnerSettings


@pytest.fixture
def adaptation(song):
    with closing(Adaptation(PartnerSettings(strategy="none"))) as adaptation:
        adaptation.set_training_data(song.analysis(), song.chart(Level.EASY), [song.preview])
        yield adaptation


def form_with(name, store, adaptation, visit=None):
    form = StyleForm(store, adaptation, visit or ChartVisit())
    form.reset()
    for letter in name:
        form.type(letter)
    return form


def allowed(form):
    return {action for action in ("save", "load", "delete") if getattr(form, f"can_{action}")}


def test_a_name_has_a_limit_and_cannot_be_empty(store, adaptation):
    assert form_with("W" * 30, store, adaptation).name == "W" * MAX_NAME_LENGTH
    form = form_with("W", store, adaptation)
    assert (allowed(form), form.advice) == ({"save"}, "new")
    form.erase()
    assert allowed(form) == set()


def test_a_visitor_may_replace_and_delete_the_style_that_they_saved(store, adaptation):
    visit = ChartVisit()
    form_with("ANN", store, adaptation, visit).save()
    form = form_with("", store, adaptation, visit)
    assert (form.name, allowed(form), form.advice) == ("ANN", {"save", "load", "delete"}, "yours")
    form.delete()
    assert store.styles.names() == visit.style_names == []


def test_a_stranger_may_only_load_a_style_which_then_becomes_theirs(store, adaptation):
    form_with("ANN", store, adaptation).save()
    form = form_with("ANN", store, adaptation)
    assert (allowed(form), form.advice) == ({"load"}, "taken")
    adaptation.reset()
    assert form.advice == "found"
    assert form.load() and adaptation.is_learning and form.can_delete


def test_nothing_can_be_saved_before_anything_is_charted(store, adaptation):
    adaptation.reset()
    form = form_with("ANN", store, adaptation)
    assert (allowed(form), form.advice) == (set(), "nothing_yet")


def test_a_damaged_style_is_not_learnt_and_may_be_replaced(store, adaptation):
    store.styles.save("ANN", b"damaged")
    form = form_with("ANN", store, adaptation)
    assert not form.load() and not adaptation.is_learning and form.can_save
