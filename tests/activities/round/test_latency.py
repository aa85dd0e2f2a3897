import pytest

from inkbeat.activities.round.latency import (
    BEAT_MS,
    TAPS,
    LatencyMeasurement,
    LatencyOffset,
    store_offset,
    stored_offsets,
)
from inkbeat.chart.judging.strikes import Strike
from inkbeat.kiosk.store.records import Records
from inkbeat.problems import Problems


@pytest.fixture
def records(home, store):
    return Records(home, store.save_queue, Problems())


def taps(late_ms, count=TAPS + 4, source="keys"):
    return [Strike(BEAT_MS * beat + late_ms, False, source=source) for beat in range(count)]


def test_both_steps_are_stored_for_the_input_that_was_tapped(records, home, store):
    measurement = LatencyMeasurement(records)
    assert measurement.tap(taps(35, source="pad"))
    assert (measurement.step, stored_offsets(records).measured) == ("watch", {})
    assert measurement.tap(taps(90, source="pad"))
    assert measurement.step == "saved"
    store.flush()
    reread = stored_offsets(Records(home, store.save_queue, Problems()))
    assert reread.measured == {"pad": LatencyOffset(audio_ms=35, picture_ms=90)}


def test_without_sound_the_pictures_offset_stands_for_both(records):
    measurement = LatencyMeasurement(records)
    measurement.skip_listening()
    measurement.tap(taps(70))
    assert stored_offsets(records).of("keys") == LatencyOffset(audio_ms=70, picture_ms=70)


def test_warm_up_taps_bounces_and_taps_before_the_beat_are_not_counted(records):
    measurement = LatencyMeasurement(records)
    assert not measurement.tap(sorted([Strike(-900, False), *taps(0, 10), *taps(20, 10)]))
    assert measurement.taps_counted == 6


def test_uneven_taps_repeat_the_step(records):
    measurement = LatencyMeasurement(records)
    uneven = [s._replace(time_ms=s.time_ms + 60 * (n % 4)) for n, s in enumerate(taps(0))]
    assert measurement.tap(uneven)
    assert (measurement.step, measurement.was_uneven) == ("listen", True)


def test_another_input_starts_the_measurement_again(records):
    measurement = LatencyMeasurement(records)
    assert not measurement.tap(taps(0, 20) + taps(0, 5, "air"))
    assert (measurement.source, measurement.taps_counted) == ("air", 1)
    assert measurement.tap(taps(0))
    assert measurement.tap(taps(0, 1, "air"))
    assert (measurement.step, measurement.source) == ("listen", None)


def test_an_input_that_was_never_measured_takes_the_quickest_offsets(records):
    assert stored_offsets(records).of("touch") == LatencyOffset()
    store_offset(records, "air", LatencyOffset(audio_ms=80))
    store_offset(records, "keys", LatencyOffset(audio_ms=30))
    assert [stored_offsets(records).of(each).audio_ms for each in ("air", "touch")] == [80, 30]
