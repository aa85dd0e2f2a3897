"""Parsing TOML that staff have typed, or pasted from a mail or a web page."""

import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from inkbeat.errors import InputError
from inkbeat.files import decode_text

# Only the last alternative is changed: the others step over strings and comments.
_TOKENS = re.compile(
    r"""(?s:"{3}.*?"{3}|'{3}.*?'{3})|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*"""
    r"|(?P<space>[^\S \t\r\n]|[\u200b\ufeff])"
)
_MAX_QUOTE_LENGTH = 60


def parse_toml(data: bytes, path: Path) -> tomlkit.TOMLDocument:
    """Take any kind of space or line end. Raises `InputError`, which quotes the line at fault."""
    text = re.sub("\r\n?", "\n", decode_text(data, str(path)))
    text = _TOKENS.sub(lambda token: " " if token["space"] else token[0], text)
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        line = "".join(text.splitlines()[error.line - 1 : error.line]).strip()[:_MAX_QUOTE_LENGTH]
        cause = str(error).rpartition(" at line ")[0].rstrip(".")
        raise InputError(
            f"{path}, line {error.line}: cannot read {line!r} ({cause}); "
            'values are written like 0.5, true or "text"'
        ) from None
    except TOMLKitError as error:
        raise InputError(f"{path}: {error}") from None
