"""`python -m inkbeat.kiosk.config > config.toml` renews the checkout's default settings."""

from inkbeat.kiosk.config.default_text import commented_text
from inkbeat.kiosk.config.file import Config

print(commented_text(Config()), end="")
