"""Compares what a program declares: bindings, signatures, properties and linkage."""

from itertools import combinations
from typing import Any

from .allowances import Allowances
from .facts import Facts, first_difference
from .ir import Symbol
from .program import RESOURCE_CLASSES, UNBOUND, Program, Resource, tagged

_SIGNATURES = ("input", "output", "patch constant")
_SAME_METADATA = ("dx.version", "dx.valver", "dx.shaderModel")
_FLAGS_TAG, _BINDING_SPACE_TAG, _ROOT_SIGNATURE_TAG = 0, 5, 12
_UNOPTIMISED_FLAG = 1


def interface_difference(reference: Program, output: Program, allowances: Allowances) -> str | None:
    difference = first_difference(_facts(reference, allowances), _facts(output, allowances))
    if difference or allowances.direct_compile:
        return difference
    return _lost_dependency(reference, output)


def _facts(program: Program, allowances: Allowances) -> Facts:
    metadata = program.module.metadata
    facts: Facts = {name: metadata.get(name) for name in _SAME_METADATA}
    facts |= _resources(program, allowances) | _entries(program, allowances) | _linkage(program)
    facts["overlapping resources"] = sorted(
        sorted((first.name, second.name))
        for first, second in combinations(program.resources, 2)
        if _overlap(first, second)
    )
    annotations = [each for row in metadata.get("dx.dxrPayloadAnnotations", ()) for each in row]
    facts["payload qualifiers"] = sorted(repr(each) for each in annotations if type(each) is tuple)
    return facts


def _resources(program: Program, allowances: Allowances) -> Facts:
    """Range IDs and the order of declarations are the linker's own business."""
    records: dict[str, list[str]] = {}
    for resource in program.resources:
        automatic = resource.name in allowances.floating and resource.lower_bound != UNBOUND
        number = "?" if automatic else resource.lower_bound
        register = f"{RESOURCE_CLASSES[resource.resource_class]}{number},space{resource.space}"
        *fields, extra = resource.details
        record = f"{register} x{resource.size} {fields} {tagged(extra)}"
        records.setdefault(f"resource {resource.name!r}", []).append(record)
    return {name: "; ".join(sorted(each)) for name, each in records.items()}


def _overlap(first: Resource, second: Resource) -> bool:
    if (first.resource_class, first.space) != (second.resource_class, second.space):
        return False
    start = max(first.lower_bound, second.lower_bound)
    return start != UNBOUND and all(start < each.lower_bound + each.size for each in (first, second))


def _without_symbols(node: Any) -> Any:
    if type(node) is tuple:
        return tuple(map(_without_symbols, node))
    return "function" if isinstance(node, Symbol) else node


def _properties(values: dict[int, Any], program: Program, allowances: Allowances) -> dict[int, Any]:
    """A compile records its options, and moves a shader's root signature to the RTS0 part."""
    if allowances.direct_compile:
        values[_FLAGS_TAG] = values.get(_FLAGS_TAG, 0) & ~_UNOPTIMISED_FLAG
        values.pop(_BINDING_SPACE_TAG, None)
        if not program.is_library:
            values.pop(_ROOT_SIGNATURE_TAG, None)
    return values


def _entries(program: Program, allowances: Allowances) -> Facts:
    facts: Facts = {}
    for _, name, signatures, _, properties in program.module.metadata.get("dx.entryPoints", ()):
        entry = f"entry {name!r}" if name else "library"
        facts[entry] = "present"
        for kind, elements in zip(_SIGNATURES, signatures or (), strict=False):
            for element in elements or ():
                facts[f"{entry} {kind} element {element[0]}"] = (*element[1:-1], tagged(element[-1]))
        for tag, value in _properties(tagged(properties), program, allowances).items():
            facts[f"{entry} property {tag}"] = _without_symbols(value)
    return facts


def _linkage(program: Program) -> Facts:
    return {f"type of {name!r}": function.signature for name, function in program.runnable.items()}


def _lost_dependency(reference: Program, output: Program) -> str | None:
    """A coarser analysis may list more of what outputs depend on, but never less."""
    expected, actual = (
        each.module.metadata.get("dx.viewIdState", [[()]])[0][0] for each in (reference, output)
    )
    if len(expected) != len(actual):
        return f"ViewID state has {len(actual)} words, reference has {len(expected)}"
    for position, (wanted, found) in enumerate(zip(expected, actual, strict=True)):
        if wanted & ~found:
            return f"ViewID state lacks bits {wanted & ~found:#x} of word {position}"
    return None
