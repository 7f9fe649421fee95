"""Renders shaders with postfx and with WebGL in headless Chromium, and compares the pictures.

Two GL implementations round differently, and a shader that hashes with sin() magnifies that. With
--angle gl-egl both sides run on the same driver, so that only the hosts differ.
"""

# Debian's Selenium has no types for some of its methods.
# mypy: allow-untyped-calls

import argparse
import base64
import json
import math
import os
import re
import shutil
import statistics
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service

from corpus import Runner, add_choice_options, choose_shaders, escaped
from pam import Pam

GOOD_DB = 45
PROGRESS = 0.3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/webgl", description=__doc__)
    parser.add_argument("dialect", choices=["shadertoy", "isf", "transition"])
    add_choice_options(parser)
    parser.add_argument("--time", type=float, default=0, metavar="SECONDS")
    parser.add_argument("--angle", default="swiftshader", help="Chromium's back end [swiftshader]")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep both pictures there")
    return parser.parse_args()


class Browser:
    """Chromium with the hosts of webgl.js. It starts afresh after a shader has hung it."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.driver = self.start()

    def start(self) -> webdriver.Chrome:
        settings = webdriver.ChromeOptions()
        settings.binary_location = shutil.which("chromium") or "chromium"
        for flag in (
            f"headless use-gl=angle use-angle={self.options.angle} enable-unsafe-swiftshader "
            "ignore-gpu-blocklist disable-gpu-watchdog no-first-run disable-sync "
            "disable-background-networking disable-component-update"
        ).split():
            settings.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            settings.add_argument("--no-sandbox")  # Chromium refuses root otherwise
        service = Service(shutil.which("chromedriver") or "chromedriver")
        driver = webdriver.Chrome(service=service, options=settings)
        driver.set_script_timeout(self.options.timeout)
        try:
            print(driver.execute_script(Path(__file__).with_suffix(".js").read_text()))
        except WebDriverException:
            driver.quit()
            raise
        return driver

    def render(self, job: dict[str, object]) -> bytes | str:
        """The pixels, or why there are none."""
        try:
            answer = self.driver.execute_script("return render(arguments[0])", job)
        except WebDriverException as error:
            self.driver.quit()
            self.driver = self.start()
            return str(error.msg)
        return base64.b64decode(answer["data"]) if "data" in answer else str(answer["refusal"])


def for_browser(path: Path) -> dict[str, object]:
    picture = Pam.read(path)
    data = base64.b64encode(picture.with_channels(4).samples).decode()
    return {"width": picture.width, "height": picture.height, "data": data}


def job_for(runner: Runner, shader: Path, work: Path) -> dict[str, object]:
    options = runner.options
    text = shader.read_text(errors="replace")
    imported = {}
    for name, path in re.findall(r'"(\w+)"\s*:\s*\{\s*"PATH"\s*:\s*"(.*?)"', text):
        runner.prepare(work / "imported.pam", [shader.parent / path])
        imported[name] = for_browser(work / "imported.pam")
    vertex = shader.with_suffix(".vs")
    return {
        "dialect": options.dialect,
        "text": text,
        "vertex": vertex.read_text(errors="replace") if vertex.exists() else None,
        "imported": imported,
        "input": for_browser(runner.input),
        "second": for_browser(runner.second),
        "time": options.time,
        "warmup": options.warmup,
        "progress": PROGRESS,
    }


def values_for(runner: Runner, shader: Path) -> dict[str, str]:
    """The parameters that give postfx what webgl.js gives the shader."""
    if runner.options.dialect != "shadertoy":
        return {"progress": str(PROGRESS)}
    if shader.suffix != ".json":
        return {}
    prefixes = {"4dXGR8": "A_", "XsXGR8": "B_", "4sXGR8": "C_", "XdfGR8": "D_"}
    return {
        (prefixes[tab["outputs"][0]["id"]] if tab["type"] == "buffer" else "")
        + f"iChannel{slot['channel']}": escaped(runner.input)
        for tab in json.loads(shader.read_bytes())["renderpass"]
        for slot in tab["inputs"]
        if slot["type"] == "texture" and tab["type"] in ("buffer", "image")
    }


def psnr(ours: bytes, theirs: bytes) -> float:
    """Errors in alpha count, but its samples do not, or an opaque picture would gain by them."""
    squares = sum((a - b) ** 2 for a, b in zip(ours, theirs, strict=True))
    return 10 * math.log10(255**2 * len(ours) * 0.75 / squares) if squares else math.inf


def compare(browser: Browser, runner: Runner, shader: Path, work: Path) -> float | str:
    """The PSNR, or why there is none."""
    options = runner.options
    theirs = browser.render(job_for(runner, shader, work))
    if isinstance(theirs, str):
        return f"not in WebGL: {theirs}"
    output = (options.keep or work) / f"{shader.stem}.postfx.pam"
    if problem := runner.render(shader, output, values_for(runner, shader), [], str(options.time)):
        return f"not in postfx: {problem}"
    ours = Pam.read(output).with_channels(4)
    if options.keep:
        Pam(ours.width, ours.height, 4, theirs).write(options.keep / f"{shader.stem}.webgl.pam")
    return psnr(ours.samples, theirs)


def main() -> None:
    options = parse_arguments()
    shaders = choose_shaders(options)
    outcomes = []
    with tempfile.TemporaryDirectory() as work:
        runner = Runner(options, Path(work))
        browser = Browser(options)
        try:
            for shader in shaders:
                outcome = compare(browser, runner, shader, Path(work))
                outcomes.append(outcome)
                if isinstance(outcome, str):
                    print(f"{shader.name}: {' '.join(outcome.splitlines()[:2])[:160]}", flush=True)
                elif outcome < GOOD_DB:
                    print(f"{shader.name}: {outcome:.1f} dB", flush=True)
        finally:
            browser.driver.quit()
    scores = [outcome for outcome in outcomes if isinstance(outcome, float)]
    if not scores:
        raise SystemExit("nothing could be compared")
    print(f"\n{len(scores)} of {len(shaders)} compared; median {statistics.median(scores):.1f} dB")
    for name, least in (("identical", math.inf), (f"{GOOD_DB} dB up", GOOD_DB), ("30 dB up", 30)):
        print(f"{sum(score >= least for score in scores):6}  {name}")


if __name__ == "__main__":
    main()
