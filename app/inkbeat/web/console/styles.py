"""The drumming styles that visitors have saved under a name, which may be a rude one."""

import logging

from flask import Flask, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from inkbeat.web.services import WebServices

log = logging.getLogger(__name__)

LISTED = 100


def register(app: Flask, service: WebServices) -> None:
    styles = service.store.styles

    @app.get("/works/styles")
    def style_list() -> str:
        wanted = request.args.get("find", "").strip()
        names = [name for name in styles.names() if wanted.casefold() in name.casefold()]
        return render_template("styles.html", names=names[:LISTED], count=len(names), find=wanted)

    @app.post("/works/styles/delete")
    def delete_style() -> ResponseReturnValue:
        styles.delete(request.form["name"])
        log.info("Staff: One style is deleted.")
        flash("One style is deleted.")
        return redirect("/works/styles", 303)
