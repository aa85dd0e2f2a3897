"""The sound outputs of this machine, by name."""

from typing import NamedTuple

SERVER_DEVICE = "pulse"
"""The ALSA device that leads to a sound server: PulseAudio, or PipeWire in its place."""


class Output(NamedTuple):
    name: str
    is_default: bool
    device: str
    """PortAudio's name for the way there."""
    sink: str | None = None
    """The sound server's name for it."""
    sink_index: int | None = None
    """A sink that left and came back has a new index."""


def list_outputs() -> list[Output]:
    """Return the sound server's outputs or, if it has none, the sound cards. This may wait."""
    return server_outputs() or card_outputs()


def choose_output(outputs: list[Output], wanted: str) -> Output | None:
    """Return the output whose name is or contains `wanted`; if that is empty, the default."""
    wanted = wanted.strip().casefold()
    matches = [each for each in outputs if wanted in f"{each.name}\n{each.sink or ''}".casefold()]

    def rank(output: Output) -> tuple[bool, bool]:
        return wanted in (output.name.casefold(), output.sink), output.is_default

    return max(matches, key=rank, default=None)


def server_outputs() -> list[Output]:
    try:
        import pulsectl
    except OSError:  # libpulse is not installed, so there is no server to ask.
        return []
    try:
        with pulsectl.Pulse("inkbeat", connect=False) as server:
            server.connect(autospawn=False, timeout=2.0)
            default, sinks = server.server_info().default_sink_name, server.sink_list()
    except (pulsectl.PulseError, pulsectl.PulseDisconnected):
        return []
    return [
        Output(sink.description, sink.name == default, SERVER_DEVICE, sink.name, sink.index)
        for sink in sinks
        if sink.name != "auto_null"  # The dummy that a server makes when it has no output.
    ]


def card_outputs() -> list[Output]:
    try:
        import sounddevice
    except OSError:  # PortAudio is not installed.
        return []
    return [
        Output(device["name"], device["index"] == sounddevice.default.device[1], device["name"])
        for device in sounddevice.query_devices()
        if device["max_output_channels"] >= 2 and device["name"] != SERVER_DEVICE
    ]
