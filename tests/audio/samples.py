"""Audio files of every format, with a click at a known time."""

import av
import numpy as np
import soundfile

from inkbeat.audio.decoding import stream

CLICK_S = 1.0
CODECS = {".mp3": "libmp3lame", ".opus": "libopus", ".m4a": "aac", ".flac": "flac"}
SUFFIXES = [*CODECS, ".ogg", ".wav"]


def write(path, *, rate=48_000, channels=2, seconds=3, tags=None, options=None):
    """Write soft noise with one sharp pulse at `CLICK_S`."""
    time_s = np.arange(rate * seconds) / rate
    pulse = 0.5 * np.exp(-(((time_s - CLICK_S) / 0.0003) ** 2))
    mono = pulse + np.random.default_rng(0).normal(0, 0.003, len(time_s))
    planes = np.tile(mono, (channels, 1)).astype(np.float32)
    if path.suffix not in CODECS:
        soundfile.write(path, planes.T, rate)
        return path
    layout = {1: "mono", 2: "stereo", 6: "5.1"}[channels]
    with av.open(str(path), "w", options=options) as file:
        file.metadata.update(tags or {})
        track = file.add_stream(CODECS[path.suffix], rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(planes, "fltp", layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*track.encode(frame), *track.encode(None)])
    return path


def decode(path, *, rate, channels):
    return np.concatenate(list(stream(path, rate=rate, channels=channels)))


def click_s(path):
    return decode(path, rate=32_000, channels=1).argmax() / 32_000
