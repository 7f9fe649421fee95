"""Drives the HTML report in headless Chromium: page_test.py POSTFX"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

POSTFX = sys.argv.pop(1)
ODD_NAME = "!<img src=x onerror=\"document.title='run'\"><!--<script>&amp;<"  # the path goes on: "/script>.ppm"
GREY, GREEN, RED = [100, 100, 100, 255], [10, 200, 30, 255], [255, 0, 0, 255]
FAILURES = 500


def write_picture(path, spot=None, width=64):
    pixels = bytearray(GREY[:3] * width * 48)
    if spot:
        start = 3 * (spot[1] * width + spot[0])
        pixels[start : start + 3] = GREEN[:3]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"P6 %d 48 255\n" % width + pixels)


def start_browser(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless disable-gpu disable-quic no-first-run disable-background-networking "
        f"disable-component-update disable-dev-shm-usage disable-sync window-size=1300,800 user-data-dir={profile}"
    ).split():
        options.add_argument(f"--{flag}")
    # The page is our own, and the sandbox cannot start as root, in a chroot or in most containers.
    options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for side in ("expected", "actual"):
            changed = side == "actual"
            write_picture(folder / side / " passes.ppm")
            write_picture(folder / side / ODD_NAME / "script>.ppm", (20, 10) if changed else None)
            write_picture(folder / side / "wider.ppm", width=70 if changed else 64)
            for index in range(FAILURES - 2):
                spot = (index % 64, index // 64) if changed else None
                write_picture(folder / side / f"shot-{index:03}.ppm", spot)
        command = [POSTFX, "compare", "expected", "actual", "--report", "report.html"]
        assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 1
        cls.address = (folder / "report.html").as_uri()
        cls.browser = start_browser(folder / "profile")
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.browser.get(self.address)
        self.wait_for_panes(3)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def run_script(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def wait_until(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.05).until(lambda _: condition())

    def wait_for_panes(self, count):
        self.wait_until(lambda: len(self.browser.find_elements(By.TAG_NAME, "canvas")) == count)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def text(self, element):
        return self.browser.find_element(By.ID, element).get_attribute("textContent")

    def middle_row(self, pane=0):
        """The colours across the middle of a pane, as they are on the screen."""
        data = self.run_script(
            "const c = document.querySelectorAll('canvas')[arguments[0]];"
            "return [...c.getContext('2d').getImageData(0, c.height >> 1, c.width, 1).data]",
            pane,
        )
        return [data[i : i + 4] for i in range(0, len(data), 4)]

    def test_failures_come_first_and_names_stay_text(self):
        self.assertEqual(self.text("summary"), f"{FAILURES} failed, 1 passed")
        states = self.run_script("return [...document.querySelectorAll('li')].map(r => r.className)")
        self.assertEqual(states, ["failed"] * FAILURES + ["passed"])
        self.assertEqual(self.text("name"), f"{ODD_NAME}/script>.ppm")
        self.assertEqual(self.browser.find_elements(By.TAG_NAME, "img"), [])

    def test_it_fetches_nothing_and_draws_only_the_chosen_failure(self):
        self.assertEqual(self.run_script("return performance.getEntriesByType('resource')"), [])
        self.assertLess(self.run_script("return document.querySelectorAll('canvas, img').length"), 4)

    def test_zoom_shows_one_pixel_as_an_exact_square(self):
        self.press("w")
        expected, actual, difference = map(self.middle_row, range(3))
        self.assertEqual(expected.count(GREY), len(expected))
        self.assertEqual((actual.count(GREEN), actual.count(GREY)), (32, len(actual) - 32))
        self.assertEqual(difference.count(RED), 32)
        self.assertEqual(self.text("pixel").split()[0], "20,10")
        self.assertIn("actual 10 200 30 255", self.text("pixel"))
        self.press("+")
        self.assertEqual(self.middle_row(1).count(GREEN), 64)

    def test_the_wipe_uncovers_the_actual_picture(self):
        self.press("2", "w", Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(self.middle_row().count(GREEN), 0)
        self.press(*[Keys.LEFT] * 4)
        self.assertEqual(self.middle_row().count(GREEN), 32)

    def test_blink_alternates(self):
        self.press("3", "w")
        for count in (32, 0, 32):
            self.wait_until(lambda: self.middle_row().count(GREEN) == count)

    def test_keys_and_the_filter_move_through_the_list(self):
        self.press("j", Keys.DOWN, "j", "k")
        self.assertEqual(self.text("name"), "shot-001.ppm")
        self.press("/", "wider", Keys.ENTER)
        self.assertIn("the size is 70x48", self.text("message"))
        self.wait_for_panes(2)


if __name__ == "__main__":
    unittest.main()
