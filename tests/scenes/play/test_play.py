from dataclasses import replace

import pytest

from inkbeat.activities.round.latency import LatencyOffset, store_offset
from inkbeat.activities.round.round import cut
from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.replay import Replay
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.scenes.scene import Scene
from inkbeat.simulation.scripts.play import drum
from inkbeat.ui.events import KeyEvent


def scene_of(harness):
    return type(harness.scene).__name__.removesuffix("Scene").lower()


def play(harness, setup, *, late_ms=0, air=False, strikes=None):
    harness.go("play", setup=setup)
    played = harness.scene.round
    strikes = [s._replace(time_ms=s.time_ms + late_ms) for s in strikes or autoplay(setup.chart)]
    drum(harness, strikes, air=air)
    harness.wait_until(lambda: scene_of(harness) != "play")
    return played


def test_keys_are_judged_by_their_own_time_and_the_replay_gives_the_score(booth, setup):
    harness = booth()
    tally = play(harness, setup(gap_ms=333), late_ms=7).tally
    assert tally.errors_ms == pytest.approx([7] * 8, abs=0.01)
    (score,) = harness.scene.best
    assert score == harness.scene.score
    assert Replay.from_bytes(harness.services.store.scores.replay(score.id)).tally() == tally


def test_a_round_in_the_air_never_fails_and_presses_no_button(booth, setup):
    harness = booth()
    strikes = [Strike(1000 + 500 * place, kat=False) for place in range(8)]
    played = play(harness, setup(), air=True, strikes=strikes)
    assert (played.tally.counts[Grade.GREAT], played.tally.counts[Grade.MISS]) == (4, 4)
    assert played.is_cleared
    assert not play(harness, setup(), strikes=strikes).is_cleared
    assert harness.context.controls.presses == 0


def test_drumming_on_through_the_results_presses_nothing(booth, setup):
    harness = booth()
    play(harness, setup(2), air=True)
    harness.services.mixer.play(None, 0, 9000)
    drum(harness, [Strike(500 * beat, kat=beat % 5 == 0) for beat in range(1, 16)])
    assert scene_of(harness) == "results"


def test_mouse_touch_and_pads_play_too(booth, setup):
    harness = booth()
    harness.go("play", setup=setup(5))
    harness.screenshot()
    x, y = harness.context.area.centre
    moves = [
        lambda: harness.mouse("press", x, y, "left"),
        lambda: harness.press("PAD_LEFT_DON"),
        lambda: harness.mouse("press", x, y, "right"),
        lambda: harness.mouse("press", x - 320, y, "left"),
    ]
    for note, move in zip(harness.scene.round.chart.notes, moves, strict=False):
        harness.wait_until(lambda note=note: harness.services.mixer.time_ms() >= note.time_ms)
        move()
    assert harness.scene.round.tally.combo == 4


def test_stored_offsets_move_the_strikes_and_the_picture_apart(booth, setup):
    harness = booth()
    store_offset(harness.services.records, "keys", LatencyOffset(audio_ms=90, picture_ms=130))
    harness.go("play", setup=setup())
    assert harness.scene.drum.shown_ms - harness.services.mixer.time_ms() == pytest.approx(40)
    assert play(harness, setup(), late_ms=90).tally.errors_ms == pytest.approx([0] * 8, abs=0.01)


def test_a_hand_pauses_by_leaving_and_loses_no_note(booth, setup):
    harness = booth()
    one_hand = [strike._replace(right=True) for strike in autoplay(setup().chart)]
    harness.go("play", setup=setup())
    scene = harness.scene
    drum(harness, one_hand, until_ms=2150)
    harness.hand.play([])
    harness.wait(3)
    assert scene.transport.is_paused
    assert scene.round.tally.counts[Grade.MISS] == 0
    harness.dwell("resume")
    drum(harness, one_hand)
    assert scene.round.tally.best_combo == 8


