"""Everything that scenes rely on besides the picture."""

from collections.abc import Callable
from dataclasses import dataclass

from inkbeat.audio.mixer import Mixer
from inkbeat.hands.sources import SensorStatus, Source
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.upkeep import Upkeep
from inkbeat.partner.adaptation.visitor import Adaptation

_SENSOR_FAULTS = {
    SensorStatus.ABSENT: "No Leap Motion sensor was found. Check its USB cable.",
    SensorStatus.SILENT: "The sensor has stopped sending. Unplug it and plug it in again.",
    SensorStatus.SMUDGED: "The sensor's glass is smudged. Wipe it with a dry cloth.",
    SensorStatus.DAZZLED: "Sunlight or a spotlight dazzles the sensor. Shade it.",
}
_SOUND_FAULT = "There is a fault in the sound: {}. Check the loudspeakers' cable."


@dataclass
class Services:
    upkeep: Upkeep
    mixer: Mixer
    source: Source
    library: Library
    adaptation: Adaptation
    songs: Callable[[], list[Song]]
    """The songs that are ready to play."""

    def problems(self) -> dict[str, str]:
        """Return a sentence for staff on each part that is not working."""
        sound = self.mixer.status
        wants_sensor = self.upkeep.config.hands.source != "none"
        found = {
            "sensor": _SENSOR_FAULTS.get(self.source.status) if wants_sensor else None,
            "sound": _SOUND_FAULT.format(sound.problem)
            if sound.problem and not sound.starting
            else None,
            "worker": self.adaptation.problem,
        }
        return {name: text for name, text in found.items() if text}
