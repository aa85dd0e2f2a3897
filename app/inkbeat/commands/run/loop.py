"""The installation in real time: the drawing loop, opening hours, and requests from staff."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import psutil

from inkbeat.activities.songs import SongList
from inkbeat.allocator import tune_for_display
from inkbeat.audio.mixer import Mixer
from inkbeat.commands.run.frame_times import FrameTimes
from inkbeat.commands.run.pacing import FramePacer
from inkbeat.hands.sources import SourceSelector, open_replay
from inkbeat.hands.sources.camera import CameraSource
from inkbeat.kiosk.config.hours import is_open
from inkbeat.kiosk.health.status import DisplayRequest, DisplayStatus
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.library.supervisor import LibrarySupervisor
from inkbeat.kiosk.services import KioskServices
from inkbeat.modes import modes
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.scenes.preloading import preload
from inkbeat.scenes.services import Services
from inkbeat.scenes.stage import STAFF_CHORD, Stage
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import InputEvent, KeyEvent
from inkbeat.ui.gamepads import Gamepads
from inkbeat.ui.projector import ProjectorWatcher
from inkbeat.ui.window import Window, open_window

Ending = Literal["quit", "stopped", "restart"]

QUIT_CHORD = "CTRL+Q"
_CLOSED_FRAME_S = 0.5


class DrawingLoop:
    """Runs the stage in a real window at the display's pace, until it is told to end."""

    def __init__(
        self,
        kiosk: KioskServices,
        services: Services,
        window: Window,
        projector: ProjectorWatcher | None,
        scene: str | None,
    ):
        self.services, self.window, self.kiosk = services, window, kiosk
        self._projector = projector
        self.times = FrameTimes()
        self.first_frame_s = 0.0
        size_px = window.size_px
        self.stage = Stage(services, Painter(*size_px), time.monotonic())
        self.stage.resize(*size_px)
        self._first_scene = self._last_scene = scene
        self._ending: Ending | None = None
        self._is_dark = False
        self._gamepads: Gamepads | None = None
        self._pacer = FramePacer(time.monotonic())
        window.input_handler = self._on_event

    def run(self, seconds: float | None, screenshot: Path | None) -> Ending:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        with self.kiosk.watchdog.starting():
            self.stage.start(self._first_scene)
            self._frame()
            self.first_frame_s = _process_age_s()
            preload(self.stage.painter, self.stage.context)
        end_s = None if seconds is None else time.monotonic() + seconds
        self._gamepads = Gamepads()
        while not self._ending:
            if self._is_dark:
                # Such slow frames say nothing about the display, so the pacer starts afresh.
                self._pacer = FramePacer(time.monotonic() + _CLOSED_FRAME_S)
            self.window.wait_for_input(self._pacer.start_due_s, self._gamepads)
            self._frame()
            if self.stage.may_start_worker:
                self.services.adaptation.warm_up()
            if self.window.has_exit or (end_s and time.monotonic() >= end_s):
                self._ending = "quit"
            elif self._projector and self._projector.has_changed:
                self._ending = "restart"
        self._gamepads.close()
        if screenshot:
            self._draw(all_text=True)
            self.stage.painter.snapshot().save(screenshot)
        self._last_scene = self.stage.scene.reported_name()
        self.stage.stop(coming_back=self._ending != "quit")
        return self._ending

    def stats(self) -> dict[str, Any]:
        source = self.services.source
        return {
            "scene": self._last_scene,
            "frames": self.times.frames,
            "frame_ms_p50": self.times.percentile_ms(50),
            "frame_ms_p99": self.times.percentile_ms(99),
            "first_frame_s": round(self.first_frame_s, 3),
            "rss_mb": round(psutil.Process().memory_info().rss / 1e6, 1),
            **{key: self.services.stats[key] for mode in modes().values() for key in mode.stats},
            "audio_underruns": self.services.mixer.underruns,
            "scene_faults": self.stage.faults.count,
            **(source.stats if isinstance(source, CameraSource | SourceSelector) else {}),
        }

    def _frame(self) -> None:
        started_s = time.monotonic()
        self._apply_opening_hours()
        if self._is_dark:
            self.services.source.poll(started_s)
            self.services.mixer.poll()
        else:
            self.stage.update(started_s)
        self._draw()
        if self.kiosk.server.wants_picture:
            pixels, rotate = self.stage.painter.pixels(), self.stage.context.config.display.rotate
            self.kiosk.server.send_picture(pixels, *self.window.size_px, rotate)
        for request in self.kiosk.tick(self._status):
            self._on_request(request)
        if state := self.kiosk.stick_state:
            notice = self.stage.context.words(f"stick.{state}", percent=self.kiosk.stick_percent)
            self.stage.context.notify(notice)
        self.window.finish_drawing()
        drawn_s = time.monotonic()
        self.window.wait_for_input(self._pacer.flip_due_s(drawn_s), self._gamepads)
        called_s = time.monotonic()
        self.window.flip()
        flip_s = self._pacer.flipped(started_s, called_s, time.monotonic())
        self.times.add(1000 * (drawn_s - started_s + flip_s))

    def _draw(self, *, all_text: bool = False) -> None:
        self.stage.resize(*self.window.size_px)
        if self._is_dark:
            with self.stage.painter.frame((0.0, 0.0, 0.0)):
                return
        self.stage.draw(all_text=all_text)

    def _apply_opening_hours(self) -> None:
        """Go dark and silent outside the opening hours, but never on a visitor or on staff."""
        unused = self.stage.scene.role == "attract" and not self.stage.is_changing
        hours, now = self.kiosk.config.hours, datetime.now()
        self._is_dark = unused and not self.kiosk.stick_state and not is_open(hours, now)
        if isinstance(self.services.source, SourceSelector):
            self.services.source.is_resting = self._is_dark
        self.services.mixer.set_volume(0 if self._is_dark else self.kiosk.config.audio.volume)

    def _on_event(self, event: InputEvent) -> None:
        chord = event.chord if isinstance(event, KeyEvent) and event.action == "press" else None
        if chord == QUIT_CHORD and not self.kiosk.watchdog.supervised:
            self._ending = "quit"
        elif not self._is_dark or chord == STAFF_CHORD:
            self.stage.on_event(event)

    def _on_request(self, request: DisplayRequest) -> None:
        if request is DisplayRequest.RESTART:
            self._ending = "restart"
        elif request is DisplayRequest.WALL_CHANGED:
            self.services.store.works.staff_changes += 1
        else:
            self.stage.context.go("calibrate" if request is DisplayRequest.CALIBRATE else "staff")

    def _on_signal(self, number: int, frame: object) -> None:
        self._ending = "stopped" if number == signal.SIGTERM else "quit"

    def _status(self) -> DisplayStatus:
        mixer, problems = self.services.mixer, self.services.device_problems()
        if self._projector and self._projector.problem:
            problems["projector"] = self._projector.problem
        return DisplayStatus(
            scene="closed" if self._is_dark else self.stage.scene.reported_name(),
            frames=self.times.frames,
            frame_ms_p50=self.times.recent_percentile_ms(50),
            frame_ms_p99=self.times.recent_percentile_ms(99),
            audio_underruns=mixer.underruns,
            sensor=self.services.source.detail,
            sound=mixer.status.device or "silent",
            worker=self.services.adaptation.state,
            problems=problems,
        )


