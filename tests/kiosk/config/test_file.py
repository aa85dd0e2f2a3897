from datetime import date

import pytest

from inkbeat.errors import InputError
from inkbeat.kiosk.config.default_text import commented_text
from inkbeat.kiosk.config.file import Config, change_config, load_config
from inkbeat.kiosk.config.live import LiveConfig

TEXT = "# Lautstärke für den Saal\n[audio]\nvolume = 0.25 # leise\n"


@pytest.fixture
def path(home):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text(TEXT)
    return home / "config.toml"


def live(path, store, strict=False):
    config = LiveConfig(path, path.parent, store.save_queue, store.problems, strict=strict)
    store.flush()
    return config


def test_the_commented_defaults_read_back_and_keep_the_network_closed(path):
    path.write_text(commented_text(Config()))
    config = load_config(path)
    assert config == Config()
    assert not (config.console.network or config.take_home.public_address or config.works.keep_days)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_reads_and_changes_like_a_clean_one(path, encoding):
    path.write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert load_config(path).audio.volume == 0.25
    change_config(path, {"audio.volume": 0.5, "hours.closed_on": ["2030-12-25"]})
    assert load_config(path).hours.closed_on == (date(2030, 12, 25),)
    assert "volume = 0.5 # leise" in path.read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[audio]\nvolum = 1", "no setting audio.volum; allowed here: volume"),
        ("[audio]\nvolume = 80", "audio.volume = 80 is not allowed; it should be less"),
        ("[audio\n", "line 1"),
        ("#\r\n" * 40 + "[audio]\r\nvolume = 0,5\r\n", "line 42: cannot read 'volume = 0,5'"),
        ("[hands]\nsource = “none”", 'cannot read .source = “none”.*"text"'),
        ('[hours]\nmonday = "10-6"', "24-hour clock"),
        ('[take_home]\npublic_address = "example.org"', "write a web address"),
    ],
)
def test_a_mistake_is_named(path, text, message):
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        load_config(path)


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", "\u200b"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_pasted_spaces_count_as_spaces_except_within_text(path, space, line_end):
    text = '[audio]_# it\'s "loud\n_volume_=_0.25_\n_\n[partner]\nmodel_=_"a_#_b"_\n'
    path.write_bytes(text.replace("_", space).replace("\n", line_end).encode())
    config = load_config(path)
    assert (config.audio.volume, str(config.partner.model)) == (0.25, f"a{space}#{space}b")


def test_a_refused_change_leaves_the_file_alone(path):
    with pytest.raises(InputError):
        change_config(path, {"audio.volume": 0.1, "visit.mode": "dance"})
    assert path.read_text() == TEXT


def test_changes_by_others_are_noticed_and_our_own_apply_at_once(path, store):
    config = live(path, store)
    change_config(path, {"visit.mode": "chart"})
    config.poll()
    store.flush()
    assert config.value.visit.mode == "chart"
    assert config.change({"audio.volume": 0.9}).audio.volume == 0.9
    assert store.flush()
    assert load_config(path) == config.value
    change_config(path, {"audio.volume": 0.1})
    assert config.refresh().audio.volume == 0.1


def test_a_broken_file_is_kept_and_reported_while_the_last_good_one_serves(path, store):
    live(path, store)
    path.write_text("volume = loud")
    with pytest.raises(InputError, match=r"config\.toml"):
        live(path, store, strict=True)
    config = live(path, store)
    assert config.value.audio.volume == 0.25
    assert "last good settings" in store.problems.current()["the settings"]
    assert path.read_text() == "volume = loud"
    saved = config.save({"visit.mode": "canvas"})
    assert (saved.audio.volume, saved.visit.mode, store.problems.current()) == (0.25, "canvas", {})
    assert next(path.parent.glob("config.broken-*")).read_text() == "volume = loud"


def test_a_file_that_was_cut_to_nothing_counts_as_broken(path, store):
    config = live(path, store)
    path.write_bytes(b"")
    assert config.refresh().audio.volume == 0.25
    assert "empty" in store.problems.current()["the settings"]


def test_with_no_good_file_the_defaults_serve(path, store):
    path.write_bytes(bytes(range(256)))
    assert live(path, store).value == Config()
    assert "default settings" in store.problems.current()["the settings"]
