import pytest

from inkbeat.chart.editing import edits
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing


def times(state):
    return [round(note.time_ms) for note in state.document.notes]


def test_a_note_replaces_the_one_on_its_tick_though_a_file_rounded_that(state_with):
    state = state_with(167)
    state.divisor = 3
    state.place(Kind.BIG_KAT, state.snapped(150))
    assert state.document.notes == [Note(pytest.approx(500 / 3), Kind.BIG_KAT)]


def test_placing_the_same_note_again_is_no_step(state_with):
    state = state_with(500)
    assert not state.place(Kind.DON, 500)
    assert not state.document.can_undo


def test_a_roll_clears_its_way_and_takes_the_length_of_the_selection(state_with):
    state = state_with(0, 1000, 1500, 2500)
    state.tool = Kind.ROLL
    state.select(2000, 1000)
    state.use_tool()
    assert state.document.notes[1:] == [Note(1000, Kind.ROLL, 2000), Note(2500, Kind.DON)]


def test_the_cursor_steps_by_ticks_across_a_tempo_change_and_stays_in_the_song(state_with):
    state = state_with(timing=Timing((Tempo(100, 120), Tempo(700, 60))))
    state.divisor, visited = 1, []
    for direction in (1, 1, 1, 1, -1, -1, -1, -1):
        state.step(direction)
        visited.append(state.cursor_ms)
    assert visited == [100, 600, 700, 1700, 700, 600, 100, 100]


def test_a_selection_grows_and_shrinks_from_where_it_began(state_with):
    state = state_with()
    state.seek(1000)
    for direction in (1, 1, 1, -1):
        state.extend(direction)
    assert state.selection == Span(1000, 1250)


def test_pasting_twice_repeats_the_pattern_with_its_rests_in_the_new_tempo(state_with):
    state = state_with(0, 250, 5500, timing=Timing((Tempo(0, 120), Tempo(4000, 60))))
    state.select(0, 1000)
    state.copy()
    state.seek(4000)
    state.paste()
    state.paste()
    assert times(state) == [0, 250, 4000, 4500, 6000, 6500]


def test_nothing_is_pasted_or_moved_out_of_the_song(state_with):
    state = state_with(0, 1000)
    state.select(0, 2000)
    state.nudge(-1)
    state.copy()
    state.seek(59_500)
    state.paste()
    assert times(state) == [0, 1000, 59_500]


def test_moved_notes_take_the_selection_along(state_with):
    state = state_with(0, 500, 3000)
    state.select(0, 1000)
    state.nudge(1)
    assert (times(state), state.selection) == ([125, 625, 3000], Span(125, 1125))


def test_flips_keep_what_they_do_not_concern(state_with):
    state = state_with(0, 4000)
    state.place(Kind.BIG_KAT, 500)
    state.place(Kind.ROLL, 1000, 1500)
    state.place(Kind.SWELL, 2000, 2500)
    edits.flip_colours(state.document, Span(0, 4000))
    edits.flip_sizes(state.document, Span(0, 4000))
    kinds = [note.kind for note in state.document.notes]
    assert kinds == [Kind.BIG_KAT, Kind.DON, Kind.BIG_ROLL, Kind.SWELL, Kind.DON]


def test_kiai_joins_splits_and_goes(state_with):
    state = state_with()
    for span in ((0, 4000), (4000, 8000), (2000, 3000)):
        state.select(*span)
        state.toggle_kiai()
    assert state.document.header.kiai == (Span(0, 2000), Span(3000, 8000))
    state.selection = None
    state.toggle_kiai()
    assert state.document.header.kiai == (Span(3000, 8000),)
