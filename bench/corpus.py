"""Renders every shader under a folder, and sorts the results into rendered, blank and failed.

A result is blank if it is one colour, to within two levels, or wholly transparent.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from pam import Pam

VERDICTS = ("rendered", "blank", "failed")
USUAL_GLOBS = "*.glsl *.frag *.fs *.json *.glslp *.slangp *.hook *.jxs".split()
SHEET_COLUMNS, SHEET_ROWS = 8, 6


@dataclass(frozen=True)
class Result:
    shader: str  # from the folder
    verdict: str
    reason: str
    seconds: float


def add_choice_options(parser: argparse.ArgumentParser) -> None:
    """Those that say which shaders to run, and with what."""
    add = parser.add_argument
    add("folder", type=Path)
    add("--glob", action="append", help=f"of names, at any depth [{' '.join(USUAL_GLOBS)}]")
    add("--exclude", action="append", default=[], metavar="REGEX", help="of paths to leave out")
    add("--sample", type=int, metavar="N", help="run only N, drawn at random")
    add("--seed", type=int, default=1, help="of that draw [1]")
    add("--postfx", type=Path, default=Path(__file__).resolve().parents[1] / "build/postfx")
    add("--device", default="auto")
    add("--input", type=Path, help="the picture [the scene effect at 256x144]")
    add("--second", type=Path, help="for a shader that needs another [the input, inverted]")
    add("--warmup", type=int, default=0, metavar="FRAMES")
    add("--timeout", type=float, default=30, metavar="SECONDS", help="for each shader [30]")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/corpus", description=__doc__)
    add_choice_options(parser)
    add = parser.add_argument
    add("--jobs", type=int, default=1, help="shaders at once [1]")
    add("--size", action="append", metavar="WxH", help="a further one serves if an error asks")
    add("--time", default="0", metavar="SECONDS")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="where a shader has KEY")
    add("--results", type=Path, metavar="FILE", help="write a line of JSON for each shader")
    add("--again", type=Path, metavar="FILE", help="run only what failed in those results")
    add("--keep", type=Path, metavar="FOLDER", help="keep the pictures there")
    add("--sheet", type=Path, metavar="FILE.png", help="contact sheets, made by ImageMagick")
    return parser.parse_args()


def choose_shaders(options: argparse.Namespace) -> list[Path]:
    found = {path for glob in options.glob or USUAL_GLOBS for path in options.folder.rglob(glob)}
    shaders = sorted(
        path
        for path in found
        if path.is_file() and not any(re.search(word, str(path)) for word in options.exclude)
    )
    if not shaders:
        raise SystemExit(f"no shaders under {options.folder}; --glob says what they are called")
    if options.sample is not None and options.sample < len(shaders):
        shaders = sorted(random.Random(options.seed).sample(shaders, options.sample))
    return shaders


def escaped(path: Path) -> str:
    """As a part of a pass."""
    return str(path.absolute()).replace(":", "\\:")


def why_blank(picture: Pam) -> str | None:
    planes = picture.planes()
    if max(planes[3]) == 0:
        return "transparent"
    if any(max(levels) - min(levels) > 2 for levels in planes):
        return None
    return "black" if max(plane[0] for plane in planes[:3]) <= 2 else "one colour"


class Runner:
    """Runs postfx over one picture with one shader at a time."""

    def __init__(self, options: argparse.Namespace, work: Path) -> None:
        self.options = options
        self.input, self.second = work / "input.pam", work / "second.pam"
        scene: list[str | Path] = ["--size", "256x144", "-p", "scene"]
        self.prepare(self.input, [options.input] if options.input else scene)
        if options.second:
            self.prepare(self.second, [options.second])
        else:
            Pam.read(self.input).inverted().write(self.second)

    def prepare(self, picture: Path, words: list[str | Path]) -> None:
        if problem := self.apply(picture, words):
            raise SystemExit(problem)

    def apply(self, output: Path, words: list[str | Path]) -> str | None:
        """What went wrong, if anything."""
        limit = self.options.timeout
        command = [self.options.postfx.absolute(), "apply", "-o", output, "--depth", "8", *words]
        command += ["--device", self.options.device, "--timeout", "0"]
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=limit
            )
        except subprocess.TimeoutExpired:
            return f"not finished in {limit:g} seconds"
        except OSError as error:
            raise SystemExit(f"{error}; --postfx names the program") from error
        if done.returncode < 0:
            return f"crashed with signal {-done.returncode}"
        message = done.stderr.decode(errors="replace").strip().removeprefix("postfx: ")
        message = message.removeprefix(f"{self.input}: ") or f"status {done.returncode}"
        return message if done.returncode != 0 else None

    def render(
        self, shader: Path, output: Path, values: dict[str, str], sizes: list[str], start: str
    ) -> str | None:
        """Follows postfx's own advice on parameters and sizes, for as long as it gives any."""
        text = ":".join([escaped(shader), *(f"{key}={value}" for key, value in values.items())])
        words: list[str | Path] = [self.input, "-p", text, "--time", start]
        words += ["--warmup", str(self.options.warmup), *(["--size", sizes[0]] if sizes else [])]
        problem = self.apply(output, words)
        if problem is None:
            return None
        unknown = re.search(r"unknown parameter '(\w+)'", problem)
        needed = re.search(r"it needs (\w+)=, a picture", problem)
        if unknown and unknown[1] in values:
            values = {key: value for key, value in values.items() if key != unknown[1]}
        elif needed and needed[1] not in values:
            values = values | {needed[1]: escaped(self.second)}
        elif "--size" in problem and len(sizes) > 1:
            sizes = sizes[1:]
        else:
            return problem
        return self.render(shader, output, values, sizes, start)


