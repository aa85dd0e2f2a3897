import math

import pytest

from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.tally import Grade
from inkbeat.hands.drumming import AirStrike
from inkbeat.hands.frames import SensorFrame
from inkbeat.hands.settings import DrumSettings
from inkbeat.scenes.play.join import begin_round
from inkbeat.simulation.hands import drumming_frames, shifted
from inkbeat.simulation.scripts.play import drum_keys
from inkbeat.ui.events import KeyEvent
from tests.scenes.play.rounds import scene_of


def greats(harness):
    return [played.tally.counts[Grade.GREAT] for played in harness.scene.rounds]


def test_two_sets_of_keys_get_a_score_each(game, setup, song, texts_on_screen):
    harness = game()
    begin_round(harness.context, setup(), 2)
    harness.step()
    harness.press("F")
    harness.wait(3)
    harness.screenshot()
    assert scene_of(harness) == "join"
    harness.press("UP")
    harness.wait(1.3)
    strikes = autoplay(setup().chart)
    drum_keys(harness, [strikes[:3], strikes], math.inf)
    harness.wait(1.1)
    harness.screenshot()
    assert greats(harness) == [3, 8]
    assert harness.scene.best == [played.score for played in reversed(harness.scene.rounds)]
    assert f"{song.title} · Hard" in texts_on_screen(harness)


@pytest.mark.parametrize("first", [("PAD_LEFT_DON", 9), ("F", 0)])
def test_a_pad_belongs_to_the_player_who_joined_with_it(game, setup, first):
    harness = game()

    def strike(name, device):
        harness.stage.on_event(KeyEvent(name, harness.now_s, device=device))
        harness.step()

    begin_round(harness.context, setup(), 2)
    harness.step()
    for each in (first, first, ("PAD_LEFT_DON", 4)):
        strike(*each)
    harness.wait(1.3)
    for note in setup().chart.notes[:2]:
        harness.wait_until(lambda note=note: harness.services.mixer.time_ms() >= note.time_ms)
        strike("PAD_RIGHT_DON", 4)
    assert greats(harness) == [0, 2]


def test_a_hand_each_in_the_air_and_one_may_leave(game, setup):
    harness = game()
    harness.go("play", setup=setup(players=2))
    mixer = harness.services.mixer
    harness.wait_until(lambda: mixer.time_ms() > -500)
    zero_s, halves = harness.now_s - mixer.time_ms() / 1000, DrumSettings(layout="one_hand")
    notes = setup().chart.notes
    left, right = (
        drumming_frames(
            [AirStrike(zero_s + note.time_ms / 1000, note.kind.is_kat, side) for note in own],
            settings=halves,
        )
        for side, own in (("left", notes[:3]), ("right", notes))
    )
    frames = []
    for index, (time_s, (hand,), _) in enumerate(right):
        others = [shifted(frame.hands[0], (-115, 0, 0)) for frame in left[index : index + 1]]
        frames.append(SensorFrame(time_s, (shifted(hand, (115, 0, 0)), *others)))
    harness.hand.play(frames)
    harness.wait_until(lambda: scene_of(harness) == "results", 10)
    assert greats(harness) == [3, 8]
