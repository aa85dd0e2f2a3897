from dataclasses import replace

import numpy as np
import pytest

from inkbeat.errors import InputError
from inkbeat.partner.archive import write_archive
from inkbeat.partner.composer import Partner
from inkbeat.partner.model_file import SHIPPED_MODEL_PATH, PartnerModel, shipped_model


def test_the_shipped_model_is_at_most_five_megabytes():
    assert SHIPPED_MODEL_PATH.stat().st_size <= 5_000_000


def test_a_saved_model_loads_as_it_was(tmp_path):
    model = shipped_model()
    model.save(tmp_path / "no suffix")
    loaded = PartnerModel.load(tmp_path / "no suffix")
    assert (loaded.listen, loaded.write, loaded.trained_on) == (
        model.listen,
        model.write,
        model.trained_on,
    )
    np.testing.assert_equal(loaded.weights, model.weights)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a model",
        lambda data: data[: len(data) // 2],
        lambda data: data[:100_000] + bytes(64) + data[100_064:],
    ],
    ids=["empty", "text", "cut short", "overwritten"],
)
def test_a_broken_file_is_named(tmp_path, damage):
    path = tmp_path / "model.npz"
    path.write_bytes(damage(SHIPPED_MODEL_PATH.read_bytes()))
    with pytest.raises(InputError, match=r"model\.npz: this is not a chart model"):
        Partner.load(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.npz: No such file"):
        Partner.load(tmp_path / "gone.npz")


def test_a_model_from_a_later_release_is_refused(tmp_path):
    write_archive(tmp_path / "model.npz", 99, {}, {})
    with pytest.raises(InputError, match="newer Inkbeat"):
        Partner.load(tmp_path / "model.npz")


def test_a_broken_network_is_refused():
    with pytest.raises(InputError, match="damaged"):
        Partner(replace(shipped_model(), write=b"junk"))
