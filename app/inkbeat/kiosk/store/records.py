"""Records: small JSON measurements, such as calibrations, the keystone and the communal taste.

Each is saved twice, as `NAME.json` and `NAME.good.json`, so that one broken file loses nothing.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, create_model

from inkbeat.files import write_durably
from inkbeat.kiosk.store.save_queue import SaveQueue
from inkbeat.problems import Problems

FOLDER_NAME = "records"

Value = TypeVar("Value")


class Record(Generic[Value]):
    """A pydantic model or dataclass kept in a JSON file. `value` is None until one is saved."""

    def __init__(
        self, data_folder: Path, name: str, model: type[Value], saves: SaveQueue, problems: Problems
    ) -> None:
        self.path = data_folder / FOLDER_NAME / f"{name}.json"
        self._good = self.path.with_suffix(".good.json")
        self._label = f"the {name.replace('-', ' ')}"
        fields: dict[str, Any] = {"version": (Literal[1], ...), "value": (model | None, ...)}
        self._file: type[BaseModel] = create_model("RecordFile", **fields)
        self._saves = saves
        self._problems = problems
        self.value: Value | None = self._load()

    def save(self, value: Value | None) -> None:
        """Use `value` from now on and save it in the background. None means the default."""
        self.value = value
        data = self._file(version=1, value=value).model_dump_json(indent=1).encode()
        self._saves.put(self._label, None, lambda: self._write(data))

    def _write(self, data: bytes) -> None:
        write_durably(self.path, data)
        write_durably(self._good, data)
        self._problems.set(self._label, None)

    def _load(self) -> Value | None:
        try:
            return self._read(self.path)
        except FileNotFoundError:
            return None
        except (OSError, ValueError):
            keep_broken(self.path, self.path.parent)
        value = None
        with suppress(OSError, ValueError):
            value = self._read(self._good)
        instead = "the default" if value is None else "the last good one"
        self._problems.set(
            self._label,
            f"The file of {self._label}, {self.path.name}, is broken, so {instead} is in use. "
            "Saving it afresh mends this.",
        )
        return value

    def _read(self, path: Path) -> Value | None:
        text = path.read_text(encoding="utf-8-sig")
        value: Value | None = dict(self._file.model_validate_json(text))["value"]
        return value


class Records:
    """The records of a data folder, each read on first use."""

    def __init__(self, data_folder: Path, saves: SaveQueue, problems: Problems) -> None:
        self._data_folder, self._saves, self._problems = data_folder, saves, problems
        self._read: dict[str, Record[Any]] = {}

    def get(self, name: str, model: type[Value]) -> Record[Value]:
        if name not in self._read:
            self._read[name] = Record(self._data_folder, name, model, self._saves, self._problems)
        return self._read[name]


def keep_broken(path: Path, folder: Path) -> bool:
    """Copy a broken file to where nothing overwrites it, once for each different content."""
    try:
        data = path.read_bytes()
        kept = folder / f"{path.stem}.broken-{hashlib.sha256(data).hexdigest()[:8]}{path.suffix}"
        if not kept.exists():
            write_durably(kept, data)
    except OSError:
        return False
    return True
