import os
import subprocess
import sys


def test_running_the_model_leaves_no_telemetry_behind(tmp_path):
    own = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    code = "from inkbeat.partner.composer import Partner; Partner.load()"
    subprocess.run([sys.executable, "-c", code], env=environment | own, check=True)
    assert list(tmp_path.rglob("*")) == []
