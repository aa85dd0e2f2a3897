import dataclasses

import numpy as np
import pytest

from inkbeat.audio.songs import SONGS
from inkbeat.audio.songs.notation import Backing, Drums, Melody, harmony

each_song = pytest.mark.parametrize("song", SONGS, ids=lambda song: song.key)


def test_the_songs_differ_in_tempo():
    assert len(SONGS) >= 4
    assert min(np.diff(sorted(song.bpm for song in SONGS))) >= 10


@each_song
def test_a_song_is_a_clean_stereo_minute_that_swells_in_its_chorus(song):
    samples = song.render()
    assert samples.dtype == np.float32 and samples.shape == (round(song.duration_ms * 48), 2)
    assert 55_000 < song.duration_ms < 70_000
    assert 0.7 < np.abs(samples).max() < 0.9 and abs(samples.mean()) < 0.003
    assert 0.5 < np.corrcoef(samples[::7].T)[0, 1] < 0.97
    assert np.abs(samples[-48:]).max() < 1e-4
    first_sound_ms = np.argmax(np.abs(samples[:, 0]) > 0.01) / 48
    assert first_sound_ms == pytest.approx(song.downbeat_ms, abs=2)
    loudness = {
        section.name: samples[int(section.start_ms * 48) : int(section.end_ms * 48)].std()
        for section in song.sections
    }
    assert loudness["chorus"] > 1.15 * loudness["verse"]


@each_song
def test_the_chorus_has_drums_bass_harmony_and_melody(song):
    tracks = next(section.tracks for section in song.arrangement if section.name == "chorus")
    backings = {track.lowest[-1] for track in tracks if isinstance(track, Backing)}
    assert {type(track) for track in tracks} == {Melody, Backing, Drums} and {"1", "3"} <= backings


@each_song
def test_melodies_rest_on_the_notes_of_their_chords(song):
    clashes = []
    for section in song.arrangement:
        chords = harmony(section.chords)
        for melody in (track for track in section.tracks if isinstance(track, Melody)):
            for step, _, pitch, steps in melody.steps(chords):
                root, intervals = chords[step]
                if steps >= 4 and (pitch - root) % 12 not in intervals:
                    clashes.append((section.name, step, pitch))
    assert clashes == []


def test_a_song_sounds_the_same_every_time():
    opening = dataclasses.replace(SONGS[0], arrangement=SONGS[0].arrangement[:1])
    assert np.array_equal(opening.render(), opening.render())
