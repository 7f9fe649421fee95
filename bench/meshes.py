"""Times the mesh effects at 1080p on models of a thousand and a million triangles.

Run it alone: python3 bench/meshes.py [--runs N] [EFFECT...]
"""

import argparse
import math
import os
import struct
import sys
import tempfile
from array import array
from pathlib import Path

from measure import Command, alternate, run

SIZES = {"1 thousand": (25, 20), "1 million": (1000, 500)}  # cells around and across, of 2 each
EFFECTS = ["map", "glass"]
BATCH = 4


def write_ring(path: Path, around: int, across: int) -> None:
    """A torus as binary PLY, with normals."""
    vertices = array("f")
    for i in range(around):
        x, y = math.cos(math.tau * i / around), math.sin(math.tau * i / around)
        for j in range(across):
            out, z = math.cos(math.tau * j / across), math.sin(math.tau * j / across)
            reach = 0.7 + 0.3 * out
            vertices.extend((reach * x, reach * y, 0.3 * z, out * x, out * y, z))
    faces = bytearray()
    for i in range(around):
        for j in range(across):
            a, b = i * across, (i + 1) % around * across
            k = (j + 1) % across
            faces += struct.pack("=B3iB3i", 3, a + j, b + j, b + k, 3, a + j, b + k, a + k)
    header = [
        "ply",
        f"format binary_{sys.byteorder}_endian 1.0",
        f"element vertex {around * across}",
        *(f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")),
        f"element face {2 * around * across}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    path.write_bytes("\n".join(header).encode() + vertices.tobytes() + faces)


def report(postfx: Path, work: Path, effects: list[str], runs: int) -> None:
    """A batch less one picture shows what a picture costs once the model is loaded."""
    first = work / "in" / "0.ppm"
    run(Command([postfx, "apply", "--size", "1920x1080", "-p", "scene", "-o", first]))
    for number in range(1, BATCH):
        os.link(first, first.with_stem(str(number)))
    print("| Effect | Triangles | One picture | Each further picture | Peak memory |")
    print("|---|---|---|---|---|")
    for name, cells in SIZES.items():
        model = work / "ring.ply"
        write_ring(model, *cells)
        for effect in effects:
            rest: list[str | Path] = ["-o", f"{work}/out/", "-p", f"{effect}:mesh={model}"]
            one, batch = alternate(
                [Command([postfx, "apply", source, *rest]) for source in (first, first.parent)], runs
            )
            further = (batch.seconds - one.seconds) / (BATCH - 1)
            print(
                f"| `{effect}` | {name} | {one.seconds:.2f} s | {further:.2f} s "
                f"| {one.megabytes:.0f} MB |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("effects", nargs="*", default=EFFECTS)
    parser.add_argument("--postfx", type=Path, default=Path(__file__).parents[1] / "build/postfx")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        report(options.postfx, Path(work), options.effects, options.runs)


if __name__ == "__main__":
    main()
