"""Where each named scene lives, under `inkbeat.screens`."""

# Scenes are imported by name, after the first frame, so that the picture is up quickly.
SCENES = {
    "attract": "canvas.attract.AttractScene",
    "choose": "choose.ChooseScene",
    "canvas": "canvas.canvas.CanvasScene",
    "songs": "booth.songs.SongsScene",
    "play": "booth.play.PlayScene",
    "results": "booth.results.ResultsScene",
    "jam": "jam.jam.JamScene",
    "editor": "editor.editor.EditorScene",
    "study": "editor.study.StudyScene",
    "staff": "staff.menu.StaffScene",
    "calibrate": "staff.calibrate.CalibrateScene",
    "latency": "booth.latency.LatencyScene",
    "keystone": "staff.corners.CornersScene",
    "sensor": "staff.sensor.SensorScene",
}
