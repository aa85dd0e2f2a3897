"""When a hand begins a visit, and when idleness, a gesture or the turn limit ends it."""

from inkbeat.scenes.attract import AttractLoop, next_attract
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.widgets import overlays

_TURN_WARNING_S = 20


def follow_visitor(context: SceneContext, scene: Scene, elapsed_s: float) -> None:
    """Ask for the change of scene that is due in this frame, if any."""
    tracker = context.input.tracker
    afresh = tracker.take_afresh()
    if tracker.pointers:
        context.keep_awake()
        context.visit.note_hand(elapsed_s)
    if context.change:
        return
    if scene.role == "attract":
        if tracker.pointers:
            context.home()
        elif isinstance(scene, AttractLoop) and (
            following := next_attract(context.config.visit, scene)
        ):
            context.go(following)
    elif (afresh and context.visit.has_begun) or _idle_left_s(context, scene) <= 0:
        context.end_visit()
    elif not scene.outlasts_turn:
        _limit_turn(context, elapsed_s)


def draw_visit_ending(painter: Painter, context: SceneContext, scene: Scene) -> None:
    """Paint the idle countdown and the start-afresh ring, while they run."""
    theme, words, whole_s = context.theme, context.words, context.config.visit.countdown_s
    if scene.role != "attract" and (left_s := _idle_left_s(context, scene)) < whole_s:
        overlays.draw_countdown(painter, theme, words, max(left_s, 0), whole_s)
    if context.visit.has_begun and (progress := context.input.tracker.afresh_progress):
        overlays.draw_afresh(painter, theme, words, progress)


def _limit_turn(context: SceneContext, elapsed_s: float) -> None:
    if context.turn_left_s <= 0:
        context.notify(context.words("stage.turn_over"))
        context.end_visit()
    elif context.turn_left_s <= _TURN_WARNING_S < context.turn_left_s + elapsed_s:
        context.notify(context.words("stage.turn_ending", seconds=_TURN_WARNING_S))


def _idle_left_s(context: SceneContext, scene: Scene) -> float:
    return context.visit.time_left_s(context.config.visit, scene.idle_factor, context.now_s)
