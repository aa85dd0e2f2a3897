"""`inkbeat console` and `inkbeat take-home`: the two web servers."""

import os
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkbeat.errors import InputError

if TYPE_CHECKING:
    from inkbeat.ui.words import Words
    from inkbeat.web.services import WebServices


def register(app: typer.Typer) -> None:
    app.command()(console)
    app.command()(take_home)


def console(
    pair: Annotated[
        bool, typer.Option("--pair", help="Print the link and QR code that pair a phone, and stop.")
    ] = False,
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Unpair every phone, print the new link, and stop.")
    ] = False,
) -> None:
    """Serve the staff console."""
    from inkbeat.home import config_file, data_folder
    from inkbeat.kiosk.config.addresses import console_secret, console_url
    from inkbeat.logs import logging_as
    from inkbeat.web.console import console_app, console_endpoints
    from inkbeat.web.services import WebServices
    from inkbeat.web.serving import serve

    folder = data_folder()
    console_secret(folder, renew=new_secret)
    with logging_as("console", folder), WebServices(folder, config_file()) as services:
        # The secret goes to a person who asked or is watching, and never into a journal.
        if pair or new_secret or sys.stdout.isatty():
            _print_pairing(services)
        else:
            url = console_url(services.config.console)
            typer.echo(f"The console is at {url} and `inkbeat console --pair` lets you in.")
        if not (pair or new_secret):
            app = console_app(services, lambda: _words(folder).languages)
            serve(app, console_endpoints(services))


def take_home(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="The settings file.")] = None,
    stop_with_stdin: Annotated[bool, typer.Option("--stop-with-stdin", hidden=True)] = False,
) -> None:
    """Serve visitors' take-home links, while take_home.wifi or public_address is set."""
    from functools import cache, partial

    from inkbeat.home import config_file, data_folder
    from inkbeat.logs import logging_as
    from inkbeat.web.services import WebServices
    from inkbeat.web.serving import serve
    from inkbeat.web.take_home import take_home_app, take_home_endpoint

    folder, config = data_folder(), config or config_file()
    if stop_with_stdin:
        os.nice(10)  # As in its unit, but after the imports, since staff are waiting for it.
        threading.Thread(target=_stop_when_stdin_ends, daemon=True).start()

    words_in = cache(partial(_words, folder))
    with logging_as("take-home", folder), WebServices(folder, config) as services:
        if not services.config.take_home.is_on:
            typer.echo(f"Waiting until {config} sets take_home.wifi or take_home.public_address.")
        serve(
            take_home_app(services, words_in), lambda: take_home_endpoint(services.config.take_home)
        )


def _words(data_folder: Path, language: str = "en") -> "Words":
    from inkbeat.ui.words import FALLBACK_LANGUAGE, Words

    try:
        return Words(language, data_folder / "words.toml")
    except InputError:  # The display reports it.
        return Words(FALLBACK_LANGUAGE)


def _stop_when_stdin_ends() -> None:
    """The display that started this holds the pipe's other end, which closes however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _print_pairing(services: "WebServices") -> None:
    import segno

    from inkbeat.kiosk.config.addresses import console_secret, derived_key, pairing_url
    from inkbeat.web.console import tls_files
    from inkbeat.web.console.certificate import fingerprint

    settings = services.config.console
    url = pairing_url(settings, services.data_folder)
    typer.echo(url)
    if settings.network:
        segno.make(url).terminal(compact=True)
        typer.echo(f"Certificate (SHA-256): {fingerprint(tls_files(settings, services)[0])}")
    else:
        typer.echo("For phones, open the staff screen: Pair a phone, then Let phones in.")
    key = derived_key(console_secret(services.data_folder), "monitor")
    typer.echo(f"Key for monitoring: {key}")
