"""The stored data and settings, as a long-running server holds them."""

from pathlib import Path

from inkbeat.kiosk.config import Config
from inkbeat.kiosk.health import Health, check_health
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.live_config import LiveConfig
from inkbeat.kiosk.remote import Remote
from inkbeat.kiosk.store import Store


class Service:
    """It starts whatever is broken, because that is when staff need the console most."""

    def __init__(self, data_folder: Path, config_path: Path) -> None:
        self.data_folder = data_folder
        self.store = Store(data_folder)
        self.settings = LiveConfig(
            config_path, data_folder, self.store.writer, self.store.problems, strict=False
        )
        self.library = Library(data_folder)
        self.display = Remote(data_folder)

    @property
    def config(self) -> Config:
        return self.settings.refresh()

    def health(self) -> Health:
        return check_health(self.data_folder, self.config.hours, self.store.problems.current())

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()
