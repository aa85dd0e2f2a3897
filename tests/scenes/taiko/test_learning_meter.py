from types import SimpleNamespace

import pytest

from inkbeat.partner.adaptation.messages import RetrainingOutcome, RetrainingStatus
from inkbeat.scenes.taiko.learning_meter import LearningMeter


@pytest.mark.parametrize("status", RetrainingStatus)
def test_a_retraining_within_one_frame_is_shown_and_then_its_true_status(status):
    policy = SimpleNamespace(progress=0.5, strategy="naive")
    adaptation = SimpleNamespace(policy=policy, outcome=None, is_learning=False)
    sounds, labels = [], []
    context = SimpleNamespace(now_s=0.0, sound=sounds.append, words=str)
    meter = LearningMeter(context, adaptation)
    adaptation.outcome, policy.progress = RetrainingOutcome(status), 0.1
    for _ in range(70):
        context.now_s += 0.1
        meter.update(0.1)
        labels.append(meter.label)
    assert labels[:10] == ["meter.learning"] * 10
    assert list(dict.fromkeys(labels))[1:] == [f"meter.{status.name.lower()}", "meter.listening"]
    assert sounds == ["learned"] * (status is RetrainingStatus.LEARNT)
    assert meter.filled == pytest.approx(0.1, abs=0.01)
