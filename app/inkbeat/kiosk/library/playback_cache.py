"""Writing a song's decoded, loudness-normalised copy for the mixer, and its waveform."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.decoding import Samples, stream
from inkbeat.audio.loudness import measure_loudness
from inkbeat.files import replacing
from inkbeat.kiosk.library.disk_quota import check_disk_quota
from inkbeat.kiosk.library.song import ENVELOPE_STEP_MS

# Below nearly all mastered music, so that songs are turned down and hit sounds have headroom.
TARGET_LUFS = -16.0

_FULL_SCALE = 32767
_FRAME_BYTES = 4
_ENVELOPE_STEP = SAMPLE_RATE * ENVELOPE_STEP_MS // 1000


def write_playback(audio: Path, playback: Path, envelope: Path) -> None:
    """Write int16 stereo at the library's loudness, and the peak of every envelope step."""
    loudness = measure_loudness(stream(audio, rate=SAMPLE_RATE, channels=2))
    playback.parent.mkdir(parents=True, exist_ok=True)
    check_disk_quota(playback.parent, loudness.frames * _FRAME_BYTES)
    gain = np.float32(loudness.gain_to(TARGET_LUFS) * _FULL_SCALE)
    header = {"descr": "<i2", "fortran_order": False, "shape": (loudness.frames, 2)}
    peaks = []
    with replacing(playback) as partial:
        with partial.open("wb") as file:
            np.lib.format.write_array_header_1_0(file, header)
            for block in _in_whole_steps(stream(audio, rate=SAMPLE_RATE, channels=2)):
                file.write(np.rint(block * gain).astype("<i2").data)
                starts = np.arange(0, block.size, 2 * _ENVELOPE_STEP)
                peaks.append(np.maximum.reduceat(np.abs(block).ravel(), starts))
        with replacing(envelope) as partial_envelope:
            np.save(partial_envelope, (np.concatenate(peaks) / loudness.peak).astype(np.float16))


def _in_whole_steps(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Recut blocks so that each but the last holds a whole number of envelope steps."""
    rest = np.zeros((0, 2), np.float32)
    for block in blocks:
        joined = np.concatenate((rest, block))
        whole, rest = np.split(joined, [len(joined) // _ENVELOPE_STEP * _ENVELOPE_STEP])
        if len(whole):
            yield whole
    if len(rest):
        yield rest
