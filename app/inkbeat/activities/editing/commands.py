"""The editor's commands that need no scene, by their buttons' names."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.activities.editing.passes import REGION_BARS
from inkbeat.chart.editing import edits, retiming
from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.editing.state import Tool
from inkbeat.chart.notes import Kind, Span

OFFSET_STEPS_MS = (-50, -10, -1, 1, 10, 50)
BPM_STEPS = (-1, -0.1, -0.01, 0.01, 0.1, 1)
_METRES = (4, 3, 5, 6, 7)


class EditorCommand(NamedTuple):
    """What a button or a hotkey does, and whether it can be done now."""

    action: Callable[[], object]
    enabled: Callable[[], object] = lambda: True


Commands = dict[str, EditorCommand]


def editing_commands(editor: EditorActivity, in_view: Callable[[], Span]) -> Commands:
    """`in_view` returns the part of the song that is shown, beyond which an undo must scroll."""
    return _cursor(editor) | _notes(editor, in_view) | _passes(editor) | _timing(editor)


def _cursor(editor: EditorActivity) -> Commands:
    state, playback, checker = editor.state, editor.playback, editor.checker

    def step(step_when_paused: Callable[[int], None], direction: int) -> None:
        if not playback.is_playing:
            step_when_paused(direction)
            return
        # A tick is over before it can be heard, so the arrows go by bars while the song plays.
        # Going back takes two steps, as the first only reaches the start of the present bar.
        for _ in range(2 if direction < 0 else 1):
            state.step_bar(direction)

    def next_violation() -> None:
        later = checker.between(state.cursor_ms + SAME_MS, math.inf)
        state.seek((later or checker.found)[0].time_ms)

    return {
        "play": EditorCommand(playback.toggle),
        "rate": EditorCommand(playback.next_rate),
        "metronome": EditorCommand(playback.toggle_metronome),
        "tick_back": EditorCommand(partial(step, state.step, -1)),
        "tick_on": EditorCommand(partial(step, state.step, 1)),
        "earlier": EditorCommand(partial(step, state.step_bar, -1)),
        "later": EditorCommand(partial(step, state.step_bar, 1)),
        "start": EditorCommand(lambda: state.seek(state.snapped(0))),
        "end": EditorCommand(lambda: state.seek(state.snapped(state.song_span.end_ms))),
        "divisor": EditorCommand(partial(state.next_divisor, 1)),
        "coarser": EditorCommand(partial(state.next_divisor, -1)),
        "faults": EditorCommand(next_violation, lambda: checker.found),
    }


def _notes(editor: EditorActivity, in_view: Callable[[], Span]) -> Commands:
    state, document, playback = editor.state, editor.document, editor.playback

    def pick(tool: Tool) -> None:
        state.tool = tool

    def step_history(step: Callable[[], None]) -> None:
        editor.passes.cancel()
        step()
        time_ms, seen = document.touched_ms, in_view()
        if time_ms is not None and not (seen[0] <= time_ms <= seen[1] or playback.is_playing):
            state.seek(time_ms)

    return {
        **{kind.value: EditorCommand(partial(pick, kind)) for kind in Kind},
        "erase": EditorCommand(partial(pick, "erase")),
        "select": EditorCommand(partial(pick, "select")),
        "use_tool": EditorCommand(state.use_tool),
        "extend_back": EditorCommand(partial(state.extend, -1)),
        "extend_on": EditorCommand(partial(state.extend, 1)),
        "move_back": EditorCommand(partial(state.nudge, -1)),
        "move_on": EditorCommand(partial(state.nudge, 1)),
        "select_all": EditorCommand(state.select_all),
        "delete": EditorCommand(state.delete),
        "copy": EditorCommand(state.copy, lambda: state.selection),
        "cut": EditorCommand(state.cut, lambda: state.selection),
        "paste": EditorCommand(state.paste, lambda: state.clip),
        "flip": EditorCommand(lambda: edits.flip_colours(document, state.chosen)),
        "size": EditorCommand(lambda: edits.flip_sizes(document, state.chosen)),
        "kiai": EditorCommand(state.toggle_kiai),
        "undo": EditorCommand(partial(step_history, document.undo), lambda: document.can_undo),
        "redo": EditorCommand(partial(step_history, document.redo), lambda: document.can_redo),
    }


def _passes(editor: EditorActivity) -> Commands:
    state, document, passes = editor.state, editor.document, editor.passes

    def pausing(action: Callable[..., None], *arguments: int) -> Callable[[], None]:
        def run() -> None:
            editor.playback.stop()
            action(*arguments)

        return run

    def may_lengthen() -> bool:
        region, end_ms = passes.region, state.song_span.end_ms
        return bool(region and region.end_ms < end_ms and passes.bars != REGION_BARS[-1])

    return {
        "pass": EditorCommand(pausing(passes.begin)),
        "write_here": EditorCommand(pausing(passes.ask)),
        "shorter": EditorCommand(partial(passes.resize, -1), lambda: passes.bars != REGION_BARS[0]),
        "longer": EditorCommand(partial(passes.resize, 1), may_lengthen),
        "cancel": EditorCommand(passes.cancel),
        "keep": EditorCommand(pausing(passes.accept), lambda: document.proposal),
        "reject": EditorCommand(pausing(passes.reject)),
        "again": EditorCommand(
            pausing(passes.reroll), lambda: document.proposal or state.selection
        ),
        "fewer": EditorCommand(pausing(passes.change_density, -1), lambda: passes.next_density(-1)),
        "more": EditorCommand(pausing(passes.change_density, 1), lambda: passes.next_density(1)),
    }


def _timing(editor: EditorActivity) -> Commands:
    state, document = editor.state, editor.document

    def step_bpm(step: float) -> None:
        retiming.set_bpm(document, state.cursor_ms, round(state.tempo.bpm + step, 2))

    def next_metre() -> None:
        following = dict(pairwise(_METRES)).get(int(state.tempo.beats_per_bar), _METRES[0])
        retiming.set_metre(document, state.cursor_ms, following)

    actions: dict[str, Callable[[], object]] = {
        "tempo": partial(editor.set_retiming, True),
        "close": partial(editor.set_retiming, False),
        **{f"offset{ms:+}": partial(retiming.shift, document, ms) for ms in OFFSET_STEPS_MS},
        **{f"bpm{step:+}": partial(step_bpm, step) for step in BPM_STEPS},
        "halve": lambda: retiming.scale_bpm(document, state.cursor_ms, 0.5),
        "double": lambda: retiming.scale_bpm(document, state.cursor_ms, 2),
        "bar_here": lambda: retiming.start_bar_at(document, state.snapped(state.cursor_ms)),
        "metre": next_metre,
        "change": lambda: retiming.toggle_tempo_change(document, state.snapped(state.cursor_ms)),
    }
    return {name: EditorCommand(action) for name, action in actions.items()}
