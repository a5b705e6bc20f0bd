"""CPU time and memory, of calls and of whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

OUR_PROGRAM = Path(sys.executable).with_name("dxil-nb")


def call_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def process_seconds(command: list, folder: Path) -> float:
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return usage.ru_utime + usage.ru_stime


def peak_megabytes(command: list, folder: Path) -> float:
    """Through GNU time, as a child's own figure would include this process's memory."""
    done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, capture_output=True, check=True)
    return round(int(done.stderr.split()[-1]) / 1024, 1)


def race(timers: dict[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Median milliseconds for each timer. They take turns."""
    samples = [[timer() for timer in timers.values()] for _ in range(rounds)]
    medians = (round(statistics.median(column) * 1000, 2) for column in zip(*samples, strict=True))
    return dict(zip(timers, medians, strict=True))
