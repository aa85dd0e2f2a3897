from importlib.metadata import version


def test_the_version_is_printed_and_nothing_runs(inkbeat, home):
    done = inkbeat("--version")
    assert (done.returncode, done.stdout) == (0, f"inkbeat {version('inkbeat')}\n")
    assert not home.exists()
