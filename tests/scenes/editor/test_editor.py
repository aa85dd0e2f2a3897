import random
from dataclasses import replace

import numpy as np
import pytest

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.chart.editing.note_array import NoteAuthor
from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing
from inkbeat.errors import InputError
from inkbeat.scenes.editor import keys
from inkbeat.scenes.editor.editor import EditorScene
from inkbeat.simulation.harness import open_harness
from inkbeat.simulation.scripts import editor
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.theme import TARGET


def beat_ms(harness, beat):
    return float(harness.scene.editor.document.tempo_map.times_ms(beat))


def written(harness):
    document = harness.scene.editor.document
    return [(round(document.tempo_map.beats(n.time_ms), 3), n.kind.value) for n in document.notes]


def drag(harness, from_beat, to_beat, y, button="left"):
    for action, beat in (("press", from_beat), ("drag", to_beat), ("release", to_beat)):
        harness.mouse(action, harness.scene.lane.viewport.x(beat_ms(harness, beat)), y, button)


def click(harness, beat, button="left"):
    drag(harness, beat, beat, harness.scene.lane.layout.note_y, button)


def answer(harness):
    harness.wait_outside(lambda: not harness.scene.editor.passes.is_writing)
    document = harness.scene.editor.document
    return [
        n
        for n, a in zip(document.notes, document.array["author"], strict=True)
        if a == NoteAuthor.PROPOSED
    ]


def test_a_left_click_places_on_the_nearest_tick_and_a_right_click_removes(harness):
    click(harness, 1.3)
    harness.click("big_kat")
    click(harness, 2)
    harness.press("5")
    drag(harness, 0, 0.5, harness.scene.lane.layout.note_y)
    assert written(harness) == [(0, "roll"), (1.25, "don"), (2, "big_kat")]
    click(harness, 1.2, "right")
    assert written(harness) == [(0, "roll"), (2, "big_kat")]


def test_an_edit_is_in_the_very_next_picture(harness):
    lane = harness.scene.lane
    note_x = lane.viewport.x(beat_ms(harness, 1))
    x, y = (round((side + 14) * harness.context.scale) for side in (note_x, lane.layout.note_y))
    assert min(harness.screenshot().getpixel((x, y))) > 180
    harness.mouse("press", note_x, lane.layout.notes.bottom - 9, "left")
    harness.mouse("leave", 0, 0)
    red, _, blue = harness.screenshot().getpixel((x, y))
    assert red > 2 * blue


def test_a_resting_hand_places_a_note_takes_it_back_and_scrolls(harness):
    harness.dwell("kat")
    for beat in (1, 1.5, 1):
        editor.place_by_hand(harness, beat_ms(harness, beat))
    assert written(harness) == [(1.5, "kat")]
    x, y = harness.scene.lane.layout.later.centre
    harness.point(x / harness.context.area.width, y / harness.context.area.height)
    harness.wait(2)
    harness.point(0.5, 0.72)
    beats = harness.scene.editor.document.tempo_map.beats(harness.scene.editor.state.cursor_ms)
    assert beats > 2
    assert beats == pytest.approx(round(beats))


def test_drum_keys_write_where_the_song_is_heard_even_at_half_speed(harness):
    for chord in ("L", "L", "SPACE"):
        harness.press(chord)
    for beat, names in ((1, "F"), (1.5, "K"), (3, "FJ")):
        while harness.scene.editor.state.cursor_ms < beat_ms(harness, beat) - 20:
            harness.step()
        for name in names:
            harness.stage.on_event(KeyEvent(name, harness.now_s))
    harness.press("SPACE")
    assert written(harness) == [(1, "don"), (1.5, "kat"), (3, "big_don")]
    assert not harness.services.mixer.playing


