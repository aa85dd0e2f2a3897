import json


def test_onset_f1_on_corpus_songs_that_were_not_trained_on(inkbeat, real_data, tmp_path):
    (tmp_path / "input_charts_nr").symlink_to(real_data / "taikonation" / "input_charts_nr")
    (tmp_path / "input_songs").mkdir()
    for path in sorted((real_data / "taikonation" / "input_songs").iterdir())[::7]:
        (tmp_path / "input_songs" / path.name).symlink_to(path)
    figures = json.loads(inkbeat("evaluate", tmp_path, "--json").stdout)
    assert list(figures["onsets"]) == ["unseen"]
    assert figures["onset_f1"] >= 0.75
    assert figures["onsets"]["unseen"]["metronome_f1"] < 0.6
