"""The base Flask application: shared styles, the typeface and security headers."""

import time
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, send_file

from inkbeat.errors import InputError
from inkbeat.ink import GOLD, INKS, PAPERS, hex_colour
from inkbeat.typeface import Weight, font_for

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}

look = Blueprint(
    "look", __name__, static_folder="static", template_folder="templates", url_prefix="/look"
)


def new_site(package: str, *, body_limit_bytes: int) -> Flask:
    app = Flask(package)
    app.config["MAX_CONTENT_LENGTH"] = body_limit_bytes
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.add_template_filter(_local_time, "local_time")
    app.register_blueprint(look)
    app.after_request(_add_headers)
    return app


@look.get("/static/inks.css")
def inks() -> Response:
    colours = "".join(f"--ink-{number}:{hex_colour(ink)};" for number, ink in enumerate(INKS))
    light, dark = (
        f"--ground:{hex_colour(paper.background)};--text:{hex_colour(paper.text)};"
        for paper in (PAPERS["light"], PAPERS["dark"])
    )
    css = (
        f":root{{{colours}--gold:{hex_colour(GOLD)};{light}}}"
        f"@media (prefers-color-scheme:dark){{:root{{{dark}}}}}"
    )
    return Response(css, mimetype="text/css", headers={"Cache-Control": "max-age=3600"})


@look.get("/static/<any(Light, Regular):weight>.ttf")
def typeface(weight: Weight) -> Response:
    try:
        return send_file(Path(str(font_for("", 16, weight).path)), max_age=30 * 86400)
    except InputError:
        abort(404)


def _local_time(time_s: float, pattern: str = "%-d %b %Y, %H:%M") -> str:
    return time.strftime(pattern, time.localtime(time_s))


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