def test_keys_within_one_frame_keep_their_order(harness):
    for number, name in enumerate(("K", "F", "RIGHT", "K", "D")):
        harness.stage.on_event(KeyEvent(name, harness.now_s + 0.1 * number))
    assert written(harness) == [(0, "kat"), (0.25, "don"), (0.75, "kat"), (1, "kat")]


def test_notes_and_the_metronome_are_cued_and_follow_an_edit(harness, monkeypatch):
    schedules = []
    monkeypatch.setattr(harness.services.mixer, "schedule", schedules.append)
    harness.press("M")
    harness.press("SPACE")
    click(harness, 2)
    sounds = [(cue.time_ms, cue.sound) for cue in schedules[-1]]
    assert (pytest.approx(beat_ms(harness, 2)), "don") in sounds
    assert (pytest.approx(beat_ms(harness, 4)), "bar_tick") in sounds


def test_the_partner_fills_a_dragged_region_and_can_be_asked_for_more_or_fewer(harness, song):
    state = harness.scene.editor.state
    state.seek(state.snapped(song.chorus.start_ms))
    harness.press("K")
    own = list(state.document.notes)
    harness.click("pass")
    harness.wait(0.6)
    first = round(float(state.document.tempo_map.beats(state.cursor_ms)))
    drag(harness, first + 1, first + 15, harness.scene.lane.layout.note_y)
    usual = answer(harness)
    start_ms, end_ms = beat_ms(harness, first + 1), beat_ms(harness, first + 15)
    assert start_ms - 1 <= usual[0].time_ms < usual[-1].time_ms < end_ms
    counts = []
    for names in (("more", "more"), ("fewer",) * 4):
        for name in names:
            harness.click(name)
            answer(harness)
        counts.append(len(answer(harness)))
    assert counts[0] > len(usual) > counts[1]
    harness.click("reject")
    assert state.document.notes == own


def test_a_pass_works_once_a_song_with_a_stale_analysis_has_been_analysed_again(
    harness, song, monkeypatch
):
    def refuse(song):
        raise InputError("this song analysis was made by another model")

    with monkeypatch.context() as patched:
        patched.setattr(type(song), "analysis", refuse)
        harness.go("editor", song=song, level=Level.ONI)
        harness.press("A")
        harness.press("ENTER")
        assert not answer(harness)
    harness.press("A")
    harness.press("ENTER")
    assert answer(harness)


def test_the_script_retrains_and_its_export_reads_back_note_for_note(start, song):
    harness = start("editor", songs=[song])
    document = harness.scene.editor.document
    assert "editor-export" in list(editor.visit(harness))
    (chart,) = read_charts(harness.scene.path).charts
    assert [note.kind for note in chart.notes] == [note.kind for note in document.notes]
    assert np.allclose([note.time_ms for note in chart.notes], document.array["time_ms"], atol=1)
    assert document.count(NoteAuthor.ACCEPTED)
    assert harness.services.adaptation.retrainings == 1
    harness.context.end_visit()
    harness.step()
    harness.services.store.flush()
    assert len(list(harness.services.store.works.each())) == 1


def test_only_the_drummed_opening_of_a_jam_is_the_visitors(harness, song):
    chart = song.chart(Level.HARD)
    harness.context.visit.state(ChartVisit).drummed_spans = {song.id: (Span(0, 8000),)}
    harness.go("editor", song=song, level=Level.HARD, chart=chart)
    harness.wait_outside(lambda: harness.scene.editor.passes.is_data_current)
    assert harness.services.adaptation.policy.instances * 23 == pytest.approx(8000, abs=1500)


def test_a_test_play_starts_at_the_cursor_and_comes_back_with_the_history(harness):
    for chord in ("F", "DOWN", "K", "LEFT", "F5"):
        harness.press(chord)
    assert harness.scene.setup.span.start_ms == pytest.approx(
        harness.scene.setup.chart.notes[1].time_ms, abs=3
    )
    harness.wait_until(lambda: isinstance(harness.scene, EditorScene))
    harness.press("CTRL+Z")
    assert written(harness) == [(0, "don")]


