import time

import pytest

from inkbeat.activities.chart_works import store_chart
from inkbeat.chart.levels import Level
from inkbeat.scenes.play.attract import BoothAttractScene
from inkbeat.scenes.play.board import signature


@pytest.mark.parametrize("is_heard", [False, True])
def test_with_drumming_only_a_chart_plays_itself_and_is_heard_if_set(game, is_heard):
    harness = game("attract", **{"visit.mode": "chart", "play.attract_sound": is_heard})
    harness.wait(4)
    harness.screenshot()
    assert harness.scene.performance.round.tally.combo > 2
    assert harness.services.mixer.playing == is_heard
    harness.scene.opened_s -= 600
    assert not harness.scene.has_had_turn  # Not in the middle of a chart.
    harness.press("SPACE")
    assert (harness.scene.role, harness.services.mixer.playing) == ("chart", False)


def test_with_both_modes_on_they_take_turns_and_the_last_one_used_begins(game, monkeypatch):
    harness = game("songs")
    harness.context.end_visit()
    harness.step()
    for is_booth in (True, False, True):
        assert isinstance(harness.scene, BoothAttractScene) == is_booth
        scene = harness.scene
        harness.wait(0.2)
        assert harness.scene is scene
        monkeypatch.setattr(type(scene), "has_had_turn", True)
        harness.step()
        monkeypatch.setattr(type(scene), "has_had_turn", False)
        harness.step()


def test_only_what_the_wall_allows_is_shown_and_staff_take_it_down_at_once(game, song, chart_bytes):
    harness = game(**{"visit.mode": "chart", "works.needs_approval": True})
    store = harness.services.store
    work = store_chart(store, song, song.chart(Level.EASY))
    store.works.add("chart", chart_bytes, song_id=song.id, made_s=time.time() - 86400)
    score = store.scores.add(song.id, "easy", points=5, accuracy=1, combo=1, replay=b"")
    store.scores.sign(score.id, "BAD")
    store.flush()
    harness.go("attract")
    harness.screenshot()
    showcase = harness.scene.showcase
    assert (showcase.work, showcase.best[0][0].initials) == (work, "BAD")
    store.works.set_state([work.id], "hidden")
    store.scores.strike_out("BAD")
    store.works.staff_changes += 1
    harness.step()
    assert (showcase.work, showcase.best[0][0].initials) == (None, "")


def test_it_waits_for_the_first_song(start, song):
    songs = []
    harness = start("attract", songs=songs, settings={"visit.mode": "chart"})
    harness.screenshot()
    songs.append(song)
    harness.wait(1.1)
    assert harness.scene.performance.setup.song == song


def test_a_chart_of_a_few_notes_gives_way_to_the_librarys(game, song, setup):
    harness = game(**{"visit.mode": "chart"})
    store_chart(harness.services.store, song, setup(4).chart)
    harness.go("attract")
    assert harness.scene.showcase.work is None
    assert harness.scene.performance.setup.chart == song.chart(Level.HARD)


def test_an_unsigned_score_is_larger_than_its_time_of_day(game, song, texts_on_screen):
    harness = game(**{"visit.mode": "chart"})
    store = harness.services.store
    score = store.scores.add(song.id, "easy", points=5042, accuracy=1, combo=1, replay=b"")
    store.flush()
    harness.go("attract")
    sizes = texts_on_screen(harness)
    assert sizes["5042"] > sizes[signature(score)]
