"""Sample libraries at the early stages of a link, for the examples in notebooks."""

from dxil_nb.dxil.names import demangle
from dxil_nb.ir.context import Context
from dxil_nb.link.library import read_library
from dxil_nb.link.resolution import Declared, Resolution
from dxil_nb.link.symbols import SymbolTable
from tools.samples import DATA


def paths(case, names):
    """The files of a link case, such as `paths("basics/noinline", "a b")`."""
    folder = DATA / case if (DATA / case).is_dir() else DATA / "link" / case
    return [folder / f"{name}.dxil" for name in names.split()]


def libraries(case, names):
    """Those files as libraries in one context."""
    context = Context()
    return [read_library(path.name, path, context) for path in paths(case, names)]


def resolved(case, names, root="main"):
    """All that one function of those libraries reaches."""
    table = SymbolTable(libraries(case, names))
    resolution = Resolution(table, allow_unresolved=False)
    resolution.reach(next(each for name, each in table.functions().items() if demangle(name) == root))
    return resolution


def declarations(case, names):
    """A pair of declarations for each resource that two libraries share."""
    first, second = libraries(case, names)
    return [
        (Declared(first, one), Declared(second, other))
        for one in first.program.resources
        for other in second.program.resources
        if one.name == other.name
    ]
