"""The first page: health, the live picture, the remote control, and the log."""

import logging
import time

from flask import Flask, Response, abort, flash, redirect, render_template
from flask.typing import ResponseReturnValue

from inkbeat.kiosk.health.status import DisplayRequest
from inkbeat.logs import recent_logs
from inkbeat.web.services import WebServices

log = logging.getLogger(__name__)

_DONE = {
    DisplayRequest.RESTART: "Restarting. The picture is back in a few seconds.",
    DisplayRequest.CALIBRATE: "Calibration has started. Point at the targets on the screen.",
    DisplayRequest.STAFF_SCREEN: "The staff screen is showing. Close it before visitors come.",
}


def register(app: Flask, service: WebServices) -> None:
    def state() -> dict[str, object]:
        waiting = (
            service.store.works.counts()["fresh"] if service.config.works.needs_approval else 0
        )
        return {"health": service.health(), "waiting": waiting, "now_s": time.time()}

    @app.get("/")
    def today() -> str:
        return render_template("today.html", **state())

    @app.get("/today/health")
    def health_part() -> str:
        return render_template("health.html", **state())

    @app.get("/today/picture")
    def picture() -> Response:
        jpeg = service.display.picture()
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @app.post("/display/<name>")
    def ask(name: str) -> ResponseReturnValue:
        wish = next((wish for wish in _DONE if wish.value == name), None) or abort(404)
        log.info("Staff asked for: %s.", name.replace("_", " "))
        display = service.display
        taken = display.restart() if wish is DisplayRequest.RESTART else display.request(wish)
        flash(_DONE[wish] if taken else "Inkbeat is not answering, so nothing was done.")
        return redirect("/", 303)

    @app.get("/log")
    def log_page() -> str:
        return render_template("log.html", lines=recent_logs(service.data_folder))
