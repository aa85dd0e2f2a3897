"""The console in Chromium, at the size of a phone."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from inkbeat.kiosk.config.addresses import console_secret
from inkbeat.kiosk.health.status import DisplayRequest
from inkbeat.web.console.certificate import self_signed
from inkbeat.web.serving import Endpoint, listening

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage"
)


def start_phone():
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("chromium and chromium-driver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.accept_insecure_certs = True
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    size = {"width": 360, "height": 740, "pixelRatio": 1, "touch": False}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": size})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


@pytest.fixture
def phone(app, home):
    both = self_signed(home, "127.0.0.1")
    with listening(app, Endpoint(0, tls=(both, both))) as port, start_phone() as browser:
        browser.get(f"https://127.0.0.1:{port}/pair#{console_secret(home)}")
        yield browser


def wait(phone, condition):
    return WebDriverWait(phone, 60, 0.05, [WebDriverException]).until(condition)


def find(phone, selector):
    return wait(phone, lambda _: phone.find_element("css selector", selector))


def press(phone, words, *, confirm=False):
    """Press what has these words, and wait for the next page, which must fit the screen."""
    path = f"//*[self::a or self::button or self::span][normalize-space(text())='{words}']"
    target = wait(phone, lambda _: phone.find_element("xpath", path))
    phone.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
    target.click()
    if confirm:
        wait(phone, lambda _: phone.switch_to.alert).accept()
    wait(phone, staleness_of(target))
    wait(phone, lambda _: phone.execute_script("return document.readyState") == "complete")
    assert phone.execute_script("return document.documentElement.scrollWidth") <= 360


def test_a_day_on_duty(display, phone, painting_bytes, until, home, tmp_path):
    wait(phone, lambda _: find(phone, "#picture").get_property("naturalWidth"))
    assert "#" not in phone.current_url
    display.problems.set("sensor", "Wipe the sensor.")
    wait(phone, lambda _: "Wipe the sensor." in find(phone, "#health").get_property("textContent"))
    press(phone, "Calibrate", confirm=True)
    until(lambda: DisplayRequest.CALIBRATE in display.asked)
    press(phone, "Read the recent log")
    until(lambda: phone.refresh() or "Wipe the sensor." in phone.page_source)

    work = display.store.works.add("painting", painting_bytes, title="<i>" + "long" * 40)
    display.store.flush()
    press(phone, "Works")
    wait(phone, lambda _: find(phone, ".cards img").get_property("naturalWidth"))
    press(phone, "Hide")
    until(lambda: DisplayRequest.WALL_CHANGED in display.asked)
    assert display.store.works.wall(display.config.works) == []
    press(phone, "Hidden")
    press(phone, "Approve")
    assert [each.state for each in display.store.works.wall(display.config.works)] == ["approved"]
    press(phone, "Approved")
    find(phone, ".cards img").click()
    press(phone, "Delete for good", confirm=True)
    assert display.store.works.get(work.id) is None

    (tmp_path / "夜.ogg").write_bytes(b"sound")
    press(phone, "Songs")
    find(phone, "[type=file]").send_keys(str(tmp_path / "夜.ogg"))
    press(phone, "Add songs")
    assert next(home.glob("inbox/*/夜.ogg")).read_bytes() == b"sound"

    press(phone, "Visits")
    press(phone, "Settings")
    press(phone, "Drumming")
    find(phone, "[name=monday]").clear()
    press(phone, "Save hours")
    find(phone, "#volume").send_keys(Keys.HOME)
    until(lambda: display.config.audio.volume == 0)
    assert (display.config.visit.mode, display.config.hours.monday) == ("chart", "closed")
    assert [entry for entry in phone.get_log("browser") if entry["source"] != "network"] == []
