"""The training loop, with seeding, a progress bar, and checkpoints to resume from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress, TextColumn, TimeElapsedColumn
from torch import Tensor, nn

from inkbeat.files import replacing

_SAVE_EVERY = 100
_LOG_LINES = 10
_WARM_UP = 0.08


@dataclass(frozen=True)
class TrainingRun:
    """The seed, length and checkpoint folder of one training."""

    seed: int = 0
    effort: float = 1.0
    """Scales the number of steps."""
    checkpoints: Path | None = None
    """A folder that belongs to this run's data and settings alone."""

    @property
    def device(self) -> str:
        return "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class TrainingPhase:
    """The name and hyperparameters of one part of a training run."""

    name: str
    steps: int
    learning_rate: float
    weight_decay: float


def fit(
    network: nn.Module,
    loss_of: Callable[[np.random.Generator], Tensor],
    phase: TrainingPhase,
    run: TrainingRun,
) -> None:
    """Train `network` in place. `loss_of` draws one batch with the generator that it is given."""
    steps = max(round(phase.steps * run.effort), 1)
    optimiser = torch.optim.AdamW(
        network.parameters(), phase.learning_rate, weight_decay=phase.weight_decay, fused=True
    )
    checkpoint = run.checkpoints and run.checkpoints / f"{phase.name}.pt"
    console, done, recent = Console(stderr=True), 0, 0.0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=run.device)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
        console.print(f"Resuming the {phase.name} at step {done} of {steps}")

    network.train()
    columns = (
        *Progress.get_default_columns(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[loss]}"),
    )
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        bar = progress.add_task(phase.name, total=steps, completed=done, loss="")
        for step in range(done, steps):
            # Each step has a seed of its own, so a resumed run ends with the same weights.
            rng = np.random.default_rng([run.seed, step])
            torch.manual_seed(int(rng.integers(2**63)))
            scale = _learning_rate_scale((step + 0.5) / steps)
            optimiser.param_groups[0]["lr"] = phase.learning_rate * scale
            loss = loss_of(rng)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()

            recent += (loss.item() - recent) / min(step - done + 1, _SAVE_EVERY)
            progress.update(bar, advance=1, loss=f"loss {recent:.3f}")
            if not console.is_terminal and (step + 1) % max(steps // _LOG_LINES, 1) == 0:
                console.print(f"{phase.name}: step {step + 1} of {steps}, loss {recent:.3f}")
            if checkpoint and ((step + 1) % _SAVE_EVERY == 0 or step + 1 == steps):
                state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
                with replacing(checkpoint) as aside:
                    torch.save(state | {"done": step + 1}, aside)
    network.eval()


def _learning_rate_scale(progress: float) -> float:
    return min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
