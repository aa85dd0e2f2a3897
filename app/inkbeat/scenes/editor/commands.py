"""The editor's commands that involve the playback or the lane's scroll and zoom."""

from functools import partial

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.activities.editing.commands import Commands, EditorCommand, editing_commands
from inkbeat.scenes.editor.lane.controller import LaneController
from inkbeat.scenes.editor.playback import EditorPlayback

# A tick is over before it can be heard, so the arrows go by bars while the song plays.
# Going back takes two steps, as the first only reaches the start of the present bar.
_BARS_WHILE_PLAYING = {"tick_back": -2, "earlier": -2, "tick_on": 1, "later": 1}
_STOP_PLAYBACK = ("pass", "write_here", "keep", "reject", "again", "fewer", "more")


def view_commands(
    editor: EditorActivity, lane: LaneController, playback: EditorPlayback
) -> Commands:
    """Return the activity's commands, adapted to the playback and the lane, with those of both."""
    state, plain = editor.state, editing_commands(editor)

    def step(name: str) -> None:
        if playback.is_playing:
            for _ in range(abs(bars := _BARS_WHILE_PLAYING[name])):
                state.step_bar(bars)
        else:
            plain[name].action()

    def stop_first(name: str) -> None:
        playback.stop()
        plain[name].action()

    def show_change(name: str) -> None:
        plain[name].action()
        time_ms, seen = editor.document.touched_ms, lane.viewport.span
        if time_ms is not None and not (seen[0] <= time_ms <= seen[1] or playback.is_playing):
            state.seek(time_ms)

    wrappers = (
        dict.fromkeys(_BARS_WHILE_PLAYING, step)
        | dict.fromkeys(_STOP_PLAYBACK, stop_first)
        | dict.fromkeys(("undo", "redo"), show_change)
    )
    return plain | {
        **{name: plain[name]._replace(action=partial(run, name)) for name, run in wrappers.items()},
        "play": EditorCommand(playback.toggle),
        "rate": EditorCommand(playback.next_rate),
        "metronome": EditorCommand(playback.toggle_metronome),
        "tap": EditorCommand(lambda: editor.tap(playback.heard_ms), lambda: playback.is_playing),
        "zoom_in": EditorCommand(partial(lane.zoom, 1)),
        "zoom_out": EditorCommand(partial(lane.zoom, -1)),
    }
