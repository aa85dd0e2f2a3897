"""Visitor text, in the language of the settings."""

from pathlib import Path
from string import Formatter

from inkbeat.errors import InputError
from inkbeat.kiosk.toml_files import parse_toml

SHIPPED = Path(__file__).with_name("words")
FALLBACK_LANGUAGE = "en"

Phrases = dict[str, dict[str, str]]
"""By key, such as "choose.draw", then by language."""


class Words:
    def __init__(self, language: str, own_file: Path | None = None):
        """Take the shipped phrases, and over them a venue's own from `own_file`, if it exists."""
        phrases: Phrases = {}
        for path in sorted(SHIPPED.glob("*.toml")):
            phrases |= read_phrases(path)
        if own_file and own_file.exists():
            _lay_over(phrases, own_file)
        languages = sorted({name for versions in phrases.values() for name in versions})
        if language not in languages:
            allowed = ", ".join(languages)
            raise InputError(f"display.language = {language!r} has no words; allowed: {allowed}")
        self._phrases = {
            key: versions.get(language, versions[FALLBACK_LANGUAGE])
            for key, versions in phrases.items()
        }

    def __call__(self, key: str, **values: object) -> str:
        return self._phrases[key].format(**values)


def read_phrases(path: Path) -> Phrases:
    tables = parse_toml(path.read_bytes(), path).unwrap()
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


def _lay_over(phrases: Phrases, path: Path) -> None:
    for key, versions in read_phrases(path).items():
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
