"""Judges one container against a reference."""

from dxil_nb.bitcode.reader import read_module
from dxil_nb.ir.context import Context
from dxil_nb.ir.printer import print_module

from .allowances import EXACT, Allowances
from .behaviour import compare_behaviour
from .container import Container
from .facts import Facts, first_difference
from .interface import interface_difference
from .pipeline_state import pipeline_facts
from .program import Program
from .reflection import reflection_difference
from .runtime_data import RuntimeData
from .validator import validation_error

_IDENTICAL_PARTS = ("SFI0", "RTS0", "ISG1", "OSG1", "PSG1")
_PARTS_A_COMPILE_CHOOSES = {"ILDB", "ILDN", "VERS", "SRCI", "PDBI"}


def disassemble(container: Container, part: str) -> str:
    return print_module(read_module(container.bitcode(part), Context()))


def load_program(container: Container) -> Program:
    """The program that would run, with the names of its resources from the reflection part."""
    reflection = Program(disassemble(container, "STAT")) if "STAT" in container.parts else None
    return Program(disassemble(container, "DXIL"), reflection)


def container_difference(
    reference_data: bytes, output_data: bytes, allowances: Allowances = EXACT
) -> str | None:
    """The first way in which an output falls short of its reference, if there is one."""
    reference, output = Container(reference_data), Container(output_data)
    expected, actual = load_program(reference), load_program(output)
    return (
        _labelled("dxv", _validation(reference, output))
        or _labelled("digest", _sealing(reference, output))
        or _labelled("parts", _part_names(reference, output, allowances))
        or _labelled("interface", interface_difference(expected, actual, allowances))
        or _labelled(
            "parts",
            first_difference(_content(reference, expected, allowances), _content(output, actual, allowances)),
        )
        or _labelled("reflection", reflection_difference(expected.reflection, actual.reflection, allowances))
        or _labelled("behaviour", compare_behaviour(expected, actual, allowances))
        or _labelled("behaviour of the debug copy", _debug_copy(expected, output, allowances))
    )


def _labelled(check: str, difference: str | None) -> str | None:
    return difference and f"{check}: {difference}"


def _validation(reference: Container, output: Container) -> str | None:
    """The validator may refuse an output only if it refuses the reference too."""
    error = validation_error(output.data)
    return None if error and validation_error(reference.data) else error


def _sealing(reference: Container, output: Container) -> str | None:
    unsigned_alike = output.digest == reference.digest and not reference.is_signed
    if not (unsigned_alike or output.is_signed):
        return f"{output.digest.hex()} is not that of the container"
    if reference.hashes_its_bitcode and "HASH" in output.parts and not output.hashes_its_bitcode:
        return "the HASH part is not the MD5 of the bitcode"
    named = reference.is_named_after_its_hash and {"ILDN", "HASH"} <= output.parts.keys()
    if named and not output.is_named_after_its_hash:
        return "the ILDN part does not name the shader's hash"
    return None


def _part_names(reference: Container, output: Container, allowances: Allowances) -> str | None:
    optional = _PARTS_A_COMPILE_CHOOSES if allowances.direct_compile else set()
    expected, actual = (sorted(each.parts.keys() - optional) for each in (reference, output))
    return None if expected == actual else f"{' '.join(actual)}; reference has {' '.join(expected)}"


def _content(container: Container, program: Program, allowances: Allowances) -> Facts:
    parts = container.parts
    facts: Facts = {name: parts[name].hex() for name in _IDENTICAL_PARTS if name in parts}
    if "PSV0" in parts:
        facts |= pipeline_facts(parts["PSV0"], allowances)
    if "RDAT" in parts:
        internal = {each.name for each in program.module.functions.values() if each.internal}
        facts |= RuntimeData(parts["RDAT"]).facts(internal, allowances)
    return facts | {"program version": container.program_version}


def _debug_copy(expected: Program, output: Container, allowances: Allowances) -> str | None:
    if "ILDB" not in output.parts:
        return None
    return compare_behaviour(expected, Program(disassemble(output, "ILDB")), allowances)
