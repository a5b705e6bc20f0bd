"""Calls of LLVM intrinsics, of high-level operations and of functions that a library only declares."""

from .errors import UndefinedBehaviourError, UnsupportedError
from .ir import Instruction
from .ir_types import BYTE
from .memory import Allocation, Pointer
from .observation import answer, as_fields, observe, overwrite_pointees
from .operations import Operation
from .run import Run
from .values import UNDEF, Value


def operation_for(call: Instruction) -> Operation:
    for prefix, operation in _INTRINSICS.items():
        if call.detail.startswith(prefix):
            return operation
    if call.detail.startswith(("llvm.", "dx.")) and not call.detail.startswith("dx.hl."):
        raise UnsupportedError(f"call of {call.detail}")
    return _unresolved(call)


def _unresolved(call: Instruction) -> Operation:
    name = f"call of {call.detail.lstrip(chr(1))}"
    types = [operand.type for operand in call.operands]

    def perform(run: Run, *values: Value) -> Value:
        event = run.record(name, as_fields(observe(run, name, values, types)) | run.synchronise())
        run.epoch += 1
        overwrite_pointees(run, event, values, types)
        return answer(run, (name, event), (), call.type)

    return perform


def _allocation(pointer: Value, size: Value) -> Allocation:
    if isinstance(pointer, Pointer) and isinstance(pointer.target, Allocation):
        if size is not UNDEF and 0 <= pointer.offset <= pointer.target.type.size - size:
            return pointer.target
    elif pointer is not UNDEF:
        raise UnsupportedError("a block copy of a resource")
    raise UndefinedBehaviourError("copies or fills out of bounds")


def _advanced(pointer: Pointer, distance: int) -> Pointer:
    return pointer._replace(offset=pointer.offset + distance)


def _copy(run: Run, destination: Value, source: Value, size: Value, *_: Value) -> None:
    _allocation(destination, size)
    pieces = [
        (offset - source.offset, type_)
        for offset, type_ in _allocation(source, size).pieces(source.offset, size)
    ]
    values = [run.load(_advanced(source, distance), type_) for distance, type_ in pieces]
    for (distance, type_), value in zip(pieces, values, strict=True):
        run.store(_advanced(destination, distance), type_, value)


def _fill(run: Run, destination: Value, byte: Value, size: Value, *_: Value) -> None:
    _allocation(destination, size)
    for distance in range(size):
        run.store(_advanced(destination, distance), BYTE, byte)


def _forget(run: Run, _size: Value, pointer: Value) -> None:
    target = pointer.target if isinstance(pointer, Pointer) else None
    if isinstance(target, Allocation) and target.on_stack:
        target.refill(run.undefined_scalar)


_INTRINSICS: dict[str, Operation] = {
    "llvm.dbg.": lambda _run: None,
    "llvm.donothing": lambda _run: None,
    "llvm.lifetime.": _forget,
    "llvm.memcpy.": _copy,
    "llvm.memmove.": _copy,
    "llvm.memset.": _fill,
    "dx.break": lambda _run: 1,
}
