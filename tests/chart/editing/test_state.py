import pytest

from inkbeat.chart.editing import edits
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing


def times(desk):
    return [round(note.time_ms) for note in desk.document.notes]


def test_a_note_replaces_the_one_on_its_tick_though_a_file_rounded_that(desk_with):
    desk = desk_with(167)
    desk.divisor = 3
    desk.place(Kind.BIG_KAT, desk.snapped(150))
    assert desk.document.notes == [Note(pytest.approx(500 / 3), Kind.BIG_KAT)]


def test_placing_the_same_note_again_is_no_step(desk_with):
    desk = desk_with(500)
    assert not desk.place(Kind.DON, 500)
    assert not desk.document.can_undo


def test_a_roll_clears_its_way_and_takes_the_length_of_the_selection(desk_with):
    desk = desk_with(0, 1000, 1500, 2500)
    desk.tool = Kind.ROLL
    desk.select(2000, 1000)
    desk.use_tool()
    assert desk.document.notes[1:] == [Note(1000, Kind.ROLL, 2000), Note(2500, Kind.DON)]


def test_the_cursor_steps_by_ticks_across_a_tempo_change_and_stays_in_the_song(desk_with):
    desk = desk_with(timing=Timing((Tempo(100, 120), Tempo(700, 60))))
    desk.divisor, visited = 1, []
    for direction in (1, 1, 1, 1, -1, -1, -1, -1):
        desk.step(direction)
        visited.append(desk.cursor_ms)
    assert visited == [100, 600, 700, 1700, 700, 600, 100, 100]


def test_a_selection_grows_and_shrinks_from_where_it_began(desk_with):
    desk = desk_with()
    desk.seek(1000)
    for direction in (1, 1, 1, -1):
        desk.extend(direction)
    assert desk.selection == Span(1000, 1250)


def test_pasting_twice_repeats_the_pattern_with_its_rests_in_the_new_tempo(desk_with):
    desk = desk_with(0, 250, 5500, timing=Timing((Tempo(0, 120), Tempo(4000, 60))))
    desk.select(0, 1000)
    desk.copy()
    desk.seek(4000)
    desk.paste()
    desk.paste()
    assert times(desk) == [0, 250, 4000, 4500, 6000, 6500]


def test_nothing_is_pasted_or_moved_out_of_the_song(desk_with):
    desk = desk_with(0, 1000)
    desk.select(0, 2000)
    desk.nudge(-1)
    desk.copy()
    desk.seek(59_500)
    desk.paste()
    assert times(desk) == [0, 1000, 59_500]


def test_moved_notes_take_the_selection_along(desk_with):
    desk = desk_with(0, 500, 3000)
    desk.select(0, 1000)
    desk.nudge(1)
    assert (times(desk), desk.selection) == ([125, 625, 3000], Span(125, 1125))


def test_flips_keep_what_they_do_not_concern(desk_with):
    desk = desk_with(0, 4000)
    desk.place(Kind.BIG_KAT, 500)
    desk.place(Kind.ROLL, 1000, 1500)
    desk.place(Kind.SWELL, 2000, 2500)
    edits.flip_colours(desk.document, Span(0, 4000))
    edits.flip_sizes(desk.document, Span(0, 4000))
    kinds = [note.kind for note in desk.document.notes]
    assert kinds == [Kind.BIG_KAT, Kind.DON, Kind.BIG_ROLL, Kind.SWELL, Kind.DON]


def test_kiai_joins_splits_and_goes(desk_with):
    desk = desk_with()
    for span in ((0, 4000), (4000, 8000), (2000, 3000)):
        desk.select(*span)
        desk.toggle_kiai()
    assert desk.document.frame.kiai == (Span(0, 2000), Span(3000, 8000))
    desk.selection = None
    desk.toggle_kiai()
    assert desk.document.frame.kiai == (Span(3000, 8000),)
