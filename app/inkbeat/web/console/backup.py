"""Downloading a backup, and the progress of that or of a USB stick."""

import logging
import os
import threading

from flask import Flask, Response, abort, send_file

from inkbeat.kiosk.backup.create import back_up, needed_bytes
from inkbeat.kiosk.backup.progress import progress_text
from inkbeat.kiosk.backup.scratch import remove_abandoned_scratch, scratch_in
from inkbeat.kiosk.library.disk_quota import RESERVE_BYTES
from inkbeat.kiosk.store.disk import free_bytes
from inkbeat.kiosk.usb.notice import stick_progress
from inkbeat.web.services import WebServices

log = logging.getLogger(__name__)

_INCOMPLETE = "The last backup lacks works that are damaged. Keep your earlier backups."


def register(app: Flask, services: WebServices) -> None:
    folder, making, progress = services.data_folder, threading.Lock(), ""

    def on_progress(step: str, share: float | None) -> None:
        nonlocal progress
        progress = progress_text(step, share)

    @app.template_global()
    def jobs_in_progress() -> dict[str, str]:
        jobs = {"Backup": progress if making.locked() else "", "USB stick": stick_progress()}
        return {name: text for name, text in jobs.items() if text}

    @app.post("/backup")
    def download_backup() -> Response:
        remove_abandoned_scratch(folder)  # Such as half a backup, from a console that was killed.
        if needed_bytes(folder) > free_bytes(folder) - RESERVE_BYTES:
            abort(409, "The disk has no room to make a backup. Use a USB stick instead.")
        if not making.acquire(blocking=False):
            abort(409, "A backup is already being made.")
        try:
            with scratch_in(folder) as scratch:
                path, losses = back_up(
                    folder, services.settings.path, scratch, on_progress=on_progress
                )
                file = path.open("rb")  # It stays readable, and its space is freed when it closes.
        finally:
            # Salvaging a damaged database copies its file, which drops this process's locks on it.
            services.store.database.close()
            making.release()
        log.info("Staff: a backup is being downloaded.")
        services.store.problems.set(
            "the backup", _INCOMPLETE if losses else None, "\n".join(losses)
        )
        response = send_file(file, "application/zip", True, path.name)
        response.content_length = os.fstat(file.fileno()).st_size
        return response
