"""Times whole processes."""

from __future__ import annotations

import os
import resource
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

MIN_ROUNDS, MAX_ROUNDS, SECONDS = 7, 60, 3.0


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path | int]
    output: Path | None = None
    """Removed before each run, outside the timing."""

    def run(self, *prefix: str) -> tuple[float, str]:
        if self.output is not None:
            remove(self.output)
            # The file system would otherwise finish the removal during the run.
            os.sync()
        start = time.perf_counter()
        done = subprocess.run([*prefix, *map(str, self.words)], capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(map(str, self.words))} failed:\n{done.stderr}")
        return seconds, done.stderr


@dataclass(frozen=True)
class Result:
    seconds: float
    """The median."""
    peak_mib: float
    output_bytes: int
    kernel_share: float
    """The part of the processor time that the kernel took, which is mostly the file system's."""

    @property
    def time(self) -> str:
        return f"{self.seconds * 1000:,.1f} ms" if self.seconds < 1 else f"{self.seconds:.2f} s"

    @property
    def memory(self) -> str:
        return f"{self.peak_mib:.0f} MiB"


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def size(path: Path | None) -> int:
    files = [] if path is None else [path, *path.rglob("*")]
    return sum(file.stat().st_size for file in files if file.is_file())


def side_by_side(*commands: Command) -> list[Result]:
    """Runs the commands in turns, so that a change in the machine's load falls on all of them."""
    # The warm-up goes through GNU time: a child of Python would report Python's own peak as its least.
    usages = []
    for command in commands:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        peak_kib = int(command.run("time", "-f", "%M")[1].split()[-1])
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        user, kernel = after.ru_utime - before.ru_utime, after.ru_stime - before.ru_stime
        usages.append((peak_kib / 1024, size(command.output), kernel / max(user + kernel, 1e-6)))
    rounds: list[list[float]] = []
    while len(rounds) < MIN_ROUNDS or (len(rounds) < MAX_ROUNDS and sum(map(sum, rounds)) < SECONDS):
        rounds.append([command.run()[0] for command in commands])
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    return [Result(median, *usage) for median, usage in zip(medians, usages, strict=True)]


def measure(*words: str | Path | int, output: Path | None = None) -> Result:
    return side_by_side(Command(words, output))[0]
