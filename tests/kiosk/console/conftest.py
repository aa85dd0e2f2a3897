import threading

import pytest

from inkbeat.canvas.painting import Painting
from inkbeat.canvas.render.sheet import Sheet
from inkbeat.kiosk.addresses import console_secret
from inkbeat.kiosk.console import console_app
from inkbeat.kiosk.status import Status
from inkbeat.kiosk.upkeep import Upkeep
from inkbeat.kiosk.web.service import Service


@pytest.fixture
def service(home):
    with Service(home, home / "config.toml") as opened:
        yield opened


@pytest.fixture
def app(service):
    return console_app(service)


@pytest.fixture
def staff(app, home):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {console_secret(home)}"
    return client


@pytest.fixture
def display(home, painting_bytes):
    """The display's real upkeep, in a loop that shows one painting and notes what it is asked."""
    frame = Sheet.of(Painting.from_bytes(painting_bytes), 24, "light").image.convert("RGBA")
    status = Status(
        "attract", 60, 4.2, 7.9, 0, "frames come from Leap", "USB loudspeakers", "ready"
    )
    stop = threading.Event()

    def loop():
        while not stop.wait(0.02):
            upkeep.asked += upkeep.tick(lambda: status)
            if upkeep.link.wants_picture:
                upkeep.link.send_picture(frame.tobytes("raw", "RGBA", 0, -1), *frame.size)

    with Upkeep(home, home / "config.toml") as upkeep:
        upkeep.asked = upkeep.tick(lambda: status)
        thread = threading.Thread(target=loop)
        thread.start()
        yield upkeep
        stop.set()
        thread.join()
