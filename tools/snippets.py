"""Small pieces of IR for the examples in notebooks."""

from dxil_nb.ir.context import Context
from dxil_nb.ir.parser import parse_module
from dxil_nb.ir.printer import print_module
from dxil_nb.ir.verifier import verify_module


def parse(text):
    """A module from its text."""
    return parse_module(text, Context())


def listing(ir, name="main"):
    """One function's text, once the module is known to be well formed."""
    verify_module(ir)
    definition = next(
        part for part in print_module(ir).split("\ndefine ")[1:] if f"@{name}(" in part.split("\n")[0]
    )
    return "define " + definition[: definition.index("\n}") + 2]


def code(ir, name="main"):
    """One function's instructions and labels, without indentation or comments."""
    lines = (line.split(";")[0].strip() for line in listing(ir, name).splitlines()[1:-1])
    return [line for line in lines if line]
