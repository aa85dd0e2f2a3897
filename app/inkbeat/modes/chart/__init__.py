"""Chart mode: writing a taiko chart with the partner, and playing it."""

from inkbeat.modes.mode import Mode

MODE = Mode(
    name="chart",
    label="Drumming",
    scenes={
        "songs": "inkbeat.screens.booth.songs:SongsScene",
        "play": "inkbeat.screens.booth.play:PlayScene",
        "results": "inkbeat.screens.booth.results:ResultsScene",
        "jam": "inkbeat.screens.jam.jam:JamScene",
        "editor": "inkbeat.screens.editor.editor:EditorScene",
        "study": "inkbeat.screens.editor.study:StudyScene",
    },
    scene_labels={
        "songs": "the choice of songs",
        "jam": "a visitor drumming",
        "editor": "the chart editor",
        "play": "a visitor playing",
        "results": "a score",
    },
    card="inkbeat.screens.taiko.card:draw_card",
    uses_partner=True,
)
