"""The kiosk's services in the display process."""

import logging
import math
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from inkbeat.kiosk.backup.scratch import remove_abandoned_scratch
from inkbeat.kiosk.config.file import Config
from inkbeat.kiosk.config.live import LiveConfig
from inkbeat.kiosk.health.display_server import DisplayServer
from inkbeat.kiosk.health.status import DisplayRequest, DisplayStatus
from inkbeat.kiosk.health.watchdog import Watchdog
from inkbeat.kiosk.services.projector import ProjectorControl
from inkbeat.kiosk.services.take_home import TakeHomeWatcher
from inkbeat.kiosk.services.unsaved import store_across_restarts
from inkbeat.kiosk.store.records import FOLDER_NAME as RECORDS_FOLDER
from inkbeat.kiosk.store.records import Records
from inkbeat.kiosk.store.works import DAY_S
from inkbeat.kiosk.usb.notice import stick_progress, stick_state
from inkbeat.logs import logging_as
from inkbeat.problems import Problems

log = logging.getLogger(__name__)

PUBLISH_EVERY_S = 1.0
EXPIRE_EVERY_S = 3600.0


class KioskServices:
    """The display's store, settings, records, log and server, with their periodic jobs.

    With `strict`, a broken settings file is refused instead of worked around.
    """

    def __init__(self, data_folder: Path, config_path: Path, *, strict: bool = False) -> None:
        self.data_folder = data_folder
        self.watchdog = Watchdog()
        self.stick_state: str | None = None
        """The state of a USB stick, while the display should show a notice about it."""
        self.stick_percent = ""
        """Such as " 40%", to follow that notice. The steps' names are not translated."""
        self._published_s = self._expired_s = -math.inf
        self._device_problems: dict[str, str] = {}
        self._logged = Problems()
        with ExitStack() as opened:
            opened.enter_context(logging_as("display", data_folder))
            self.store = opened.enter_context(store_across_restarts(data_folder))
            self.problems = self.store.problems
            self.settings = LiveConfig(config_path, self.store, strict=strict)
            self.records = Records(data_folder, self.store.save_queue, self.problems)
            self.server = DisplayServer(data_folder, self.problems)
            opened.callback(self.server.close)
            self._projector = opened.enter_context(closing(ProjectorControl(self.problems)))
            self._take_home = TakeHomeWatcher(
                self.settings, self.problems, runs_server=not self.watchdog.supervised
            )
            opened.callback(self._take_home.close)
            self._opened = opened.pop_all()

    @property
    def config(self) -> Config:
        """The settings in force. It is a new object after each change."""
        return self.settings.value

    def tick(self, status: Callable[[], DisplayStatus]) -> list[DisplayRequest]:
        """Call after every frame, also while closed. `status` is called once a second."""
        self.watchdog.feed()
        now_s = time.monotonic()
        if now_s - self._published_s >= PUBLISH_EVERY_S:
            if self._published_s == -math.inf:
                log.info("The display has started.")
            self._published_s = now_s
            self._publish(self._projector.follow(self.config, status(), now_s))
            self._take_home.poll()
            self.settings.poll()
            self.stick_state = stick_state() if self.watchdog.supervised else None
            self.stick_percent = stick_progress().partition(":")[2] if self.stick_state else ""
        if now_s - self._expired_s >= EXPIRE_EVERY_S:
            self._expired_s = now_s
            self.store.works.expire(self.config.works)
            self.store.save_queue.put("leftovers", None, self._remove_partial_files)
        if requests := self.server.requests():
            self._published_s = now_s - PUBLISH_EVERY_S  # Staff are waiting to hear the outcome.
        return requests

    def close(self) -> None:
        self.watchdog.stopping()
        self._opened.close()

    def start_again(self) -> None:
        """Call last, after `close`, to restart. Under systemd it returns, and exiting does it."""
        if not self.watchdog.supervised:
            os.execv(sys.executable, sys.orig_argv)

    def _publish(self, status: DisplayStatus) -> None:
        """A device's problem is logged once it has lasted, since devices take a moment to start."""
        before, self._device_problems = self._device_problems, status.problems
        for name in {*before, *status.problems}:
            self._logged.set(name, status.problems.get(name) if name in before else None)
        self.server.publish(status)

    def _remove_partial_files(self) -> None:
        """Remove the temporary files of writes that a power cut interrupted."""
        remove_abandoned_scratch(self.data_folder)
        pattern = f".{'?' * 32}.part*"
        for folder in ("", f"{RECORDS_FOLDER}/", "inbox/"):
            for path in self.data_folder.glob(folder + pattern):
                with suppress(OSError):
                    if time.time() - path.stat().st_mtime > DAY_S:
                        (shutil.rmtree if path.is_dir() else os.unlink)(path)

    def __enter__(self) -> "KioskServices":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        # Under systemd, staff read the console's log and not what Python prints as it ends.
        if isinstance(error, Exception) and self.watchdog.supervised:
            log.error("The display stopped: %s", error, exc_info=error)
        self.close()
