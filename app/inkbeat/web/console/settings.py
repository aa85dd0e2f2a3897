"""The Settings page: the mode, the paper, the volume and the opening hours."""

import re
import threading
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from inkbeat.errors import InputError
from inkbeat.kiosk.config.addresses import console_secret, derived_key
from inkbeat.kiosk.config.file import Config
from inkbeat.kiosk.config.hours import (
    DAYS,
    describe_spans,
    holiday_ranges,
    is_ambiguous,
    parse_holidays,
)
from inkbeat.modes import ALL, modes
from inkbeat.web.console.responses import confirm_change
from inkbeat.web.services import WebServices

_TYPED_FIELDS = (*DAYS, "holidays")
_THEME_LABELS = {"light": "Light", "dark": "Dark"}


def register(app: Flask, services: WebServices) -> None:
    saving = threading.Lock()

    def page(edits: Mapping[str, str], refusal: str = "") -> str:
        hours, saved = services.config.hours, _as_form(services.config)
        return render_template(
            "settings.html",
            saved=saved,
            edits=edits,
            understood={day: describe_spans(saved[day]) for day in DAYS},
            holidays=holiday_ranges(hours.closed_on),
            refusal=refusal,
            modes=_mode_labels(),
            themes=_THEME_LABELS,
            title=services.config.display.title,
            monitor_key=derived_key(console_secret(services.data_folder), "monitor"),
        )

    @app.get("/settings")
    def settings_page() -> str:
        return page({})

    @app.post("/settings")
    def save_settings() -> ResponseReturnValue:
        """Save only what differs from the page as it was shown, which may be out of date."""
        with saving:
            saved, form = _as_form(services.config), request.form
            shown = {name: form.get(f"shown-{name}", text) for name, text in saved.items()}
            typed = {name: form[name].strip() for name in saved if name in form}
            edits = {name: text for name, text in typed.items() if text != shown[name].strip()}
            try:
                if "holidays" in edits:
                    edits["holidays"] = _merged(
                        shown["holidays"], edits["holidays"], saved["holidays"]
                    )
                _refuse_conflicts(edits, shown, saved)
                config = services.settings.save(dict(map(_setting, edits, edits.values())))
            except InputError as error:
                return page(edits, str(error)), 400
        return confirm_change(_notice(edits or typed, config), "/settings")


def _mode_labels() -> dict[str, str]:
    return {ALL: "Both"} | {name: mode.label for name, mode in modes().items()}


def _as_form(config: Config) -> dict[str, str]:
    return {
        "mode": config.visit.mode,
        "theme": config.display.theme,
        "volume": str(round(100 * config.audio.volume)),
        "hours": "on" if config.hours.enabled else "off",
        **{day: getattr(config.hours, day) for day in DAYS},
        "holidays": ", ".join(_holiday_texts(config.hours.closed_on)),
    }


def _refuse_conflicts(
    edits: Mapping[str, str], shown: Mapping[str, str], saved: Mapping[str, str]
) -> None:
    changed = [day for day in DAYS if day in edits and saved[day] not in (shown[day], edits[day])]
    if changed:
        theirs = ", ".join(f"{day.title()} to “{saved[day]}”" for day in changed)
        raise InputError(f"Someone else has just changed {theirs}. Save again to replace that.")


def _merged(shown: str, typed: str, saved: str) -> str:
    """Return the saved holidays, with those added and removed that this page added and removed."""
    before, after = _holidays(shown), _holidays(typed)
    return ", ".join(_holiday_texts(_holidays(saved) - (before - after) | (after - before)))


def _setting(name: str, text: str) -> tuple[str, Any]:
    """Return the key and value in `config.toml` for a field of the form."""
    if name == "mode":
        if text not in _mode_labels():
            raise InputError("There is no such mode.")
        return "visit.mode", text
    if name == "theme":
        if text not in _THEME_LABELS:
            raise InputError("The paper is light or dark.")
        return "display.theme", text
    if name == "hours":
        if text not in ("on", "off"):
            raise InputError("Opening hours are on or off.")
        return "hours.enabled", text == "on"
    if name == "volume":
        if not (re.fullmatch(r"[0-9]{1,3}", text) and int(text) <= 100):
            raise InputError("The volume goes from 0 to 100.")
        return "audio.volume", int(text) / 100
    if name == "holidays":
        return "hours.closed_on", _holiday_texts(_holidays(text))
    text = text or "closed"
    try:
        if is_ambiguous(text):
            raise ValueError(f"“{text}” could be day or night; add am and pm, like “1pm-5pm”")
    except ValueError as error:
        raise InputError(f"{name.title()}: {error}.") from None
    return f"hours.{name}", text


def _holidays(text: str) -> set[date]:
    try:
        return parse_holidays(text)
    except ValueError as error:
        raise InputError(f"Holidays: {error}.") from None


def _holiday_texts(days: Iterable[date]) -> list[str]:
    return [f"{a}" if a == b else f"{a} to {b}" for a, b in holiday_ranges(days)]


def _notice(names: Iterable[str], config: Config) -> str:
    """Say what is now in force, for these fields and no others."""
    times = (
        "The hours are saved."
        if config.hours.enabled
        else "The hours are saved, but it is still always open. Choose “These hours” to use them."
    )
    sentences = dict.fromkeys(_TYPED_FIELDS, times) | {
        "mode": f"Visitors are offered {_mode_labels()[config.visit.mode].lower()}.",
        "theme": f"The paper is {config.display.theme}.",
        "volume": f"The volume is {_as_form(config)['volume']}.",
        "hours": "It follows the saved hours." if config.hours.enabled else "It is always open.",
    }
    return " ".join(dict.fromkeys(sentences[name] for name in names)) or "Nothing was changed."
