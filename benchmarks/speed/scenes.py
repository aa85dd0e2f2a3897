"""The real program at 1080p: its start, and each scene's frames."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.figure import REAL_DATA, Figure
from benchmarks.frames import FRAME_LIMIT
from benchmarks.inputs import VENUES, stock
from inkbeat.kiosk.config.file import change_config
from inkbeat.kiosk.config.hours import DAYS
from inkbeat.kiosk.services import KioskServices
from inkbeat.ui.keystone import Keystone

_SCENES = ("attract", "choose", "canvas", "calibrate", "songs", "jam", "editor", "play", "results")
_SETTINGS = {"hands.source": "none", "visit.idle_s": 600}
_TILTED = Keystone(corners=((0.04, 0.02), (0.97, 0.05), (1.0, 1.0), (0.01, 0.97)))


def measure(scratch: Path) -> Iterator[Figure]:
    small, large = (stock(scratch, venue) for venue in VENUES)
    for venue, home in zip(VENUES, (small, large), strict=True):
        runs = {scene: _run(home, scene) for scene in _SCENES}
        for scene, stats in runs.items():
            yield _frames(f"`{scene}`, {venue}", stats)
        first_s = [stats["first_frame_s"] for stats in runs.values()]
        yield Figure(f"First frame of `attract`, {venue}", first_s[0], "s", "≤ 1.5")
        yield Figure("  of the slowest scene", max(first_s), "s", "≤ 1.5")
        yield Figure("  most memory", max(s["rss_mb"] for s in runs.values()), "MB", "< 350")
    yield _frames(
        "`canvas` on a first start, while songs are made", _run(scratch / "new", "canvas")
    )
    with KioskServices(small, small / "config.toml") as kiosk:
        kiosk.records.get("keystone", Keystone).save(_TILTED)
    for scene in _SCENES:
        yield _frames(f"`{scene}` with a keystone", _run(small, scene))
    yield Figure("Outside opening hours, with the X server", _closed(large), "% of a core", "< 2")


def _frames(name: str, stats: dict[str, float]) -> Figure:
    name += f": p99 frame (median {stats['frame_ms_p50']:.1f})"
    return Figure(name, stats["frame_ms_p99"], "ms", FRAME_LIMIT)


def _start(home: Path, *options: object) -> subprocess.Popen[bytes]:
    change_config(home / "config.toml", _SETTINGS)
    own = {"INKBEAT_HOME": str(home), "INKBEAT_CONFIG": str(home / "config.toml")}
    command = [sys.executable, "-m", "inkbeat", "run", *map(str, options)]
    return subprocess.Popen(command, env=os.environ | own, stderr=subprocess.DEVNULL)


def _run(home: Path, scene: str) -> dict[str, float]:
    recording, stats = REAL_DATA / "hands" / "scroll-and-swipe.jsonl", home / "stats.json"
    hand = ("--replay", recording) * (scene in ("canvas", "calibrate") and recording.exists())
    if _start(home, "--scene", scene, "--seconds", 10, "--stats", stats, *hand).wait():
        raise RuntimeError(f"{scene} failed; its log is in {home}")
    return json.loads(stats.read_text())


def _closed(home: Path) -> float:
    closed = {"hours.enabled": True} | {f"hours.{day}": "closed" for day in DAYS}
    change_config(home / "config.toml", closed)
    with _start(home, "--seconds", 22):
        time.sleep(8)
        processes = psutil.Process().parent().children(recursive=True)  # All that xvfb-run started.
        before_s = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(12)
        return 100 * (sum(sum(process.cpu_times()[:2]) for process in processes) - before_s) / 12
