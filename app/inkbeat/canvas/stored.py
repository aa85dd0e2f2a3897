"""The versioned JSON in which paintings and their drafts are stored."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from inkbeat.errors import InputError

VERSION = 1
Stored = TypeVar("Stored")


def encode(value: Any, kind: str) -> bytes:
    """Write a dataclass as a JSON object that names its format and version."""
    head = {"format": f"inkbeat-{kind}", "version": VERSION}
    return json.dumps(head | vars(value), default=vars, separators=(",", ":")).encode()


def decode(data: bytes, kind: str, value_type: type[Stored]) -> Stored:
    """Read what `encode` wrote. Raises `InputError` for anything else."""
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(f"this {kind} is damaged: it is not JSON") from None
    if not isinstance(fields, dict) or fields.get("format") != f"inkbeat-{kind}":
        raise InputError(f"this is not an Inkbeat {kind}")
    if (version := fields.get("version")) != VERSION:
        raise InputError(f"this {kind} has format version {version}; this Inkbeat reads {VERSION}")
    try:
        return _adapter(value_type).validate_python(fields)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    raise InputError(f"this {kind} is damaged: {place} {fault['msg'].lower()}".replace("  ", " "))


@cache
def _adapter(value_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(value_type)
