from inkbeat.kiosk.config.default_text import commented_text
from inkbeat.kiosk.config.file import Config, load_config


def test_the_commented_defaults_read_back_and_keep_the_network_closed(path):
    path.write_text(commented_text(Config()))
    config = load_config(path)
    assert config == Config()
    assert not (config.console.network or config.take_home.public_address or config.works.keep_days)
