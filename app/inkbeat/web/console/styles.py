"""The page of visitors' named drumming styles, where staff delete those with rude names."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from inkbeat.web.console.responses import confirm_change
from inkbeat.web.services import WebServices

LIMIT = 100


def register(app: Flask, services: WebServices) -> None:
    styles = services.store.styles

    @app.get("/works/styles")
    def style_list() -> str:
        wanted = request.args.get("find", "").strip()
        names = [name for name in styles.names() if wanted.casefold() in name.casefold()]
        return render_template("styles.html", names=names[:LIMIT], count=len(names), find=wanted)

    @app.post("/works/styles/delete")
    def delete_style() -> ResponseReturnValue:
        styles.delete(request.form["name"])
        return confirm_change("One style is deleted.", "/works/styles")
