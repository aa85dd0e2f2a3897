"""The page for the title, the wall text and the languages."""

from collections.abc import Callable, Mapping

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from inkbeat.errors import InputError
from inkbeat.kiosk.config.settings import MAX_TITLE_LENGTH, MAX_WALL_TEXT_LENGTH
from inkbeat.web.console.responses import confirm_change
from inkbeat.web.services import WebServices

PATH = "/settings/wall"

_FIELDS = ("language", "title", "wall_text", "second_language", "second_title", "second_wall_text")
_LANGUAGE_NAMES = {"en": "English", "de": "Deutsch"}


def register(app: Flask, services: WebServices, languages: Callable[[], list[str]]) -> None:
    def saved() -> dict[str, str]:
        return {name: getattr(services.config.display, name) for name in _FIELDS}

    def page(edits: Mapping[str, str], refusal: str = "") -> str:
        codes = (*languages(), saved()["language"], saved()["second_language"])
        return render_template(
            "wall_text.html",
            saved=saved(),
            edits=edits,
            refusal=refusal,
            languages={code: _LANGUAGE_NAMES.get(code, code) for code in codes if code},
            title_length=MAX_TITLE_LENGTH,
            text_length=MAX_WALL_TEXT_LENGTH,
        )

    @app.get(PATH)
    def wall_text_page() -> str:
        return page({})

    @app.post(PATH)
    def save_wall_text() -> ResponseReturnValue:
        """Save only what differs from the page as it was shown, which may be out of date."""
        form, before = request.form, saved()
        typed = {name: form[name] for name in _FIELDS if name in form}
        edits = {n: text for n, text in typed.items() if text != form.get(f"shown-{n}", before[n])}
        try:
            _check_languages(before | edits, edits, languages())
            services.settings.save({f"display.{name}": text for name, text in edits.items()})
        except InputError as error:
            return page(edits, str(error)), 400
        return confirm_change("The wall's text is saved.", PATH)


def _check_languages(fields: Mapping[str, str], edits: Mapping[str, str], known: list[str]) -> None:
    for name, allowed in (("language", known), ("second_language", ["", *known])):
        if name in edits and edits[name] not in allowed:
            raise InputError("Inkbeat has no words in that language.")
    if fields["language"] == fields["second_language"]:
        raise InputError("The second language is the same as the first. Choose another, or none.")
