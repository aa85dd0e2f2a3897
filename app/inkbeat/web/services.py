"""The store, settings and library that a web server holds open."""

from pathlib import Path

from inkbeat.kiosk.config.file import Config
from inkbeat.kiosk.config.live import LiveConfig
from inkbeat.kiosk.health.display_client import DisplayClient
from inkbeat.kiosk.health.summary import Health, check_health
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.store import Store


class WebServices:
    """What the pages need of the kiosk. Broken files do not stop it, since staff then need it."""

    def __init__(self, data_folder: Path, config_path: Path) -> None:
        self.data_folder = data_folder
        self.store = Store(data_folder)
        self.settings = LiveConfig(config_path, self.store)
        self.library = Library(data_folder)
        self.display = DisplayClient(data_folder)

    @property
    def config(self) -> Config:
        return self.settings.refresh()

    def health(self) -> Health:
        return check_health(self.data_folder, self.config.hours, self.store.problems.current())

    def __enter__(self) -> "WebServices":
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()
