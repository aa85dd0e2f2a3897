"""The harness, which runs the real scenes for the demo, the benchmarks and the tests."""

import atexit
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from inkbeat.activities.songs import SongList
from inkbeat.allocator import tune_for_display
from inkbeat.audio.mixer import Mixer
from inkbeat.kiosk.config.file import change_config
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.services import KioskServices
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.partner.settings import PartnerSettings
from inkbeat.scalars import blend
from inkbeat.scenes.services import Services
from inkbeat.scenes.stage import Stage
from inkbeat.simulation.hands import HandPose, SyntheticSource
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import ease_in_out
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.window import Window, open_window

FRAME_S = 1 / 60


class Harness:
    """Drives the stage on a simulated clock, with a synthetic hand, mouse and keys.

    Time passes only inside its methods. Places run from 0 to 1 over the picture.
    """

    def __init__(
        self, kiosk: KioskServices, size_px: tuple[int, int], songs: list[Song], strict: bool
    ):
        self.now_s = 1000.0
        self.hand = SyntheticSource()
        self.draws_every = 0
        """Draw every nth frame. At 0, only screenshots are drawn."""
        self.after_step: Callable[[], None] = lambda: None
        self.window, painter = _surface(size_px)
        self.window.switch_to()
        mixer = Mixer(kiosk.config.audio, clock=lambda: self.now_s, silent=True)
        self.kiosk = kiosk
        song_list = SongList(Library(kiosk.data_folder), lambda: songs)
        self.services = Services(kiosk, mixer, self.hand, song_list, _adaptation())
        self.stage = Stage(self.services, painter, self.now_s, strict=strict)
        self.stage.resize(*size_px)
        self.context = self.stage.context
        self._size_px = size_px
        self._frames = 0

    @property
    def scene(self) -> Any:
        return self.stage.scene

    def step(self) -> None:
        self.now_s += FRAME_S
        self._frames += 1
        self.stage.update(self.now_s)
        self.stage.resize(*self._size_px)
        if self.draws_every and self._frames % self.draws_every == 0:
            self.stage.draw()
            self.window.flip()
        self.after_step()

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_S)):
            self.step()

    def wait_until(self, done: Callable[[], object], timeout_s: float = 60.0) -> None:
        deadline_s = self.now_s + timeout_s
        while not done():
            if self.now_s > deadline_s:
                raise TimeoutError(f"still in {type(self.scene).__name__} after {timeout_s} s")
            self.step()

    def wait_outside(self, done: Callable[[], object], timeout_s: float = 120.0) -> None:
        """Wait in real time for another process, while the stage's clock all but stands."""
        deadline_s = time.monotonic() + timeout_s
        while not done():
            if time.monotonic() > deadline_s:
                raise TimeoutError(f"no answer within {timeout_s} s")
            time.sleep(0.01)
            self.now_s -= FRAME_S * 0.99
            self.step()

    def go(self, scene: Any, **options: Any) -> None:
        self.context.go(scene, **options)
        self.step()

    def point(self, x: float, y: float, seconds: float = 0.5, **pose: Any) -> None:
        """Move the hand there, or bring it into view there. `pose` has fields of `HandPose`."""
        start = self.hand.poses[0] if self.hand.poses else HandPose(x, y)
        end = start._replace(x=x, y=y, **pose)
        steps = max(round(seconds / FRAME_S), 1)
        for step in range(steps):
            share = ease_in_out((step + 1) / steps)
            x, y, depth = (blend(a, b, share) for a, b in zip(start[:3], end[:3], strict=True))
            self.hand.poses = [end._replace(x=x, y=y, depth=depth)]
            self.step()

    def withdraw(self) -> None:
        self.hand.poses = []
        self.wait(0.4)

    def button(self, name: str) -> Button:
        buttons = {button.name: button for button in self.context.controls.buttons}
        if name not in buttons:
            raise LookupError(f"{type(self.scene).__name__} offers {list(buttons)}, not {name}")
        return buttons[name]

    def dwell(self, name: str) -> None:
        """Rest the hand on a button until it is pressed."""
        x, y = self._normalised(*self.button(name).box.centre)
        self.point(x, y + (0.2 if y < 0.5 else -0.2), 0.5, pen_down=False)
        self.point(*self._normalised(*self.button(name).box.centre), 0.3)
        controls, presses = self.context.controls, self.context.controls.presses
        self.wait_until(lambda: controls.presses > presses, 5)
        self.step()

    def click(self, name: str) -> None:
        self.mouse("press", *self.button(name).box.centre, "left")
        self.mouse("release", *self._last_mouse, "left")

    def mouse(self, action: Any, x: float, y: float, button: Any = "", **more: Any) -> None:
        """Send one mouse event at a place in units."""
        self._last_mouse = (x, y)
        self.stage.on_event(MouseEvent(action, *self._normalised(x, y), self.now_s, button, **more))
        self.step()

    def press(self, chord: str) -> None:
        """Strike a key, such as "SPACE" or "CTRL+Z"."""
        *held, name = chord.split("+")
        key = KeyEvent(name, self.now_s, "press", "CTRL" in held, "SHIFT" in held, "ALT" in held)
        self.stage.on_event(key)
        self.stage.on_event(key._replace(action="release"))
        self.step()

    def screenshot(self, path: Path | None = None) -> Image.Image:
        self.stage.draw(all_text=True)
        image = self.stage.painter.snapshot()
        if path:
            image.save(path, compress_level=3)
        return image

    def _normalised(self, x: float, y: float) -> tuple[float, float]:
        return x / self.context.area.width, y / self.context.area.height


@contextmanager
def open_harness(
    folder: Path,
    *,
    size_px: tuple[int, int] = (1920, 1080),
    settings: Mapping[str, Any] | None = None,
    songs: list[Song] | None = None,
    scene: str | None = None,
    strict: bool = True,
    killed: bool = False,
) -> Iterator[Harness]:
    """Start an installation on a data folder. With `killed`, it is not told when it ends."""
    tune_for_display()
    config_path = folder / "config.toml"
    if settings:
        change_config(config_path, settings)
    with ExitStack() as opened:
        kiosk = opened.enter_context(KioskServices(folder, config_path, strict=True))
        harness = Harness(kiosk, size_px, [] if songs is None else songs, strict)
        opened.callback(harness.services.mixer.close)
        harness.stage.start(scene)
        harness.step()
        yield harness
        if not killed:
            harness.stage.stop(coming_back=False)


@cache
def _adaptation() -> Adaptation:
    """One for all harnesses, since its worker takes seconds to start. Each stage resets it."""
    adaptation = Adaptation(PartnerSettings(), low_priority=False)
    atexit.register(adaptation.close)
    return adaptation


@cache
def _surface(size_px: tuple[int, int]) -> tuple[Window, Painter]:
    return open_window(size_px), Painter(*size_px)
