"""Chart mode: writing a taiko chart with the partner, and playing it."""

from inkbeat.modes.mode import Mode

MODE = Mode(
    name="chart",
    label="Drumming",
    scenes={
        "songs": "inkbeat.scenes.play.songs:SongsScene",
        "play": "inkbeat.scenes.play.play:PlayScene",
        "results": "inkbeat.scenes.play.results:ResultsScene",
        "jam": "inkbeat.scenes.jam.jam:JamScene",
        "editor": "inkbeat.scenes.editor.editor:EditorScene",
        "study": "inkbeat.scenes.editor.study:StudyScene",
    },
    scene_labels={
        "songs": "the choice of songs",
        "jam": "a visitor drumming",
        "editor": "the chart editor",
        "play": "a visitor playing",
        "results": "a score",
    },
    card="inkbeat.scenes.taiko.card:draw_card",
    uses_partner=True,
)
