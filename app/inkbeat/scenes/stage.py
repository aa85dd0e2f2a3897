"""The stage, which runs one scene at a time, gives it input, and begins and ends visits."""

from functools import partial

from inkbeat.activities.visit import VisitLog, VisitState
from inkbeat.allocator import release_free_memory
from inkbeat.modes import modes
from inkbeat.scenes.attract import AttractLoop, first_attract
from inkbeat.scenes.configuring import apply_config
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.faults import SceneFaults
from inkbeat.scenes.hand_hint import HandHint
from inkbeat.scenes.names import scene_paths
from inkbeat.scenes.placement import Placement
from inkbeat.scenes.presence import draw_visit_ending, follow_visitor
from inkbeat.scenes.scene import Scene, scene_class
from inkbeat.scenes.sensor_notice import SensorNotice
from inkbeat.scenes.services import Services
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import InputEvent, KeyEvent, MouseEvent, TextEvent
from inkbeat.ui.geometry import ease_in_out
from inkbeat.ui.notices import Notices
from inkbeat.ui.widgets import overlays
from inkbeat.ui.widgets.controls import Controls

STAFF_CHORD = "CTRL+ALT+S"
_SCENE_DRAFT = "scene"
_ROLES_WITHOUT_VISIT = ("attract", "staff")
_FADE_S = 0.3
_MAX_STEP_S = 0.1