def test_a_test_play_skips_the_empty_bars_before_the_next_note(harness):
    for chord in ("F", "DOWN", "DOWN", "DOWN", "DOWN", "RIGHT", "K", "UP", "UP", "UP"):
        harness.press(chord)
    bar_ms = beat_ms(harness, written(harness)[0][0] + 16)
    harness.press("F5")
    assert harness.scene.setup.span.start_ms == pytest.approx(bar_ms, abs=3)


@pytest.mark.parametrize("chords", ["", "A", "A A", "T"])
def test_buttons_have_hotkeys_keep_apart_and_are_large_for_a_hand(harness, chords):
    for chord in chords.split():
        harness.press(chord)
    buttons, phase = harness.context.controls.buttons, harness.scene.editor.phase
    for button in buttons:
        box = button.box
        assert keys.COMMANDS[phase][keys.chord_of(button.name, phase)] == button.name
        assert not button.dwell or min(box.width, box.height) >= TARGET
        for corner in ((box.x, box.y), (box.right, box.bottom)):
            assert harness.context.area.contains(*corner)
            assert [other for other in buttons if other.box.contains(*corner)] == [button]


def test_random_input_on_a_gimmick_chart_breaks_nothing(harness, song):
    tempos = (Tempo(-50, 0.5), Tempo(900, 90_000, 0.25), Tempo(3000, 150, 3.5), Tempo(9e4, 200))
    notes = (
        Note(-300, Kind.KAT),
        Note(100, Kind.ROLL, 4000),
        Note(1000, Kind.DON),
        Note(1e5, Kind.DON),
    )
    chart = replace(song.chart(Level.ONI), timing=Timing(tempos), notes=notes)
    harness.go("editor", song=song, chart=chart)
    document, rng = harness.scene.editor.document, random.Random(5)
    for step in range(400):
        if not isinstance(harness.scene, EditorScene):
            harness.screenshot()
            harness.go("editor", resumed=True)
        elif rng.random() < 0.7:
            commands = keys.COMMANDS[harness.scene.editor.phase]
            chords = [chord for chord, name in commands.items() if name != "export"]
            harness.press(rng.choice([*chords, *"DFJK"]))
        else:
            action = rng.choice(["press", "drag", "release", "wheel"])
            place = (rng.uniform(0, 1440), rng.uniform(200, 1080))
            harness.mouse(action, *place, rng.choice(["left", "right"]), wheel=1)
        if step % 20 == 0:
            harness.screenshot()
    while document.can_undo:
        document.undo()
    assert document.chart() == chart


def test_a_kill_loses_no_edit(home, song):
    options = {"songs": [song], "size_px": (640, 480), "settings": {"partner.strategy": "none"}}
    with open_harness(home, scene="editor", killed=True, **options) as harness:
        for name in "FKF":
            harness.press(name)
        notes, cursor_ms = harness.scene.editor.document.notes, harness.scene.editor.state.cursor_ms
    with open_harness(home, **options | {"songs": []}) as harness:
        assert isinstance(harness.scene, EditorScene)
        state = harness.scene.editor.state
        assert (state.document.notes, state.cursor_ms) == (notes, cursor_ms)
        assert len(notes) == 3


def test_a_damaged_draft_is_kept_aside_and_the_editor_opens_blank(start, song):
    harness = start(None, songs=[song], settings={"partner.strategy": "none"})
    harness.services.store.drafts.save("editor", b"{")
    harness.go("editor", resumed=True)
    assert harness.scene.editor.document.notes == []
    assert harness.services.store.drafts.load("editor-unreadable").data == b"{"


def test_the_list_of_keys_has_home_and_end(game, texts_on_screen):
    harness = game("editor")
    harness.press("F1")
    harness.wait(0.5)
    assert {"Home", "End", "To the start, the end"} <= set(texts_on_screen(harness))
