"""The real program under Xvfb at 1080p: its start, and each scene's frames."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.figure import REAL_DATA, Figure, median_ms
from inkbeat.home import config_file, data_folder
from inkbeat.kiosk.config import change_config
from inkbeat.kiosk.hours import DAYS
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.builtin import ensure_built_in

_XVFB = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
_INKBEAT = [sys.executable, "-m", "inkbeat"]
_SCENES = ("attract", "choose", "canvas", "calibrate", "songs", "jam", "editor", "play", "results")


def measure(scratch: Path) -> Iterator[Figure]:
    help_ms = median_ms(lambda: subprocess.run([*_INKBEAT, "--help"], capture_output=True))
    yield Figure("`inkbeat --help`", help_ms, "ms", "< 200")
    ensure_built_in(Library(data_folder()), None)
    change_config(config_file(), {"hands.source": "none", "visit.idle_s": 600})
    runs = {scene: _run(scene, scratch / "stats.json") for scene in _SCENES}
    for scene, stats in runs.items():
        name = f"`{scene}`: p99 frame (median {stats['frame_ms_p50']:.1f} ms)"
        yield Figure(name, stats["frame_ms_p99"], "ms", "< 16.7")
    yield Figure("First frame of `attract`", runs["attract"]["first_frame_s"], "s", "≤ 1.5")
    yield Figure(
        "First frame, slowest scene", max(s["first_frame_s"] for s in runs.values()), "s", "≤ 1.5"
    )
    yield Figure("Memory, largest scene", max(s["rss_mb"] for s in runs.values()), "MB", "< 350")
    yield Figure("Outside opening hours, all processes", _closed_percent(), "% of a core", "< 2")


def _run(scene: str, stats: Path) -> dict[str, float]:
    command = [*_XVFB, *_INKBEAT, "run", "--scene", scene, "--seconds", "10", "--stats", stats]
    recording = REAL_DATA / "hands" / "scroll-and-swipe.jsonl"
    if scene in ("canvas", "calibrate") and recording.exists():
        command += ["--replay", recording]
    subprocess.run(command, check=True, capture_output=True)
    return json.loads(stats.read_text())


def _closed_percent() -> float:
    change_config(
        config_file(), {"hours.enabled": True} | {f"hours.{day}": "closed" for day in DAYS}
    )
    command = [*_XVFB, *_INKBEAT, "run", "--seconds", "22"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as program:
        time.sleep(8)
        processes = psutil.Process(program.pid).children(recursive=True)
        before_s = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(12)
        return 100 * (sum(sum(process.cpu_times()[:2]) for process in processes) - before_s) / 12
