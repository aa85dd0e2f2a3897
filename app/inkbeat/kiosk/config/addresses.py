"""The URLs of the console and of take-home links, and the secret that pairs a phone."""

import hmac
import secrets
import socket
from pathlib import Path
from typing import Literal

from inkbeat.errors import InputError
from inkbeat.files import write_durably
from inkbeat.kiosk.config.settings import ConsoleSettings, TakeHomeSettings
from inkbeat.kiosk.store import Work
from inkbeat.locks import locked

LOOPBACK = "127.0.0.1"
SECRET_MIN_LENGTH = 20


def console_folder(data_folder: Path) -> Path:
    """Return the private folder of the secret and the TLS key, which no backup includes."""
    folder = data_folder / "console"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def console_secret(data_folder: Path, *, renew: bool = False) -> str:
    """Return this kiosk's secret, made on first use. Renewing it unpairs every phone."""
    path = console_folder(data_folder) / "secret"
    with locked(path.parent):
        if renew or not path.exists():
            write_durably(path, f"{secrets.token_urlsafe(24)}\n".encode(), mode=0o600)
        secret = path.read_text(errors="replace").strip()
    if len(secret) < SECRET_MIN_LENGTH:
        raise InputError(f"{path} is too short to be safe; run `inkbeat console --new-secret`")
    return secret


def console_url(settings: ConsoleSettings) -> str:
    if not settings.network:
        return f"http://{LOOPBACK}:{settings.port}/"
    return f"https://{settings.host_name or network_address()}:{settings.port}/"


def pairing_url(settings: ConsoleSettings, data_folder: Path) -> str:
    """Return the link that pairs a phone. The secret follows `#`, so it reaches no log or site."""
    return f"{console_url(settings)}pair#{console_secret(data_folder)}"


def take_home_url(settings: TakeHomeSettings, work: Work) -> str | None:
    """Return the link to a work, or None unless the venue has set a public address."""
    base = settings.public_address.rstrip("/")
    return f"{base}/w/{work.token}/" if base else None


def network_address() -> str:
    """Return this machine's IPv4 address, preferring wired and wireless ones to bridges."""
    import psutil

    interfaces = psutil.net_if_stats()
    found = [
        (not name.startswith(("en", "eth", "wl")), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET
        and not address.address.startswith("127.")
        and name in interfaces
        and interfaces[name].isup
    ]
    return min(found)[1] if found else f"{socket.gethostname()}.local"


def derived_key(secret: str, purpose: Literal["browser", "form", "monitor"]) -> str:
    """Return a key that serves one purpose and does not give the secret away."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()[:32]
