"""Authentication: the console admits a paired browser, or a program that sends the secret."""

import hmac

from flask import Flask, Response, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from inkbeat.kiosk.config.addresses import console_secret, derived_key
from inkbeat.web.services import WebServices

FORM_LIMIT_BYTES = 64_000
PAIRED_FOR_S = 365 * 86400

_OPEN_TO_ALL = ("static", "pair")
_MONITORED = ("healthz", "metrics")


def register(app: Flask, services: WebServices) -> None:
    @app.before_request
    def check() -> ResponseReturnValue | None:
        if request.endpoint != "upload":
            request.max_content_length = FORM_LIMIT_BYTES
        changing = request.method not in ("GET", "HEAD")
        if changing and request.origin not in (None, f"{request.scheme}://{request.host}"):
            abort(403, "That request came from another site, so nothing was changed.")
        if request.endpoint in _OPEN_TO_ALL or request.blueprint == "look":
            return None
        secret = console_secret(services.data_folder)
        bearer = request.authorization.token if request.authorization else None
        if _same(bearer, secret):
            return None
        if request.endpoint in _MONITORED and _same(bearer, derived_key(secret, "monitor")):
            return None
        if not _same(request.cookies.get(_cookie_name()), derived_key(secret, "browser")):
            return render_template("pair.html"), 401, {"WWW-Authenticate": "Bearer"}
        g.form_key = derived_key(secret, "form")
        if changing and not _same(request.form.get("key"), g.form_key):
            abort(403, "That page was out of date, so nothing was changed. Please try again.")
        return None

    @app.route("/pair", methods=["GET", "POST"])
    def pair() -> ResponseReturnValue:
        if request.method != "POST":
            return render_template("pair.html")
        secret = console_secret(services.data_folder)
        # People paste the whole link as readily as the secret at its end.
        if not _same(request.form.get("secret", "").rpartition("#")[2].strip(), secret):
            return render_template("pair.html", refused=True), 401, {"WWW-Authenticate": "Bearer"}
        response = redirect("/", 303, Response)
        response.set_cookie(
            _cookie_name(),
            derived_key(secret, "browser"),
            max_age=PAIRED_FOR_S,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response

    @app.post("/unpair")
    def unpair() -> ResponseReturnValue:
        response = redirect("/pair", 303, Response)
        response.delete_cookie(_cookie_name())
        return response


def _cookie_name() -> str:
    """Cookies ignore ports, and tunnels to several kiosks differ in nothing else."""
    return "inkbeat-" + "".join(filter(str.isdecimal, request.host.rpartition(":")[2]))


def _same(given: str | None, expected: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), expected.encode())
