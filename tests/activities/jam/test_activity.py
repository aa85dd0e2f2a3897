import random
from contextlib import closing

import pytest

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.activities.jam.activity import MAX_WAIT_S, open_jam
from inkbeat.activities.jam.draft import JamDraft
from inkbeat.activities.visit import VisitState
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Library
from inkbeat.partner.adaptation.supervisor import WorkerSupervisor
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.partner.settings import PartnerSettings


@pytest.fixture(scope="module")
def shared_adaptation():
    with closing(Adaptation(PartnerSettings(), low_priority=False)) as adaptation:
        adaptation.wait()
        yield adaptation


@pytest.fixture
def adaptation(shared_adaptation):
    shared_adaptation.settings = PartnerSettings()
    shared_adaptation.reset()
    return shared_adaptation


@pytest.fixture
def visit():
    return VisitState(0.0)


@pytest.fixture
def start_jam(song, store, home, adaptation, visit):
    random.seed(0)

    def start(*, resumed=False):
        chosen = None if resumed else song
        return open_jam(
            store, Library(home), adaptation, visit, chosen, Level.NORMAL, resumed=resumed
        )

    return start


@pytest.fixture
def finish(adaptation, until):
    def run(jam, now_s=0.0):
        def step():
            adaptation.poll()
            jam.update(now_s)
            return jam.result

        return until(step, 240)

    return run


def drum(jam, count=None, now_s=1.0):
    """Strike a kat on the first `count` off-beats of the opening, or on all."""
    beats = list(jam.song.timing.ticks(jam.opening.start_ms - 1, jam.opening.end_ms - 1, 1))
    strikes = [Strike(beat.time_ms + beat.tempo.beat_ms / 2, True) for beat in beats[:count]]
    jam.add_strikes(strikes, strikes[-1].time_ms, now_s)
    return strikes


def stored_charts(store):
    store.flush()
    works = store.works
    return [set_from_json(works.data(work.id).decode()).charts[0] for work in works.each()]


def test_the_opening_is_learnt_and_the_chart_stored_once(start_jam, finish, store, visit, song):
    jam = start_jam()
    strikes = drum(jam)
    jam.end_drumming()
    result = finish(jam)
    assert (result.outcome, len(result.drummed.chart.notes)) == ("learnt", len(strikes))
    assert result.written.similarity > 0.5 > result.baseline.similarity
    assert result.span == song.booth_cut
    assert visit.state(ChartVisit).drummed_spans == {song.id: (jam.opening,)}
    assert jam.save_work() is jam.save_work()
    jam.close()
    assert stored_charts(store) == [result.chart] and JamDraft.load(store) is None


def test_the_opening_moves_with_the_music_until_the_first_strike(start_jam):
    jam = start_jam()
    first = jam.opening
    jam.add_strikes([], first.start_ms + 5000, 1.0)
    waited = jam.opening
    assert waited.start_ms > first.start_ms and jam.is_hesitating and jam.progress == 0
    jam.add_strikes([Strike(first.start_ms + 5000, False)], first.start_ms + 5000, 2.0)
    assert not jam.is_hesitating
    jam.add_strikes([], waited.end_ms, 3.0)
    assert (jam.opening, jam.progress, jam.has_all_strikes) == (waited, 1, False)
    jam.add_strikes([], waited.end_ms + 200, 4.0)
    assert jam.has_all_strikes


def test_the_draft_is_saved_twice_a_second_except_in_a_pause(start_jam, store):
    jam, saved = start_jam(), []
    for now_s, is_paused in ((1.0, False), (1.4, False), (1.6, False), (9.0, True)):
        jam.add_strikes([Strike(1000 * now_s, False)], 1000 * now_s, now_s, is_paused=is_paused)
        saved.append(len(JamDraft.load(store).strikes))
    assert saved == [1, 1, 3, 3]


def test_an_interrupted_jam_resumes_where_it_was_and_writes_the_same(start_jam, finish):
    assert start_jam(resumed=True) is None
    strikes = drum(start_jam(), 20)
    jam = start_jam(resumed=True)
    assert jam.is_drumming and jam.draft.strikes == strikes
    jam.end_drumming()
    chart = finish(jam).chart
    again = start_jam(resumed=True)
    assert not again.is_drumming and finish(again).chart == chart


def test_a_new_jam_first_finishes_one_that_was_left(start_jam, store, song):
    drum(start_jam(), 20)
    assert start_jam().draft.strikes == JamDraft.load(store).strikes == []
    (chart,) = stored_charts(store)
    assert chart.notes[-1].time_ms > song.booth_cut.end_ms - 10_000


def test_an_abandoned_opening_leaves_no_draft_and_no_work(start_jam, store):
    jam = start_jam()
    drum(jam, 20)
    jam.abandon()
    jam.save_draft()
    assert JamDraft.load(store) is None
    jam.close()
    assert stored_charts(store) == []


def test_with_learning_off_there_is_no_progress_and_one_version(start_jam, finish, adaptation):
    adaptation.settings = PartnerSettings(strategy="none")
    adaptation.reset()
    jam = start_jam()
    drum(jam)
    assert jam.progress > 0.9 and jam.training_progress == 0
    jam.end_drumming()
    result = finish(jam)
    assert (result.outcome, result.baseline) == ("off", None)


def test_the_base_model_writes_if_the_worker_is_late(start_jam, finish, until, monkeypatch):
    monkeypatch.setattr(WorkerSupervisor, "submit", lambda self, job: None)
    jam = start_jam()
    drum(jam)
    jam.end_drumming()
    until(lambda: jam.update(0.0) or jam.drummed)
    assert finish(jam, MAX_WAIT_S + 1).outcome == "failed" and jam.has_timed_out