def judge(runner: Runner, shader: Path, pictures: Path) -> Result:
    options = runner.options
    name = str(shader.relative_to(options.folder))
    output = pictures / f"{name}.pam"
    values = dict(setting.split("=", 1) for setting in options.set)
    start = time.perf_counter()
    problem = runner.render(shader, output, values, options.size or [], options.time)
    seconds = round(time.perf_counter() - start, 2)
    if problem:
        return Result(name, "failed", problem.replace(f"{options.folder.absolute()}/", ""), seconds)
    picture = Pam.read(output)
    if not options.keep and not options.sheet:
        output.unlink()
    if reason := why_blank(picture):
        return Result(name, "blank", reason, seconds)
    same = picture.planes() == Pam.read(runner.input).planes()
    return Result(name, "rendered", "the same as the input" if same else "", seconds)


def kind_of(result: Result) -> str:
    """The reason without what is particular to one shader."""
    lines = result.reason.splitlines()
    cause = lines[1] if len(lines) > 1 and lines[0].endswith(":") else lines[0]
    cause = re.sub(r"^.*?:\d+: ", "", cause).removeprefix(f"{result.shader}: ")
    return re.sub(r"[`'\"][^`'\" ]*['\"]", "'…'", cause)[:110]


def print_summary(results: list[Result]) -> None:
    for verdict in VERDICTS:
        own = [result for result in results if result.verdict == verdict]
        print(f"{verdict:9}{len(own):6} of {len(results)}  {len(own) / len(results):6.1%}")
        for kind, count in Counter(kind_of(one) for one in own if one.reason).most_common(20):
            print(f"{count:15}  {kind}")


def write_sheets(results: list[Result], pictures: Path, sheet: Path) -> None:
    shown = [result for result in results if result.verdict != "failed"]
    a_page = SHEET_COLUMNS * SHEET_ROWS
    for first in range(0, len(shown), a_page):
        command: list[str | Path] = ["montage", "-background", "#888", "-font", "DejaVu-Sans"]
        streams = b""
        for result in shown[first : first + a_page]:
            label = re.sub(r"[^\w ./-]", "_", result.shader)[-32:]
            picture = (pictures / f"{result.shader}.pam").read_bytes()
            streams += picture.replace(b"P7\n", b"P7\n#%b\n" % label.encode(), 1)
        command += ["pam:-", "-set", "label", "%c", "-geometry", "224x150+3+3"]
        command += ["-tile", f"{SHEET_COLUMNS}x"]
        page = sheet.with_stem(f"{sheet.stem}-{first // a_page + 1}") if first else sheet
        subprocess.run([*command, page.absolute()], input=streams, check=True)


def main() -> None:
    options = parse_arguments()
    shaders = choose_shaders(options)
    if options.again:
        before = [Result(**json.loads(line)) for line in options.again.read_text().splitlines()]
        failed = {options.folder / one.shader for one in before if one.verdict == "failed"}
        shaders = [shader for shader in shaders if shader in failed]
        if not shaders:
            raise SystemExit(f"none of these shaders failed in {options.again}")
    results = []
    with (
        tempfile.TemporaryDirectory() as work,
        open(options.results or os.devnull, "w", buffering=1) as record,
    ):
        runner = Runner(options, Path(work))
        pictures = options.keep or Path(work) / "pictures"
        pool = ThreadPoolExecutor(options.jobs)
        try:
            for result in pool.map(lambda shader: judge(runner, shader, pictures), shaders):
                results.append(result)
                print(json.dumps(asdict(result)), file=record)
                if result.verdict != "rendered":
                    reason = " ".join(result.reason.splitlines()[:2])[:240]
                    print(f"{result.verdict}: {result.shader}: {reason}", file=sys.stderr)
        finally:
            pool.shutdown(cancel_futures=True)
        print_summary(results)
        if options.sheet:
            write_sheets(results, pictures, options.sheet)


if __name__ == "__main__":
    main()
