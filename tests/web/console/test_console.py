"""The console in Chromium, at the size of a phone."""

import os
import shutil
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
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
def server():
    """Closing this stops the console."""
    with ExitStack() as running:
        yield running


@pytest.fixture
def phone(app, home, server):
    both = self_signed(home, "127.0.0.1")
    port = server.enter_context(listening(app, Endpoint(0, tls=(both, both))))
    with start_phone() as browser:
        browser.get(f"https://127.0.0.1:{port}/pair#{console_secret(home)}")
        yield browser


def wait(phone, condition):
    return WebDriverWait(phone, 60, 0.05, [WebDriverException]).until(condition)


def find(phone, selector):
    return wait(phone, lambda _: phone.find_element("css selector", selector))


def is_in_view(phone, selector):
    box = phone.execute_script("return arguments[0].getBoundingClientRect()", find(phone, selector))
    return box["top"] >= 0 and box["bottom"] <= phone.execute_script("return innerHeight")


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


def test_a_day_on_duty(display, phone, server, painting_bytes, until, home, tmp_path):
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
    press(phone, "Works")
    press(phone, "Hidden")
    press(phone, "Approve")
    assert [each.state for each in display.store.works.wall(display.config.works)] == ["approved"]
    press(phone, "Approved")
    find(phone, ".cards img").click()
    press(phone, "Delete for good", confirm=True)
    assert display.store.works.get(work.id) is None

    for _ in range(3):
        display.store.works.add("painting", painting_bytes)
    display.store.flush()
    press(phone, "Works")
    ActionChains(phone).click(find(phone, "[value=approved]")).perform()
    wait(phone, lambda _: find(phone, ".notice").text == "One work is approved now.")
    ActionChains(phone).click().perform()  # The second tap of a double one, on the same spot.
    press(phone, "Approve these 2")
    assert find(phone, ".notice").text == "2 works are approved now."

    (tmp_path / "夜.ogg").write_bytes(b"sound")
    press(phone, "Songs")
    find(phone, "[type=file]").send_keys(str(tmp_path / "夜.ogg"))
    press(phone, "Add songs")
    sent = next(home.glob("inbox/*/夜.ogg"))
    assert sent.read_bytes() == b"sound"
    assert "夜.ogg" in find(phone, "#waiting").text
    sent.unlink()  # As the importer does when it has added a song.
    wait(phone, lambda _: "Still being added" not in find(phone, "main").text)

    press(phone, "Visits")
    press(phone, "Settings")
    find(phone, "[name=monday]").clear()
    find(phone, "[name=tuesday]").send_keys(", 8pm-9pm")
    press(phone, "Drumming")
    find(phone, "#volume").send_keys(Keys.HOME)
    wait(phone, lambda _: find(phone, ".notice").text == "The volume is 0.")
    assert find(phone, "#unsaved").is_displayed()
    find(phone, "[name=sunday]").send_keys("?")
    press(phone, "Save hours")
    assert is_in_view(phone, "[role=alert]")
    assert is_in_view(phone, "[name=monday]")
    find(phone, "[name=sunday]").send_keys(Keys.BACKSPACE)
    press(phone, "Save hours")
    assert is_in_view(phone, "[name=monday]")
    press(phone, "These hours")
    until(lambda: display.config.hours.enabled)
    press(phone, "Always open")
    until(lambda: not display.config.hours.enabled)
    config = display.config
    assert (config.visit.mode, config.audio.volume, config.hours.monday) == ("chart", 0, "closed")
    assert config.hours.tuesday == "10:00-18:00, 8pm-9pm"

    press(phone, "Now")
    server.close()
    wait(phone, lambda _: find(phone, "h1").text == "No connection")
    assert "Showing" not in find(phone, "main").text
    assert [entry for entry in phone.get_log("browser") if entry["source"] != "network"] == []
