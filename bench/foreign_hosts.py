"""Holds postfx against the programs that shaders were written for, and prints each one's PSNR.

mpv hooks go through ffmpeg's libplacebo filter, and .glslp presets through RetroArch under Xvfb.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from corpus import Runner, add_choice_options, choose_shaders, escaped
from foreign import LEAST_DECIBELS, decibels, libplacebo
from measure import output_of
from pam import Pam

RETROARCH_FRAMES = 9  # its history of seven starts black
RETROARCH_SETTINGS = {
    "video_driver": "gl",
    "video_fullscreen": "true",
    "video_windowed_fullscreen": "false",
    "video_smooth": "false",
    "video_vsync": "false",
    "video_font_enable": "false",
    "video_shader_enable": "true",
    "video_gpu_screenshot": "true",
    "aspect_ratio_index": "24",  # the whole screen
    "audio_driver": "null",
    "input_joypad_driver": "null",
    "menu_enable_widgets": "false",
    "builtin_imageviewer_enable": "true",
    "gamemode_enable": "false",
    "suspend_screensaver_enable": "false",
    "pause_nonactive": "false",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_choice_options(parser)
    parser.add_argument("--ffmpeg", type=Path, default="ffmpeg")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep both pictures there")
    return parser.parse_args()


def complaint(words: list[str | Path], pattern: str, timeout: float) -> str | None:
    """Both hosts carry on without a shader that they cannot use, so their logs are read."""
    words = ["timeout", str(timeout), *words]  # it ends the host's children too
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True)
    found = re.search(pattern, (done.stdout + done.stderr).decode(errors="replace"))
    return found[0] if found else f"status {done.returncode}" if done.returncode else None


def run_retroarch(preset: Path, source: Path, size: str, shot: Path, timeout: float) -> str | None:
    width, height = size.split("x")
    settings = RETROARCH_SETTINGS | {"video_fullscreen_x": width, "video_fullscreen_y": height}
    config = shot.with_name("retroarch.cfg")
    config.write_text("".join(f'{key} = "{value}"\n' for key, value in settings.items()))
    words: list[str | Path] = ["env", f"HOME={shot.parent}", "xvfb-run", "--auto-servernum"]
    words += [f"--server-args=-screen 0 {size}x24", "retroarch", "--verbose", "--config", config]
    words += ["--set-shader", preset.absolute(), f"--max-frames={RETROARCH_FRAMES}"]
    words += ["--max-frames-ss", f"--max-frames-ss-path={shot}", source]
    return complaint(words, r"\[ERROR\].*(Failed to (compile|link|load)|Couldn't).*", timeout)


def judge(runner: Runner, shader: Path, work: Path) -> float | str:
    """The PSNR, or why there is none."""
    options, source = runner.options, work / "input.png"
    ours, theirs = work / "ours.pam", work / "theirs.png"
    words: list[str | Path] = [source, "-p", escaped(shader)]
    if shader.suffix == ".glslp":
        picture = Pam.read(runner.input)
        words += ["--size", f"{4 * picture.width}x{4 * picture.height}"]
        words += ["--warmup", str(RETROARCH_FRAMES - 1), "--time", str(2 / 60)]  # it counts from 2
    if problem := runner.apply(ours, words):
        return "postfx: " + " ".join(problem.splitlines()[:2])
    result = Pam.read(ours)
    size = f"{result.width}x{result.height}"
    if re.search(rb"//!OFFSET +[-0-9]", shader.read_bytes()):
        # Where the size is already right, libplacebo skips its scaler and leaves the shift in.
        size = f"{result.width + 8}x{result.height + 8}"
        runner.prepare(ours, [*words, "--size", size])
    if shader.suffix == ".glslp":
        problem = run_retroarch(shader, source, size, theirs, options.timeout)
    else:
        has_planes = re.search(rb"//!.*\b(LUMA|CHROMA)\b", shader.read_bytes())
        ffmpeg: list[str | Path] = [options.ffmpeg, "-v", "warning", "-y", "-i", source]
        ffmpeg += [*libplacebo(shader, size, "yuv444p16" if has_planes else "rgba"), theirs]
        problem = complaint(ffmpeg, r"\[libplacebo.*(Failed|error).*", options.timeout)
    if problem:
        return f"the host: {problem}"
    if options.keep:
        folder = options.keep / shader.relative_to(options.folder)
        folder.mkdir(parents=True, exist_ok=True)
        for path in (ours, theirs):
            shutil.copy(path, folder)
    return decibels(options.postfx, ours, theirs)


def main() -> None:
    options = parse_arguments()
    scores = []
    with tempfile.TemporaryDirectory() as work:
        runner = Runner(options, Path(work))
        output_of([options.postfx, "apply", runner.input, "-o", Path(work) / "input.png"])
        for shader in choose_shaders(options):
            score = judge(runner, shader, Path(work))
            text = score if isinstance(score, str) else f"{score:.1f} dB"
            print(f"{shader.relative_to(options.folder)}: {text}", flush=True)
            if isinstance(score, float):
                scores.append(score)
    if not scores:
        raise SystemExit("no shader ran on both sides")
    close = sum(score >= LEAST_DECIBELS for score in scores)
    print(f"{close} of {len(scores)} reach {LEAST_DECIBELS} dB", end="; ")
    print(f"median {statistics.median(scores):.1f}, least {min(scores):.1f}")


if __name__ == "__main__":
    main()
