"""Runs commands against the clock."""

import os
import statistics
import subprocess
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    words: list[str | Path]
    stdin: Path | None = None  # through a pipe
    stdout: Path | None = None
    status: int = 0


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run(command: Command) -> Cost:
    """The wall time and peak memory of one whole process."""
    with ExitStack() as stack:
        sink = stack.enter_context(open(command.stdout or os.devnull, "wb"))
        start = time.perf_counter()
        feeder = None
        if command.stdin:
            feeder = subprocess.Popen(["cat", command.stdin], stdout=subprocess.PIPE)
            stack.enter_context(feeder)
        process = subprocess.Popen(
            command.words, stdin=feeder.stdout if feeder else subprocess.DEVNULL, stdout=sink
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != command.status:
        raise SystemExit(f"status {process.returncode} from {command.words}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def alternate(commands: list[Command], runs: int) -> list[Cost]:
    """Each command's median time and largest peak, after one run that warms the caches."""
    rounds = [[run(command) for command in commands] for _ in range(runs + 1)][1:]
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*rounds)
    ]


def output_of(words: list[str | Path]) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout.strip()
