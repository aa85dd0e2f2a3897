"""The files of an installed kiosk, made from the checkout without installing anything."""

import compileall
import grp
import pwd
import re
import shutil
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[3]
SERVICES = ("inkbeat-x", "inkbeat-sound", "inkbeat", "inkbeat-console", "inkbeat-take-home")
CONFIG = '[hands]\nsource = "none"\n'

_KIOSK_ID = 60123
_DUMMY_PROJECTOR = """
Section "Device"
    Identifier "dummy"
    Driver "dummy"
    VideoRam 65536
EndSection
Section "Monitor"
    Identifier "DUMMY0"
    Option "PreferredMode" "1024x768"
EndSection
Section "Monitor"
    Identifier "DUMMY1"
    Modeline "1280x800" 83.5 1280 1352 1480 1680 800 803 809 831
    Option "PreferredMode" "1280x800"
EndSection
"""
# As pip writes it. A worker process imports this file again.
_SCRIPT = """#!/opt/inkbeat/current/bin/python
from inkbeat.commands import main
if __name__ == "__main__":
    main()
"""
_NULL_SINK = "load-module module-null-sink sink_name=speakers rate=48000\n"


def build_root(root):
    shutil.copytree(CHECKOUT / "installation/system", root)
    _write(root / "config.toml", CONFIG)
    _write(root / "etc/X11/xorg.conf.d/dummy.conf", _DUMMY_PROJECTOR)
    _append(root / "etc/inkbeat/sound.pa", _NULL_SINK)
    _units(root)
    _user(root)
    _release(root)


def _units(root):
    """Only our units and empty targets, so that nothing of this machine's own start-up runs."""
    units = (root / "etc/systemd/system").rename(root / "units")
    shutil.rmtree(root / "etc/systemd")
    for target in ("sysinit", "basic", "shutdown", "test"):
        _write(units / f"{target}.target", "[Unit]\nDefaultDependencies=no\n")
    _append(units / "test.target", "".join(f"Wants={name}.service\n" for name in SERVICES))
    _write(units / "service.d/log.conf", "[Service]\nStandardOutput=append:/run/units.log\n")
    # There is no udev here to announce a device.
    stick = units / "inkbeat-stick@.service"
    stick.write_text(re.sub(r"\w+=dev-%i.device\n", "", stick.read_text()))


def _user(root):
    users = [user for user in pwd.getpwall() if user.pw_name != "inkbeat"]
    users.append(("inkbeat", "x", _KIOSK_ID, _KIOSK_ID, "", "/var/lib/inkbeat", "/bin/false"))
    _write(root / "etc/passwd", "".join(":".join(map(str, user)) + "\n" for user in users))
    ours = {name: _KIOSK_ID + n for n, name in enumerate(("inkbeat", "input", "render"))}
    groups = {group.gr_name: group.gr_gid for group in grp.getgrall()} | ours
    _write(root / "etc/group", "".join(f"{name}:x:{gid}:\n" for name, gid in groups.items()))


def _release(root):
    """The interpreter and the packages may lie in a home folder, so they are mounted in /opt."""
    release, python = root / "opt/inkbeat/current", "python{}.{}".format(*sys.version_info)
    packages = release / "lib" / python / "site-packages"
    for source in ("app/inkbeat", "export/inkbeat_export"):
        shutil.copytree(CHECKOUT / source, packages / Path(source).name)
    compileall.compile_dir(packages, quiet=2)
    _write(packages / "dependencies.pth", "/opt/packages\n")
    _write(release / "pyvenv.cfg", "home = /opt/python/bin\n")
    _write(release / "bin/inkbeat", _SCRIPT)
    (release / "bin/inkbeat").chmod(0o755)
    (release / "bin/python").symlink_to(f"/opt/python/bin/{python}")
    _append(root / "etc/inkbeat/environment", "LD_LIBRARY_PATH=/opt/python/lib\n")
    for name in ("python", "packages"):
        (root / "opt" / name).mkdir()


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _append(path, text):
    path.write_text(path.read_text() + text)
