from inkbeat.chart.levels import Level
from inkbeat.scenes.play.lesson import LessonScene
from inkbeat.scenes.play.play import PlayScene
from inkbeat.simulation.scripts.play import choose_song, play_round


def test_a_whole_visit_works_in_the_air_with_one_lesson(game):
    harness = game(**{"play.lesson": True})
    steps = [*choose_song(harness, "play"), *play_round(harness)]
    assert steps == ["songs", "song", "lesson", "play", "results"]
    assert harness.scene.round.chart.level is Level.NORMAL
    assert harness.scene.round.tally.accuracy > 0.85
    harness.dwell("again")
    assert isinstance(harness.scene, PlayScene)


def test_the_lesson_takes_ten_seconds_or_can_be_skipped(game, setup):
    harness = game(**{"play.lesson": True})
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
