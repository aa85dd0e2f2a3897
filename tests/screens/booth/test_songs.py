import shutil
from dataclasses import replace

from inkbeat.chart.levels import Level
from inkbeat.screens.booth import script
from inkbeat.screens.booth.lesson import LessonScene
from inkbeat.screens.booth.play import PlayScene
from inkbeat.screens.booth.results import ResultsScene
from inkbeat.screens.booth.songs import SongsScene


def retitled(song, number, title):
    return replace(song, id=str(number), record=song.record.model_copy(update={"title": title}))


def test_a_whole_visit_works_in_the_air_with_one_lesson(booth):
    rig = booth(**{"play.lesson": True})
    assert list(script.visit(rig)) == ["songs", "song", "lesson", "play", "results"]
    assert rig.scene.round.chart.level is Level.NORMAL
    assert rig.scene.round.tally.accuracy > 0.85
    rig.dwell("again")
    assert isinstance(rig.scene, PlayScene)


def test_the_lesson_takes_ten_seconds_or_can_be_skipped(booth, take):
    rig = booth(**{"play.lesson": True})
    rig.go("play", take=take())
    rig.draws_every = 45
    rig.wait(9.9)
    assert isinstance(rig.scene, LessonScene)
    rig.wait(0.3)
    assert isinstance(rig.scene, PlayScene)
    rig.context.end_visit()
    rig.step()
    rig.go("play", take=take())
    rig.press("ENTER")
    assert isinstance(rig.scene, PlayScene)


def test_a_song_is_previewed_under_the_pointer_and_plays_on_into_its_page(booth, song):
    rig = booth()
    mixer = rig.services.mixer
    rig.mouse("move", *rig.button(f"song:{song.id}").box.centre)
    rig.wait(2)
    heard_ms = mixer.time_ms()
    assert song.preview.start_ms < heard_ms < song.preview.end_ms
    rig.click(f"song:{song.id}")
    assert mixer.time_ms() > heard_ms
    rig.press("ESCAPE")
    rig.press("ESCAPE")
    assert not mixer.playing


def test_any_of_500_songs_is_a_few_choices_away(start, song):
    titles = ["太鼓の達人" * 12, "Very long " * 30, " ", *(f"Song {n}" for n in range(497))]
    songs = [retitled(song, *each) for each in enumerate(titles)]
    rig = start("songs", songs=songs)
    rig.screenshot()
    rig.dwell("index")
    assert abs(rig.scene.page - 42) <= 1
    rig.go("songs")
    rig.press("PAGEUP")
    rig.screenshot()
    rig.click("song:499")
    rig.press("ESCAPE")
    assert songs[499] in rig.scene.shown


def test_further_charts_are_played_for_their_own_best_scores(booth, song, monkeypatch):
    charts = song.charts()
    inner = replace(charts[-1], name="Inner Oni")
    monkeypatch.setattr(type(song), "charts", lambda self: (*charts, charts[0], inner))
    rig = booth()
    rig.go("songs", song=song)
    rig.click("more")
    rig.click("more")
    rig.screenshot()
    rig.click("play")
    assert rig.scene.take.chart == inner
    assert rig.scene.take.board != "oni"


def test_a_song_that_staff_have_just_removed_leads_back_to_the_list(booth, song):
    rig = booth()
    shutil.rmtree(song.folder)
    rig.click(f"song:{song.id}")
    assert isinstance(rig.scene, SongsScene)


def test_results_opened_alone_show_autoplay_and_store_no_score(booth):
    rig = booth("results")
    rig.screenshot()
    assert isinstance(rig.scene, ResultsScene)
    assert (rig.scene.round.tally.accuracy, rig.scene.best) == (1, [])
