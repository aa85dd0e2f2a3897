from dataclasses import replace

import pytest

from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.replay import Replay
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.screens.booth.round import cut
from inkbeat.screens.booth.script import drum
from inkbeat.screens.events import Key
from inkbeat.screens.scene import Scene
from inkbeat.screens.taiko.offsets import Offset, store_offset


def scene_of(rig):
    return type(rig.scene).__name__.removesuffix("Scene").lower()


def play(rig, take, *, late_ms=0, air=False, strikes=None):
    rig.go("play", take=take)
    played = rig.scene.round
    strikes = [s._replace(time_ms=s.time_ms + late_ms) for s in strikes or autoplay(take.chart)]
    drum(rig, strikes, air=air)
    rig.wait_until(lambda: scene_of(rig) != "play")
    return played


def test_keys_are_judged_by_their_own_time_and_the_replay_gives_the_score(booth, take):
    rig = booth()
    tally = play(rig, take(gap_ms=333), late_ms=7).tally
    assert tally.errors_ms == pytest.approx([7] * 8, abs=0.01)
    (score,) = rig.scene.best
    assert score == rig.scene.score
    assert Replay.from_bytes(rig.services.store.scores.replay(score.id)).tally() == tally


def test_a_round_in_the_air_never_fails_and_presses_no_button(booth, take):
    rig = booth()
    strikes = [Strike(1000 + 500 * place, kat=False) for place in range(8)]
    played = play(rig, take(), air=True, strikes=strikes)
    assert (played.tally.counts[Grade.GREAT], played.tally.counts[Grade.MISS]) == (4, 4)
    assert played.is_cleared
    assert not play(rig, take(), strikes=strikes).is_cleared
    assert rig.context.controls.presses == 0


def test_drumming_on_through_the_results_presses_nothing(booth, take):
    rig = booth()
    play(rig, take(2), air=True)
    rig.services.mixer.play(None, 0, 9000)
    drum(rig, [Strike(500 * beat, kat=beat % 5 == 0) for beat in range(1, 16)])
    assert scene_of(rig) == "results"


def test_mouse_touch_and_pads_play_too(booth, take):
    rig = booth()
    rig.go("play", take=take(5))
    rig.screenshot()
    x, y = rig.context.area.centre
    moves = [
        lambda: rig.mouse("press", x, y, "left"),
        lambda: rig.press("PAD_LEFT_DON"),
        lambda: rig.mouse("press", x, y, "right"),
        lambda: rig.mouse("press", x - 320, y, "left"),
    ]
    for note, move in zip(rig.scene.round.chart.notes, moves, strict=False):
        rig.wait_until(lambda note=note: rig.services.mixer.time_ms() >= note.time_ms)
        move()
    assert rig.scene.round.tally.combo == 4


def test_stored_offsets_move_the_strikes_and_the_picture_apart(booth, take):
    rig = booth()
    store_offset(rig.services.records, "keys", Offset(audio_ms=90, picture_ms=130))
    rig.go("play", take=take())
    assert rig.scene.drum.shown_ms - rig.services.mixer.time_ms() == pytest.approx(40)
    assert play(rig, take(), late_ms=90).tally.errors_ms == pytest.approx([0] * 8, abs=0.01)


def test_a_hand_pauses_by_leaving_and_loses_no_note(booth, take):
    rig = booth()
    one_hand = [strike._replace(right=True) for strike in autoplay(take().chart)]
    rig.go("play", take=take())
    scene = rig.scene
    drum(rig, one_hand, until_ms=2150)
    rig.hand.play([])
    rig.wait(3)
    assert scene.transport.is_paused
    assert scene.round.tally.counts[Grade.MISS] == 0
    rig.dwell("resume")
    drum(rig, one_hand)
    assert scene.round.tally.best_combo == 8


