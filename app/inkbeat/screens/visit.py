"""One person's stay, from their hand appearing to their being forgotten."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

Kept = TypeVar("Kept")


@dataclass
class Visit:
    opened_s: float
    """On the stage's clock."""
    started_s: float = field(default_factory=time.time)
    modes: set[str] = field(default_factory=set)
    has_mouse_or_keys: bool = False
    at_end: list[Callable[[], object]] = field(default_factory=list)
    """Called when the visit ends, to save or forget something."""
    _memory: dict[type, Any] = field(default_factory=dict)

    def keep(self, kind: type[Kept], make: Callable[[], Kept] | None = None) -> Kept:
        """Return this visit's one object of a class, made on first use and shared by its scenes."""
        if kind not in self._memory:
            self._memory[kind] = (make or kind)()
        kept: Kept = self._memory[kind]
        return kept

    @property
    def mode(self) -> str:
        return "both" if len(self.modes) > 1 else next(iter(self.modes), "none")
