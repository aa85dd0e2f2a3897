"""Runs one scene at a time, gives it input, and begins and ends visits."""

from functools import partial
from typing import Any

import numpy as np

from inkbeat.errors import InputError
from inkbeat.hands.calibration import Calibration
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.config import Config
from inkbeat.scalars import clamp
from inkbeat.screens import overlays
from inkbeat.screens.controls import Controls
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.events import Key, Mouse
from inkbeat.screens.faults import SceneFaults
from inkbeat.screens.geometry import Box, ease_in_out
from inkbeat.screens.keystone import Keystone, project
from inkbeat.screens.notices import Notices
from inkbeat.screens.scene import Scene, scene_class
from inkbeat.screens.scene_names import SCENES
from inkbeat.screens.senses import Senses
from inkbeat.screens.services import Services
from inkbeat.screens.theme import Theme
from inkbeat.screens.visit import Visit
from inkbeat.screens.words import FALLBACK_LANGUAGE, Words

STAFF_CHORD = "CTRL+ALT+S"
_SCENE_DRAFT = "scene"
_FADE_S = 0.3
_LONGEST_STEP_S = 0.1


class Stage:
    def __init__(self, services: Services, painter: Painter, now_s: float, *, strict: bool = False):
        """With `strict`, an exception in a scene is raised instead of being recovered from."""
        self.services, self.painter = services, painter
        self.upkeep, self.store, self.mixer = services.upkeep, services.upkeep.store, services.mixer
        self.now_s = self._active_s = now_s
        self.calibration = self.upkeep.record("hand-calibration", Calibration)
        self.keystone = self.upkeep.record("keystone", Keystone)
        self.visit: Visit | None = None
        self.mouse_in_window = (0.0, 0.0)
        """From 0 to 1, before the keystone is undone."""
        self.faults = SceneFaults(strict=strict)
        self.panels_inked = 0
        self.wall_serial = 0
        """Counts the changes that staff have made to the wall."""
        self.scene = Scene(self)
        # Ending the visit saves its work.
        self._guarded = partial(self.faults.caught, self.end_visit)
        self._next: tuple[str | type[Scene], dict[str, Any]] | None = None
        self._ending = self._fades = False
        self._notices = Notices(self)
        self._view: object = None
        self.config = self.upkeep.config
        self._apply(self.config, None)
        self.controls = Controls(self.config, self.sound)

    @property
    def area(self) -> Box:
        return self.painter.area

    @property
    def pointers(self) -> list[Pointer]:
        return self.senses.pointers

    @property
    def notice_alpha(self) -> float:
        return self._notices.alpha

    @property
    def is_changing(self) -> bool:
        return self._next is not None

    def place(self, pointer: Pointer) -> tuple[float, float]:
        """Return where a pointer is, in units."""
        return pointer.x * self.area.width, pointer.y * self.area.height

    def sound(self, name: str, gain: float = 1.0) -> None:
        self.mixer.hit(name, gain)

    def notify(self, text: str) -> None:
        self._notices.show(text)

    def keep_awake(self) -> None:
        """Count this moment as a visitor's activity."""
        self._active_s = self.now_s

    def go(self, scene: str | type[Scene], **options: Any) -> None:
        """Change scene before the next frame. The options go to its constructor."""
        self._next = (scene, options)

    def home(self) -> None:
        """Offer the two modes, or start the only one."""
        self.go({"both": "choose", "canvas": "canvas", "chart": "songs"}[self.config.visit.mode])

    def end_visit(self) -> None:
        """Save the work, forget the visitor and go back to attract."""
        self._ending = True
        self.go("attract")

    def start(self, scene: str | None = None) -> None:
        """Open the given scene, else the one that a kill interrupted, else attract."""
        draft = self.store.drafts.load(_SCENE_DRAFT)
        interrupted = draft.data.decode(errors="replace") if draft else ""
        if scene is None and interrupted in SCENES:
            self.go(interrupted, resumed=True)
        else:
            self.go(scene or "attract")
        self._change_scene()
        self._fades = False

    def stop(self, *, coming_back: bool) -> None:
        """Keep the work in progress for the next start, or else end the visit."""
        with self._guarded():
            if coming_back:
                self.scene.save_draft()
            else:
                self._leave(ending=True)
                self.store.drafts.discard(_SCENE_DRAFT)

    def resize(self, width_px: int, height_px: int) -> None:
        """Follow the window's size, the keystone and the mirror."""
        keystone, mirrored = self.keystone.value, self.config.display.rear_projection
        if (view := (width_px, height_px, keystone, mirrored)) != self._view:
            warp = (keystone or Keystone()).warp(mirrored=mirrored)
            self.painter.set_view(width_px, height_px, warp)
            self._view, self._unwarp = view, np.linalg.inv(warp)

    def on_event(self, event: Key | Mouse) -> None:
        if self._next:
            return
        if self.visit:
            self.visit.has_mouse_or_keys = True
        with self._guarded():
            if isinstance(event, Key):
                self._on_key(event)
            else:
                self._on_mouse(event)

    def update(self, now_s: float) -> None:
        elapsed_s, self.now_s = min(now_s - self.now_s, _LONGEST_STEP_S), now_s
        if (config := self.upkeep.config) is not self.config:
            self._apply(config, self.config)
        self.mixer.poll()
        self.services.adaptation.poll()
        self._change_scene()
        with self._guarded():
            for pointer in self.senses.update(now_s):
                self.scene.on_pointer(pointer)
            self.scene.update(elapsed_s)
            self.controls.buttons = self.scene.buttons()
            self.controls.update(self.pointers, self.area, now_s, elapsed_s)
            self._follow_visitor()

    def draw(self) -> None:
        painter, theme = self.painter, self.theme
        with painter.frame(theme.ground), self._guarded():
            self.scene.draw(painter)
            painter.layer()
            self.controls.draw(painter, theme, self.pointers)
            painter.layer()
            if self._fades and self.scene.age_s < _FADE_S:
                veil = 1 - ease_in_out(0.15 + self.scene.age_s / _FADE_S)
                painter.fill(self.area, theme.ground, veil)
            self._draw_overlays()

    def _apply(self, config: Config, before: Config | None) -> None:
        self.config, self.theme = config, Theme.named(config.display.theme)
        if not before or config.hands != before.hands:
            calibration = self.calibration.value or Calibration.default()
            self.senses = Senses(self.services.source, config.hands, calibration)
        if not before or config.partner != before.partner:
            self.services.adaptation.settings = config.partner
            if not self.visit:
                self.services.adaptation.reset()
        if before and config.audio != before.audio:
            self.mixer.configure(config.audio)
        if not before or config.display.language != before.display.language:
            try:
                self.words = Words(config.display.language, self.upkeep.data_folder / "words.toml")
                self.upkeep.problems.set("words", None)
            except InputError as error:
                self.words = Words(FALLBACK_LANGUAGE)
                self.upkeep.problems.set("words", f"{error}. English is shown meanwhile.")

    def _on_key(self, key: Key) -> None:
        self.keep_awake()
        if key.chord == STAFF_CHORD and key.action == "press":
            self.go("staff")
        elif self.scene.role == "attract":
            if key.action == "press" and not (key.ctrl or key.alt or "CTRL" in key.name):
                self.home()
        elif not self.scene.on_key(key):
            self.controls.on_key(key)

    def _on_mouse(self, event: Mouse) -> None:
        if self.config.display.rear_projection:
            event = event._replace(x=1 - event.x)  # The visitor's right is the window's left.
        self.mouse_in_window = (event.x, event.y)
        x, y = map(clamp, project(self._unwarp, event.x, event.y))
        in_units = event._replace(x=x * self.area.width, y=y * self.area.height)
        is_click = event.action == "press" and event.button == "left"
        button = self.controls.at(in_units.x, in_units.y) if is_click else None
        self.senses.on_mouse(event._replace(x=x, y=y, action="move" if button else event.action))
        if event.action != "leave":
            self.keep_awake()
        if self.scene.role == "attract":
            if event.action in ("move", "press"):
                self.home()
        elif button:
            self.controls.press(button)
        else:
            self.scene.on_mouse(in_units)

    def _follow_visitor(self) -> None:
        tracker = self.senses.tracker
        afresh = tracker.take_afresh()
        if tracker.pointers:
            self.keep_awake()
        if self._next:
            return
        if self.scene.role == "attract":
            if tracker.pointers:
                self.home()
        elif (afresh and self.visit) or self._countdown_s() <= 0:
            self.end_visit()

    def _countdown_s(self) -> float:
        """Return the time left before the reset."""
        visit = self.config.visit
        return self._active_s + visit.idle_s * self.scene.patience + visit.countdown_s - self.now_s

    def _change_scene(self) -> None:
        # A scene may hand over to another as it opens, and a faulty one falls back on attract.
        for _ in range(4):
            if not self._next:
                return
            (wanted, options), self._next = self._next, None
            ending, self._ending = self._ending, False
            with self._guarded():
                kind = scene_class(wanted) if isinstance(wanted, str) else wanted
                self._leave(ending=ending or kind.role in ("attract", "staff"))
                self._open(kind, options)

    def _leave(self, *, ending: bool) -> None:
        scene, self.scene = self.scene, Scene(self)
        with self.faults.caught():
            scene.leave()
        if ending and (visit := self.visit):
            for finish in visit.at_end:
                with self.faults.caught():
                    finish()
            self.visit = None
            self.mixer.stop()
            self.services.adaptation.reset()
            length_s = max(self._active_s - visit.opened_s, 0.0)
            self.store.visits.add(visit.started_s, length_s, visit.mode)

    def _open(self, kind: type[Scene], options: dict[str, Any]) -> None:
        if kind.role not in ("attract", "staff"):
            self.visit = self.visit or Visit(self.now_s)
            self.visit.modes |= {kind.role} - {"choose"}
        if kind.role == "chart":
            self.services.adaptation.warm()
        if kind.resumes_as:
            self.store.drafts.save(_SCENE_DRAFT, kind.resumes_as.encode())
        else:
            self.store.drafts.discard(_SCENE_DRAFT)
        self.keep_awake()
        self.controls = Controls(self.config, self.sound)
        self.scene, self._fades = kind(self, **options), True

    def _draw_overlays(self) -> None:
        painter, theme, words = self.painter, self.theme, self.words
        self._notices.draw(painter)
        painter.layer()
        whole_s = self.config.visit.countdown_s
        if self.scene.role != "attract" and (left_s := self._countdown_s()) < whole_s:
            overlays.draw_countdown(painter, theme, words, max(left_s, 0), whole_s)
        if self.visit and (progress := self.senses.tracker.afresh_progress):
            overlays.draw_afresh(painter, theme, words, progress)
        for pointer in self.pointers:
            if self.controls.is_over_button(pointer):
                is_shown = not pointer.is_hand  # The controls have drawn that.
            else:
                is_shown = self.scene.shows_cursor
            if is_shown:
                overlays.draw_cursor(painter, theme, pointer)
