"""Makes the effect reference: effect_reference.py POSTFX [--print]"""

import json
import os
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
GALLERY = ROOT / "docs/gallery"

HEAD = """\
# Effects

<!-- scripts/effect-reference writes this page from the headers in shaders/. -->

[Passes, pipelines and time](pipelines.md) says how to write a pass. Each picture shows `scene` after the
passes under it.
"""

# Where the defaults need a picture, or show too little at this size.
EXAMPLES = {
    "blend": "flow:as=swirl blend:@swirl:overlay:in=@input",
    "bloom": "bloom:0.4:8:1.5",
    "box-blur": "box-blur:4",
    "crop": "crop:aspect=1",
    "flatten": "rotate:8:expand=false flatten:#204060",
    "fxaa": "threshold fxaa",
    "grain": "grain:0.1",
    "halftone": "halftone:5",
    "light-mask": "light-mask:0.9",
    "lut": "lut:warm.cube",
    "matrix": "matrix:0.39,0.77,0.19,0.35,0.69,0.17,0.27,0.53,0.13",
    "median": "median:3",
    "outline": "outline:0.6",
    "over": "testcard:as=mark over:@mark:scale=0.3:in=@input",
    "repel": "repel:radius=90:strength=25",
    "resize": "resize:160:160:fit=cover",
    "rotate": "rotate:15:expand=false",
    "sharpen": "sharpen:2",
    "solid": "solid:#e07040",
    "split": "noir split",
    "television": "television:cell=3",
    "trails": "rotate:frame*3-21:expand=false trails",
}


def passes_for(name: str) -> list[str]:
    return EXAMPLES.get(name, name).split()


def cell(text: str) -> str:
    return text.replace("|", "\\|")


def section(effect: dict[str, Any]) -> str:
    name = effect["name"]
    command = " ".join(f"-p {text}" for text in passes_for(name))
    blocks = [f"### {name}", f"{effect['summary']}.", f"![{name}](gallery/{name}.webp)", f"`{command}`"]
    details, _, chain = effect["details"].partition("It runs:\n")
    blocks += [details.strip(), chain and f"```\n{chain}\n```"]
    rows = ["| Parameter | Takes | Default | Meaning |", "|---|---|---|---|"]
    for parameter in effect["parameters"]:
        default = parameter["default"] or ("required" if parameter["required"] else "")
        cells = [f"`{parameter['name']}`", parameter["takes"], default, parameter["help"]]
        rows.append(f"| {' | '.join(map(cell, cells))} |")
    return "\n\n".join(filter(None, [*blocks, "\n".join(rows) if effect["parameters"] else ""])) + "\n"


def page(effects: list[dict[str, Any]]) -> str:
    index, sections = ["| Family | Effects |", "|---|---|"], []
    for family, group in groupby(effects, lambda effect: str(effect["family"])):
        members = list(group)
        links = ", ".join(f"[{effect['name']}](#{effect['name']})" for effect in members)
        index.append(f"| {family} | {links} |")
        sections += [f"## {family.capitalize()}\n", *map(section, members)]
    return "\n".join([HEAD, *index, "", *sections])


def draw(postfx: str, name: str) -> None:
    scene = [postfx, "apply", "--size=320x180", "-pscene", "-o-"]
    passes = [f"-p{text}" for text in passes_for(name)]
    warmup = ["--warmup=7"] if name == "trails" else []
    subprocess.run(
        [postfx, "apply", "-", "-o", GALLERY / f"{name}.webp", "--quality=85", *passes, *warmup],
        input=subprocess.check_output(scene),
        cwd=ROOT / "golden/inputs",
        check=True,
    )


def main() -> None:
    os.environ.pop("POSTFX_PATH", None)
    postfx = str(Path(sys.argv[1]).resolve())
    effects = [json.loads(line) for line in subprocess.check_output([postfx, "list", "--json"]).splitlines()]
    if "--print" in sys.argv:
        sys.stdout.write(page(effects))
        return
    (ROOT / "docs/effects.md").write_text(page(effects))
    for effect in effects:
        if not (GALLERY / f"{effect['name']}.webp").exists():
            draw(postfx, effect["name"])


if __name__ == "__main__":
    main()
