"""A private PulseAudio whose null sinks can be recorded, for the benchmarks and the tests."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.mixer import Mixer

FRAME_S = 1 / 60
FRAME_BYTES = 4


def run_frames(mixer: Mixer, seconds: float, each: Callable[[], object] = lambda: None) -> None:
    end_s = time.monotonic() + seconds
    while time.monotonic() < end_s:
        mixer.poll()
        each()
        time.sleep(FRAME_S)


def wait_until(done: Callable[[], object], mixer: Mixer | None = None, limit_s: float = 60) -> None:
    end_s = time.monotonic() + limit_s
    while not done():
        if time.monotonic() > end_s:
            raise TimeoutError(f"waited {limit_s} s in vain; the sound is {mixer and mixer.status}")
        if mixer:
            mixer.poll()
        time.sleep(FRAME_S)


def write_clicks(path: Path, seconds: float, every_ms: int, right: int = 0) -> Path:
    """Write a decoded song with a click on the left channel at each multiple of `every_ms`."""
    samples = np.zeros((int(seconds * SAMPLE_RATE), 2), np.int16)
    samples[:, 1] = right
    step = every_ms * SAMPLE_RATE // 1000
    for frame in range(48):
        samples[step + frame :: step, 0] = 20_000
    np.save(path, samples)
    return path


class PulseServer:
    """A PulseAudio process with the null sinks `projector`, which is the default, and `booth`."""

    def __init__(self, folder: Path) -> None:
        self._socket = folder / "socket"
        self.address = f"unix:{self._socket}"
        self._environment = {**os.environ, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        self._environment.pop("XDG_CONFIG_HOME", None)

    def start(self) -> None:
        self._socket.unlink(missing_ok=True)
        self._process = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1"),
                *("--use-pid-file=no", "--disable-shm"),
                *("-L", "module-null-sink " + _sink("projector")),
                *("-L", "module-null-sink " + _sink("booth")),
                *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
            ],
            env=self._environment,
            stderr=subprocess.DEVNULL,
        )
        wait_until(self._socket.exists)
        self._booth_module = "1"

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def unplug_booth(self) -> None:
        self.control("unload-module", self._booth_module)

    def plug_booth(self) -> None:
        self._booth_module = self.control("load-module", "module-null-sink", _sink("booth"))

    def control(self, *arguments: str) -> str:
        command = ["pactl", "--server", self.address, *arguments]
        return subprocess.check_output(command, text=True, env=self._environment).strip()


def _sink(name: str) -> str:
    description = f"device.description={name.title()}-speakers"
    return f"sink_name={name} rate={SAMPLE_RATE} norewinds=1 sink_properties={description}"


@contextmanager
def private_server() -> Iterator[PulseServer]:
    """Run a server, and point the processes that start meanwhile at it."""
    # Not under a caller's folder, because a socket's path may have only 107 bytes.
    with tempfile.TemporaryDirectory() as folder:
        server = PulseServer(Path(folder))
        server.start()
        try:
            with mock.patch.dict(os.environ, PULSE_SERVER=server.address):
                yield server
        finally:
            server.kill()


class Recording:
    """What a sink plays, with the instant at which each piece arrived."""

    def __init__(self, server: PulseServer, sink: str = "booth") -> None:
        self._pieces: list[tuple[float, bytes]] = []
        self._process = subprocess.Popen(
            [
                *("parec", "--server", server.address, "-d", f"{sink}.monitor"),
                *("--latency-msec=3", f"--rate={SAMPLE_RATE}", "--format=s16le", "--channels=2"),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        wait_until(lambda: self._pieces)

    def __enter__(self) -> "Recording":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._reader.join()
        self._process.communicate()

    def samples(self) -> np.ndarray:
        data = b"".join(piece for _, piece in self._pieces[:])
        return np.frombuffer(data, np.int16, len(data) // FRAME_BYTES * 2).reshape(-1, 2)

    def onsets(self, channel: int = 0, quiet_s: float = 0.03) -> np.ndarray:
        """Return the frames at which sound begins after silence."""
        loud = np.flatnonzero(np.abs(self.samples()[:, channel].astype(np.int32)) > 300)
        return loud[np.diff(loud, prepend=-SAMPLE_RATE) > quiet_s * SAMPLE_RATE]

    def heard_s(self, frames: np.ndarray) -> np.ndarray:
        """Return the monotonic instants at which frames were played.

        A null sink hands each piece to its monitor as it starts to play it. Some arrive late, and
        the second half of a split one early, so the lower quartile of those nearby dates them.
        """
        pieces = self._pieces[:]
        sizes = np.array([len(piece) for _, piece in pieces]) / FRAME_BYTES
        firsts = np.cumsum(sizes) - sizes
        origins_s = np.array([arrived_s for arrived_s, _ in pieces]) - firsts / SAMPLE_RATE
        nearby = [
            np.percentile(origins_s[max(at - 50, 0) : at + 50], 25)
            for at in firsts.searchsorted(frames)
        ]
        return np.array(nearby) + frames / SAMPLE_RATE

    def _read(self) -> None:
        assert self._process.stdout
        while piece := self._process.stdout.read(65_536):
            self._pieces.append((time.monotonic(), piece))
