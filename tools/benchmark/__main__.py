"""Race the installed package against DXC's linker, on generated workloads.

    DXC_BIN=<folder with dxc and dxl> uv run --no-editable tools/benchmark [--seed N] [--save]

It needs Linux and GNU time. Times are CPU times: the sides take turns, and each figure is a median.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import peer
from workloads import WORKLOADS, write_case

import dxil_nb
from dxil_nb.link.version import is_compiled

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "nbs" / "manual" / "performance.json"
SCALED = ("material", "uber", "biglib", "raytracing", "bindings")


class Workload:
    """A generated folder of libraries, and its links."""

    def __init__(self, name: str, seed: int, scale: int, binaries: Path, cache: Path) -> None:
        self.folder = cache / f"{name}-seed{seed}-x{scale}"
        if not self.folder.exists():
            unfinished = self.folder.with_suffix(".part")
            write_case(WORKLOADS[name](Random(f"{seed}:{name}"), scale), unfinished, binaries / "dxc", 2)
            unfinished.rename(self.folder)
        case = json.loads((self.folder / "case.json").read_text())
        self.libraries = {name: (self.folder / name).read_bytes() for name in case["libs"]}
        self.links = [peer.Link(link["libs"], link["args"]) for link in case["links"]]

    def link_all(self) -> float:
        start = time.process_time()
        linker = dxil_nb.Linker()
        for name, data in self.libraries.items():
            linker.register(name, data)
        for link in self.links:
            linker.link(link.option("-E") or None, link.option("-T"), libs=link.libs).to_bytes()
        return time.process_time() - start

    def command(self, linker: list, output: Path) -> list:
        """The command line of the first link."""
        return [*linker, ";".join(self.links[0].libs), *self.links[0].args, "-Fo", output]


def process_seconds(command: list, folder: Path) -> float:
    child = subprocess.Popen(command, cwd=folder)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return usage.ru_utime + usage.ru_stime


def peak_megabytes(command: list, folder: Path) -> float:
    """Through GNU time, as a child's own figure would include this process's memory."""
    done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, capture_output=True, check=True)
    return round(int(done.stderr.split()[-1]) / 1024, 1)


def race(timers: dict, rounds: int) -> dict[str, float]:
    """Median milliseconds for each timer."""
    samples = [[timer() for timer in timers.values()] for _ in range(rounds)]
    medians = (round(statistics.median(column) * 1000, 2) for column in zip(*samples, strict=True))
    return dict(zip(timers, medians, strict=True))


def instructions(path: Path) -> int:
    bodies = [function.body for function in dxil_nb.load(path).program.ir.definitions()]
    return sum(body.size - body.first for body in bodies)


def measure(work: Workload, dxc: peer.Dxc, binaries: Path, rounds: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        outputs = {"dxc": Path(scratch, "dxc.dxil"), "ours": Path(scratch, "ours.dxil")}
        commands = {
            "dxc": work.command([binaries / "dxl"], outputs["dxc"]),
            "ours": work.command([Path(sys.executable).with_name("dxil-nb"), "link"], outputs["ours"]),
            "python": [sys.executable, "-c", "pass"],
        }
        theirs = partial(peer.link_all, dxc, work.libraries, work.links)
        row = race({"dxc_ms": theirs, "ours_ms": work.link_all}, rounds)
        timers = {
            f"{who}_process_ms": partial(process_seconds, each, work.folder) for who, each in commands.items()
        }
        row |= race(timers, rounds)
        row |= {f"{who}_mb": peak_megabytes(each, work.folder) for who, each in commands.items()}
        return row | {f"{who}_instructions": instructions(path) for who, path in outputs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--scales", nargs="+", type=int, default=[1], help="size multipliers")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "dxil_nb-workloads"))
    parser.add_argument("--save", action="store_true", help="store the figures for the performance page")
    args = parser.parse_args()
    if "DXC_BIN" not in os.environ or not is_compiled():
        parser.error("this needs DXC_BIN, and a compiled install of dxil_nb")
    binaries = Path(os.environ["DXC_BIN"]).resolve()
    dxc, rows = peer.Dxc(binaries.parent / "lib" / "libdxcompiler.so"), []
    for scale in args.scales:
        for name in (name for name in args.only if scale == 1 or name in SCALED):
            work = Workload(name, args.seed, scale, binaries, args.cache)
            row = measure(work, dxc, binaries, args.rounds if scale == 1 else 1 + args.rounds // 3)
            rows.append({"workload": name, "scale": scale, **row})
            print(f"{name:13} x{scale:<3} {row['dxc_ms'] / row['ours_ms']:5.2f}x  {row}", flush=True)
    if args.save:
        machine = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
        results = {"machine": machine, "seed": args.seed, "rounds": args.rounds, "rows": rows}
        RESULTS.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
