"""Print what the display and OpenGL offer, as JSON.

`inkbeat doctor` runs this as a process of its own, since a bad driver may crash or hang.
"""

import json
from typing import Any

import pyglet

from inkbeat.ui import has_display


def probe() -> dict[str, Any]:
    screens = pyglet.display.get_display().get_screens() if has_display() else []
    found: dict[str, Any] = {
        "outputs": {str(each.get_monitor_name()): [each.width, each.height] for each in screens}
    }
    try:
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        window = pyglet.window.Window(64, 64, visible=False, config=config)  # type: ignore[abstract]
    except Exception as error:  # A missing library raises ImportError, a driver anything.
        return found | {"fault": str(error) or type(error).__name__}
    info = window.context.get_info()
    return found | {"renderer": info.get_renderer(), "version": info.get_version_string()}


if __name__ == "__main__":
    print(json.dumps(probe()))
