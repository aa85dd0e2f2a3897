from datetime import date

import pytest

from inkbeat.kiosk.config.file import change_config, load_config


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_reads_and_changes_like_a_clean_one(path, encoding):
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert load_config(path).audio.volume == 0.25
    change_config(path, {"audio.volume": 0.5, "hours.closed_on": ["2030-12-25"]})
    assert load_config(path).hours.closed_on == (date(2030, 12, 25),)
    assert "volume = 0.5 # leise" in path.read_text()


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", "\u200b"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_pasted_spaces_count_as_spaces_except_within_text(path, space, line_end):
    text = '[audio]_# it\'s "loud\n_volume_=_0.25_\n_\n[partner]\nmodel_=_"a_#_b"_\n'
    path.write_bytes(text.replace("_", space).replace("\n", line_end).encode())
    config = load_config(path)
    assert (config.audio.volume, str(config.partner.model)) == (0.25, f"a{space}#{space}b")
