"""Reading, checking and editing `config.toml`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from inkbeat.audio.settings import AudioSettings
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.chart.settings import PlaySettings
from inkbeat.errors import InputError
from inkbeat.files import decode_text, write_durably
from inkbeat.hands.settings import HandsSettings
from inkbeat.kiosk.config_text import commented_text
from inkbeat.kiosk.settings import DisplaySettings, VisitSettings
from inkbeat.partner.settings import PartnerSettings
from inkbeat.section import Section


class Config(Section):
    """Inkbeat's settings. A key that is left out takes the value first shown here."""

    display: DisplaySettings = DisplaySettings()
    visit: VisitSettings = VisitSettings()
    hands: HandsSettings = HandsSettings()
    canvas: CanvasSettings = CanvasSettings()
    audio: AudioSettings = AudioSettings()
    play: PlaySettings = PlaySettings()
    partner: PartnerSettings = PartnerSettings()


def load_config(path: Path) -> Config:
    """Read a settings file. Raises `InputError` naming a wrong key or value and what is allowed."""
    return _validate(_parse(path), path)


def change_config(path: Path, changes: Mapping[str, Any]) -> Config:
    """Set keys such as `"audio.volume"`, keeping the file's comments. A refusal changes nothing."""
    document = _parse(path) if path.exists() else tomlkit.parse(commented_text(Config()))
    for dotted, value in changes.items():
        *tables, key = dotted.split(".")
        table: Any = document
        for name in tables:
            table = table.setdefault(name, tomlkit.table())
        table[key] = value
    config = _validate(document, path)
    write_durably(path, tomlkit.dumps(document).encode())
    return config


def _parse(path: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(decode_text(path.read_bytes(), str(path)))
    except TOMLKitError as error:
        raise InputError(f"{path}: {error}") from None


def _validate(document: tomlkit.TOMLDocument, path: Path) -> Config:
    try:
        return Config.model_validate(document.unwrap())
    except ValidationError as error:
        fault = error.errors()[0]
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        section: Any = Config()
        for name in fault["loc"][:-1]:
            section = getattr(section, str(name))
        allowed = ", ".join(type(section).model_fields)
        raise InputError(f"{path}: there is no setting {key}; allowed here: {allowed}")
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    raise InputError(f"{path}: {key} = {fault['input']!r} is not allowed; {cause}")
