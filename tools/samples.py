"""Finds the sample shaders from any notebook."""

from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "tests_data"


def corpus_file(case: str, name: str) -> Path:
    """A file of a link case, such as `corpus_file("basics/noinline", "main.dxil")`."""
    return DATA / "link" / case / name
