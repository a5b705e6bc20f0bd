"""Loads the sample shaders as `Program`s, for notebooks of the layers below `load`."""

from dxil_nb.container.loading import load_program, restore_reflection
from dxil_nb.container.parts import read_container
from dxil_nb.dxil.program import Program
from dxil_nb.ir.context import Context
from tools.samples import corpus_file


def sample_program(case: str, name: str) -> Program:
    """A file of a link case, with its names and annotations."""
    container = read_container(corpus_file(case, name).read_bytes(), name)
    program = load_program(container, Context())
    restore_reflection(program, container)
    return program
