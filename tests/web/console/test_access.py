import http.client
import re
import socket
import ssl
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest

from inkbeat.kiosk.config.addresses import console_secret, derived_key
from inkbeat.web.serving import THREADS


def paired(app, home):
    client = app.test_client()
    assert client.post("/pair", data={"secret": console_secret(home)}).status_code == 303
    return client


def test_every_page_needs_the_secret(app):
    stranger = app.test_client()
    assert stranger.post("/pair", data={"secret": "güess"}).status_code == 401
    for rule in app.url_map.iter_rules():
        if not rule.rule.startswith(("/static", "/look", "/pair")):
            path = re.sub(r"<.*?>", "share", rule.rule)
            method = "GET" if "GET" in rule.methods else "POST"
            assert stranger.open(path, method=method).status_code == 401, path


def test_the_secret_is_private_and_a_new_one_unpairs_every_phone(app, home):
    phone = paired(app, home)
    assert phone.get("/").status_code == 200
    console_secret(home, renew=True)
    assert phone.get("/").status_code == 401
    assert (home / "console" / "secret").stat().st_mode & 0o077 == 0


def test_the_monitoring_key_opens_nothing_else(app, home):
    headers = {"Authorization": f"Bearer {derived_key(console_secret(home), 'monitor')}"}
    codes = [app.test_client().get(p, headers=headers).status_code for p in ("/metrics", "/works")]
    assert codes == [200, 401]


def test_a_change_needs_the_pages_own_key_and_origin(app, home, services):
    phone = paired(app, home)
    form = {"volume": "5", "key": re.search(r'name="key" value="(\w+)"', phone.get("/").text)[1]}
    assert phone.post("/settings", data={"volume": "5"}).status_code == 403
    assert phone.post("/settings", data=form, headers={"Origin": "null"}).status_code == 403
    assert services.config.audio.volume != 0.05
    assert phone.post("/settings", data=form).status_code == 303
    assert services.config.audio.volume == 0.05


@pytest.mark.parametrize("path", ["/static/../access.py", "/look/static/..%2fsite.py", "/works/.."])
def test_no_path_leads_to_other_files(staff, path):
    assert staff.get(path).status_code == 404


def test_the_command_listens_on_loopback_and_once_opened_only_with_tls(
    services, home, free_port, until
):
    services.settings.save({"console.port": free_port, "console.host_name": "127.0.0.1"})
    headers = {"Authorization": f"Bearer {console_secret(home)}"}

    def answers(connection):
        with closing(connection), suppress(OSError, http.client.HTTPException):
            connection.request("GET", "/metrics", headers=headers)
            return connection.getresponse().status == 200
        return False

    def bound_to():
        sockets = psutil.Process(run.pid).net_connections()
        return [each.laddr.ip for each in sockets if each.status == "LISTEN"]

    command = [sys.executable, "-m", "inkbeat", "console"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as run:
        try:
            assert until(bound_to) == ["127.0.0.1"]
            assert answers(http.client.HTTPConnection("127.0.0.1", free_port))
            services.settings.save({"console.network": True})
            until(lambda: bound_to() == ["0.0.0.0"])
            for _ in range(THREADS + 1):
                assert not answers(http.client.HTTPConnection("127.0.0.1", free_port))
            trust = ssl.create_default_context(cafile=home / "console" / "tls.pem")
            with socket.create_connection(("127.0.0.1", free_port)):  # A phone that stalls.
                secure = http.client.HTTPSConnection(
                    "127.0.0.1", free_port, context=trust, timeout=15
                )
                assert answers(secure)
        finally:
            run.terminate()
        printed = run.communicate()[0].decode()
    assert run.returncode == 0
    assert console_secret(home) not in printed
    assert "Traceback" not in printed
