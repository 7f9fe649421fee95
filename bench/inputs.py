"""Makes the benchmark's inputs from a folder of large photographs, with the peers' tools."""

import random
import re
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from measure import output_of

PHOTO_SIZES = [(2048, 1536), (1536, 2048), (2160, 1440), (2304, 1296), (1760, 1760), (2000, 1500)]
PNG_SIZES = [(2240, 1490), (1490, 2240), (2432, 1368)]


@dataclass(frozen=True)
class Inputs:
    photos: list[Path]
    tools: Path
    folder: Path

    def jpegs(self) -> list[Path]:
        """Twelve photographs, 37 megapixels."""
        return self._cut("jpeg", "jpg", PHOTO_SIZES * 2)

    def large_jpegs(self) -> list[Path]:
        """Eight photographs of 12 megapixels, as from a phone."""
        return self._cut("large-jpeg", "jpg", [(4032, 3024), (3024, 4032)] * 4)

    def pngs(self) -> list[Path]:
        """Six photographs, 20 megapixels."""
        return self._cut("png", "png", PNG_SIZES * 2)

    def small_png(self) -> Path:
        return self._cut("small", "png", [(768, 512)])[0]

    def small_pngs(self) -> list[Path]:
        return self._cut("eight", "png", [(768, 512)] * 8)

    def large_ppm(self) -> Path:
        return self._cut("large", "ppm", [(4000, 3000)])[0]

    def small_ppms(self) -> list[Path]:
        """Forty of 0.3 megapixels."""
        return self._cut("small-ppm", "ppm", [(640, 470)] * 40)

    def icons(self, count: int = 2000) -> list[Path]:
        seeds = self._cut("icon-seeds", "png", [(48 + 4 * step, 64) for step in range(10)])
        return self.repeated("icons", seeds, count)

    def repeated(self, name: str, seeds: list[Path], count: int) -> list[Path]:
        folder = self.folder / f"{name}-{count}"
        paths = [folder / f"{index:05}{seeds[0].suffix}" for index in range(count)]
        paths[0].parent.mkdir(exist_ok=True)
        for path, seed in zip(paths, cycle(seeds)):
            if not path.exists():
                path.write_bytes(seed.read_bytes())
        return paths

    def huge(self, megapixels: int) -> Path:
        """One JPEG, with a photograph's detail repeated across it."""
        path = self.folder / f"huge-{megapixels}" / "00.jpg"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            place = ["0", "0", "10000", str(100 * megapixels), "--extend=mirror"]
            output_of([self.tools / "vips", "embed", self.large_ppm(), f"{path}[Q=90]", *place])
        return path

    def of_kind(self, kind: str) -> list[Path]:
        """Four of the PNG photographs in another form."""
        kinds: dict[str, tuple[str, str, list[list[str]]]] = {
            # Resampling fills the low bits, as in a camera's or a scanner's file.
            "16-bit": ("png", "", [["colourspace", "rgb16"], ["resize", "0.95"]]),
            "alpha": ("png", "", [["bandjoin_const", "200"]]),
            "tiff": ("tif", "[compression=deflate,predictor=horizontal]", []),
            "webp": ("webp", "[Q=90]", []),
        }
        extension, options, operations = kinds[kind]
        paths = [self.folder / kind / f"{index:02}.{extension}" for index in range(4)]
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        for path, png in zip(paths, self.pngs()):
            if path.exists():
                continue
            for step, (name, value) in enumerate(operations):
                output_of([self.tools / "vips", name, png, self.folder / f"step-{step}.v", value])
                png = self.folder / f"step-{step}.v"
            output_of([self.tools / "vips", "copy", png, f"{path}{options}"])
        return paths

    def stream(self) -> Path:
        """Twenty 1080p frames, one after another."""
        path = self.folder / "stream.ppm"
        if not path.exists():
            frames = self._cut("frames", "ppm", [(1920, 1080)] * 20)
            # Not all at once: a child's peak memory is never less than this process's.
            with path.open("wb") as stream:
                stream.writelines(frame.read_bytes() for frame in frames)
        return path

    def screenshots(self, height: int = 19272) -> list[Path]:
        """Two long pages of text and photographs, 37 megapixels each, that differ in one line."""
        folder = self.folder / f"pages-{height}"
        paths = [folder / "before.png", folder / "after.png"]
        if paths[1].exists():
            return paths
        vips, page = self.tools / "vips", folder / "page.v"
        photos = self._cut("figures", "png", [(640, 400)] * 3)
        folder.mkdir(parents=True, exist_ok=True)
        words = random.Random(1).choices(re.findall(r"\w+", Path(__file__).read_text()), k=height // 3)
        for path, first in zip(paths, ["before", "behind"]):
            text = " ".join([first, *words])
            output_of([vips, "text", folder / "ink.v", text, "--width=1100", "--font=sans 22"])
            output_of([vips, "invert", folder / "ink.v", folder / "text.v"])
            place = ["80", "80", "1920", str(height), "--extend=white"]
            output_of([vips, "embed", folder / "text.v", folder / "grey.v", *place])
            output_of([vips, "colourspace", folder / "grey.v", page, "srgb"])
            for top, photo in zip(range(80, height - 400, 1500), cycle(photos)):
                output_of([vips, "draw_image", page, photo, "1230", str(top)])
            output_of([vips, "copy", page, f"{path}[strip]"])
        for scrap in folder.glob("*.v"):
            scrap.unlink()
        return paths

    def _cut(self, name: str, extension: str, sizes: list[tuple[int, int]]) -> list[Path]:
        paths = [self.folder / name / f"{index:02}.{extension}" for index in range(len(sizes))]
        options = "[Q=90,strip]" if extension == "jpg" else "[strip]"
        for path, photo, (width, height) in zip(paths, cycle(self.photos), sizes):
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                size = [str(width), "--height", str(height), "--crop", "centre"]
                output_of([self.tools / "vips", "thumbnail", photo, f"{path}{options}", *size])
        return paths
