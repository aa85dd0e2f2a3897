"""systemd's notifications: ready, watchdog and stopping."""

import math
import os
import time


class Watchdog:
    """The sender of systemd's keep-alive. It does nothing unless started with `Type=notify`."""

    def __init__(self) -> None:
        self.supervised = "NOTIFY_SOCKET" in os.environ
        # systemd advises feeding at half its limit; a quarter allows for a slow frame.
        self._every_s = int(os.environ.get("WATCHDOG_USEC", 4e6)) / 4e6
        self._fed_s = -math.inf

    def feed(self) -> None:
        """Call from the loop that must not hang. The first call also says that we are ready."""
        now_s = time.monotonic()
        if now_s - self._fed_s >= self._every_s:
            self._notify("READY=1\nWATCHDOG=1" if self._fed_s == -math.inf else "WATCHDOG=1")
            self._fed_s = now_s

    def stopping(self) -> None:
        self._notify("STOPPING=1")

    def _notify(self, message: str) -> None:
        if self.supervised:
            from systemd import daemon

            daemon.notify(message)
