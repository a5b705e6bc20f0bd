"""Race the installed package against DXC's linker, on generated workloads.

    DXC_BIN=<folder with dxc and dxl> uv run --no-editable tools/benchmark [--seed N] [--save]

It needs Linux and GNU time. Times are CPU times: the sides take turns, and each figure is a median.
"""

import argparse
import json
import os
import platform
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import peer
from jobs import measure_jobs
from timing import OUR_PROGRAM, peak_megabytes, process_seconds, race
from workloads import WORKLOADS, Workload

import dxil_nb
from dxil_nb.link.version import is_compiled

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "nbs" / "manual" / "performance.json"
SCALED = ("material", "uber", "biglib", "raytracing", "bindings")
WITH_JOBS = ("small", "material", "bindings")


def link_all(work: Workload) -> float:
    start = time.process_time()
    linker = dxil_nb.Linker()
    for name, data in work.libraries.items():
        linker.register(name, data)
    for link in work.links:
        linker.link(link.option("-E") or None, link.option("-T"), libs=link.libs).to_bytes()
    return time.process_time() - start


def instructions(path: Path) -> int:
    bodies = [function.body for function in dxil_nb.load(path).program.ir.definitions()]
    return sum(body.size - body.first for body in bodies)


def measure(work: Workload, dxc: peer.Dxc, binaries: Path, rounds: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        outputs = {"dxc": Path(scratch, "dxc.dxil"), "ours": Path(scratch, "ours.dxil")}
        commands = {
            "dxc": work.command([binaries / "dxl"], outputs["dxc"]),
            "ours": work.command([OUR_PROGRAM, "link"], outputs["ours"]),
            "python": [sys.executable, "-c", "pass"],
        }
        theirs = partial(peer.link_all, dxc, work.libraries, work.links)
        row = race({"dxc_ms": theirs, "ours_ms": partial(link_all, work)}, rounds)
        timers = {
            f"{who}_process_ms": partial(process_seconds, each, work.folder) for who, each in commands.items()
        }
        row |= race(timers, rounds)
        row |= {f"{who}_mb": peak_megabytes(each, work.folder) for who, each in commands.items()}
        return row | {f"{who}_instructions": instructions(path) for who, path in outputs.items()}


def measure_batch(work: Workload, binaries: Path, rounds: int) -> dict[str, float]:
    """All the links of a workload, as one batch and as a `dxl` process each."""

    def ours() -> float:
        with tempfile.TemporaryDirectory() as scratch:
            return process_seconds([OUR_PROGRAM, "batch", "case.json", "-o", scratch], work.folder)

    def theirs() -> float:
        with tempfile.TemporaryDirectory() as scratch:
            commands = [work.command([binaries / "dxl"], Path(scratch, "out"), link) for link in work.links]
            return sum(process_seconds(command, work.folder) for command in commands)

    return race({"dxc_batch_ms": theirs, "ours_batch_ms": ours}, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--scales", nargs="+", type=int, default=[1], help="size multipliers")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "dxil_nb-workloads"))
    parser.add_argument(
        "--jobs", action="store_true", help="also time loading, printing, passes and the like"
    )
    parser.add_argument("--save", action="store_true", help="store the figures for the performance page")
    args = parser.parse_args()
    if "DXC_BIN" not in os.environ or not is_compiled():
        parser.error("this needs DXC_BIN, and a compiled install of dxil_nb")
    binaries = Path(os.environ["DXC_BIN"]).resolve()
    dxc, rows, jobs = peer.Dxc(binaries.parent / "lib" / "libdxcompiler.so"), [], []
    for scale in args.scales:
        rounds = args.rounds if scale == 1 else 1 + args.rounds // 3
        for name in (name for name in args.only if scale == 1 or name in SCALED):
            make = partial(Workload, name, args.seed, scale, binaries, args.cache)
            work, label = make(), {"workload": name, "scale": scale}
            row = measure(work, dxc, binaries, rounds)
            if len(work.links) > 1:
                row |= measure_batch(work, binaries, rounds)
            rows.append(label | row)
            print(f"{name:13} x{scale:<3} {row['dxc_ms'] / row['ours_ms']:5.2f}x  {row}", flush=True)
            if args.jobs and name in WITH_JOBS:
                for job in measure_jobs(work, make(debug=True), binaries, rounds):
                    jobs.append(label | job)
                    print(f"    {job}", flush=True)
    if args.save:
        machine = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
        results = {"machine": machine, "seed": args.seed, "rounds": args.rounds, "rows": rows, "jobs": jobs}
        RESULTS.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
