"""The Works pages: approving, hiding, deleting and downloading visitors' works."""

from flask import Flask, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from inkbeat.kiosk.config.addresses import take_home_url
from inkbeat.kiosk.exports.downloads import EXPORT_FORMATS
from inkbeat.kiosk.health.status import DisplayRequest
from inkbeat.kiosk.store import Work
from inkbeat.kiosk.store.works import WorkState
from inkbeat.web.console.responses import confirm_change, csv_response, spreadsheet_time
from inkbeat.web.services import WebServices
from inkbeat.web.work_files import WorkFiles

PAGE_SIZE = 12
LABELS: dict[WorkState, str] = {"fresh": "New", "approved": "Approved", "hidden": "Hidden"}


def register(app: Flask, services: WebServices) -> None:
    app.jinja_env.globals["state_labels"] = LABELS
    works = services.store.works
    files = WorkFiles(services.store, services.library, for_staff=True, preview_px=640)

    def found(work_id: str) -> Work:
        return works.get(work_id) or abort(404, "There is no such work, or it has been deleted.")

    def back_to_list(notice: str) -> ResponseReturnValue:
        services.display.request(DisplayRequest.WALL_CHANGED)
        show, after = (request.form.get(name) or None for name in ("show", "after"))
        return confirm_change(notice, url_for("work_list", show=show, after=after))

    @app.get("/works")
    def work_list() -> str:
        show = _state(request.args.get("show", "fresh"))
        after = works.get(request.args.get("after", ""))
        page = works.page(show, after=after, limit=PAGE_SIZE + 1)
        return render_template(
            "works.html",
            works=page[:PAGE_SIZE],
            more=len(page) > PAGE_SIZE,
            show=show,
            after=after.id if after else "",
            counts=works.counts(),
            rules=services.config.works,
        )

    @app.post("/works/state")
    def set_state() -> ResponseReturnValue:
        state = _state(request.form.get("state", ""))
        chosen = request.form.getlist("id") or abort(400, "No work was chosen.")
        works.set_state(chosen, state)
        count = "One work is" if len(chosen) == 1 else f"{len(chosen)} works are"
        return back_to_list(f"{count} {LABELS[state].lower()} now.")

    @app.get("/works/<work_id>")
    def work_page(work_id: str) -> str:
        work = found(work_id)
        link = take_home_url(services.config.take_home, work)
        return render_template("work.html", work=work, formats=EXPORT_FORMATS[work.kind], link=link)

    @app.post("/works/<work_id>/delete")
    def delete(work_id: str) -> ResponseReturnValue:
        works.delete(found(work_id).id)
        return back_to_list("One work is deleted.")

    @app.get("/works/<work_id>/preview")
    def preview(work_id: str) -> Response:
        return files.preview(found(work_id), services.config.display.theme)

    @app.get("/works/<work_id>/as/<format_name>")
    def download(work_id: str, format_name: str) -> Response:
        return files.download(found(work_id), format_name, services.config.display.theme)

    @app.get("/works.csv")
    def work_table() -> Response:
        rows = (
            (spreadsheet_time(work.made_s), work.kind, work.title, LABELS[work.state], work.id)
            for work in works.each()
        )
        return csv_response("works.csv", ("made", "kind", "title", "state", "id"), rows)


def _state(name: str) -> WorkState:
    return name if name in LABELS else abort(400, "A work is fresh, approved or hidden.")
