"""The scenes that can be opened by name: the shared ones, and those that the modes declare."""

from inkbeat.modes import modes


def scene_paths() -> dict[str, str]:
    """Return each scene's class as "module:name". Most are imported after the first frame."""
    return {
        "attract": "inkbeat.screens.canvas.attract:AttractScene",
        "choose": "inkbeat.screens.choose:ChooseScene",
        **{name: path for mode in modes().values() for name, path in mode.scenes.items()},
        "staff": "inkbeat.screens.staff.menu:StaffScene",
        "calibrate": "inkbeat.screens.staff.calibrate:CalibrateScene",
        "latency": "inkbeat.screens.booth.latency:LatencyScene",
        "keystone": "inkbeat.screens.staff.corners:CornersScene",
        "sensor": "inkbeat.screens.staff.sensor:SensorScene",
    }
