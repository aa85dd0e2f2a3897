"""Everything that a button or a hotkey of the editor does, and when it can."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from inkbeat.activities.editing.passes import REGION_BARS
from inkbeat.chart.editing import edits, retiming
from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.editing.state import Tool
from inkbeat.chart.notes import Kind
from inkbeat.scenes.editor.keys import BPM_STEPS, OFFSET_STEPS_MS

if TYPE_CHECKING:
    from inkbeat.scenes.editor.editor import EditorScene

_METRES = (4, 3, 5, 6, 7)
_LONGEST_TAP_GAP_MS = 2000.0


class EditorCommand(NamedTuple):
    action: Callable[[], object]
    enabled: Callable[[], object] = lambda: True


def commands_of(scene: "EditorScene") -> dict[str, EditorCommand]:
    return _moving(scene) | _editing(scene) | _passing(scene) | _timing(scene) | _leaving(scene)


def _moving(scene: "EditorScene") -> dict[str, EditorCommand]:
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
        "play": EditorCommand(playback.toggle),
        "tick_back": EditorCommand(partial(step, -1)),
        "tick_on": EditorCommand(partial(step, 1)),
        "earlier": EditorCommand(partial(step_bar, -1)),
        "later": EditorCommand(partial(step_bar, 1)),
        "start": EditorCommand(lambda: desk.seek(desk.snapped(0))),
        "end": EditorCommand(lambda: desk.seek(desk.snapped(desk.song.end_ms))),
        "zoom_in": EditorCommand(partial(scene.zoom, 1)),
        "zoom_out": EditorCommand(partial(scene.zoom, -1)),
        "divisor": EditorCommand(partial(desk.next_divisor, 1)),
        "coarser": EditorCommand(partial(desk.next_divisor, -1)),
        "rate": EditorCommand(playback.next_rate),
        "metronome": EditorCommand(playback.toggle_metronome),
        "faults": EditorCommand(next_fault, lambda: scene.faults.found),
    }


def _editing(scene: "EditorScene") -> dict[str, EditorCommand]:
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
        **{kind.value: EditorCommand(partial(take, kind)) for kind in Kind},
        "erase": EditorCommand(partial(take, "erase")),
        "select": EditorCommand(partial(take, "select")),
        "use_tool": EditorCommand(desk.use_tool),
        "extend_back": EditorCommand(partial(desk.extend, -1)),
        "extend_on": EditorCommand(partial(desk.extend, 1)),
        "move_back": EditorCommand(partial(desk.nudge, -1)),
        "move_on": EditorCommand(partial(desk.nudge, 1)),
        "select_all": EditorCommand(desk.select_all),
        "delete": EditorCommand(desk.delete),
        "copy": EditorCommand(desk.copy, lambda: desk.selection),
        "cut": EditorCommand(desk.cut, lambda: desk.selection),
        "paste": EditorCommand(desk.paste, lambda: desk.clip),
        "flip": EditorCommand(lambda: edits.flip_colours(document, desk.chosen)),
        "size": EditorCommand(lambda: edits.flip_sizes(document, desk.chosen)),
        "kiai": EditorCommand(desk.toggle_kiai),
        "undo": EditorCommand(partial(travel, document.undo), lambda: document.can_undo),
        "redo": EditorCommand(partial(travel, document.redo), lambda: document.can_redo),
    }


def _passing(scene: "EditorScene") -> dict[str, EditorCommand]:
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
        "pass": EditorCommand(stopped(passing.begin)),
        "write_here": EditorCommand(stopped(write_here)),
        "shorter": EditorCommand(
            partial(passing.resize, -1), lambda: passing.bars != REGION_BARS[0]
        ),
        "longer": EditorCommand(partial(passing.resize, 1), may_lengthen),
        "cancel": EditorCommand(passing.cancel),
        "keep": EditorCommand(stopped(passing.accept), lambda: desk.document.turn),
        "reject": EditorCommand(stopped(passing.reject)),
        "again": EditorCommand(
            stopped(passing.again), lambda: desk.document.turn or desk.selection
        ),
        "fewer": EditorCommand(
            stopped(partial(passing.change_density, -1)), partial(passing.denser, -1)
        ),
        "more": EditorCommand(
            stopped(partial(passing.change_density, 1)), partial(passing.denser, 1)
        ),
    }


def _timing(scene: "EditorScene") -> dict[str, EditorCommand]:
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
        "tempo": EditorCommand(partial(show, True)),
        "close": EditorCommand(partial(show, False)),
        **{
            f"offset{ms:+}": EditorCommand(partial(retiming.shift, document, ms))
            for ms in OFFSET_STEPS_MS
        },
        **{f"bpm{step:+}": EditorCommand(partial(step_bpm, step)) for step in BPM_STEPS},
        "halve": EditorCommand(lambda: retiming.recount(document, desk.cursor_ms, 0.5)),
        "double": EditorCommand(lambda: retiming.recount(document, desk.cursor_ms, 2)),
        "tap": EditorCommand(tap, lambda: scene.playback.is_playing),
        "bar_here": EditorCommand(
            lambda: retiming.start_bar_at(document, desk.snapped(desk.cursor_ms))
        ),
        "metre": EditorCommand(next_metre),
        "change": EditorCommand(
            lambda: retiming.toggle_tempo_change(document, desk.snapped(desk.cursor_ms))
        ),
    }


def _leaving(scene: "EditorScene") -> dict[str, EditorCommand]:
    desk = scene.desk

    def deselect() -> None:
        desk.selection = None

    return {
        "escape": EditorCommand(
            lambda: deselect() if desk.selection or scene.trial else scene.go_back()
        ),
        "back": EditorCommand(scene.go_back, lambda: not scene.trial),
        "open": EditorCommand(scene.go_open, lambda: not scene.trial),
        "help": EditorCommand(scene.go_help),
        "test": EditorCommand(scene.go_test, lambda: desk.document.notes),
        "export": EditorCommand(scene.go_export, lambda: desk.document.notes),
    }
