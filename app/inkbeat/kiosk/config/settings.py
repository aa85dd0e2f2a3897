"""Settings of the installation as a whole."""

import re
import unicodedata
from typing import TYPE_CHECKING, Literal

from pydantic import Field, field_validator

from inkbeat.modes import ALL, modes
from inkbeat.modes.mode import Mode
from inkbeat.settings_table import SettingsTable

if TYPE_CHECKING:
    ModeSetting = str
else:
    ModeSetting = Literal[(ALL, *modes())]

MAX_TITLE_LENGTH = 80
MAX_WALL_TEXT_LENGTH = 600


class DisplaySettings(SettingsTable):
    """The projector and the look."""

    output: str = ""
    """The output to open on, such as "HDMI-1". Empty means the first one."""
    theme: Literal["light", "dark"] = "light"
    """Use "dark" in a dim room."""
    language: str = "en"
    """The language of visitor text: "en", "de", or one that you add to words.toml."""
    second_language: str = ""
    """A language to show beside the first. Empty means none."""
    title: str = Field(default="", max_length=MAX_TITLE_LENGTH)
    """The name under which you show the work. It is on the wall and on prints."""
    wall_text: str = Field(default="", max_length=MAX_WALL_TEXT_LENGTH)
    """A paragraph about the work, which the wall shows under the title."""
    second_title: str = Field(default="", max_length=MAX_TITLE_LENGTH)
    """The title in the second language."""
    second_wall_text: str = Field(default="", max_length=MAX_WALL_TEXT_LENGTH)
    """The wall text in the second language."""
    rear_projection: bool = False
    """Mirror the picture, for a projector behind the screen."""
    rotate: Literal[0, 90, 180, 270] = 0
    """Turn the picture clockwise: 180 for a ceiling mount, 90 or 270 for a portrait screen."""

    @field_validator("title", "wall_text", "second_title", "second_wall_text", mode="before")
    @classmethod
    def _in_one_line(cls, text: object) -> object:
        """Pasted text brings line breaks with it, and from a Mac its accents come apart."""
        return (
            unicodedata.normalize("NFC", " ".join(text.split())) if isinstance(text, str) else text
        )


class ProjectorSettings(SettingsTable):
    """Switching the projector on and off with the opening hours, over PJLink."""

    address: str = ""
    """The projector's name or IP address. Empty means that no projector is contacted."""
    port: int = Field(default=4352, ge=1, le=65535)
    password: str = ""
    """The PJLink password in the projector's menu, if it has one."""

    @field_validator("address")
    @classmethod
    def _is_host(cls, address: str) -> str:
        address = address.strip()
        if address and not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*", address, re.ASCII):
            raise ValueError('write only its name or number, like "projector.local"')
        return address


class VisitSettings(SettingsTable):
    """What a visitor is offered."""

    mode: ModeSetting = ALL
    """Which of the two modes are on."""
    idle_s: float = Field(default=12.0, ge=1, le=3600)
    """Seconds with nobody there before the countdown to a reset begins."""
    editor_idle_s: float = Field(default=300.0, ge=1, le=3600)
    """The same in the chart editor, where people sit and think."""
    countdown_s: float = Field(default=8.0, ge=1, le=120)
    """Seconds of visible countdown, after which the work is saved and the visitor forgotten."""
    photo_s: float = Field(default=45.0, ge=1, le=3600)
    """Seconds for which a finished painting stays clear, with nobody there, for a photograph."""
    turn_minutes: float = Field(default=0, ge=0, le=120)
    """For a queue: minutes after which a visit ends and its work is saved. A round or a jam that
    has begun is finished first. 0 means no limit."""

    @property
    def modes(self) -> list[Mode]:
        """The modes that are on."""
        return [mode for mode in modes().values() if self.mode in (ALL, mode.name)]

    @property
    def has_choice(self) -> bool:
        return self.mode == ALL


class ConsoleSettings(SettingsTable):
    """The staff console, a web page for a phone."""

    network: bool = False
    """Set to true to let phones on the venue's network reach it, over TLS only."""
    port: int = Field(default=8470, ge=1024, le=65535)
    """The port that it listens on."""
    host_name: str = Field(default="", pattern=r"^[A-Za-z0-9.-]*$", max_length=253)
    """The name or address under which phones find this machine. Empty means its own address."""
    certificate: str = ""
    """A PEM file with the venue's own certificate. Empty means a self-signed one."""
    key: str = ""
    """The PEM file with that certificate's key, if the key is not in the same file."""


class TakeHomeSettings(SettingsTable):
    """Links with which visitors fetch their own work."""

    wifi: bool = False
    """Set to true to serve phones on the venue's own network, with no web server of your own."""
    public_address: str = ""
    """Where phones reach the take-home server from anywhere, such as "https://ink.example.org".
    With neither this nor wifi, no QR code is shown and nothing is served."""
    network: bool = False
    """Set to true if the web server at that address is on another machine."""
    port: int = Field(default=8471, ge=1024, le=65535)
    """The port that it listens on."""

    @property
    def is_on(self) -> bool:
        return self.wifi or bool(self.public_address)

    @field_validator("public_address")
    @classmethod
    def _is_web_address(cls, address: str) -> str:
        address = address.strip()
        if address and not re.fullmatch(r"(?i)https?://[^\s/?#]+(/[^\s?#]*)?", address):
            raise ValueError('write a web address like "https://ink.example.org"')
        return address
