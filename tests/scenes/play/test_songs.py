import shutil
from dataclasses import replace

from inkbeat.chart.levels import Level
from inkbeat.scenes.play.lesson import LessonScene
from inkbeat.scenes.play.play import PlayScene
from inkbeat.scenes.play.results import ResultsScene
from inkbeat.scenes.play.songs import SongsScene
from inkbeat.simulation.scripts import play


def retitled(song, number, title):
    return replace(song, id=str(number), record=song.record.model_copy(update={"title": title}))


def test_a_whole_visit_works_in_the_air_with_one_lesson(booth):
    harness = booth(**{"play.lesson": True})
    assert list(play.visit(harness)) == ["songs", "song", "lesson", "play", "results"]
    assert harness.scene.round.chart.level is Level.NORMAL
    assert harness.scene.round.tally.accuracy > 0.85
    harness.dwell("again")
    assert isinstance(harness.scene, PlayScene)


def test_the_lesson_takes_ten_seconds_or_can_be_skipped(booth, setup):
    harness = booth(**{"play.lesson": True})
    harness.go("play", setup=setup())
    harness.draws_every = 45
    harness.wait(9.9)
    assert isinstance(harness.scene, LessonScene)
    harness.wait(0.3)
    assert isinstance(harness.scene, PlayScene)
    harness.context.end_visit()
    harness.step()
    harness.go("play", setup=setup())
    harness.press("ENTER")
    assert isinstance(harness.scene, PlayScene)


def test_a_song_is_previewed_under_the_pointer_and_plays_on_into_its_page(booth, song):
    harness = booth()
    mixer = harness.services.mixer
    harness.mouse("move", *harness.button(f"song:{song.id}").box.centre)
    harness.wait(2)
    heard_ms = mixer.time_ms()
    assert song.preview.start_ms < heard_ms < song.preview.end_ms
    harness.click(f"song:{song.id}")
    assert mixer.time_ms() > heard_ms
    harness.press("ESCAPE")
    harness.press("ESCAPE")
    assert not mixer.playing


def test_any_of_500_songs_is_a_few_choices_away(start, song):
    titles = ["太鼓の達人" * 12, "Very long " * 30, " ", *(f"Song {n}" for n in range(497))]
    songs = [retitled(song, *each) for each in enumerate(titles)]
    harness = start("songs", songs=songs)
    harness.screenshot()
    harness.dwell("index")
    assert abs(harness.scene.page - 42) <= 1
    harness.go("songs")
    harness.press("PAGEUP")
    harness.screenshot()
    harness.click("song:499")
    harness.press("ESCAPE")
    assert songs[499] in harness.scene.shown


def test_further_charts_are_played_for_their_own_best_scores(booth, song, monkeypatch):
    charts = song.charts()
    inner = replace(charts[-1], name="Inner Oni")
    monkeypatch.setattr(type(song), "charts", lambda self: (*charts, charts[0], inner))
    harness = booth()
    harness.go("songs", song=song)
    harness.click("more")
    harness.click("more")
    harness.screenshot()
    harness.click("play")
    assert harness.scene.setup.chart == inner
    assert harness.scene.setup.board != "oni"


def test_a_song_that_staff_have_just_removed_leads_back_to_the_list(booth, song):
    harness = booth()
    shutil.rmtree(song.folder)
    harness.click(f"song:{song.id}")
    assert isinstance(harness.scene, SongsScene)


def test_results_opened_alone_show_autoplay_and_store_no_score(booth):
    harness = booth("results")
    harness.screenshot()
    assert isinstance(harness.scene, ResultsScene)
    assert (harness.scene.round.tally.accuracy, harness.scene.best) == (1, [])