class Stage:
    """Runs the scenes. Only the drawing loop and the harness hold it; scenes get its `context`."""

    def __init__(self, services: Services, painter: Painter, now_s: float, *, strict: bool = False):
        """With `strict`, an exception in a scene is raised instead of being recovered from."""
        self._services, self.painter = services, painter
        self._visit_log = VisitLog(services.store, now_s)
        self._notices = Notices(lambda: self._sensor.warning(self.scene.role))
        self.context = context = SceneContext(self._notices, services.mixer.play_sound)
        self._sensor: SensorNotice = SensorNotice(context, services.settings, now_s)
        context.now_s, context.visit = now_s, VisitState(now_s)
        context.area, context.scale = painter.area, painter.scale
        apply_config(services.settings.value, None, context, services)
        context.controls = Controls(context.config, context.sound)
        self.scene, self._hand_hint = Scene(context), HandHint(context)
        self.faults = SceneFaults(strict=strict)
        # Ending the visit saves its work.
        self._guarded = partial(self.faults.caught, context.end_visit)
        self._fades = False
        self._placement = Placement(context, painter, services.records)
        self._last_mode = ""

    @property
    def is_changing(self) -> bool:
        return self.context.change is not None

    @property
    def may_start_worker(self) -> bool:
        """Whether a mode that is on uses the partner, and no visitor is in one that does not."""
        mode = modes().get(self.scene.role)
        return any(each.uses_partner for each in self.context.config.visit.modes) and (
            not mode or mode.uses_partner
        )

    def start(self, scene: str | None = None) -> None:
        """Open the given scene, else the one that a kill interrupted, else attract."""
        draft = self._services.store.drafts.load(_SCENE_DRAFT)
        interrupted = draft.data.decode(errors="replace") if draft else ""
        if scene is None and interrupted in scene_paths():
            self.context.go(interrupted, resumed=True)
        else:
            self.context.go(scene or "attract")
        self._change_scene()
        self._fades = False

    def stop(self, *, coming_back: bool) -> None:
        """Keep the work in progress for the next start, or else end the visit."""
        with self._guarded():
            if coming_back:
                self._visit_log.save_draft(self.context.visit)
                self.scene.save_draft()
            else:
                self._leave(ending=True)
                self._services.store.drafts.discard(_SCENE_DRAFT)

    def resize(self, width_px: int, height_px: int) -> None:
        """Follow the window's size, the keystone, the mirror and the rotation."""
        self._placement.follow(width_px, height_px)

    def on_event(self, event: InputEvent) -> None:
        if isinstance(event, KeyEvent) and (event.chord, event.action) == (STAFF_CHORD, "press"):
            self.context.go("staff")
        if self.is_changing:
            if isinstance(event, MouseEvent) and event.action == "release":
                # Or its pen would stay down.
                self.context.input.on_mouse(self._placement.in_picture(event))
            return
        visit = self.context.visit
        visit.has_mouse_or_keys |= visit.has_begun
        with self._guarded():
            if isinstance(event, KeyEvent):
                self._on_key(event)
            elif isinstance(event, TextEvent):
                self.scene.on_text(event.text)
            else:
                self._on_mouse(event)

    def update(self, now_s: float) -> None:
        context, services = self.context, self._services
        elapsed_s, context.now_s = min(now_s - context.now_s, _MAX_STEP_S), now_s
        if (config := services.settings.value) is not context.config:
            apply_config(config, context.config, context, services)
        services.mixer.poll()
        services.adaptation.poll()
        self._change_scene()
        with self._guarded():
            for pointer in context.input.update(now_s):
                self.scene.on_pointer(pointer)
            self.scene.update(elapsed_s)
            self._hand_hint.update(self.scene, elapsed_s)
            context.controls.buttons = self.scene.buttons()
            if offer := self._sensor.offer(self.scene.role):
                context.controls.buttons = [*context.controls.buttons, offer]
            context.controls.update(context.pointers, context.area, now_s, elapsed_s)
            for pointer in filter(context.controls.is_over_button, context.pointers):
                context.input.tracker.hold(pointer.id)
            follow_visitor(context, self.scene, elapsed_s)
        self._visit_log.update(context.visit, now_s)

    def draw(self, *, all_text: bool = False) -> None:
        """`all_text` is for a screenshot, in which no text may wait for a later frame."""
        painter, context, theme = self.painter, self.context, self.context.theme
        is_covered = self.scene.paints_every_pixel
        frame = painter.frame(theme.background, all_text=all_text, is_covered=is_covered)
        with frame, self._guarded():
            self.scene.draw(painter)
            painter.layer()
            context.controls.draw(painter, theme, context.pointers)
            painter.layer()
            if self._fades and self.scene.age_s < _FADE_S:
                alpha = 1 - ease_in_out(0.15 + self.scene.age_s / _FADE_S)
                painter.fill(context.area, theme.background, alpha)
            self._draw_overlays()

    def _on_key(self, key: KeyEvent) -> None:
        context = self.context
        context.keep_awake()
        is_visitors = key.action == "press" and not (
            key.ctrl or key.alt or key.name.endswith(("CTRL", "ALT"))
        )
        if is_visitors:
            context.visit.note_press()
        is_hotkey = any(key.chord in button.hotkeys for button in context.controls.buttons)
        if self.scene.role == "attract" and not is_hotkey:
            if is_visitors:
                context.home()
        elif not self.scene.on_key(key):
            context.controls.on_key(key)

    def _on_mouse(self, event: MouseEvent) -> None:
        context, event = self.context, self._placement.in_picture(event)
        x_units, y_units = context.area.at(event.x, event.y)
        is_click = event.action == "press" and event.button == "left"
        button = context.controls.at(x_units, y_units) if is_click else None
        context.input.on_mouse(event._replace(action="move" if button else event.action))
        if event.action != "leave":
            context.keep_awake()
        if event.action == "press":
            context.visit.note_press()
        if button:
            context.controls.press(button)
        elif self.scene.role == "attract":
            # With no choice of modes to show it again, the mouse must be able to get to a button.
            waits = context.controls.buttons and not context.config.visit.has_choice
            if event.action == "press" or (event.action == "move" and not waits):
                context.home()
        else:
            self.scene.on_mouse(event._replace(x=x_units, y=y_units))

    def _change_scene(self) -> None:
        context = self.context
        # A scene may hand over to another as it opens, and a faulty one falls back on attract.
        for _ in range(4):
            if not context.change:
                return
            (wanted, options), context.change = context.change, None
            ending, context.is_ending_visit = context.is_ending_visit, False
            with self._guarded():
                kind = scene_class(wanted) if isinstance(wanted, str) else wanted
                if kind is AttractLoop:
                    kind = first_attract(context.config.visit, self._last_mode)
                assert issubclass(kind, Scene)
                had_begun = context.visit.has_begun
                self._leave(ending=ending or kind.role in _ROLES_WITHOUT_VISIT)
                context.controls = Controls(context.config, context.sound)
                if had_begun and not context.visit.has_begun:
                    release_free_memory()
                self._open(kind, options)

    def _leave(self, *, ending: bool) -> None:
        context, services, visit = self.context, self._services, self.context.visit
        scene, self.scene = self.scene, Scene(context)
        with self.faults.caught():
            scene.leave()
        if ending and visit.has_begun:
            for finish in visit.at_end:
                with self.faults.caught():
                    finish()
            services.mixer.stop()
            services.adaptation.reset()
            self._visit_log.end(visit)
        if ending or not visit.has_begun:
            context.visit = VisitState(context.now_s)

    def _open(self, kind: type[Scene], options: dict[str, object]) -> None:
        context, services = self.context, self._services
        if kind.role not in _ROLES_WITHOUT_VISIT:
            context.visit.enter(kind.role, context.now_s)
        if mode := modes().get(kind.role):
            self._last_mode = mode.name
            if mode.uses_partner:
                services.adaptation.warm_up()
        if kind.resumes_as:
            services.store.drafts.save(_SCENE_DRAFT, kind.resumes_as.encode())
        else:
            services.store.drafts.discard(_SCENE_DRAFT)
        context.keep_awake()
        self.scene, self._fades = kind(context, **services.named_by(kind) | options), True

    def _draw_overlays(self) -> None:
        painter, context = self.painter, self.context
        self._notices.draw(painter, context.theme, context.now_s)
        self._hand_hint.draw(painter)
        painter.layer()
        draw_visit_ending(painter, context, self.scene)
        for pointer in context.pointers:
            if context.controls.is_over_button(pointer):
                is_shown = not pointer.is_hand  # The controls have drawn that.
            else:
                is_shown = self.scene.shows_cursor
            if is_shown:
                boxes = [button.box for button in context.controls.buttons]
                overlays.draw_cursor(painter, context.theme, pointer, boxes)
