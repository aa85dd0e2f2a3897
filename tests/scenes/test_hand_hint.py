from inkbeat.hands.frames import SensorFrame
from inkbeat.scenes.hand_hint import SHOWN_S


def test_a_closed_hand_is_answered_for_a_while_and_starts_no_visit(start):
    harness = start("attract")
    times_s = [harness.now_s + n / 30 for n in range(round(30 * (SHOWN_S + 2)))]
    harness.hand.play(SensorFrame(time_s, (), (0.3, 0.4)) for time_s in times_s)
    harness.wait(0.5)
    harness.screenshot()
    assert harness.stage._hand_hint.alpha > 0.9
    harness.wait(SHOWN_S)
    assert harness.stage._hand_hint.alpha < 0.02
    assert not harness.context.visit.has_begun
