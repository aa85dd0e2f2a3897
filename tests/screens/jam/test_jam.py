import random
from dataclasses import replace

import pytest

from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Span
from inkbeat.chart.rules import violations
from inkbeat.partner.adaptation.tutor import Tutor
from inkbeat.screens.booth.lesson import LessonScene
from inkbeat.screens.booth.play import PlayScene
from inkbeat.screens.booth.script import drum
from inkbeat.screens.jam import script
from inkbeat.screens.jam.comparing import Comparing
from inkbeat.screens.jam.drumming import Drumming
from inkbeat.screens.jam.duet import LONGEST_WAIT_S
from inkbeat.screens.jam.script import DON_DON_KAT, await_writing, drummer
from inkbeat.screens.jam.writing import write_down
from inkbeat.screens.rig import open_rig

BURSTS = ((0, False), (0.25, False), (0.5, True))


@pytest.fixture(autouse=True)
def same_seeds():
    random.seed(0)


@pytest.fixture
def rig(start, song):
    rig = start("jam", songs=[song], settings={"play.lesson": False})
    rig.services.adaptation.wait()
    return rig


def jam(rig, strikes):
    drum(rig, strikes, air=False)
    return await_buttons(rig)


def await_buttons(rig):
    await_writing(rig)
    rig.wait_until(lambda: isinstance(rig.scene.part, Comparing) and rig.scene.part.is_ready)
    rig.step()
    rig.screenshot()
    return rig.scene.duet.result


def pattern(rig, beats=DON_DON_KAT):
    return drummer(rig.scene.duet.song, beats, rig.scene.part.opening.end_ms)


def stored_charts(rig):
    rig.services.store.flush()
    works = rig.services.store.works
    return [set_from_json(works.data(work.id).decode()).charts[0] for work in works.each()]


def assert_playable(chart, song):
    start_ms, end_ms = song.booth_cut
    assert len(chart.notes) > (end_ms - start_ms) / 2000
    assert chart.notes[-1].time_ms > start_ms + 0.8 * (end_ms - start_ms)
    assert not [each for each in violations(chart) if each.bold]


def test_a_visit_in_the_air_retrains_the_partner_and_leaves_a_chart(start, song):
    rig = start("songs", songs=[song])
    for name in script.visit(rig):
        rig.screenshot()
        if name == "jam-compared":
            result, adaptation = rig.scene.duet.result, rig.services.adaptation
            assert adaptation.instances > adaptation.delta and adaptation.retrainings == 1
    assert result.story == "learnt"
    assert result.written.likeness > result.unaided.likeness + 0.2
    assert stored_charts(rig) == [result.chart]
    assert_playable(result.chart, song)


def test_one_hand_in_the_air_is_enough(rig):
    strikes = [each._replace(right=True) for each in pattern(rig, ((0, False), (1, True)))]
    drum(rig, strikes)
    result = await_buttons(rig)
    assert [note.kind.is_kat for note in result.drummed.chart.notes] == [s.kat for s in strikes]
    assert result.written.likeness > 0.7


def test_a_strike_is_on_the_page_in_the_next_frame_and_starts_the_meter(rig):
    rig.wait(7)
    assert rig.scene.meter.filled == 0
    rig.press("F")
    assert len(rig.scene.part.hits.code) == 1
    rig.wait(3)
    assert 0.1 < rig.scene.meter.filled < 0.25


def test_bursts_on_easy_raise_the_level_and_come_back_in_the_rest(rig, song):
    rig.go("jam", song=song, level=Level.EASY)
    strikes = pattern(rig, BURSTS)
    result = jam(rig, strikes)
    assert result.chart.level is Level.HARD
    assert len(result.drummed.chart.notes) == len(strikes)
    assert result.written.likeness > 0.5 > result.unaided.likeness


def test_mashing_keeps_the_level_and_claims_no_learning(rig, song):
    chance = random.Random(0)
    times_ms = sorted(chance.uniform(*rig.scene.part.opening) for _ in range(500))
    result = jam(rig, [Strike(time_ms, chance.random() < 0.5) for time_ms in times_ms])
    assert (result.story, result.unaided, result.chart.level) == ("mashed", None, Level.NORMAL)
    assert_playable(result.chart, song)


def test_a_few_strikes_that_miss_the_beat_do_not_raise_the_level(rig, song):
    chance = random.Random(0)
    strikes = sorted(Strike(chance.uniform(*rig.scene.part.opening), False) for _ in range(50))
    sitting = rig.scene.duet.sitting.model_copy(update={"strikes": strikes})
    assert write_down(sitting, song).chart.level is Level.NORMAL


@pytest.mark.parametrize("count", [0, 3])
def test_hardly_drumming_still_gives_a_chart_to_play(rig, song, count):
    result = jam(rig, pattern(rig)[:count])
    assert result.story == "too_little"
    assert_playable(result.chart, song)
    rig.press("ENTER")
    assert isinstance(rig.scene, PlayScene)
    assert len(stored_charts(rig)) == bool(count)


def test_stopping_early_is_not_learnt_as_rests(rig, song):
    result = jam(rig, pattern(rig)[:42])
    assert result.story == "learnt"
    assert result.rest.start_ms < result.drummed.chart.notes[-1].time_ms + 2000


def test_a_short_song_is_learnt_from_too(rig, song):
    cut = Span(song.booth_cut.start_ms, song.booth_cut.start_ms + 12 * song.timing.tempos[0].bar_ms)
    analysis = song.record.analysis.model_copy(update={"booth_cut": cut})
    short = replace(song, record=song.record.model_copy(update={"analysis": analysis}))
    rig.go("jam", song=short)
    result = jam(rig, pattern(rig))
    assert result.story == "learnt"
    assert_playable(result.chart, short)


