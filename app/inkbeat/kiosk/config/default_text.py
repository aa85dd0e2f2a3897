"""The default `config.toml`, with comments made from the settings' docstrings."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from itertools import pairwise

import tomlkit

from inkbeat.settings_table import SettingsTable


def commented_text(table: SettingsTable) -> str:
    return "\n".join(_lines(table, ())) + "\n"


def _lines(table: SettingsTable, keys: tuple[str, ...]) -> Iterator[str]:
    yield from _comment(inspect.getdoc(table) or "")
    if keys:
        yield f"[{'.'.join(keys)}]"
    docstrings = _attribute_docstrings(type(table))
    values = table.model_dump(mode="json")
    for key, value in table:
        if not isinstance(value, SettingsTable):
            yield from _comment(docstrings.get(key, ""))
            yield tomlkit.dumps({key: values[key]}).strip()
    for key, value in table:
        if isinstance(value, SettingsTable):
            yield ""
            yield from _lines(value, (*keys, key))


def _attribute_docstrings(model: type[SettingsTable]) -> dict[str, str]:
    # pydantic can collect these itself, but it would parse every table's source at each start.
    definition = ast.parse(inspect.getsource(model)).body[0]
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): ast.literal_eval(docstring.value)
        for field, docstring in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(docstring, ast.Expr)
    }


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(" ".join(text.split()), 96)]
