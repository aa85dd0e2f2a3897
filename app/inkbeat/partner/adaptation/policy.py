"""The policy that decides when to retrain: at a threshold, on every change or never."""

from dataclasses import dataclass

from inkbeat.partner.recipe import Strategy


@dataclass
class RetrainingPolicy:
    """Halina and Guzdial's rule: retrain when the M instances exceed δ·k, and then raise k."""

    strategy: Strategy
    delta: int
    instances: int = 0

    @property
    def k(self) -> int:
        """Follows M, so several thresholds passed at once are one retraining, and a threshold
        that was undone can be crossed again."""
        return max(self.instances - 1, 0) // self.delta + 1

    @property
    def progress(self) -> float:
        """From 0 to 1 toward the next threshold. The other strategies have none."""
        return self.instances / self.delta - (self.k - 1) if self.strategy == "threshold" else 0.0

    def calls_for_retraining(self, instances: int) -> bool:
        """Take note that the data has changed, and now has this many instances."""
        crossed = instances > self.delta * self.k
        self.instances = instances
        return crossed if self.strategy == "threshold" else self.strategy == "naive"
