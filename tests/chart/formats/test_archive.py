import pytest

from inkbeat.chart.formats import (
    archive,
    read_charts,
)
from inkbeat.errors import InputError
from tests.chart.formats.samples import (
    OSU,
    zipped,
)


@pytest.mark.parametrize("name", ["../a.ogg", "/a.ogg", "C:\\a.ogg", "b\\..\\..\\a.ogg"])
def test_an_entry_that_points_outside_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="outside its folder"):
        read_charts(zipped(tmp_path / "x.osz", {"a.osu": OSU, name: b"x"}))


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_ARCHIVE_ENTRIES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 1)
    with pytest.raises(InputError, match="the limit"):
        read_charts(zipped(tmp_path / "x.osz", {"a.osu": OSU, "song.ogg": b"sound"}))
