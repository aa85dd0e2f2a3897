"""Everything that a button or a hotkey of the editor does, and when it can."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from inkbeat.chart.editing import edits, retiming
from inkbeat.chart.editing.desk import Tool
from inkbeat.chart.editing.rows import SAME_MS
from inkbeat.chart.notes import Kind
from inkbeat.screens.editor.keys import BPM_STEPS, OFFSET_STEPS_MS
from inkbeat.screens.editor.passing import REGION_BARS

if TYPE_CHECKING:
    from inkbeat.screens.editor.editor import EditorScene

_METRES = (4, 3, 5, 6, 7)
_LONGEST_TAP_GAP_MS = 2000.0


class Command(NamedTuple):
    action: Callable[[], object]
    enabled: Callable[[], object] = lambda: True


def commands_of(scene: "EditorScene") -> dict[str, Command]:
    return _moving(scene) | _editing(scene) | _passing(scene) | _timing(scene) | _leaving(scene)


def _moving(scene: "EditorScene") -> dict[str, Command]:
    desk, playback = scene.desk, scene.playback

    def next_fault() -> None:
        later = scene.faults.between(desk.cursor_ms + SAME_MS, math.inf)
        desk.seek((later or scene.faults.found)[0].time_ms)

    def step(direction: int) -> None:
        # A tick is over before it can be heard, so the arrows go by bars while the song plays.
        if playback.is_playing:
            for _ in range(1 if direction > 0 else 2):
                desk.step_bar(direction)
        else:
            desk.step(direction)

    def step_bar(direction: int) -> None:
        (step if playback.is_playing else desk.step_bar)(direction)

    return {
        "play": Command(playback.toggle),
        "tick_back": Command(partial(step, -1)),
        "tick_on": Command(partial(step, 1)),
        "earlier": Command(partial(step_bar, -1)),
        "later": Command(partial(step_bar, 1)),
        "start": Command(lambda: desk.seek(desk.snapped(0))),
        "end": Command(lambda: desk.seek(desk.snapped(desk.song.end_ms))),
        "zoom_in": Command(partial(scene.zoom, 1)),
        "zoom_out": Command(partial(scene.zoom, -1)),
        "divisor": Command(partial(desk.next_divisor, 1)),
        "coarser": Command(partial(desk.next_divisor, -1)),
        "rate": Command(playback.next_rate),
        "metronome": Command(playback.toggle_metronome),
        "faults": Command(next_fault, lambda: scene.faults.found),
    }


def _editing(scene: "EditorScene") -> dict[str, Command]:
    desk, document = scene.desk, scene.desk.document

    def take(tool: Tool) -> None:
        desk.tool = tool

    def travel(step: Callable[[], None]) -> None:
        scene.passing.cancel()
        step()
        time_ms, seen = document.touched_ms, scene.view.span
        is_hidden = time_ms is not None and not seen.start_ms <= time_ms <= seen.end_ms
        if time_ms is not None and is_hidden and not scene.playback.is_playing:
            desk.seek(time_ms)

    return {
        **{kind.value: Command(partial(take, kind)) for kind in Kind},
        "erase": Command(partial(take, "erase")),
        "select": Command(partial(take, "select")),
        "use_tool": Command(desk.use_tool),
        "extend_back": Command(partial(desk.extend, -1)),
        "extend_on": Command(partial(desk.extend, 1)),
        "move_back": Command(partial(desk.nudge, -1)),
        "move_on": Command(partial(desk.nudge, 1)),
        "select_all": Command(desk.select_all),
        "delete": Command(desk.delete),
        "copy": Command(desk.copy, lambda: desk.selection),
        "cut": Command(desk.cut, lambda: desk.selection),
        "paste": Command(desk.paste, lambda: desk.clip),
        "flip": Command(lambda: edits.flip_colours(document, desk.chosen)),
        "size": Command(lambda: edits.flip_sizes(document, desk.chosen)),
        "kiai": Command(desk.toggle_kiai),
        "undo": Command(partial(travel, document.undo), lambda: document.can_undo),
        "redo": Command(partial(travel, document.redo), lambda: document.can_redo),
    }


def _passing(scene: "EditorScene") -> dict[str, Command]:
    desk, passing = scene.desk, scene.passing

    def stopped(action: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            scene.playback.stop()
            action()

        return run

    def write_here() -> None:
        if region := desk.selection or passing.region:
            passing.ask(region)

    def may_lengthen() -> bool:
        region = passing.region
        return bool(region and region.end_ms < desk.song.end_ms and passing.bars != REGION_BARS[-1])

    return {
        "pass": Command(stopped(passing.begin)),
        "write_here": Command(stopped(write_here)),
        "shorter": Command(partial(passing.resize, -1), lambda: passing.bars != REGION_BARS[0]),
        "longer": Command(partial(passing.resize, 1), may_lengthen),
        "cancel": Command(passing.cancel),
        "keep": Command(stopped(passing.accept), lambda: desk.document.turn),
        "reject": Command(stopped(passing.reject)),
        "again": Command(stopped(passing.again), lambda: desk.document.turn or desk.selection),
        "fewer": Command(stopped(partial(passing.change_density, -1)), partial(passing.denser, -1)),
        "more": Command(stopped(partial(passing.change_density, 1)), partial(passing.denser, 1)),
    }


def _timing(scene: "EditorScene") -> dict[str, Command]:
    desk, document = scene.desk, scene.desk.document
    taps_ms: list[float] = []

    def show(is_shown: bool) -> None:
        scene.is_retiming = is_shown
        scene.passing.cancel()
        taps_ms.clear()

    def step_bpm(step: float) -> None:
        bpm = document.frame.timing.tempo_at(desk.cursor_ms).bpm
        retiming.set_bpm(document, desk.cursor_ms, round(bpm + step, 2))

    def tap() -> None:
        now_ms = scene.playback.heard_ms
        if taps_ms and not 0 < now_ms - taps_ms[-1] < _LONGEST_TAP_GAP_MS:
            taps_ms.clear()
        taps_ms.append(now_ms)
        if bpm := retiming.tapped_bpm(taps_ms):
            retiming.set_bpm(document, desk.cursor_ms, bpm)

    def next_metre() -> None:
        beats = document.frame.timing.tempo_at(desk.cursor_ms).beats_per_bar
        following = dict(pairwise(_METRES)).get(int(beats), _METRES[0])
        retiming.set_metre(document, desk.cursor_ms, following)

    return {
        "tempo": Command(partial(show, True)),
        "close": Command(partial(show, False)),
        **{
            f"offset{ms:+}": Command(partial(retiming.shift, document, ms))
            for ms in OFFSET_STEPS_MS
        },
        **{f"bpm{step:+}": Command(partial(step_bpm, step)) for step in BPM_STEPS},
        "halve": Command(lambda: retiming.recount(document, desk.cursor_ms, 0.5)),
        "double": Command(lambda: retiming.recount(document, desk.cursor_ms, 2)),
        "tap": Command(tap, lambda: scene.playback.is_playing),
        "bar_here": Command(lambda: retiming.start_bar_at(document, desk.snapped(desk.cursor_ms))),
        "metre": Command(next_metre),
        "change": Command(
            lambda: retiming.toggle_tempo_change(document, desk.snapped(desk.cursor_ms))
        ),
    }


def _leaving(scene: "EditorScene") -> dict[str, Command]:
    desk = scene.desk

    def deselect() -> None:
        desk.selection = None

    return {
        "escape": Command(lambda: deselect() if desk.selection or scene.trial else scene.go_back()),
        "back": Command(scene.go_back, lambda: not scene.trial),
        "open": Command(scene.go_open, lambda: not scene.trial),
        "help": Command(scene.go_help),
        "test": Command(scene.go_test, lambda: desk.document.notes),
        "export": Command(scene.go_export, lambda: desk.document.notes),
    }
