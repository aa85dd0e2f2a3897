"""A visit: one person's stay, from their hand appearing to their being forgotten."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from inkbeat.kiosk.config.settings import VisitSettings
from inkbeat.kiosk.store import Store
from inkbeat.modes import ALL, modes

State = TypeVar("State")


@dataclass
class VisitState:
    """The present visit, or the one that is about to begin, and all that ends with it."""

    active_s: float
    """When someone last did something, on the scenes' clock."""
    has_begun: bool = False
    has_mouse_or_keys: bool = False
    at_end: list[Callable[[], object]] = field(default_factory=list)
    """Called when the visit ends, to save or forget something."""
    _began_s: float = 0.0
    _began_unix_s: float = 0.0
    _modes: set[str] = field(default_factory=set)
    _states: dict[type, Any] = field(default_factory=dict)

    def enter(self, role: str, now_s: float) -> None:
        """Note that the visitor has come to a scene of this role. The first begins the visit."""
        if not self.has_begun:
            self.has_begun, self._began_s, self._began_unix_s = True, now_s, time.time()
        if role in modes():
            self._modes.add(role)

    def state(self, kind: type[State], make: Callable[[], State] | None = None) -> State:
        """Return this visit's one object of a class, made on first use and shared by its scenes."""
        if kind not in self._states:
            self._states[kind] = (make or kind)()
        state: State = self._states[kind]
        return state

    def time_left_s(self, settings: VisitSettings, idle_factor: float, now_s: float) -> float:
        """Return how long the visit lasts if nobody moves, the countdown included."""
        return self.active_s + settings.idle_s * idle_factor + settings.countdown_s - now_s

    def save(self, store: Store) -> None:
        """Add it to the stored visits. The idle time at its end does not count."""
        mode = ALL if len(self._modes) > 1 else next(iter(self._modes), "none")
        store.visits.add(self._began_unix_s, max(self.active_s - self._began_s, 0.0), mode)
