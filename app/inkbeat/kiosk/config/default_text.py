"""The default `config.toml`, with comments made from the settings' docstrings."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from itertools import pairwise

import tomlkit

from inkbeat.settings_table import SettingsTable


def commented_text(section: SettingsTable) -> str:
    return "\n".join(_lines(section, ())) + "\n"


def _lines(section: SettingsTable, place: tuple[str, ...]) -> Iterator[str]:
    yield from _comment(inspect.getdoc(section) or "")
    if place:
        yield f"[{'.'.join(place)}]"
    notes = _attribute_docstrings(type(section))
    values = section.model_dump(mode="json")
    for key, value in section:
        if not isinstance(value, SettingsTable):
            yield from _comment(notes.get(key, ""))
            yield tomlkit.dumps({key: values[key]}).strip()
    for key, value in section:
        if isinstance(value, SettingsTable):
            yield ""
            yield from _lines(value, (*place, key))


def _attribute_docstrings(model: type[SettingsTable]) -> dict[str, str]:
    # pydantic can collect these itself, but it would parse every section's source at each start.
    definition = ast.parse(inspect.getsource(model)).body[0]
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): ast.literal_eval(note.value)
        for field, note in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr)
    }


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(" ".join(text.split()), 96)]
