from inkbeat.chart.notes import Kind, Note
from inkbeat.scenes.taiko.notes import NoteTable


def test_a_table_finds_a_roll_that_began_before_the_stretch():
    table = NoteTable.of([Note(0, Kind.DON), Note(1, Kind.ROLL, 50), Note(60, Kind.DON)])
    assert table.between(40, 55) == slice(1, 2)
