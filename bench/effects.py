"""Every 2-D effect in ms a megapixel, beside the same operation in libvips and ffmpeg."""

import json
from pathlib import Path

from jobs import Jobs
from measure import Command, alternate, output_of

# A pass, with the operations of libvips and ffmpeg that do its work. An effect that is not listed
# runs with its defaults, and has no peer.
PEERS = {
    "bilateral": ("", "bilateral=sigmaS=2:sigmaR=0.1:planes=7"),
    "blend:@source:multiply": ("", "split,blend=all_mode=multiply"),
    "blur:2": ("gaussblur[sigma=2]", "gblur=sigma=2"),
    "blur:8": ("gaussblur[sigma=8]", "gblur=sigma=8"),
    "blur:64": ("gaussblur[sigma=64]", "gblur=sigma=64"),
    "blur:500": ("", "gblur=sigma=500"),
    "bloom:sigma=4": ("", ""),
    "bloom:sigma=16": ("", ""),
    "bloom:sigma=200": ("", ""),
    "box-blur:2": ("", "boxblur=2:1"),
    "box-blur:50": ("", "boxblur=50:1"),
    "brightness": ("linear[a=1,b=25,uchar]", "lutrgb=val+25:val+25:val+25"),
    "canny": ("", "edgedetect"),
    "chromatic-aberration": ("", "rgbashift=rh=4:bh=-4"),
    "contrast": ("linear[a=1.2,b=-25,uchar]", "eq=contrast=1.2"),
    "convolve": ("", "convolution=" + ":".join(["0 -1 0 -1 5 -1 0 -1 0"] * 3)),
    "crop:width/2:height/2": ("", "crop=iw/2:ih/2"),
    "curves": ("", "curves=all=0/0 0.25/0.19 0.75/0.82 1/1"),
    "exposure": ("", "exposure=0.5"),
    "flip": ("flip[direction=horizontal]", "hflip"),
    "gamma": ("gamma[exponent=1.2]", ""),
    "grain": ("", "noise=alls=10"),
    "grayscale": ("colourspace[space=b-w]", "format=gray"),
    "hue": ("", "hue=h=30"),
    "invert": ("invert[]", "negate"),
    "lens": ("", "lenscorrection=k1=0.25:i=bilinear"),
    "levels": ("", "colorlevels=rimin=0.05:gimin=0.05:bimin=0.05"),
    "lut:{cube}": ("", "lut3d={cube}"),
    "matrix": ("", "colorchannelmixer=rg=0.1"),
    "median:1": ("rank[width=3,height=3,index=4]", "median=1"),
    "median:2": ("rank[width=5,height=5,index=12]", "median=2"),
    "median:3": ("rank[width=7,height=7,index=24]", "median=3"),
    "over:@source:scale=0.2": ("", "split[a][b];[b]scale=iw/5:-1[c];[a][c]overlay=format=rgb"),
    "pad": ("", "pad=iw+32:ih+32:16:16"),
    "pixelate": ("", "pixelize=8:8"),
    "resize:scale=0.4": ("resize[scale=0.4]", "scale=iw*0.4:-1:flags=lanczos"),
    "rotate:90": ("rot[angle=d90]", "transpose=clock"),
    "rotate:20": ("rotate[angle=20]", "rotate=0.349:rotw(0.349):roth(0.349)"),
    "saturation": ("", "hue=s=1.3"),
    "sharpen": ("sharpen[sigma=1]", "unsharp=5:5:0.8:5:5:0.8"),
    "sobel": ("sobel[]", "sobel"),
    "tonemap": ("", "format=gbrpf32le,tonemap=hable"),
    "vignette": ("", "vignette"),
    "white-balance": ("", "colortemperature=5500"),
}


def passes_of(postfx: Path) -> list[str]:
    passes = []
    for effect in map(json.loads, output_of([postfx, "list", "--json"]).splitlines()):
        listed = [text for text in PEERS if text.split(":")[0] == effect["name"]]
        if effect["family"] not in ("mesh", "pipelines"):
            passes += listed or [effect["name"]]
    return passes


def cells_for(jobs: Jobs, text: str, files: list[Path], runs: int) -> str:
    """Whole processes over 12 megapixels of PPM, start and files included."""
    cube = Path(__file__).parents[1] / "golden/inputs/warm.cube"
    vips, ffmpeg = (part.format(cube=cube) for part in PEERS.get(text, ("", "")))
    out = jobs.empty("ours")
    commands = {"": Command(jobs.apply(files[0].parent, out, "-p", text.format(cube=cube)))}
    if vips:
        commands["libvips"] = Command([jobs.work / "vips_peer", vips, out, *files])
    if ffmpeg:
        words: list[str | Path] = [jobs.tools / "ffmpeg", "-v", "error", "-y"]
        words += ["-i", files[0].with_name("%02d.ppm"), "-filter_complex", ffmpeg, out / "%02d.ppm"]
        commands["ffmpeg"] = Command(words)
    ours, *others = (1000 * cost.seconds / 12 for cost in alternate([*commands.values()], runs))
    best = min(zip(others, list(commands)[1:]), default=None)
    return f"{ours:.1f} | " + (f"{best[0]:.1f} {best[1]}" if best else "")


def print_effects(jobs: Jobs, runs: int) -> None:
    print("\n| Pass | 0.3 MP | Fastest peer | 12 MP | Fastest peer |\n|---|--:|--:|--:|--:|")
    for text in passes_of(jobs.postfx):
        sets = (jobs.inputs.small_ppms(), [jobs.inputs.large_ppm()])
        cells = " | ".join(cells_for(jobs, text, files, runs) for files in sets)
        print(f"| `{text.format(cube='FILE')}` | {cells} |", flush=True)
