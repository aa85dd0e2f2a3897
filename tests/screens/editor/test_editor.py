import random
from dataclasses import replace

import numpy as np
import pytest

from inkbeat.chart.editing.rows import Author
from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing
from inkbeat.errors import InputError
from inkbeat.screens.editor import keys, script
from inkbeat.screens.editor.editor import EditorScene
from inkbeat.screens.events import Key
from inkbeat.screens.partnering.opening import Opening
from inkbeat.screens.theme import TARGET


def beat_ms(rig, beat):
    return float(rig.scene.desk.document.ruler.times_ms(beat))


def written(rig):
    document = rig.scene.desk.document
    return [(round(document.ruler.beats(n.time_ms), 3), n.kind.value) for n in document.notes]


def drag(rig, from_beat, to_beat, y, button="left"):
    for action, beat in (("press", from_beat), ("drag", to_beat), ("release", to_beat)):
        rig.mouse(action, rig.scene.view.x(beat_ms(rig, beat)), y, button)


def click(rig, beat, button="left"):
    drag(rig, beat, beat, rig.scene.layout.note_y, button)


def answer(rig):
    rig.wait_outside(lambda: not rig.scene.passing.is_writing)
    document = rig.scene.desk.document
    return [
        n
        for n, a in zip(document.notes, document.rows["author"], strict=True)
        if a == Author.PROPOSED
    ]


def test_a_left_click_places_on_the_nearest_tick_and_a_right_click_removes(rig):
    click(rig, 1.3)
    rig.click("big_kat")
    click(rig, 2)
    rig.press("5")
    drag(rig, 0, 0.5, rig.scene.layout.note_y)
    assert written(rig) == [(0, "roll"), (1.25, "don"), (2, "big_kat")]
    click(rig, 1.2, "right")
    assert written(rig) == [(0, "roll"), (2, "big_kat")]


def test_an_edit_is_in_the_very_next_picture(rig):
    x, y = (
        round(side * rig.stage.painter.scale)
        for side in (rig.scene.view.x(beat_ms(rig, 1)) + 14, rig.scene.layout.note_y + 14)
    )
    assert min(rig.screenshot().getpixel((x, y))) > 180
    rig.mouse("press", rig.scene.view.x(beat_ms(rig, 1)), rig.scene.layout.notes.bottom - 9, "left")
    rig.mouse("leave", 0, 0)
    red, _, blue = rig.screenshot().getpixel((x, y))
    assert red > 2 * blue


def test_a_resting_hand_places_a_note_takes_it_back_and_scrolls(rig):
    rig.dwell("kat")
    for beat in (1, 1.5, 1):
        script.place_by_hand(rig, beat_ms(rig, beat))
    assert written(rig) == [(1.5, "kat")]
    x, y = rig.scene.layout.later.centre
    rig.point(x / rig.context.area.width, y / rig.context.area.height)
    rig.wait(2)
    rig.point(0.5, 0.72)
    beats = rig.scene.desk.document.ruler.beats(rig.scene.desk.cursor_ms)
    assert beats > 2
    assert beats == pytest.approx(round(beats))


def test_drum_keys_write_where_the_song_is_heard_even_at_half_speed(rig):
    for chord in ("L", "L", "SPACE"):
        rig.press(chord)
    for beat, names in ((1, "F"), (1.5, "K"), (3, "FJ")):
        while rig.scene.desk.cursor_ms < beat_ms(rig, beat) - 20:
            rig.step()
        for name in names:
            rig.stage.on_event(Key(name, rig.now_s))
    rig.press("SPACE")
    assert written(rig) == [(1, "don"), (1.5, "kat"), (3, "big_don")]
    assert not rig.services.mixer.playing


def test_notes_and_the_metronome_are_cued_and_follow_an_edit(rig, monkeypatch):
    schedules = []
    monkeypatch.setattr(rig.services.mixer, "schedule", schedules.append)
    rig.press("M")
    rig.press("SPACE")
    click(rig, 2)
    sounds = [(cue.time_ms, cue.sound) for cue in schedules[-1]]
    assert (pytest.approx(beat_ms(rig, 2)), "don") in sounds
    assert (pytest.approx(beat_ms(rig, 4)), "bar_tick") in sounds


def test_the_partner_fills_a_dragged_region_and_can_be_asked_for_more_or_fewer(rig, song):
    desk = rig.scene.desk
    desk.seek(desk.snapped(song.chorus.start_ms))
    rig.press("K")
    own = list(desk.document.notes)
    rig.click("pass")
    rig.wait(0.6)
    first = round(float(desk.document.ruler.beats(desk.cursor_ms)))
    drag(rig, first + 1, first + 15, rig.scene.layout.note_y)
    usual = answer(rig)
    assert (
        beat_ms(rig, first + 1) - 1
        <= usual[0].time_ms
        < usual[-1].time_ms
        < beat_ms(rig, first + 15)
    )
    counts = []
    for names in (("more", "more"), ("fewer",) * 4):
        for name in names:
            rig.click(name)
            answer(rig)
        counts.append(len(answer(rig)))
    assert counts[0] > len(usual) > counts[1]
    rig.click("reject")
    assert desk.document.notes == own


