"""The console's pages and the take-home links, over HTTP on loopback."""

import http.client
import itertools
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path

from flask import Flask

from benchmarks.figure import Figure, median_ms
from benchmarks.inputs import VENUES, Venue, stock
from inkbeat.kiosk.config.addresses import LOOPBACK, console_secret
from inkbeat.kiosk.config.file import change_config
from inkbeat.ui.words import Words
from inkbeat.web.console import console_app
from inkbeat.web.services import WebServices
from inkbeat.web.serving import Endpoint, listening
from inkbeat.web.take_home import take_home_app

_WORK = f"{0:016x}"
_PAGES = (
    *("/", "/works", f"/works/{_WORK}", "/works/styles", "/songs", "/visits", "/settings", "/log"),
    *("/healthz", "/metrics", "/works.csv", "/visits.csv"),
)


def measure(scratch: Path) -> Iterator[Figure]:
    for venue in VENUES:
        folder = stock(scratch, venue)
        change_config(folder / "config.toml", {"take_home.public_address": "https://example.org"})
        with WebServices(folder, folder / "config.toml") as services:
            yield from _pages(services, venue)


def _pages(services: WebServices, venue: Venue) -> Iterator[Figure]:
    secret = {"Authorization": f"Bearer {console_secret(services.data_folder)}"}
    with _served(console_app(services), secret) as fetch:
        for path in _PAGES:
            yield Figure(f"`{path}`, {venue}", median_ms(partial(fetch, path), 5), "ms")
        unseen = (f"/works/{number:016x}/preview" for number in itertools.count())
        yield Figure(f"A painting's preview, {venue}", median_ms(lambda: fetch(next(unseen))), "ms")
    with _served(take_home_app(services, cache(Words)), {}) as fetch:
        for format_name in ("", "picture", "print", "vector", "animation"):
            took_ms = median_ms(partial(fetch, f"/w/{_WORK}/{format_name}"), 3)
            yield Figure(f"Take-home {format_name or 'page'}, {venue}", took_ms, "ms")


@contextmanager
def _served(app: Flask, headers: dict[str, str]) -> Iterator[Callable[[str], None]]:
    with (
        listening(app, Endpoint(0)) as port,
        closing(http.client.HTTPConnection(LOOPBACK, port)) as connection,
    ):

        def fetch(path: str) -> None:
            connection.request("GET", path, headers=headers)
            answer = connection.getresponse()
            # No display is running, which is unhealthy.
            assert answer.read() and answer.status == (503 if path == "/healthz" else 200), path

        yield fetch
