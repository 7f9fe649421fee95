"""The races: what each side runs, and how we know that both did the work."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs
from measure import Command, output_of, run

GRADE = ["-p", "brightness:0.05", "-p", "contrast:1.2", "-p", "saturation:1.3"]
BLOOM = ["-p", "bloom:threshold=0.6:sigma=16:strength=1"]
VIGNETTE = ["-p", "vignette:0.5"]
LOOK = GRADE + BLOOM + VIGNETTE
FFMPEG_LOOK = (
    "eq=brightness=0.06:contrast=1.2:saturation=1.56,format=gbrp,split[a][b];"
    "[b]lutrgb=r='max(val-153,0)':g='max(val-153,0)':b='max(val-153,0)',gblur=sigma=16[glow];"
    "[a][glow]blend=all_mode=addition,format=rgb24,vignette=angle=0.57"
)


@dataclass(frozen=True)
class Race:
    peer_name: str
    ours: Command
    theirs: Command
    check: Callable[[], None]


@dataclass(frozen=True)
class Jobs:
    postfx: Path
    tools: Path
    work: Path
    inputs: Inputs
    device: str

    def all(self) -> dict[str, Callable[[], Race]]:
        inputs = self.inputs
        return {
            "look": lambda: self._batch("look", LOOK, inputs.jpegs(), mixes=True),
            "grade": lambda: self._batch("grade", GRADE, inputs.jpegs()),
            "grade-png": lambda: self._batch("grade", GRADE, inputs.pngs()),
            "blur-png": lambda: self._batch("blur", ["-p", "blur:8"], inputs.pngs(), mixes=True),
            "thumbnail": lambda: self._thumbnail("encoded", inputs.jpegs()),
            "one-shot": self._one_shot,
            "stream": self._stream,
            "compare": lambda: self._compare(inputs.screenshots()),
            "compare-quarter": lambda: self._compare(inputs.screenshots(height=4818)),
            "thumbnail-linear": lambda: self._thumbnail("linear", inputs.jpegs()),
            "thumbnail-12mp": lambda: self._thumbnail("encoded", inputs.large_jpegs()),
            "one-shot-cold": lambda: self._one_shot("env", "MESA_SHADER_CACHE_DISABLE=true"),
            "grade-tiny": lambda: self._batch("grade", GRADE, inputs.icons()),
            "grade-100mp": lambda: self._batch("grade", GRADE, [inputs.huge(100)]),
            "look-100mp": lambda: self._batch("look", LOOK, [inputs.huge(100)], mixes=True),
            "grade-16-bit": lambda: self._batch("grade", GRADE, inputs.of_kind("16-bit"), each=False),
            "grade-alpha": lambda: self._batch("grade", GRADE, inputs.of_kind("alpha"), each=False),
            "grade-tiff": lambda: self._batch("grade", GRADE, inputs.of_kind("tiff")),
            "grade-webp": lambda: self._batch("grade", GRADE, inputs.of_kind("webp")),
            "exposure-exr": self._exr,
            "cathode": self._cathode,
        }

    def apply(self, source: Path | str, output: Path | str, *more: str) -> list[str | Path]:
        return [self.postfx, "apply", source, "-o", output, "--device", self.device, *more]

    def empty(self, name: str) -> Path:
        folder = self.work / "out" / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def _agree(self, source: Path, first: Path, second: Path, share: float = 0.5) -> None:
        """Two results must be much nearer to each other than to the picture they came from."""

        def difference(a: Path, b: Path) -> float:
            return float(output_of([self.work / "vips_peer", "difference", a, b]))

        apart = difference(first, second)
        changed = min(difference(source, first), difference(source, second))
        if not apart < share * changed:
            raise SystemExit(
                f"{first} and {second} are {apart:.2f} levels apart, {changed:.2f} from the input"
            )

    @staticmethod
    def _no_larger(ours: list[Path], theirs: list[Path]) -> None:
        sizes = [sum(file.stat().st_size for file in files) for files in (ours, theirs)]
        if ours[0].suffix == ".png" and sizes[0] > sizes[1]:
            raise SystemExit(f"{sizes[0]} bytes from {ours[0]} on, and the peer's are {sizes[1]}")

    def _batch(
        self, job: str, passes: list[str], files: list[Path], mixes: bool = False, each: bool = True
    ) -> Race:
        """Without `each`, it is the sum of the PNGs' sizes that must be no larger than the peer's."""
        ours, theirs = self.empty("ours"), self.empty("theirs")
        peer = self.work / "vips_peer"
        options = [*passes, "--quality", "85"]

        def check() -> None:
            # The peer is timed in 8 bits without linearising, and postfx in linear light. So each
            # is checked against the other tool doing the same.
            like_ours, like_theirs = theirs, ours
            if mixes:
                like_ours, like_theirs = self.empty("linear"), self.empty("encoded")
                run(Command([peer, f"{job}-linear", like_ours, *files]))
                run(Command(self.apply(files[0].parent, like_theirs, *options, "--mix=encoded")))
            for file in files[:12]:
                self._agree(file, ours / file.name, like_ours / file.name)
                self._agree(file, theirs / file.name, like_theirs / file.name)
                if each:
                    self._no_larger([ours / file.name], [theirs / file.name])
            self._no_larger([*ours.iterdir()], [*theirs.iterdir()])

        return Race(
            "libvips",
            Command(self.apply(files[0].parent, ours, *options)),
            Command([peer, job, theirs, *files]),
            check,
        )

    def _thumbnail(self, mix: str, files: list[Path]) -> Race:
        ours, theirs = self.empty("ours"), self.empty("theirs")
        job = "thumbnail-linear" if mix == "linear" else "thumbnail"
        resize = ["-p", "resize:640", f"--mix={mix}", "--quality=85"]
        return Race(
            "libvips",
            Command(self.apply(files[0].parent, ours, *resize)),
            Command([self.work / "vips_peer", job, theirs, *files]),
            lambda: self._alike(theirs, ours, decibels=30),
        )

    def _alike(self, first: Path, second: Path, decibels: int) -> None:
        run(Command([self.postfx, "compare", first, second, "--metric=psnr", f"--threshold={decibels}"]))

    def _exr(self) -> Race:
        out = self.empty("ours")
        source, ours, theirs = out / "in.exr", out / "ours.exr", out / "theirs.exr"
        output_of(["oiiotool", self.inputs.large_ppm(), "-d", "half", "-o", source])
        return Race(
            "oiiotool",
            Command(self.apply(source, ours, "-p", "exposure:-1")),
            Command(["oiiotool", source, "--mulc", "0.5", "-d", "half", "-o", theirs]),
            lambda: self._alike(theirs, ours, decibels=80),
        )

    def _one_shot(self, *prefix: str) -> Race:
        source, out = self.inputs.small_png(), self.empty("ours")
        ours, theirs = out / "ours.png", out / "theirs.png"

        def check() -> None:
            self._agree(source, ours, theirs)
            self._no_larger([ours], [theirs])

        return Race(
            "vips",
            Command([*prefix, *self.apply(source, ours, "-p", "contrast:1.2")]),
            Command([self.tools / "vips", "linear", "--uchar", source, theirs, "--", "1.2", "-25"]),
            check,
        )

    def _stream(self) -> Race:
        source, out = self.inputs.stream(), self.empty("ours")
        ours, theirs = out / "ours.ppm", out / "theirs.ppm"
        ffmpeg: list[str | Path] = [self.tools / "ffmpeg", "-v", "error"]
        ffmpeg += ["-f", "image2pipe", "-c:v", "ppm", "-i", "-", "-filter_complex", FFMPEG_LOOK]
        ffmpeg += ["-f", "image2pipe", "-c:v", "ppm", "-"]

        def check() -> None:
            if not source.stat().st_size == ours.stat().st_size == theirs.stat().st_size:
                raise SystemExit("a stream lost frames")
            # ffmpeg clips after each filter and has its own formulas, so it is only roughly alike.
            clipped = source
            for index, passes in enumerate([GRADE, BLOOM, VIGNETTE]):
                step = out / f"step-{index}.ppm"
                run(Command(self.apply("-", "-", *passes, "--mix=encoded"), clipped, step))
                clipped = step
            self._agree(source, clipped, theirs)
            linear = self.empty("linear")
            first = self.inputs.folder / "frames" / "00.ppm"
            run(Command([self.work / "vips_peer", "look-linear", linear, first]))
            self._agree(source, ours, linear / first.name)

        return Race(
            "ffmpeg",
            Command(self.apply("-", "-", *LOOK), source, ours),
            Command(ffmpeg, source, theirs),
            check,
        )

    def _compare(self, pair: list[Path]) -> Race:
        # The program itself, without the start of its Node.js wrapper.
        odiff = next(self.work.glob("node_modules/@odiff/*/odiff"), None)
        if odiff is None:
            raise SystemExit("the compare job needs npm, to install odiff")
        out = self.empty("ours")
        ours, theirs = out / "ours.json", out / "theirs.txt"

        def check() -> None:
            counted = json.loads(ours.read_text())["differing_pixels"]
            if not 0 < counted == int(theirs.read_text().split(";")[0]):
                raise SystemExit(f"{counted} pixels differ, and odiff says {theirs.read_text()}")

        return Race(
            "odiff",
            Command([self.postfx, "compare", *pair, "--json"], stdout=ours, status=1),
            Command([odiff, *pair, "--threshold=0", "--parsable-stdout"], stdout=theirs, status=22),
            check,
        )

    def _cathode(self) -> Race:
        source, out = self.inputs.large_ppm(), self.empty("ours")
        ours, theirs = out / "ours.ppm", out / "theirs.ppm"
        literal = Path(__file__).with_name("cathode-literal.glsl")
        return Race(
            "its formula",
            Command(self.apply(source, ours, "-p", "cathode")),
            Command(self.apply(source, theirs, "-p", str(literal))),
            lambda: self._agree(source, ours, theirs, share=0.001),
        )
