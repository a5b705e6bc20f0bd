"""The parsed form of a module."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from .ir_types import VOID, Type


class Form(Enum):
    """What an operand is, and so what its `value` holds."""

    LOCAL = auto()  # the name
    GLOBAL = auto()  # the name
    NUMBER = auto()  # an unsigned int or a float
    UNDEF = auto()
    ZERO = auto()
    AGGREGATE = auto()  # a tuple of operands
    EXPRESSION = auto()  # an instruction


class Operand(NamedTuple):
    form: Form
    type: Type
    value: Any = None


@dataclass
class Instruction:
    """`detail` is the predicate, atomic operation or callee; `labels` are block names."""

    opcode: str
    type: Type = VOID
    operands: list[Operand] = field(default_factory=list)
    detail: str = ""
    labels: list[str] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    flags: frozenset[str] = frozenset()
    result: str | None = None


@dataclass
class Function:
    """A definition, or a declaration if it has no blocks."""

    name: str
    return_type: Type
    parameters: list[tuple[str, Type]]
    internal: bool
    blocks: dict[str, list[Instruction]] = field(default_factory=dict)

    @property
    def signature(self) -> str:
        return f"{self.return_type} ({', '.join(str(type_) for _, type_ in self.parameters)})"


@dataclass
class Variable:
    name: str
    type: Type
    address_space: int
    constant: bool
    initialiser: Operand | None


@dataclass(frozen=True)
class Symbol:
    """A global named by metadata, and the type that it is cast to."""

    name: str
    type: Type = field(compare=False, repr=False)


@dataclass(frozen=True)
class Undefined:
    """An `undef` in metadata, which is there to name its type."""

    type: Type = field(repr=False)


@dataclass
class Module:
    """Metadata is resolved into nested tuples of ints, floats, strings, symbols and None."""

    functions: dict[str, Function] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)

    def instructions(self) -> list[Instruction]:
        return [
            instruction
            for function in self.functions.values()
            for block in function.blocks.values()
            for instruction in block
        ]
