"""The real window and the real program, driven through the X server."""

import json
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from inkbeat.kiosk.config.file import change_config
from inkbeat.ui import has_display
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.window import open_window

pytestmark = pytest.mark.skipif(
    not (has_display() and shutil.which("xdotool")), reason="needs an X server and xdotool"
)


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=30)


def test_a_key_carries_the_time_it_was_struck_not_the_time_it_was_read():
    window, events = open_window(None), []
    window.input_handler = events.append
    window.wait_for_input(time.monotonic() + 0.2)
    before_s = time.monotonic()
    xdotool("mousemove", 5, 5, "key", "ctrl+z")
    after_s = time.monotonic()
    time.sleep(0.1)
    window.wait_for_input(time.monotonic() + 0.1)
    window.close()
    (struck,) = (
        e for e in events if isinstance(e, KeyEvent) and (e.name, e.action) == ("Z", "press")
    )
    assert struck.chord == "CTRL+Z"
    assert before_s - 0.005 <= struck.time_s <= after_s


def coloured_share(image):
    return (np.asarray(image.convert("HSV"))[..., 1] > 100).mean()


def test_the_mouse_inks_the_canvas_of_the_real_program(home, tmp_path):
    change_config(home / "config.toml", {"hands.source": "none"})
    shot, stats = tmp_path / "last.png", tmp_path / "stats.json"
    command = [sys.executable, "-m", "inkbeat", "run", "--scene", "canvas", "--seconds", "120"]
    with subprocess.Popen([*command, "--screenshot", shot, "--stats", stats]) as program:
        try:
            width, height = ImageGrab.grab().size
            while coloured_share(ImageGrab.grab().reduce(4)) < 0.03:
                assert program.poll() is None
                xdotool("mousemove", width // 5, height // 2, "mousedown", 1)
                for y in (0.5, 0.3, 0.7):
                    xdotool("mousemove", width * 4 // 5, int(y * height))
                    xdotool("mousemove", width // 5, int(y * height))
                xdotool("mouseup", 1)
            xdotool("key", "ctrl+q")
            assert program.wait(60) == 0
        finally:
            program.kill()
    assert coloured_share(Image.open(shot)) > 0.02
    counts = json.loads(stats.read_text())
    assert counts["panels_inked"] >= 10
    assert (counts["scene"], counts["scene_faults"]) == ("canvas", 0)