def test_a_worker_that_never_answers_is_owned_up_to(rig, song, monkeypatch):
    monkeypatch.setattr(Tutor, "assign", lambda self, job: None)
    drum(rig, pattern(rig), air=False)
    rig.wait(2)
    rig.wait_outside(lambda: rig.scene.duet.drummed)
    rig.wait(LONGEST_WAIT_S)
    rig.wait_outside(lambda: rig.scene.duet.result)
    result = rig.scene.duet.result
    assert (result.story, result.unaided) == ("failed", None)
    assert_playable(result.chart, song)
    rig.wait_until(lambda: isinstance(rig.scene.part, Comparing), 5)


def test_the_library_chart_stands_in_when_the_song_cannot_be_heard(rig, song):
    song.hearing_file.write_bytes(b"broken")
    rig.go("jam", song=song)
    result = jam(rig, pattern(rig))
    assert result.story == "failed"
    assert_playable(result.chart, song)


def test_the_chart_is_finished_for_a_visitor_who_walks_off(rig, song):
    drum(rig, pattern(rig)[:30])
    rig.wait_until(lambda: rig.scene.role == "attract", 120)
    (chart,) = stored_charts(rig)
    assert_playable(chart, song)
    assert rig.services.store.drafts.load("jam") is None


def test_someone_who_walks_off_in_the_lesson_leaves_no_music_running(rig, song):
    rig.point(0.5, 0.5)
    rig.go(LessonScene, then=lambda: rig.context.go("jam", song=song))
    rig.wait(1)
    rig.withdraw()
    rig.wait(11)
    assert rig.scene.part.transport.is_paused


def test_the_ghost_shows_how_until_the_first_strike(rig):
    rig.wait(7)
    rig.screenshot()
    assert rig.scene.part.ghost_alpha > 0.9
    rig.press("F")
    rig.wait(1)
    assert rig.scene.part.ghost_alpha < 0.01


def test_a_kill_loses_neither_the_opening_nor_the_finished_chart(home, song):
    options = {"size_px": (640, 480), "songs": [song], "killed": True}
    with open_rig(home, scene="jam", **options) as rig:
        strikes = pattern(rig)
        drum(rig, strikes[:30], air=False)
        rig.wait(0.5)
    with open_rig(home, **options) as rig:
        assert rig.scene.part.transport.is_paused and len(rig.scene.part.hits.code) == 30
        rig.press("SPACE")
        before = jam(rig, strikes[33:])
        assert len(before.drummed.chart.notes) == len(strikes) - 3
    with open_rig(home, **options) as rig:
        assert await_buttons(rig).chart == before.chart


def test_a_damaged_draft_starts_a_fresh_jam(rig, song):
    rig.go("songs")
    rig.services.store.drafts.save("jam", b"{")
    rig.go("jam", song=song)
    assert isinstance(rig.scene.part, Drumming)


def test_an_opening_that_is_turned_down_is_not_kept(rig):
    drum(rig, pattern(rig)[:12], air=False)
    rig.press("ESCAPE")
    rig.click("again")
    assert rig.scene.duet.sitting.strikes == [] and stored_charts(rig) == []


def test_listening_changes_between_versions_without_losing_the_place(rig):
    jam(rig, pattern(rig))
    audition, heard = rig.scene.part.audition, []
    while audition.card:
        heard += [audition.card.name] * (audition.card.name not in heard)
        rig.step()
    assert heard == ["without_you", "with_you"]
    rig.click("with_you")
    rig.wait(3)
    before_ms = rig.services.mixer.time_ms()
    rig.press("3")
    assert audition.card.name == "without_you" and rig.services.mixer.time_ms() > before_ms


def test_a_hand_that_rests_through_the_writing_presses_nothing(rig):
    drum(rig, pattern(rig), air=False)
    rig.point(0.4, 0.9)
    await_buttons(rig)
    rig.wait(3)
    assert rig.context.controls.presses == 0 and isinstance(rig.scene.part, Comparing)


def test_a_second_jam_learns_its_own_style_and_both_are_kept(rig):
    jam(rig, pattern(rig))
    rig.press("R")
    result = jam(rig, pattern(rig, ((0.5, True), (1.5, True))))
    kats = [note.kind.is_kat for note in result.written.notes]
    assert sum(kats) > 0.7 * len(kats)
    rig.press("ESCAPE")
    assert len(stored_charts(rig)) == 2


def test_the_take_home_code_is_that_of_the_one_stored_chart(start, song):
    rig = start("jam", songs=[song], settings={"take_home.public_address": "https://example.org"})
    jam(rig, pattern(rig))
    rig.click("take_home")
    rig.screenshot()
    url = rig.scene.part.take_home.url
    rig.click("close")
    rig.click("play")
    assert len(stored_charts(rig)) == 1
    assert next(rig.services.store.works.each()).token in url


def test_a_saved_style_writes_for_a_regular_on_a_later_visit(rig, song):
    first = jam(rig, pattern(rig, ((0.5, True), (1.5, True))))
    for key in ("S", "J", "O", "ENTER"):
        rig.press(key)
    rig.context.end_visit()
    rig.step()
    rig.go("jam", song=song)
    jam(rig, pattern(rig)[:1])
    for key in ("S", "J", "O", "ENTER"):
        rig.press(key)
    result = await_buttons(rig)
    kats = [note.kind.is_kat for note in result.written.notes]
    assert (first.story, result.story) == ("learnt", "saved_style")
    assert sum(kats) > 0.7 * len(kats)
