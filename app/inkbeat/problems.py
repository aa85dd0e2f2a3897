"""What is wrong at the moment, by name, in words for staff."""

import logging

log = logging.getLogger(__name__)


class Problems:
    """Any thread may set a problem as often as it likes; only a change is logged."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def set(self, name: str, text: str | None) -> None:
        """Say what is wrong with `name`, or with no text, that nothing is."""
        if not text:
            if over := self._texts.pop(name, None):
                log.info("This problem is over: %s", over)
        elif self._texts.get(name) != text:
            self._texts[name] = text
            log.warning("%s", text)

    def current(self) -> dict[str, str]:
        return self._texts.copy()
