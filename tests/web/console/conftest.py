import threading
from dataclasses import replace

import pytest

from inkbeat.canvas.painting import Painting
from inkbeat.canvas.render.exports import to_image
from inkbeat.kiosk.config.addresses import console_secret
from inkbeat.kiosk.health.status import DisplayStatus
from inkbeat.kiosk.services import KioskServices
from inkbeat.web.console import console_app
from inkbeat.web.services import WebServices


@pytest.fixture
def services(home):
    with WebServices(home, home / "config.toml") as opened:
        yield opened


@pytest.fixture
def app(services):
    return console_app(services, lambda: ["de", "en"])


@pytest.fixture
def staff(app, home):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {console_secret(home)}"
    return client


@pytest.fixture
def display(home, painting_bytes):
    """The display's real services, in a loop that shows one painting and notes what it is asked."""
    frame = to_image(Painting.from_bytes(painting_bytes), size_px=600).convert("RGBA")
    status = DisplayStatus(
        "attract", 60, 4.2, 7.9, 0, "frames come from Leap", "USB loudspeakers", "ready"
    )
    stop = threading.Event()

    def loop():
        while not stop.wait(0.02):
            if kiosk.is_frozen:
                continue
            for request in kiosk.tick(lambda: replace(status, scene=kiosk.scene)):
                kiosk.asked.append(request)
                kiosk.scene = {"calibrate": "calibrate", "staff_screen": "staff"}.get(
                    request.value, kiosk.scene
                )
            if kiosk.server.wants_picture:
                kiosk.server.send_picture(frame.tobytes("raw", "RGBA", 0, -1), *frame.size)

    with KioskServices(home, home / "config.toml") as kiosk:
        kiosk.asked = kiosk.tick(lambda: status)
        kiosk.scene, kiosk.is_frozen = "attract", False
        thread = threading.Thread(target=loop)
        thread.start()
        yield kiosk
        stop.set()
        thread.join()
