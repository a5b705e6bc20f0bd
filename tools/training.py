"""Runs the samples through every command, so that `setup.py` can tell the C compiler which code is hot."""

import json
import os
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

from dxil_nb.cli.main import run
from dxil_nb.link.version import is_compiled

DATA = Path(__file__).resolve().parents[1] / "tests_data"
LINKS_PER_CASE = 8  # or the permutations would outweigh the rest
LARGEST_PRINTED = 20_000  # bytes; or text would outweigh linking


def train(case: Path, scratch: str) -> int:
    """Run one case, and return how many of its links succeeded. Some are meant to be refused."""
    shader, text, table = (os.path.join(scratch, name) for name in ("out.dxil", "out.ll", "layout.csv"))
    linked = 0
    for link in json.loads(case.read_bytes())["links"][:LINKS_PER_CASE]:
        with chdir(case.parent):
            if any(word[1:2] == "F" for word in link["args"]):  # it would write among the samples
                continue
            if run(["link", *link["libs"], *link["args"], "-Fo", shader]):
                continue
            linked += 1
            if linked == 1 and os.path.getsize(shader) < LARGEST_PRINTED:
                run(["bindings", shader])
                run(["layout", *link["libs"], "-o", table])
                run(["rebind", shader, "-import-binding-table", table, "-o", shader])
                run(["opt", shader, "-o", text])
                run(["opt", text, "-o", shader])
    return linked


def main() -> None:
    cases = sorted([*DATA.glob("link/**/case.json"), *DATA.glob("bench/*/case.json")])
    with (
        tempfile.TemporaryDirectory() as scratch,
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        linked = sum(train(case, scratch) for case in cases)
    if not linked or not is_compiled():
        sys.exit("no sample went through compiled code")
    print(f"trained on {linked} links")


if __name__ == "__main__":
    main()