@contextmanager
def open_loop(
    kiosk: KioskServices, size_px: tuple[int, int] | None, scene: str | None, replay: Path | None
) -> Iterator[DrawingLoop]:
    config = kiosk.config
    tune_for_display()
    with ExitStack() as opened:
        source = (
            open_replay(config.hands, replay)
            if replay
            else SourceSelector(lambda: kiosk.config.hands)
        )
        opened.callback(source.close)
        projector = None
        # Only the kiosk has an X server to itself. Nobody's desktop is rearranged.
        if kiosk.watchdog.supervised and not size_px:
            projector = ProjectorWatcher(lambda: kiosk.config.display.output)
            opened.callback(projector.close)
        window = opened.enter_context(closing(open_window(size_px, config.display.output)))
        library = Library(kiosk.data_folder)
        supervisor = opened.enter_context(closing(LibrarySupervisor(library)))

        def songs() -> list[Song]:
            supervisor.poll()
            return supervisor.songs

        mixer = opened.enter_context(closing(Mixer(config.audio)))
        adaptation = opened.enter_context(closing(Adaptation(config.partner)))
        services = Services(kiosk, mixer, source, SongList(library, songs), adaptation)
        yield DrawingLoop(kiosk, services, window, projector, scene)


def _process_age_s() -> float:
    # psutil gives the start as a date, from a boot time that is rounded to a whole second.
    since_boot_s = psutil.Process().create_time() - psutil.boot_time()
    return float(time.clock_gettime(time.CLOCK_BOOTTIME) - since_boot_s)
