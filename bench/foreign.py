"""The races through mpv hooks, against ffmpeg's libplacebo filter."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from jobs import Jobs, Race
from measure import Command, output_of

LEAST_DECIBELS = 45


def libplacebo(hook: Path, size: str, planes: str = "rgba") -> list[str]:
    """ffmpeg's options for running a hook, with the scaler that postfx has and no dither."""
    width, height = size.split("x")
    path = re.sub(r"([\\'\[\],;])", r"\\\1", re.sub(r"([\\':])", r"\\\1", str(hook)))
    chain = (
        f"scale=out_range=full:out_color_matrix=bt709,format={planes},hwupload,"
        f"libplacebo=w={width}:h={height}:custom_shader_path={path}:upscaler=lanczos:"
        "downscaler=lanczos:disable_linear=1:dithering=none:colorspace=gbr:format=rgba,"
        "hwdownload,format=rgba"
    )
    return ["-init_hw_device", "vulkan", "-vf", chain, "-pix_fmt", "rgb24"]


def decibels(postfx: Path, first: Path, second: Path) -> float:
    words: list[str | Path] = [postfx, "compare", first, second, "--json", "--metric=psnr"]
    psnr = json.loads(output_of([*words, "--threshold=0"]))["psnr"]
    return float("inf") if psnr is None else float(psnr)


@dataclass(frozen=True)
class JobsWithForeign(Jobs):
    anime4k: Path | None  # a shader that doubles the size

    def all(self) -> dict[str, Callable[[], Race]]:
        light, heavy = Path(__file__).with_name("foreign-sharpen.hook"), self.anime4k
        races = super().all() | {"foreign": lambda: self._hook(light, 1)}
        if heavy:
            races["foreign-heavy"] = lambda: self._hook(heavy, 2)
        return races

    def _hook(self, hook: Path, zoom: int) -> Race:
        files, size = self.inputs.small_pngs(), f"{768 * zoom}x{512 * zoom}"
        ours, theirs = self.empty("ours"), self.empty("theirs")
        ffmpeg: list[str | Path] = [self.tools / "ffmpeg", "-v", "error", "-y"]
        ffmpeg += ["-i", files[0].with_name("%02d.png"), *libplacebo(hook, size)]
        ffmpeg += ["-compression_level", "1", "-start_number", "0", theirs / "%02d.png"]

        def check() -> None:
            # libplacebo carries on without a hook that it cannot compile, so a plain resize is
            # what both results must differ from.
            plain = self.empty("plain")
            resize = ["-p", f"resize:scale={zoom}", "--mix=encoded"]
            output_of(self.apply(files[0].parent, plain, *resize))
            for name in (file.name for file in files):
                self._agree(plain / name, ours / name, theirs / name)
                if (score := decibels(self.postfx, ours / name, theirs / name)) < LEAST_DECIBELS:
                    raise SystemExit(f"{ours / name} is only {score:.1f} dB from libplacebo's")
            # The two encoders are within a few percent, and either may lead on a single file.
            self._no_larger([*ours.iterdir()], [*theirs.iterdir()])

        passes = ["--size", size, "-p", str(hook).replace(":", "\\:")]
        ours_command = Command(self.apply(files[0].parent, ours, *passes))
        return Race("libplacebo", ours_command, Command(ffmpeg), check)
