"""The staff console: a few web pages made for a phone."""

import logging
import secrets
from collections.abc import Callable
from pathlib import Path

from flask import Flask, render_template
from werkzeug.exceptions import HTTPException

from inkbeat.errors import InputError
from inkbeat.kiosk.config.settings import ConsoleSettings
from inkbeat.kiosk.store.disk import format_size
from inkbeat.web.console import (
    access,
    backup,
    dashboard,
    initials,
    monitoring,
    settings,
    songs,
    styles,
    visits,
    wall_text,
    works,
)
from inkbeat.web.console.certificate import certificate_fault, self_signed
from inkbeat.web.services import WebServices
from inkbeat.web.serving import Endpoint
from inkbeat.web.site import new_site

log = logging.getLogger(__name__)

_CERTIFICATE_FAULT = (
    "The venue's certificate cannot be used, so the console uses its own, and phones warn of it. "
    "Tell whoever looks after the network: the log names the cause."
)


def console_app(services: WebServices, languages: Callable[[], list[str]] = list) -> Flask:
    """`languages` returns the codes of those in which visitors can be addressed."""
    app = new_site(__name__, body_limit_bytes=songs.UPLOAD_LIMIT_BYTES)
    # The session holds only the notice for the next page, so its key need not outlive us.
    app.secret_key = secrets.token_bytes()
    app.config.update(SESSION_COOKIE_NAME="inkbeat-notice", SESSION_COOKIE_SAMESITE="Lax")
    app.jinja_env.globals.update(root="/", format_size=format_size)
    for pages in (
        access,
        dashboard,
        backup,
        works,
        styles,
        initials,
        songs,
        settings,
        visits,
        monitoring,
    ):
        pages.register(app, services)
    wall_text.register(app, services, languages)
    app.register_error_handler(Exception, _error_page)
    return app


def console_endpoints(services: WebServices) -> Callable[[], Endpoint]:
    """Return a function that says where to listen now: on loopback, or with TLS."""

    def endpoint() -> Endpoint:
        console = services.config.console
        files = tls_files(console, services) if console.network else None
        return Endpoint(console.port, console.network, files)

    return endpoint


def tls_files(console: ConsoleSettings, services: WebServices) -> tuple[Path, Path]:
    """Return the venue's certificate and key if they can be used, else the console's own."""
    folder = services.settings.path.parent
    files = folder / console.certificate, folder / (console.key or console.certificate)
    fault = certificate_fault(*files) if console.certificate else None
    services.store.problems.set("the certificate", fault and _CERTIFICATE_FAULT, fault)
    if console.certificate and not fault:
        return files
    both = self_signed(services.data_folder, console.host_name)
    return both, both


def _error_page(error: Exception) -> tuple[str, int]:
    if isinstance(error, HTTPException):
        status, cause = error.code or 500, error.description
    elif isinstance(error, InputError):
        status, cause = 400, str(error)
    elif isinstance(error, OSError):
        status, cause = 500, error.strerror or str(error)
    else:
        log.error("A page of the console failed.", exc_info=error)
        status, cause = 500, "Something went wrong in the console. The log has the details."
    return render_template("failed.html", cause=cause), status
