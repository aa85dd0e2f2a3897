"""Recovery from an exception in a scene."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


class SceneFaults:
    """Catches and counts scenes' exceptions, and logs each kind once. `strict` raises them."""

    def __init__(self, *, strict: bool) -> None:
        self.count = 0
        self._strict = strict
        self._logged: set[str] = set()

    @contextmanager
    def caught(self, recover: Callable[[], None] = lambda: None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._strict:
                raise
            self.count += 1
            place = str(traceback.extract_tb(error.__traceback__)[-1])
            if place not in self._logged:
                self._logged.add(place)
                log.exception("A scene failed, and the installation went back to the start.")
            recover()
