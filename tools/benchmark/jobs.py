"""Times what users call besides a plain link, against the DXC program that does the same job, if any."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from timing import OUR_PROGRAM, call_seconds, process_seconds, race
from workloads import Workload

import dxil_nb
from dxil_nb import load

PASSES = [
    "hlsl-dxil-promote-local-resources",
    "hlsl-dxil-promote-static-resources",
    "hlsl-dxil-legalize-resources",
    "hlsl-dxil-cleanup-dynamic-resource-handle",
    "hlsl-dxil-allocate-resources-for-lib",
    "hlsl-dxil-lower-handle-for-lib",
    "mem2reg",
    "dce",
    "globaldce",
    "hlsl-dxilfinalize",
]
WITHOUT_PEER = {"hlsl-dxil-promote-static-resources"}  # dxopt crashes unless the module is high-level


class Job(NamedTuple):
    """One job as a call, as our command, and as DXC's."""

    name: str
    call: Callable[[], object]
    ours: list | None = None
    theirs: list | None = None


def file_jobs(work: Workload, binaries: Path, folder: Path) -> Iterator[Job]:
    """Jobs on `dxl`'s shader, and on one library that holds the whole workload."""
    paths = [work.folder / name for name in work.libraries]
    shader, library, text, table = (folder / name for name in ("in.dxil", "lib.dxil", "in.ll", "layout.csv"))
    subprocess.run(work.command([binaries / "dxl"], shader), cwd=work.folder, check=True)
    subprocess.run([binaries / "dxc", "-dumpbin", shader, "-Fc", text], check=True)
    dxil_nb.link(paths, None, "lib_6_6").save(library)
    dxil_nb.layout(paths, table, auto_binding_space=100)
    yield Job("load", lambda: load(shader))
    yield Job(
        "bindings", lambda: load(shader).bindings(), ["bindings", shader], ["dxa", "-dumpreflection", shader]
    )
    yield Job(
        "print", lambda: str(load(shader)), ["opt", shader, "-o", "out.ll"], ["dxc", "-dumpbin", shader]
    )
    yield Job(
        "assemble", lambda: load(text).to_bytes(), ["opt", text, "-o", "out"], ["dxa", text, "-o", "out"]
    )
    yield Job("layout", lambda: dxil_nb.layout(paths), ["layout", *paths])
    yield Job(
        "rebind",
        lambda: load(shader).rebind(table).to_bytes(),
        ["rebind", shader, "-import-binding-table", table, "-o", "out"],
    )
    for name in PASSES:
        peer = ["dxopt", "-o=out", library, "-hlsl-dxilload", f"-{name}", "-hlsl-dxilemit"]
        yield Job(
            name,
            lambda name=name: load(library).run(name).to_bytes(),
            ["opt", library, "--pass", name, "-o", "out"],
            None if name in WITHOUT_PEER else peer,
        )


def debug_job(work: Workload) -> Job:
    link = work.links[0]
    paths = [work.folder / name for name in link.libs]
    words = [";".join(map(str, paths)), *link.args, "-Zi", "-Qembed_debug", "-Fo", "out"]
    call = partial(dxil_nb.link, paths, link.option("-E"), link.option("-T"), debug=True, embed_debug=True)
    return Job("link with debug information", call, ["link", *words], ["dxl", *words])


def measure_jobs(work: Workload, debug: Workload, binaries: Path, rounds: int) -> Iterator[dict]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for job in [*file_jobs(work, binaries, folder), debug_job(debug)]:
            timers = {"call_ms": partial(call_seconds, job.call)}
            if job.ours:
                timers["ours_process_ms"] = partial(process_seconds, [OUR_PROGRAM, *job.ours], folder)
            if job.theirs:
                command = [binaries / job.theirs[0], *job.theirs[1:]]
                timers["dxc_process_ms"] = partial(process_seconds, command, folder)
            yield {"job": job.name, **race(timers, rounds)}
