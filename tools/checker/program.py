"""A module seen as DXIL: its resources, entry points and exports."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .ir import Form, Function, Module, Symbol
from .module_parser import parse_module

RESOURCE_CLASSES = ("t", "u", "cb", "s")
UAV_CLASS, CBUFFER_CLASS, SAMPLER_CLASS = 1, 2, 3
UNBOUND = 0xFFFFFFFF
_HULL_STATE_TAG = 3
_MAIN = "entry point"


@dataclass(frozen=True)
class Resource:
    resource_class: int
    range_id: int
    name: str
    variable: str | None
    space: int
    lower_bound: int
    size: int
    details: tuple[Any, ...]

    @property
    def kind(self) -> int:
        """The DXIL resource kind of an SRV or UAV, otherwise zero."""
        return self.details[0] if self.resource_class < CBUFFER_CLASS else 0


def tagged(values: tuple[Any, ...] | None) -> dict[int, Any]:
    """A metadata list of alternating tags and values."""
    return dict(zip(values[::2], values[1::2], strict=False)) if values else {}


class Program:
    def __init__(self, disassembly: str, reflection: Program | None = None) -> None:
        self.module: Module = parse_module(disassembly)
        self.reflection = reflection or self

    @cached_property
    def stage(self) -> str:
        """The first part of the profile, such as `ps`. Plain LLVM text counts as a library."""
        return str(self.module.metadata.get("dx.shaderModel", [["lib"]])[0][0])

    @property
    def is_library(self) -> bool:
        return self.stage == "lib"

    @cached_property
    def resources(self) -> list[Resource]:
        # Shaders keep resource names only in the reflection part.
        reflected = self.reflection.resources if self.reflection is not self else []
        names = {(each.resource_class, each.range_id): each.name for each in reflected}
        resources = []
        for class_, records in enumerate(self.module.metadata.get("dx.resources", [()])[0]):
            for range_id, symbol, name, space, lower_bound, size, *details in records or ():
                resources.append(
                    Resource(
                        class_,
                        range_id,
                        name or names.get((class_, range_id), ""),
                        symbol.name if isinstance(symbol, Symbol) else None,
                        space,
                        lower_bound,
                        size,
                        tuple(details),
                    )
                )
        return resources

    @cached_property
    def shaders(self) -> dict[str, Function]:
        """Entry points and their patch constant functions, by a name both sides share."""
        shaders = {}
        for symbol, name, _, _, properties in self.module.metadata.get("dx.entryPoints", ()):
            if not isinstance(symbol, Symbol):
                continue
            label = name if self.is_library else _MAIN
            shaders[label] = self.module.functions[symbol.name]
            if hull := tagged(properties).get(_HULL_STATE_TAG):
                shaders[f"patch constants of {label}"] = self.module.functions[hull[0].name]
        return shaders

    @cached_property
    def exports(self) -> dict[str, Function]:
        """A library's exported functions other than its shaders."""
        shaders = {function.name for function in self.shaders.values()}
        return {
            name: function
            for name, function in sorted(self.module.functions.items())
            if self.is_library and function.blocks and not function.internal and name not in shaders
        }

    @property
    def runnable(self) -> dict[str, Function]:
        return self.shaders | self.exports

    @cached_property
    def constructors(self) -> list[Function]:
        """Only a library's are run: nothing would call those left in a finished shader."""
        variable = self.module.variables.get("llvm.global_ctors")
        table = variable.initialiser if variable and self.is_library else None
        if table is None or table.form is not Form.AGGREGATE:
            return []
        rows = [row.value for row in table.value if row.form is Form.AGGREGATE]
        rows.sort(key=lambda row: row[0].value)
        return [self.module.functions[row[1].value] for row in rows if row[1].form is Form.GLOBAL]
