import pytest
import torch

from inkbeat_export.training.loop import TrainingPhase, TrainingRun, fit

PHASE = TrainingPhase("line", steps=150, learning_rate=0.1, weight_decay=0)


def fitted(run, stop_after=None):
    torch.manual_seed(0)
    line, steps = torch.nn.Linear(1, 1), []

    def loss_of(rng):
        if len(steps) == stop_after:
            raise KeyboardInterrupt
        steps.append(None)
        x = torch.randn(8, 1)
        return (line(x) - 2 * x + 0.1 * rng.normal()).square().mean()

    fit(line, loss_of, PHASE, run)
    return line.weight.item(), len(steps)


@pytest.fixture(autouse=True)
def on_the_cpu(monkeypatch):
    monkeypatch.setattr(TrainingRun, "device", "cpu")


def test_a_stopped_run_resumes_and_ends_with_the_same_weights(tmp_path):
    weight, _ = fitted(TrainingRun())
    assert weight == pytest.approx(2, abs=0.05)
    with pytest.raises(KeyboardInterrupt):
        fitted(TrainingRun(checkpoints=tmp_path), stop_after=120)
    assert fitted(TrainingRun(checkpoints=tmp_path)) == (weight, 50)


def test_another_seed_gives_other_weights():
    assert fitted(TrainingRun(seed=1, effort=0.1)) != fitted(TrainingRun(seed=2, effort=0.1))
