import pytest

from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.scenes.play.results import ResultsScene
from inkbeat.simulation.scripts.play import drum
from tests.scenes.play.rounds import play, scene_of


def test_drumming_on_through_the_results_presses_nothing(game, setup):
    harness = game()
    play(harness, setup(2), air=True)
    harness.services.mixer.play(None, 0, 9000)
    drum(harness, [Strike(500 * beat, kat=beat % 5 == 0) for beat in range(1, 16)])
    assert scene_of(harness) == "results"


def test_a_steady_lateness_is_corrected_for_that_visit_alone(game, setup):
    harness, long = game(), setup(32, gap_ms=125)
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


@pytest.mark.parametrize("strike", ["F", "D", "PAD_RIGHT_DON", "touch"])
def test_drumming_on_with_keys_pads_or_touches_presses_nothing(game, setup, strike):
    harness = game()
    play(harness, setup(2))
    scene = harness.scene
    for _ in range(8):
        if strike == "touch":
            harness.mouse("press", 900, 980, "left")
        else:
            harness.press(strike)
        harness.wait(1)
    assert (harness.scene, harness.context.controls.presses) == (scene, 0)
    harness.wait(1)
    for key in "DDFFJ":  # Joining in again moves the focus, and no more.
        harness.press(key)
        harness.wait(0.25)
    assert harness.scene is scene
    harness.wait(0.5)
    harness.press("F")
    assert harness.scene is not scene


def test_when_the_turn_is_over_the_round_is_finished_but_no_other_is_offered(game, setup):
    harness = game(**{"visit.turn_minutes": 0.02})
    assert play(harness, setup()).result == "perfect"
    harness.wait(2.1)
    assert [button.name for button in harness.context.controls.buttons] == ["sign", "done"]


def test_an_own_chart_is_taken_home(game, setup):
    harness = game(**{"take_home.public_address": "https://gallery.example"})
    work = harness.services.store.works.add("chart", b"{}")
    play(harness, setup(2, work=work))
    assert work.token in harness.scene.take_home.url
    harness.screenshot()


def test_leaving_an_own_chart_early_counts_no_misses(game, setup):
    harness = game()
    harness.go("play", setup=setup(work=harness.services.store.works.add("chart", b"{}")))
    harness.press("ESCAPE")
    harness.press("ESCAPE")
    harness.screenshot()
    assert (harness.scene.round.result, harness.scene.round.tally.counts[Grade.MISS]) == (
        "stopped",
        0,
    )


def test_results_opened_alone_show_autoplay_and_store_no_score(game):
    harness = game("results")
    harness.screenshot()
    assert isinstance(harness.scene, ResultsScene)
    assert (harness.scene.round.tally.accuracy, harness.scene.best) == (1, [])


@pytest.mark.parametrize(
    ("language", "name"), [("en", "A visitor's rhythm"), ("de", "Rhythmus eines Gastes")]
)
def test_whose_chart_it_is_stands_whole_on_a_narrow_picture(
    game, setup, texts_on_screen, language, name
):
    harness = game(**{"display.language": language})
    play(harness, setup(2, leaderboard="work:1"))
    harness.wait(1)
    assert any(text.endswith(name) for text in texts_on_screen(harness))
