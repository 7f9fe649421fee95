"""Makes the benchmark's inputs from a folder of large photographs, with the peers' tools."""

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

    def pngs(self) -> list[Path]:
        """Six photographs, 20 megapixels."""
        return self._cut("png", "png", PNG_SIZES * 2)

    def small_png(self) -> Path:
        return self._cut("small", "png", [(768, 512)])[0]

    def large_ppm(self) -> Path:
        return self._cut("large", "ppm", [(4000, 3000)])[0]

    def stream(self) -> Path:
        """Twenty 1080p frames, one after another."""
        path = self.folder / "stream.ppm"
        if not path.exists():
            frames = self._cut("frames", "ppm", [(1920, 1080)] * 20)
            path.write_bytes(b"".join(frame.read_bytes() for frame in frames))
        return path

    def _cut(self, name: str, extension: str, sizes: list[tuple[int, int]]) -> list[Path]:
        paths = [self.folder / name / f"{index:02}.{extension}" for index in range(len(sizes))]
        options = "[Q=90,strip]" if extension == "jpg" else "[strip]"
        for path, photo, (width, height) in zip(paths, cycle(self.photos), sizes):
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                size = [str(width), "--height", str(height), "--crop", "centre"]
                output_of([self.tools / "vips", "thumbnail", photo, f"{path}{options}", *size])
        return paths
