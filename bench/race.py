"""Prints a table of postfx against its peers. bench/run builds both sides and calls this."""

import argparse
import os
import re
from pathlib import Path

from effects import print_effects
from floor import print_floor
from foreign import JobsWithForeign
from inputs import Inputs
from measure import Command, alternate, output_of
from scaling import print_scaling


def parse_arguments() -> argparse.Namespace:
    beside = Path(__file__).resolve().parents[2] / "shared/data/photos/hires"
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("jobs", nargs="*", help="by default, all races; or effects, floor or scaling")
    parser.add_argument("--photos", type=Path, default=beside, help="a folder of large JPEGs")
    parser.add_argument("--anime4k", type=Path, help="a 2x shader of Anime4K, for foreign-heavy")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--device", default="auto")
    for name in ("postfx", "peers", "work"):
        parser.add_argument(f"--{name}", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def print_machine(postfx: Path, tools: Path) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else 'an unnamed CPU'}")
    for renderer, version in re.findall(r" +(.*)\n +(OpenGL .*)", output_of([postfx, "doctor"])):
        print(f"{renderer}, {version}")
    print(output_of([tools / "vips", "--version"]), flush=True)
    if (tools / "ffmpeg").exists():
        print(output_of([tools / "ffmpeg", "-version"]).split(" Copyright")[0])


def main() -> None:
    arguments = parse_arguments()
    photos = sorted(arguments.photos.glob("*.[jJ][pP][gG]"))
    if not photos:
        raise SystemExit(f"no JPEGs in {arguments.photos}; name a folder with --photos")
    tools = arguments.peers / "bin"
    inputs = Inputs(photos, tools, arguments.work / "in")
    setup = JobsWithForeign(
        arguments.postfx, tools, arguments.work, inputs, arguments.device, arguments.anime4k
    )
    tables = {"effects": print_effects, "floor": print_floor, "scaling": print_scaling}
    if len(arguments.jobs) == 1 and arguments.jobs[0] in tables:
        print_machine(arguments.postfx, tools)
        return tables[arguments.jobs[0]](setup, arguments.runs)
    jobs = setup.all()
    if unknown := set(arguments.jobs) - set(jobs):
        raise SystemExit(f"no job {', '.join(unknown)}; there are {', '.join(jobs)}")

    print_machine(arguments.postfx, tools)
    print("\n| Job | Peer | postfx, s | Peer, s | Ratio | postfx, MB | Peer, MB |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for name in arguments.jobs or jobs:
        race = jobs[name]()
        ours, theirs = alternate([race.ours, race.theirs], arguments.runs)
        race.check()
        print(
            f"| {name} | {race.peer_name} | {ours.seconds:.3f} | {theirs.seconds:.3f} "
            f"| {theirs.seconds / ours.seconds:.2f}× | {ours.megabytes:.0f} "
            f"| {theirs.megabytes:.0f} |",
            flush=True,
        )
    (start,) = alternate([Command([arguments.postfx, "--help"])], 10 * arguments.runs)
    print(f"\n`postfx --help` takes {start.seconds * 1000:.1f} ms.")


if __name__ == "__main__":
    main()
