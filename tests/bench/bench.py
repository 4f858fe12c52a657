#!/usr/bin/env python3
"""Builds dg and its peer, times them as whole processes, and prints Markdown tables. Needs GNU time."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import packs
from measure import Command, Result, measure, side_by_side

ROOT = Path(__file__).resolve().parents[2]
STARTER = ROOT / "configs/dungeon"
Row = list[str]
Words = list[str | Path | int]


@dataclass(frozen=True)
class Bench:
    dg: Path
    pack: Path
    plans: Path | None
    terrain: list[str]
    """Nothing, or a path and a position."""
    scratch: Path

    def sized(self, rooms: int, route: int, depth: int) -> Words:
        settings = [f"minRoomAmount={rooms}", f"maxRoomAmount={rooms}", f"startToBossRoomAmmount={route}"]
        settings += [f"dfsMaxDeep={depth}", "allowRoomReuse=true"]
        # The starter's counts and loops are meant for two dozen rooms.
        settings += ["structureChoose={}", "loops=null"] if self.pack == STARTER else []
        return [word for setting in settings for word in ("--set", setting)]

    def plan(self, rooms: int) -> Path:
        if self.plans is not None and (given := self.plans / f"plan{rooms}.json").exists():
            return given
        path = self.scratch / f"plan{rooms}.json"
        Command(
            [self.dg, "build", self.pack, "--seed", 1, "-o", path, *self.sized(rooms, 6 + rooms // 40, 200)], path
        ).run()
        # The peer places rooms and nothing else.
        kept = [
            {key: room[key] for key in ("name", "origin", "rotation")} for room in json.loads(path.read_text())["rooms"]
        ]
        path.write_text(json.dumps({"rooms": kept}))
        return path

    def rooms_folder(self) -> Path:
        named = re.search(r"^rooms:\s*(.+?)\s*$", (self.pack / "config.yml").read_text("utf-8-sig"), re.MULTILINE)
        return self.pack / (named[1] if named else "rooms" if (self.pack / "rooms").is_dir() else ".")

    def run(self, *words: str | Path | int, output: str | None = None) -> Result:
        path = None if output is None else self.scratch / output
        to_path: Words = [] if path is None else ["-o", path]
        return measure(self.dg, *words, *to_path, output=path)


def cargo_build(manifest: Path, name: str) -> Path:
    target = ROOT / "target" if name == "dg" else ROOT / "target/peer"
    subprocess.run(["cargo", "build", "--release", "--manifest-path", manifest, "--target-dir", target], check=True)
    return target / "release" / name


def peer(bench: Bench) -> Iterator[Row]:
    other = cargo_build(ROOT / "tests/bench/peer/Cargo.toml", "nucleation-peer")
    yield ["Output", "Rooms", "dg", "Peer", "Ratio", "dg's memory", "Peer's memory", "Size against the peer's"]
    for label, suffix in [("Schematic", ".schem"), ("World", "")]:
        for rooms in (20, 200, 2000):
            plan, mine, theirs = bench.plan(rooms), bench.scratch / f"mine{suffix}", bench.scratch / f"theirs{suffix}"
            ours, peers = side_by_side(
                Command([bench.dg, "build", bench.pack, "--from-plan", plan, "-o", mine], mine),
                Command([other, bench.rooms_folder(), plan, theirs], theirs),
            )
            ratio, size = f"{peers.seconds / ours.seconds:.1f}x", f"{ours.output_bytes / peers.output_bytes:.0%}"
            yield [label, f"{rooms:,}", ours.time, peers.time, ratio, ours.memory, peers.memory, size]
    ours = bench.run("build", bench.pack, "--from-plan", bench.plan(20_000), output="mine")
    yield ["World", "20,000", ours.time, "", "", ours.memory, "", ""]


def rate(label: str, count: int, result: Result) -> Row:
    return [label, result.time, f"{count / result.seconds:,.0f}", result.memory, f"{result.kernel_share:.0%}"]


RATE_HEAD = ["Job", "Time", "A second", "Memory", "In the kernel"]


def layout(bench: Bench) -> Iterator[Row]:
    yield RATE_HEAD
    search: Words = ["batch", bench.pack, "--where", "rooms < 0"]
    yield rate("50,000 layouts at the pack's settings", 50_000, bench.run(*search, "--seeds", "1..50000", output="out"))
    loops = [
        *bench.sized(50, 10, 5),
        "--set",
        "maxRoomAmount=60",
        "--set",
        "startToBossRoomAmmount=10 20",
        "--set",
        "loops=3",
    ]
    yield rate(
        "5,000 layouts of 50 to 60 rooms with 3 loops",
        5000,
        bench.run(*search, "--seeds", "1..5000", *loops, output="out"),
    )
    for rooms in (10_000, 100_000):
        result = bench.run("build", bench.pack, "--seed", 1, *bench.sized(rooms, 500, 200), output="plan.json")
        yield rate(f"One plan of {rooms:,} rooms", rooms, result)


def batch(bench: Bench) -> Iterator[Row]:
    yield RATE_HEAD
    out = bench.scratch / "out"
    words: Words = [bench.dg, "batch", bench.pack, "--seeds", "1..10000", "-o", out]
    alone, together = side_by_side(Command([*words, "--threads", 1], out), Command(words, out))
    yield rate("10,000 schematics on one thread", 10_000, alone)
    yield rate(f"10,000 schematics ({alone.seconds / together.seconds:.2f}x one thread)", 10_000, together)
    jobs: list[tuple[str, int, Words]] = [
        ("1,000 schematics", 1000, []),
        ("2,000 worlds", 2000, ["--format", "world"]),
        ("1,000 seeds under `--where`", 1000, ["--where", "loops >= 4"]),
        ("100,000 seeds under `--where`", 100_000, ["--where", "loops >= 4"]),
    ]
    for label, seeds, options in jobs:
        yield rate(label, seeds, bench.run("batch", bench.pack, "--seeds", f"1..{seeds}", *options, output="out"))


def simulate(bench: Bench) -> Iterator[Row]:
    yield RATE_HEAD
    unqueued: Words = ["--set", "MAX_CONCURRENT_INVASIONS=1000"]
    terrain: Words = ["--terrain", bench.terrain[0], "--at", bench.terrain[1]] if bench.terrain else []
    jobs: list[tuple[str, int, Words]] = [
        ("100,000 runs of the starter tower", 100_000, ["tower"]),
        ("1,000,000 runs of the starter tower", 1_000_000, ["tower"]),
        ("20,000 runs of the pack, each with its layout", 20_000, ["dungeon", bench.pack]),
        ("20,000 runs of the starter dungeon", 20_000, ["dungeon"]),
        ("A year of invasions for 100 players", 1, ["invasion", "--players", 100, "--days", 365, *terrain]),
        (
            "A year of invasions for 1,000 players, none queued",
            1,
            ["invasion", "--players", 1000, "--days", 365, *unqueued, *terrain],
        ),
        ("Loading and lighting the terrain, and one day", 1, ["invasion", "--players", 1, "--days", 1, *terrain]),
    ]
    for label, runs, options in jobs:
        yield rate(label, runs, bench.run("simulate", *options, "--runs", runs, "--seed", 1))
    example = ["cargo", "run", "--quiet", "--release", "--manifest-path", str(ROOT / "Cargo.toml"), "--example"]
    miss = subprocess.check_output([*example, "sampler-bench", *bench.terrain], text=True).strip()
    yield ["A full miss of the spawn sampler, in the library", f"{miss} ms", "", "", ""]


def commands(bench: Bench) -> Iterator[Row]:
    yield ["Command", "60 rooms", "600 rooms", "Memory at 600"]
    results: dict[str, list[Result]] = {}
    for rooms in (60, 600):
        build: Words = ["build", bench.pack, "--seed", 1, *bench.sized(rooms, rooms // 6, 50)]
        for suffix in (".schem", ".json", ".png", ".html", ".litematic", ".nbt", ""):
            results.setdefault(f"`build -o x{suffix}`", []).append(bench.run(*build, output=f"x{suffix}"))
        for suffix in (".schem", ".json", ""):
            results.setdefault(f"`inspect x{suffix}`", []).append(bench.run("inspect", bench.scratch / f"x{suffix}"))
    for label, (small, large) in results.items():
        yield [label, small.time, large.time, large.memory]
    yield ["`check` of the pack", bench.run("check", bench.pack).time, "", ""]


def extremes(bench: Bench) -> Iterator[Row]:
    yield ["Input", "Command", "Small", "Ten times that", "Memory"]
    makers: list[tuple[str, Callable[[Path, int], Path], tuple[int, int]]] = [
        ("A pack of 50 and 500 rooms", packs.many_rooms, (50, 500)),
        ("Rooms with 400 and 4,000 states, and half as many chests", packs.ornate, (400, 4000)),
        ("A hall of 92 x 46 x 92 and 200 x 100 x 200", packs.hall, (92, 200)),
        ("A stack of 6 and 60 storeys", packs.tall, (6, 60)),
        ("A straight line of 200 and 2,000 rooms", packs.thin, (200, 2000)),
    ]
    for label, make, sizes in makers:
        folders = [make(bench.scratch / f"{make.__name__}{size}", size) for size in sizes]
        for name in ("x.schem", "x", "x.png", None):
            words: Words = ["check"] if name is None else ["build", "--seed", 1]
            small, large = (bench.run(*words, folder, output=name) for folder in folders)
            yield [
                label if name == "x.schem" else "",
                f"`build -o {name}`" if name else "`check`",
                small.time,
                large.time,
                large.memory,
            ]
    towers = [packs.long_tower(bench.scratch / f"tower{rooms}", rooms) for rooms in (20, 200)]
    small, large = (bench.run("simulate", "tower", tower, "--runs", 10_000, "--seed", 1) for tower in towers)
    yield ["A tower config of 20 and 200 rooms", "10,000 runs", small.time, large.time, large.memory]


TABLES = {table.__name__: table for table in (peer, layout, batch, simulate, commands, extremes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pack", type=Path, nargs="?", default=STARTER, help="a folder with config.yml (default: the starter)"
    )
    parser.add_argument("--only", action="append", choices=TABLES, help="a table to print (default: all)")
    parser.add_argument(
        "--plans", type=Path, help="a folder of plan20.json, plan200.json and plan2000.json for the pack"
    )
    parser.add_argument("--terrain", nargs=2, default=[], metavar=("PATH", "X,Y,Z"), help="for the invasions")
    parser.add_argument("--scratch", type=Path, help="a folder on the file system to write to")
    args = parser.parse_args()
    dg = cargo_build(ROOT / "Cargo.toml", "dg")
    for name in args.only or TABLES:
        with tempfile.TemporaryDirectory(dir=args.scratch or ROOT / "target") as scratch:
            rows = TABLES[name](Bench(dg, args.pack, args.plans, args.terrain, Path(scratch)))
            head = next(rows)
            print(f"\n## {name}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
