"""Compares the buffer members that two reflection modules describe."""

from typing import Any

from .allowances import Allowances
from .facts import Facts, first_difference
from .ir import Symbol, Undefined
from .ir_types import Kind, Type
from .program import Program, tagged

_STRUCT_ANNOTATIONS = 0
_NAME_TAG = 6
_COMPARED_TAGS = {2: "matrix", 3: "offset", 7: "component type", 9: "used"}


def _innermost(type_: Type) -> Type:
    while type_.kind in (Kind.POINTER, Kind.ARRAY):
        type_ = type_.element
    return type_


def _layouts(program: Program) -> dict[Type, tuple[Any, ...]]:
    """Each annotated struct's size, then one record for each field."""
    layouts = {}
    for tag, *pairs in program.module.metadata.get("dx.typeAnnotations", ()):
        if tag == _STRUCT_ANNOTATIONS:
            layouts |= {key.type: value for key, value in tagged(tuple(pairs)).items()}
    return layouts


def _members(type_: Type, path: str, layouts: dict[Type, tuple[Any, ...]]) -> Facts:
    facts: Facts = {}
    _, *records = layouts.get(type_, (0,))
    for member, record in zip(type_.members, records, strict=False):
        fields = tagged(record)
        name = f"{path}.{fields.get(_NAME_TAG)}"
        facts |= {f"{name} {label}": fields.get(tag) or 0 for tag, label in _COMPARED_TAGS.items()}
        facts |= _members(_innermost(member), name, layouts)
    return facts


def described_members(program: Program) -> dict[str, Facts]:
    """The members of each buffer that has any, by the buffer's name."""
    layouts = _layouts(program)
    described = {
        name: _members(_innermost(symbol.type), name, layouts)
        for records in program.module.metadata.get("dx.resources", [()])[0]
        for _, symbol, name, *_ in records or ()
        if isinstance(symbol, Symbol | Undefined)
    }
    return {name: members for name, members in described.items() if members}


def reflection_difference(reference: Program, output: Program, allowances: Allowances) -> str | None:
    """dxl often loses a buffer's members, so the output may describe more buffers than the reference."""
    actual = described_members(output)
    for name, members in described_members(reference).items():
        if name not in allowances.undescribed and (found := first_difference(members, actual.get(name, {}))):
            return found
    return None
