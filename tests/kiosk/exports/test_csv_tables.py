from inkbeat.kiosk.exports.csv_tables import write_csv


def test_text_never_becomes_a_formula(tmp_path):
    path = write_csv(tmp_path / "t.csv", ["title", "offset"], [["=1+1", -3]])
    assert path.read_text("utf-8-sig").splitlines() == ["title,offset", "'=1+1,-3"]