def test_a_pass_works_once_a_song_that_could_not_be_heard_has_been_analysed(rig, song, monkeypatch):
    def refuse(song):
        raise InputError("this song analysis was made by another model")

    with monkeypatch.context() as patched:
        patched.setattr(type(song), "hearing", refuse)
        rig.go("editor", song=song, level=Level.ONI)
        rig.press("A")
        rig.press("ENTER")
        assert not answer(rig)
    rig.press("A")
    rig.press("ENTER")
    assert answer(rig)


def test_the_script_retrains_and_its_export_reads_back_note_for_note(start, song):
    rig = start("editor", songs=[song])
    document = rig.scene.desk.document
    assert "editor-export" in list(script.visit(rig))
    (chart,) = read_charts(rig.scene.path).charts
    assert [note.kind for note in chart.notes] == [note.kind for note in document.notes]
    assert np.allclose([note.time_ms for note in chart.notes], document.rows["time_ms"], atol=1)
    assert document.count(Author.ACCEPTED)
    assert rig.services.adaptation.retrainings == 1
    rig.context.end_visit()
    rig.step()
    rig.services.store.flush()
    assert len(list(rig.services.store.works.each())) == 1


def test_only_the_drummed_opening_of_a_jam_is_the_visitors(rig, song):
    chart = song.chart(Level.HARD)
    rig.context.visit.state(Opening, lambda: Opening(song.id, (Span(0, 8000),)))
    rig.go("editor", song=song, level=Level.HARD, chart=chart)
    rig.wait_outside(lambda: rig.scene.passing.is_taught)
    assert rig.services.adaptation.instances * 23 == pytest.approx(8000, abs=1500)


def test_a_test_play_starts_at_the_cursor_and_comes_back_with_the_history(rig):
    for chord in ("F", "DOWN", "K", "LEFT", "F5"):
        rig.press(chord)
    assert rig.scene.take.span.start_ms == pytest.approx(
        rig.scene.take.chart.notes[1].time_ms, abs=3
    )
    rig.wait_until(lambda: isinstance(rig.scene, EditorScene))
    rig.press("CTRL+Z")
    assert written(rig) == [(0, "don")]


def test_a_test_play_skips_the_empty_bars_before_the_next_note(rig):
    for chord in ("F", "DOWN", "DOWN", "DOWN", "DOWN", "RIGHT", "K", "UP", "UP", "UP"):
        rig.press(chord)
    bar_ms = beat_ms(rig, written(rig)[0][0] + 16)
    rig.press("F5")
    assert rig.scene.take.span.start_ms == pytest.approx(bar_ms, abs=3)


@pytest.mark.parametrize("chords", ["", "A", "A A", "T"])
def test_buttons_have_hotkeys_keep_apart_and_are_large_for_a_hand(rig, chords):
    for chord in chords.split():
        rig.press(chord)
    buttons = rig.context.controls.buttons
    for button in buttons:
        box = button.box
        assert (
            keys.COMMANDS[rig.scene.mode][keys.chord_of(button.name, rig.scene.mode)] == button.name
        )
        assert not button.dwell or min(box.width, box.height) >= TARGET
        for corner in ((box.x, box.y), (box.right, box.bottom)):
            assert rig.context.area.holds(*corner)
            assert [other for other in buttons if other.box.holds(*corner)] == [button]


def test_random_input_on_a_chart_of_tricks_breaks_nothing(rig, song):
    tempos = (Tempo(-50, 0.5), Tempo(900, 90_000, 0.25), Tempo(3000, 150, 3.5), Tempo(9e4, 200))
    notes = (
        Note(-300, Kind.KAT),
        Note(100, Kind.ROLL, 4000),
        Note(1000, Kind.DON),
        Note(1e5, Kind.DON),
    )
    chart = replace(song.chart(Level.ONI), timing=Timing(tempos), notes=notes)
    rig.go("editor", song=song, chart=chart)
    document, chance = rig.scene.desk.document, random.Random(5)
    for turn in range(400):
        if not isinstance(rig.scene, EditorScene):
            rig.screenshot()
            rig.go("editor", resumed=True)
        elif chance.random() < 0.7:
            chords = [c for c, name in keys.COMMANDS[rig.scene.mode].items() if name != "export"]
            rig.press(chance.choice([*chords, *"DFJK"]))
        else:
            action = chance.choice(["press", "drag", "release", "wheel"])
            place = (chance.uniform(0, 1440), chance.uniform(200, 1080))
            rig.mouse(action, *place, chance.choice(["left", "right"]), wheel=1)
        if turn % 20 == 0:
            rig.screenshot()
    while document.can_undo:
        document.undo()
    assert document.chart() == chart
