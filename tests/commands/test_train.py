import pytest
import soundfile

from inkbeat.partner.model_file import PartnerModel, shipped_model
from inkbeat_export.grid.synthesis import steady_beats, synthesise

TJA = "TITLE:Ours\nWAVE:ours.wav\nBPM:120\nCOURSE:Hard\n#START\n" + "10201120,\n" * 4 + "#END\n"


def test_a_model_trained_on_a_folder_says_so_when_measured_on_it(inkbeat, tmp_path):
    (tmp_path / "ours.tja").write_text(TJA)
    soundfile.write(tmp_path / "ours.wav", synthesise(steady_beats(120, 0, 8000), 1), 32_000)
    model = tmp_path / "new" / "model.npz"
    trained = inkbeat("train", tmp_path, "-o", model, "--effort", 0.005)
    assert trained.returncode == 0, trained.stderr
    assert set(PartnerModel.load(model).trained_on) > set(shipped_model().trained_on)

    measured = inkbeat("evaluate", tmp_path, "--model", model, "--draw", tmp_path / "drawn")
    assert "TRAINED ON" in measured.stdout, measured.stderr
    assert (tmp_path / "drawn" / "Ours.png").exists()


@pytest.mark.parametrize(("option", "cause"), [("--seed=0", "--force"), ("--effort=0", "above 0")])
def test_training_is_refused_before_any_work(inkbeat, tmp_path, option, cause):
    (tmp_path / "model.npz").write_text("precious")
    result = inkbeat("train", tmp_path, "-o", tmp_path / "model.npz", option)
    assert result.returncode == 1
    assert cause in result.stderr
    assert (tmp_path / "model.npz").read_text() == "precious"