def test_two_strikes_carry_on_and_one_hand_can_leave(booth, setup):
    harness = booth()
    harness.go("play", setup=setup(40))
    harness.press("ESCAPE")
    for _ in range(2):
        assert harness.scene.transport.is_paused
        harness.wait(0.5)
        harness.press("F")
    assert not harness.scene.transport.is_paused
    harness.go("play", setup=setup(40))
    harness.point(0.5, 0.5)
    harness.withdraw()
    harness.wait(1)
    harness.dwell("leave")
    assert scene_of(harness) == "song"


def test_a_round_that_is_walked_away_from_pauses_and_then_resets(booth, setup):
    harness = booth()
    harness.go("play", setup=setup(100))
    harness.wait_until(lambda: harness.scene.transport.is_paused, 15)
    harness.wait_until(lambda: scene_of(harness) == "attract", 25)
    assert not harness.services.mixer.playing


def test_with_nobody_there_it_waits_for_a_song_and_plays_it(start, song):
    songs = []
    harness = start("play", songs=songs)
    harness.wait(25)
    harness.screenshot()
    songs.append(song)
    harness.wait(30)
    assert scene_of(harness) == "play"
    assert harness.services.mixer.time_ms() > song.booth_cut.start_ms + 25_000


def test_a_steady_lateness_is_corrected_for_that_visit_alone(booth, setup):
    harness, long = booth(), setup(32, gap_ms=125)
    play(harness, long, late_ms=45)
    harness.wait(2.1)
    harness.screenshot()
    harness.click("correct")
    assert play(harness, long, late_ms=45).tally.accuracy == 1
    harness.wait(2.1)
    with pytest.raises(LookupError):
        harness.button("correct")
    harness.click("done")
    assert play(harness, long, late_ms=45).tally.accuracy == 0.5


def test_an_own_chart_is_taken_home_and_enters_no_list(booth, setup):
    harness = booth(**{"take_home.public_address": "https://gallery.example"})
    work = harness.services.store.works.add("chart", b"{}")
    play(harness, setup(2, work=work))
    assert work.token in harness.scene.take_home.url
    assert harness.scene.best == []
    harness.screenshot()


def test_leaving_an_own_chart_early_counts_no_misses(booth, setup):
    harness = booth()
    harness.go("play", setup=setup(work=harness.services.store.works.add("chart", b"{}")))
    harness.press("ESCAPE")
    harness.press("ESCAPE")
    harness.screenshot()
    assert (harness.scene.verdict, harness.scene.round.tally.counts[Grade.MISS]) == ("stopped", 0)


def test_the_mouse_is_seen_until_the_keys_are_drummed_on(booth, setup):
    harness = booth()
    harness.go("play", setup=setup())
    assert harness.scene.shows_cursor
    harness.press("F")
    assert not harness.scene.shows_cursor
    harness.mouse("move", 300, 300)
    assert harness.scene.shows_cursor


def test_a_test_play_goes_back_to_where_it_came_from(booth, setup):
    class Editor(Scene):
        role = "chart"

        def __init__(self, context, resumed):
            super().__init__(context)
            self.resumed = resumed

    harness = booth(**{"play.lesson": True})
    play(harness, setup(2, back_to=Editor))
    assert harness.scene.resumed


def test_an_empty_chart_plays_to_its_results(booth, setup):
    harness = booth()
    harness.draws_every = 60
    play(harness, setup(0))
    harness.wait(1.1)
    assert (scene_of(harness), harness.scene.best) == ("results", [])


def test_a_cut_ends_the_swell_that_runs_past_it(setup):
    notes = (Note(0, Kind.DON), Note(1000, Kind.SWELL, 9000, 50), Note(2000, Kind.DON))
    chart = replace(setup(0).chart, notes=notes)
    assert cut(chart, Span(1000, 2000)).notes == (Note(1000, Kind.SWELL, 2000),)


def test_keys_held_with_control_are_not_drummed(booth, setup):
    harness = booth()
    harness.go("play", setup=setup())
    assert not harness.scene.on_key(KeyEvent("F", harness.now_s, ctrl=True))
