import pytest

from inkbeat.errors import InputError
from inkbeat.kiosk.config.file import change_config, load_config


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


def test_a_refused_change_leaves_the_file_alone(path):
    before = path.read_text()
    with pytest.raises(InputError):
        change_config(path, {"audio.volume": 0.1, "visit.mode": "dance"})
    assert path.read_text() == before
