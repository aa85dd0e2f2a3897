"""The store, as the display and the commands use it, with 10 and with 50,000 works."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from inkbeat.canvas.gallery import generated_painting
from inkbeat.kiosk.backup import back_up
from inkbeat.kiosk.restore import restore
from inkbeat.kiosk.status import Status
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.upkeep import Upkeep

COUNTS = (10, 50_000)


def measure(scratch: Path) -> Iterator[Figure]:
    for count in COUNTS:
        yield from _measure_with(scratch / str(count), count)


def fill(folder: Path, count: int) -> bytes:
    """Store a painting and a visit every two minutes up to now, and return a painting's bytes."""
    paintings = [generated_painting(seed).to_bytes() for seed in range(4)]
    statements = []
    for number in range(count):
        name, made_s = f"{number:016x}", time.time() - 120 * number
        work = (name, name, "painting", "", "", ("fresh", "approved", "hidden")[number % 3], made_s)
        statements += [
            ("INSERT INTO works VALUES (?, ?, ?, ?, ?, ?, ?)", work),
            ("INSERT INTO work_data VALUES (?, ?)", (name, paintings[number % 4])),
            ("INSERT INTO visits VALUES (?, ?, ?, ?)", (name, made_s, 30 + number % 90, "canvas")),
        ]
    with Store(folder, strict=True) as store:
        store.database.write(*statements)
    return paintings[0]


def _measure_with(folder: Path, count: int) -> Iterator[Figure]:
    painting, config = fill(folder, count), folder / "config.toml"
    size = f"{count:,} works"
    yield Figure(f"Open and close, {size}", median_ms(lambda: Upkeep(folder, config).close()), "ms")
    with Upkeep(folder, config) as upkeep:
        store = upkeep.store

        def add() -> bool:
            return bool(store.works.add("painting", painting))

        yield Figure(f"The wall, {size}", median_ms(upkeep.wall), "ms", "< 1 ms")
        yield Figure(f"A frame's upkeep, {size}", median_ms(lambda: upkeep.tick(Status)), "ms")
        yield Figure(f"Saving, as the frame sees it, {size}", median_ms(add), "ms", "< 1 ms")
        yield Figure(f"Saving, to the disk, {size}", median_ms(lambda: add() & store.flush()), "ms")
    saved, other = folder.with_suffix(".zip"), folder.with_suffix(".restored")
    yield Figure(f"Backup, {size}", median_ms(lambda: back_up(folder, config, saved), 1) / 1e3, "s")
    restore_ms = median_ms(lambda: restore(saved, other, other / "config.toml"), 1)
    yield Figure(f"Restore, {size}", restore_ms / 1e3, "s")
