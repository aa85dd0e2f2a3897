"""The console's pages over HTTP on loopback, with 10 and with 50,000 works and visits."""

import http.client
import itertools
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from benchmarks.store import COUNTS, fill
from inkbeat.kiosk.addresses import LOOPBACK, console_secret
from inkbeat.kiosk.console import console_app
from inkbeat.kiosk.web.service import Service
from inkbeat.kiosk.web.serving import Endpoint, listening

PAGES = ("/", "/works", "/visits", "/settings", "/log", "/healthz", "/metrics", "/works.csv")


def measure(scratch: Path) -> Iterator[Figure]:
    for count in COUNTS:
        yield from _measure_with(scratch / str(count), count)


def _measure_with(folder: Path, count: int) -> Iterator[Figure]:
    fill(folder, count)
    headers = {"Authorization": f"Bearer {console_secret(folder)}"}
    with (
        Service(folder, folder / "config.toml") as service,
        listening(console_app(service), Endpoint(0)) as port,
        closing(http.client.HTTPConnection(LOOPBACK, port)) as connection,
    ):

        def fetch(path: str) -> None:
            connection.request("GET", path, headers=headers)
            answer = connection.getresponse()
            assert answer.read() and answer.status == (503 if path == "/healthz" else 200)

        for path in PAGES:
            yield Figure(f"`{path}`, {count:,} works", median_ms(partial(fetch, path), 5), "ms")
        if count == COUNTS[-1]:
            unseen = (f"/works/{number:016x}/preview" for number in itertools.count())
            yield Figure("A painting's preview", median_ms(lambda: fetch(next(unseen))), "ms")
            for form in ("picture", "print", "vector", "animation"):
                download = partial(fetch, f"/works/{0:016x}/as/{form}")
                yield Figure(f"A painting's {form}", median_ms(download, 3), "ms")
