"""Link damaged libraries, and report whatever is not a clean refusal or a valid shader.

    python -m tools.fuzz 0 100000          # these seeds, in a worker with caps on memory and time
    python -m tools.fuzz 4711 --keep DIR   # one seed, with its traceback, saving its input and output

A seed picks a link of the corpus, one of its libraries, and a way to damage it. With `DXC_BIN` set, each
distinct signed output is given to DXC's validator.
"""

import argparse
import faulthandler
import json
import os
import re
import subprocess
import sys
import traceback
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

import dxil_nb
from dxil_nb.container.parts import read_container
from dxil_nb.ir.diagnostics import DxilError, ValidationError
from dxil_nb.link.arguments import split_arguments
from dxil_nb.link.checks.external import run_validator
from dxil_nb.link.flags import input_paths, link_options, run_link
from tools.mutations import MUTATIONS
from tools.samples import DATA

SECONDS, BYTES = 20, 2 << 30  # for one input
CLEAN = ("refused", "unsigned", "signed", "validated")


@cache
def links() -> list[tuple[Path, list[str]]]:
    """The folder and command line of each link in the corpus that succeeds."""
    return [
        (case.parent, [*link["libs"], *link["args"]])
        for case in sorted(DATA.glob("link/*/*/case.json"))
        for link in json.loads(case.read_text(encoding="utf-8"))["links"]
        if link["expect"] == "ok"
    ]


def attempt(seed: int, keep: Path | None = None) -> bytes:
    """Link one seed's input and give the container. One in eight is also printed and re-encoded."""
    random = Random(seed)
    folder, words = random.choice(links())
    arguments = split_arguments(words)
    files = {name: (folder / name).read_bytes() for name in [*arguments.libraries, *input_paths(arguments)]}
    victim, mutation = random.choice(arguments.libraries), random.choice(MUTATIONS)
    files[victim] = mutation(random, files[victim])
    if keep:
        print(f"{mutation.__name__} on {victim} in {folder}: {' '.join(words)}")
        (keep / victim).write_bytes(files[victim])
    if seed % 8 == 0:
        module = dxil_nb.load(files[victim])
        str(module)
        module.run().to_bytes()
    linker = dxil_nb.Linker()
    for name in dict.fromkeys(arguments.libraries):
        linker.register(name, files[name])
    return run_link(linker, arguments, link_options(arguments, files)).to_bytes()


_verdicts: dict[bytes, str] = {}  # by digest: most harmless changes give the same shader


def judge(output: bytes) -> str:
    """What DXC's validator makes of a container, without the names and numbers that vary between inputs."""
    if not read_container(output).signed:
        return "unsigned"
    if "DXC_BIN" not in os.environ:
        return "signed"
    if (digest := output[4:20]) not in _verdicts:
        try:
            run_validator(str(Path(os.environ["DXC_BIN"], "dxv")), output)
            _verdicts[digest] = "validated"
        except ValidationError as error:
            lines = str(error).splitlines()
            first = next((line for line in lines[1:] if "error" in line), lines[-1]).split("error: ")[-1]
            _verdicts[digest] = "signed, but: " + re.sub(r"'[^']*'|\S*[\d?@]\S*", "_", first)[:100]
    return _verdicts[digest]


def outcome(seed: int) -> str:
    """One of `CLEAN`, or else the kind of fault."""
    try:
        output = attempt(seed)
    except DxilError as error:
        return "refused" if str(error) else "refused without a message"
    except Exception as error:  # noqa: BLE001
        frames = traceback.extract_tb(error.__traceback__)[-2:]
        places = [
            f"{Path(each.filename).parent.name}/{Path(each.filename).stem}.{each.name}" for each in frames
        ]
        return f"{type(error).__name__} in {' > '.join(places)}"
    return judge(output)


def work(seeds: range) -> None:
    """Print each seed's outcome. A crash or a hang ends this process."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    for seed in seeds:
        faulthandler.dump_traceback_later(SECONDS, exit=True)
        print(ascii(outcome(seed))[1:-1], flush=True)
    faulthandler.cancel_dump_traceback_later()


def run(seeds: range) -> dict[str, list[int]]:
    """The seeds of each outcome. When a worker dies, the next one starts after the seed that ended it."""
    found: dict[str, list[int]] = defaultdict(list)
    while seeds:
        command = [sys.executable, "-m", "tools.fuzz", str(seeds.start), str(seeds.stop), "--worker"]
        worker = subprocess.run(
            command, cwd=Path(__file__).parent.parent, capture_output=True, text=True, check=False
        )
        outcomes = worker.stdout.splitlines()
        if len(outcomes) < len(seeds):
            outcomes.append(
                "hang" if "Timeout" in worker.stderr else f"crash with status {worker.returncode}"
            )
        for seed, kind in zip(seeds, outcomes, strict=False):
            found[kind].append(seed)
        seeds = seeds[len(outcomes) :]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("first", type=int)
    parser.add_argument("stop", type=int, nargs="?")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.stop is None:
        if args.keep:
            args.keep.mkdir(parents=True, exist_ok=True)
        output = attempt(args.first, args.keep)
        if args.keep:
            (args.keep / "linked.dxil").write_bytes(output)
        print(judge(output))
        return 0
    if args.worker:
        work(range(args.first, args.stop))
        return 0
    found = run(range(args.first, args.stop))
    for kind, seeds in sorted(found.items(), key=lambda item: -len(item[1])):
        print(f"{len(seeds):7} {kind}" + ("" if kind in CLEAN else f"  seeds {seeds[:3]}"))
    return int(any(kind not in CLEAN for kind in found))


if __name__ == "__main__":
    sys.exit(main())
