"""How far a batch is from the least that it could take: decoding and encoding alone."""

import os

from jobs import GRADE, LOOK, Jobs
from measure import Command, alternate


def print_floor(jobs: Jobs, runs: int) -> None:
    inputs, out = jobs.inputs, jobs.empty("ours")
    cores = len(os.sched_getaffinity(0))
    batches = {
        "12 JPEGs": inputs.jpegs(),
        "6 PNGs": inputs.pngs(),
        f"{60 * cores} JPEGs": inputs.repeated("jpeg", inputs.jpegs(), 60 * cores),
        f"{18 * cores} PNGs": inputs.repeated("png", inputs.pngs(), 18 * cores),
    }
    pipelines: list[list[str]] = [[], GRADE, LOOK]
    print("\n| Batch | No passes, s | Grade | Look |\n|---|--:|--:|--:|")
    for name, files in batches.items():
        commands = [
            Command(jobs.apply(files[0].parent, out, "--quality=85", *passes))
            for passes in pipelines
        ]
        floor, *others = (cost.seconds for cost in alternate(commands, runs))
        ratios = " | ".join(f"{seconds / floor:.2f}×" for seconds in others)
        print(f"| {name} | {floor:.3f} | {ratios} |", flush=True)