def test_two_strikes_carry_on_and_one_hand_can_leave(booth, take):
    rig = booth()
    rig.go("play", take=take(40))
    rig.press("ESCAPE")
    for _ in range(2):
        assert rig.scene.transport.is_paused
        rig.wait(0.5)
        rig.press("F")
    assert not rig.scene.transport.is_paused
    rig.go("play", take=take(40))
    rig.point(0.5, 0.5)
    rig.withdraw()
    rig.wait(1)
    rig.dwell("leave")
    assert scene_of(rig) == "song"


def test_a_round_that_is_walked_away_from_pauses_and_then_resets(booth, take):
    rig = booth()
    rig.go("play", take=take(100))
    rig.wait_until(lambda: rig.scene.transport.is_paused, 15)
    rig.wait_until(lambda: scene_of(rig) == "attract", 25)
    assert not rig.services.mixer.playing


def test_with_nobody_there_it_waits_for_a_song_and_plays_it(start, song):
    songs = []
    rig = start("play")
    rig.services.songs = lambda: songs
    rig.wait(25)
    rig.screenshot()
    songs.append(song)
    rig.wait(30)
    assert scene_of(rig) == "play"
    assert rig.services.mixer.time_ms() > song.booth_cut.start_ms + 25_000


def test_a_steady_lateness_is_corrected_for_that_visit_alone(booth, take):
    rig, long = booth(), take(32, gap_ms=125)
    play(rig, long, late_ms=45)
    rig.wait(2.1)
    rig.screenshot()
    rig.click("correct")
    assert play(rig, long, late_ms=45).tally.accuracy == 1
    rig.wait(2.1)
    with pytest.raises(LookupError):
        rig.button("correct")
    rig.click("done")
    assert play(rig, long, late_ms=45).tally.accuracy == 0.5


def test_an_own_chart_is_taken_home_and_enters_no_list(booth, take):
    rig = booth(**{"take_home.public_address": "https://gallery.example"})
    work = rig.services.store.works.add("chart", b"{}")
    play(rig, take(2, work=work))
    assert work.token in rig.scene.take_home.url
    assert rig.scene.best == []
    rig.screenshot()


def test_leaving_an_own_chart_early_counts_no_misses(booth, take):
    rig = booth()
    rig.go("play", take=take(work=rig.services.store.works.add("chart", b"{}")))
    rig.press("ESCAPE")
    rig.press("ESCAPE")
    rig.screenshot()
    assert (rig.scene.verdict, rig.scene.round.tally.counts[Grade.MISS]) == ("stopped", 0)


def test_the_mouse_is_seen_until_the_keys_are_drummed_on(booth, take):
    rig = booth()
    rig.go("play", take=take())
    assert rig.scene.shows_cursor
    rig.press("F")
    assert not rig.scene.shows_cursor
    rig.mouse("move", 300, 300)
    assert rig.scene.shows_cursor


def test_a_test_play_goes_back_to_where_it_came_from(booth, take):
    class Editor(Scene):
        role = "chart"

        def __init__(self, context, resumed):
            super().__init__(context)
            self.resumed = resumed

    rig = booth(**{"play.lesson": True})
    play(rig, take(2, back_to=Editor))
    assert rig.scene.resumed


def test_an_empty_chart_plays_to_its_results(booth, take):
    rig = booth()
    rig.draws_every = 60
    play(rig, take(0))
    rig.wait(1.1)
    assert (scene_of(rig), rig.scene.best) == ("results", [])


def test_a_cut_ends_the_swell_that_runs_past_it(take):
    notes = (Note(0, Kind.DON), Note(1000, Kind.SWELL, 9000, 50), Note(2000, Kind.DON))
    chart = replace(take(0).chart, notes=notes)
    assert cut(chart, Span(1000, 2000)).notes == (Note(1000, Kind.SWELL, 2000),)


def test_keys_held_with_control_are_not_drummed(booth, take):
    rig = booth()
    rig.go("play", take=take())
    assert not rig.scene.on_key(Key("F", rig.now_s, ctrl=True))
