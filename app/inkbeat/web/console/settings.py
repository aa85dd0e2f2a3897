"""The Settings page: the mode, the volume and the opening hours."""

import logging
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import Flask, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from inkbeat.errors import InputError
from inkbeat.kiosk.config.addresses import console_secret, derived_key
from inkbeat.kiosk.config.file import Config
from inkbeat.kiosk.config.hours import DAYS, parse_spans
from inkbeat.modes import ALL, modes
from inkbeat.web.services import WebServices

log = logging.getLogger(__name__)

_TIMES = {f"hours.{name}" for name in (*DAYS, "closed_on")}


def register(app: Flask, services: WebServices) -> None:
    def page(typed: Mapping[str, str], refusal: str = "") -> str:
        return render_template(
            "settings.html",
            values=_as_form(services.config) | dict(typed),
            refusal=refusal,
            days=DAYS,
            modes={ALL: "Both"} | {name: mode.label for name, mode in modes().items()},
            monitor_key=derived_key(console_secret(services.data_folder), "monitor"),
        )

    @app.get("/settings")
    def settings_page() -> str:
        return page({})

    @app.post("/settings")
    def save_settings() -> ResponseReturnValue:
        typed = request.form.to_dict()
        current = _as_form(services.config)
        try:
            changes = dict(
                _setting(name, text.strip())
                for name, text in typed.items()
                if name in current and text != current[name]
            )
            services.settings.save(changes)
        except InputError as error:
            return page(typed, str(error)), 400
        if changes:
            log.info("Staff changed %s.", ", ".join(f"{k} to {v}" for k, v in changes.items()))
        if services.config.hours.enabled or _TIMES.isdisjoint(changes):
            flash("Saved. It applies at once.")
        else:
            flash("Saved, but it is still always open. Choose “These hours” and save again.")
        return redirect("/settings", 303)


def _as_form(config: Config) -> dict[str, str]:
    return {
        "mode": config.visit.mode,
        "volume": str(round(100 * config.audio.volume)),
        "hours": "on" if config.hours.enabled else "off",
        "holidays": ", ".join(map(str, config.hours.closed_on)),
        **{day: getattr(config.hours, day) for day in DAYS},
    }


def _setting(name: str, text: str) -> tuple[str, Any]:
    """Return the key and value in `config.toml` for a field of the form."""
    if name == "mode":
        return "visit.mode", text
    if name == "hours":
        if text not in ("on", "off"):
            raise InputError("Opening hours are on or off.")
        return "hours.enabled", text == "on"
    if name == "volume":
        if not (re.fullmatch(r"[0-9]{1,3}", text) and int(text) <= 100):
            raise InputError("The volume goes from 0 to 100.")
        return "audio.volume", int(text) / 100
    if name == "holidays":
        return "hours.closed_on", sorted(map(_holiday, re.findall(r"[^\s,;]+", text)))
    text = text or "closed"
    try:
        parse_spans(text)
    except ValueError as error:
        raise InputError(f"{name.title()}: {error}.") from None
    return f"hours.{name}", text


def _holiday(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise InputError(f"Holidays: write {text} as year-month-day, like 2030-12-25.") from None
