import random

import numpy as np
import pytest

from inkbeat.audio.playback.messages import PlayCommand, SoundCommand, VolumeCommand
from inkbeat.audio.playback.mix import Mix
from inkbeat.audio.playback.song_player import MappedSong, SongPlayer, open_song
from inkbeat.audio.sounds import INK_NOTES, Sound
from inkbeat.audio.synth.effects import make_sounds

BLOCK = 144
RAMP = np.repeat(np.arange(24_000, dtype=np.int16)[:, None], 2, axis=1)
"""Half a second in which each sample is its own frame number."""


class FakeSoundCard:
    """Pulls blocks as a sound card does, with no latency."""

    def __init__(self, sounds=None):
        self.mix = Mix(sounds or {Sound.TICK: np.full((1, 2), 0.5, np.float32)})
        self.mix.volumes = VolumeCommand(1, 1, 1, 1)
        self.now_s = 0.0

    def play(self, samples, from_ms=0, until_ms=None, *, rate=1, fade_ms=0, loop=False, start_s=0):
        song = open_song(None) if samples is None else MappedSong(samples, len(samples) / 48)
        command = PlayCommand(1, start_s, "song", from_ms, until_ms, rate, fade_ms, loop)
        player = SongPlayer(command, song)
        player.read_ahead(self.now_s)
        self.mix.set_player(player)
        return player

    def pull(self, seconds, each=lambda block: None, speed=1.0):
        blocks = np.empty((round(seconds * 48_000 / BLOCK), BLOCK, 2), np.float32)
        for index, block in enumerate(blocks):
            each(index)
            self.mix.fill(block, self.now_s, self.now_s)
            self.now_s += BLOCK / 48_000 / speed
        return blocks.reshape(-1, 2)

    def frames(self, seconds):
        return self.pull(seconds)[:, 0] * 32768


def test_a_count_in_is_silent_and_the_song_then_comes_sample_for_sample():
    card = FakeSoundCard()
    card.play(RAMP, -100, start_s=0.05)
    heard = card.frames(0.9)
    assert not heard[:7200].any() and not heard[31_200:].any()
    assert np.array_equal(heard[7200:31_199], RAMP[:-1, 0])


def test_a_command_that_arrives_late_joins_where_the_clock_is():
    card = FakeSoundCard()
    card.play(RAMP, start_s=-0.2)
    assert card.frames(0.03)[1000] == 9600 + 1000


def test_half_rate_takes_two_frames_for_each_of_the_songs():
    card = FakeSoundCard()
    card.play(RAMP, 100, rate=0.5)
    assert card.frames(0.3)[1000:] == pytest.approx(4800 + np.arange(1000, 14_400) / 2, abs=0.01)


def test_a_loop_repeats_its_range_and_its_cues():
    card = FakeSoundCard()
    card.play(RAMP, 100, 200, loop=True)
    heard = card.frames(0.3)
    assert heard[1000] == heard[5800] == heard[10_600] == 5800
    card = FakeSoundCard()
    card.play(None, 100, 200, loop=True)
    card.mix.cues = [(at_ms, "tick", 1.0) for at_ms in (50, 100, 150, 200)]
    assert list(np.flatnonzero(card.frames(0.3))) == list(range(0, 14_400, 2400))


def test_fades_reach_silence_at_both_ends_and_on_leaving():
    steady = np.full((48_000, 2), 10_000, np.int16)
    card = FakeSoundCard()
    card.play(steady, 100, 400, fade_ms=100)
    heard = card.frames(0.33)
    assert heard[[0, 2400, 7200, 12_000, 14_400]] == pytest.approx([0, 5e3, 1e4, 5e3, 0], abs=1)
    card.play(steady, start_s=card.now_s)
    card.pull(0.03)
    card.mix.set_player(None, 50)
    assert card.frames(0.06)[[0, 1200, 2400]] == pytest.approx([1e4, 5e3, 0], abs=1)


@pytest.mark.parametrize("rate", [1, 0.75, 0.25])
def test_every_cue_sounds_once_on_its_own_sample(rate):
    frames = sorted(random.Random(1).sample(range(3, 9000, 3), 200))
    card = FakeSoundCard()
    card.play(None, -50, rate=rate, start_s=0.01)
    card.mix.cues = [(frame * rate / 48 - 50, "tick", 1.0) for frame in [0, *frames]]
    heard = card.pull(0.3)[:, 0]
    assert list(np.flatnonzero(heard) - 480) == [0, *frames]
    assert heard.max() == 0.5


def test_drift_moves_the_clock_and_a_gap_moves_the_song():
    card = FakeSoundCard()
    player = card.play(RAMP)
    drifting = card.pull(0.3, speed=0.999)[:, 0] * 32768
    assert np.array_equal(drifting[240:], RAMP[240:14_400, 0])
    assert player.start_s == pytest.approx(0.0003, abs=1e-5)
    card.now_s += 0.05
    assert card.frames(0.03)[1000] == pytest.approx(14_400 + 2400 + 1000, abs=1)
    assert player.start_s == pytest.approx(0.0003, abs=1e-5)


def test_a_hit_sounds_in_the_next_block_unless_it_is_stale():
    card = FakeSoundCard()
    card.mix.pending_sounds.extend(
        [SoundCommand(Sound.TICK, 0.5, sent_s=0.0), SoundCommand(Sound.TICK, 1.0, sent_s=-1.0)]
    )
    assert card.pull(0.003)[0, 0] == 0.25


def test_a_sound_stays_whole_across_the_end_of_the_ring():
    sounds = make_sounds()
    card = FakeSoundCard(sounds)
    card.pull(3.9)
    card.mix.pending_sounds.append(SoundCommand(Sound.DON, 1.0, card.now_s))
    heard = card.pull(4.5)
    don = sounds[Sound.DON]
    assert np.array_equal(heard[: len(don)], don) and not heard[len(don) :].any()


def test_mashing_over_a_loud_song_never_clips():
    card = FakeSoundCard(make_sounds())
    card.play(np.full((48_000, 2), 32_767, np.int16))
    heard = card.pull(
        1,
        lambda _: card.mix.pending_sounds.extend([SoundCommand(Sound.BIG_DON, 2, card.now_s)] * 40),
    )
    assert 0.9 < np.abs(heard).max() < 0.98


@pytest.mark.parametrize("inks", [INK_NOTES, INK_NOTES[2:3], INK_NOTES[5:6]])
def test_thirty_ink_notes_a_second_are_within_six_decibels_of_three(inks):
    def stroke(blocks_apart):
        card, rng = FakeSoundCard(make_sounds()), random.Random(1)

        def ink(block):
            if block % blocks_apart == 0:
                card.mix.pending_sounds.append(SoundCommand(rng.choice(inks), 1.0, card.now_s))

        return card.pull(3, ink)

    fast, slow = stroke(11), stroke(111)
    assert np.abs(fast).max() < 0.7
    assert fast.std() < 2 * slow.std()


@pytest.mark.parametrize("damage", ["missing", "empty", "text", "cut short", "mono", "float"])
def test_a_bad_file_is_an_empty_song_with_a_reason(tmp_path, damage):
    path = tmp_path / "song.npy"
    np.save(path, {"mono": RAMP[:, 0], "float": RAMP / 2}.get(damage, RAMP))
    if damage == "missing":
        path.unlink()
    elif damage not in ("mono", "float"):
        path.write_bytes({"empty": b"", "text": b"hello"}.get(damage, path.read_bytes()[:999]))
    song = open_song(str(path))
    assert song.length_ms == 0 and "decoded song" in song.problem
