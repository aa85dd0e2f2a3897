"""Visitor text, in the language of the settings."""

from pathlib import Path
from string import Formatter
from typing import Any

import tomli

from inkbeat.errors import InputError
from inkbeat.kiosk.config.toml_files import parse_toml
from inkbeat.modes import mode_folder, modes

SHIPPED = Path(__file__).with_name("words.toml")
FALLBACK_LANGUAGE = "en"
_RETIRED = {
    *("attract.about_both", "attract.about_canvas", "attract.about_chart", "finish.time_lapse"),
    *("booth.kept", "booth.you"),
}
"""Phrases of earlier releases, which a venue's own file may still translate."""

Phrases = dict[str, dict[str, str]]
"""By key, such as "choose.draw", then by language."""


class Phrase(str):
    """Text in the first language, which carries the same in the second, if there is one."""

    second = ""


def second_of(text: str) -> str:
    return text.second if isinstance(text, Phrase) else ""


def in_one_line(text: str) -> str:
    """Return a phrase in both languages, where there is no room for two lines."""
    return f"{text}  ·  {second}" if (second := second_of(text)) else text


class Words:
    """The phrases of one language or two. Call it with a key, and with values for the blanks."""

    def __init__(self, language: str, own_file: Path | None = None, second_language: str = ""):
        """Take the shipped phrases, and over them a venue's own from `own_file`, if it exists."""
        phrases = shipped_phrases()
        if own_file and own_file.exists():
            _merge_own_file(phrases, own_file)
        languages = sorted({name for versions in phrases.values() for name in versions})
        self.languages = languages
        if language not in languages:
            allowed = ", ".join(languages)
            raise InputError(f"display.language = {language!r} has no words; allowed: {allowed}")
        self.lacks_second = bool(second_language) and second_language not in languages
        self._phrases = {
            key: versions.get(language, versions[FALLBACK_LANGUAGE])
            for key, versions in phrases.items()
        }
        self._seconds = {
            key: versions[second_language]
            for key, versions in phrases.items()
            if versions.get(second_language, self._phrases[key]) != self._phrases[key]
        }

    def __call__(self, key: str, **values: object) -> str:
        text = self._phrases[key].format(**values)
        if key not in self._seconds:
            return text
        phrase, seconds = (
            Phrase(text),
            {n: second_of(v) for n, v in values.items() if isinstance(v, str)},
        )
        values |= {name: second for name, second in seconds.items() if second}
        phrase.second = self._seconds[key].format(**values)
        return phrase


def shipped_phrases() -> Phrases:
    # tomlkit, which reads what staff type, would add a tenth of a second to every start.
    paths = [SHIPPED, *(mode_folder(name) / SHIPPED.name for name in modes())]
    return {
        key: versions
        for path in paths
        for key, versions in _phrases_of(tomli.loads(path.read_text("utf-8")), path).items()
    }


def _phrases_of(tables: dict[str, Any], path: Path) -> Phrases:
    try:
        return {
            f"{table}.{key}": {language: "".join(text) for language, text in versions.items()}
            for table, phrases in tables.items()
            for key, versions in phrases.items()
        }
    except (AttributeError, TypeError):
        raise InputError(f'{path}: write each phrase under its [table] as key.en = "…"') from None


def blanks(text: str) -> set[str]:
    """Return the `{blanks}` of a phrase, each with its format."""
    return {f"{name}:{form}" for _, name, form, _ in Formatter().parse(text) if name is not None}


def _merge_own_file(phrases: Phrases, path: Path) -> None:
    for key, versions in _phrases_of(parse_toml(path.read_bytes(), path).unwrap(), path).items():
        if key in _RETIRED:
            continue
        if key not in phrases:
            raise InputError(f"{path}: there is no phrase {key}")
        original = phrases[key][FALLBACK_LANGUAGE]
        for language, text in versions.items():
            try:
                fits = blanks(text) <= blanks(original)
            except ValueError:
                fits = False
            if not fits:
                raise InputError(f'{path}: {key}.{language} may use only the {{…}} of "{original}"')
        phrases[key] |= versions
