import pytest

from inkbeat.audio.encoding import playable
from tests.audio.samples import CLICK_S, SUFFIXES, click_s, write


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_keeps_the_clock_when_decoded_and_when_exported(tmp_path, suffix):
    path = write(tmp_path / f"a: b{suffix}")
    assert click_s(path) == pytest.approx(CLICK_S, abs=0.0002)
    data, exported_suffix = playable(path)
    assert exported_suffix == (".mp3" if suffix == ".mp3" else ".ogg")
    assert (data == path.read_bytes()) == (suffix in (".mp3", ".ogg"))
    (tmp_path / "exported").write_bytes(data)
    assert click_s(tmp_path / "exported") == pytest.approx(CLICK_S, abs=0.0002)
