"""The current problems of the installation, as sentences for staff."""

import logging

log = logging.getLogger(__name__)


class Problems:
    """The current problems by name. Any thread may set one repeatedly; only a change is logged."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def set(self, name: str, text: str | None) -> None:
        """Set the problem called `name`, or clear it if `text` is empty."""
        if not text:
            if cleared := self._texts.pop(name, None):
                log.info("This problem is over: %s", cleared)
        elif self._texts.get(name) != text:
            self._texts[name] = text
            log.warning("%s", text)

    def current(self) -> dict[str, str]:
        return self._texts.copy()
