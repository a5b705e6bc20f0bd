"""Tiny shaders that keep or break one rule, for the notebooks on the checks before signing.

Code is LLVM text in which an operation may be written as `%r = BufferLoad.f32(%typed, %i, _)`, with `_` for
`undef`. `%i`, `%f` and `%b` are an unknown integer, float and truth, and each name in `HANDLES` is a handle.
With `DXC_BIN` set, every verdict is compared with that of Microsoft's validator.
"""

import os
import re
import shutil

from dxil_nb.dxil.declarations import declare_operation
from dxil_nb.dxil.finalise import finalise
from dxil_nb.dxil.models import MINIMUM_PRECISION_LAYOUT, STAGE_PREFIXES, parse_profile
from dxil_nb.dxil.opcodes import Dx
from dxil_nb.dxil.program import read_program, write_metadata
from dxil_nb.dxil.resources import Resource, handle_properties
from dxil_nb.dxil.resources import ResourceClass as Class
from dxil_nb.dxil.resources import ResourceKind as Shape
from dxil_nb.dxil.signatures import Semantic, semantic_name
from dxil_nb.ir.context import Context
from dxil_nb.ir.diagnostics import DxilError
from dxil_nb.ir.module import IrModule
from dxil_nb.ir.opcodes import NONE
from dxil_nb.ir.parser import parse_module
from dxil_nb.ir.printer import print_module
from dxil_nb.ir.types import members_text
from dxil_nb.link.checks.external import run_validator
from dxil_nb.link.checks.program import check_program
from dxil_nb.link.checks.untrusted import check_input

DXV = shutil.which("dxv", path=os.environ.get("DXC_BIN", ""))
FLOATS = {"component_type": 9}
HANDLES = {
    "texture": (Class.SRV, Shape.TEXTURE_2D, FLOATS),
    "integers": (Class.SRV, Shape.TEXTURE_2D, {"component_type": 5}),
    "volume": (Class.SRV, Shape.TEXTURE_3D, FLOATS),
    "multisampled": (Class.SRV, Shape.TEXTURE_2D_MS, FLOATS),
    "table": (Class.SRV, Shape.TYPED_BUFFER, FLOATS),
    "image": (Class.UAV, Shape.TEXTURE_2D, FLOATS),
    "typed": (Class.UAV, Shape.TYPED_BUFFER, FLOATS),
    "raw": (Class.UAV, Shape.RAW_BUFFER, {}),
    "records": (Class.UAV, Shape.STRUCTURED_BUFFER, {"stride": 16, "has_counter": True}),
    "constants": (Class.CBV, Shape.CBUFFER, {"size": 16}),
    "sampler": (Class.SAMPLER, Shape.SAMPLER, {}),
    "comparer": (Class.SAMPLER, Shape.SAMPLER, {"sampler_kind": 1}),
}
THREADS = "!{i32 4, i32 1, i32 1}"
PROPERTIES = {
    "cs": f"i32 4, {THREADS}",
    "gs": "i32 1, !{i32 3, i32 3, i32 1, i32 5, i32 1}",
    "ds": "i32 2, !{i32 3, i32 4}",
    "hs": "i32 3, !{void ()* @patch, i32 2, i32 2, i32 1, i32 1, i32 2, float 64.0}",
    "ms": f"i32 9, !{{{THREADS}, i32 3, i32 1, i32 2, i32 4}}",
    "as": f"i32 10, !{{{THREADS}, i32 4}}",
}
UNKNOWNS = "%i = WaveGetLaneIndex()\n%f = uitofp i32 %i to float\n%b = icmp eq i32 %i, 0\n"


def packed(name, row=0, column=0, rows=1, columns=4, *, type=9, mode=0, index=0, stream=0, semantic=None):
    """One signature element. `type` and `mode` are a `ComponentType` and an `Interpolation`."""
    if semantic is None:
        semantic = next((each for each in range(Semantic.COUNT) if semantic_name(each) == name), 0)
    indices = ", ".join(f"i32 {index + each}" for each in range(rows))
    place = f"i32 {rows}, i8 {columns}, i32 {row}, i8 {column}"
    return (
        f'!"{name}", i8 {type}, i8 {semantic}, !{{{indices}}}, i8 {mode}, {place}, !{{i32 0, i32 {stream}}}'
    )


def _signature(elements):
    nodes = ", ".join(f"!{{i32 {id}, {fields}}}" for id, fields in enumerate(elements))
    return f"!{{{nodes}}}" if elements else "null"


def _resources(code, context):
    """A record for each handle that the code names."""
    resources, types = [], context.types
    for name, (resource_class, kind, fields) in HANDLES.items():
        if re.search(rf"%{name}\b", code):
            resource = Resource(
                resource_class, kind, name, NONE, types.struct([types.vector(types.f32, 4)], name)
            )
            resource.id = resource.register = sum(each.resource_class == resource_class for each in resources)
            resource.space = 0
            for field, value in fields.items():
                setattr(resource, field, value)
            resources.append(resource)
    return resources


def _create(resource, minor):
    name, at = resource.name, resource.register
    if minor < 6:
        return f"%{name} = CreateHandle({resource.resource_class}, {at}, {at}, false)\n"
    binding = f"{{ i32 {at}, i32 {at}, i32 0, i8 {resource.resource_class} }}"
    properties = "{{ i32 {}, i32 {} }}".format(*handle_properties(resource))
    plain = f"%{name}.0 = CreateHandleFromBinding({binding}, {at}, false)\n"
    return plain + f"%{name} = AnnotateHandle(%{name}.0, {properties})\n"


def _expand(text):
    """Spell out the shorthand for operations, and declare what they need."""
    ir = IrModule(Context())
    types = ir.context.types
    payload = types.pointer(types.struct([types.i32], "Payload"))

    def spell(match):
        opcode, overload = getattr(Dx, match[2]), match[3]
        function = declare_operation(ir, opcode, overload and getattr(types, overload, payload))
        values = [str(opcode), *re.findall(r"\{.*?\}|[^,\s]+", match[4])]
        pairs = zip(function.type.parameters, values, strict=True)
        arguments = ", ".join(f"{type} {'undef' if value == '_' else value}" for type, value in pairs)
        return f"{match[1]}call {function.type.result} @{function.name}({arguments})"

    text = re.sub(r"^(\s*(?:%\S+ = )?)([A-Z]\w+)(?:\.(\w+))?\((.*)\)", spell, text, flags=re.MULTILINE)
    structs = [f"{type} = type {members_text(type, {})}" for type in types.all if type.name]
    declarations = [
        f"declare {each.type.result} @{each.name}({', '.join(map(str, each.type.parameters))}) "
        + " ".join(each.attributes.of_function)
        for each in ir.functions.values()
    ]
    return "\n".join([*structs, text, *declarations])


def shader(
    code="", profile="cs_6_0", *, top="", stage="", properties=None, parameters=(), signatures=(), change=None
):
    """A finished program whose entry `main` runs `code`.

    `top` is text at the top of the module, `stage` is the entry's in a library, and `change` is
    called with the program before it is finalised.
    """
    model, context = parse_profile(profile), Context()
    prefix, resources = STAGE_PREFIXES[model.stage], _resources(code, context)
    tags = [f"i32 8, i32 {STAGE_PREFIXES.index(stage)}"] if stage else []
    tags += filter(None, [PROPERTIES.get(stage or prefix) if properties is None else properties])
    nodes = ", ".join(_signature(each) for each in [*signatures, (), (), ()][:3])
    entry = f'!{{void ({", ".join(parameters)})* @main, !"main", !{{{nodes}}}, null, !{{{", ".join(tags)}}}}}'
    entries = ", !104" if stage else "" if model.is_library else "!104"
    text = f"""target datalayout = "{MINIMUM_PRECISION_LAYOUT}"
target triple = "dxil-ms-dx"
{top}
define void @main({", ".join(f"{type} %p{index}" for index, type in enumerate(parameters))}) {{
entry:
{UNKNOWNS}{"".join(_create(each, model.minor) for each in resources)}{code}
ret void
}}
!dx.version = !{{!100}}
!dx.valver = !{{!101}}
!dx.shaderModel = !{{!102}}
!dx.entryPoints = !{{{"!103" * model.is_library}{entries}}}
!100 = !{{i32 1, i32 {model.minor}}}
!101 = !{{i32 1, i32 9}}
!102 = !{{!"{prefix}", i32 6, i32 {model.minor}}}
!103 = !{{null, !"", null, null, null}}
!104 = {entry}
"""
    program = read_program(parse_module(_expand(text), context))
    program.resources += resources
    if change:
        change(program)
    return program


def message(function, *arguments):
    """The message of the `DxilError` that a call raises, or nothing."""
    try:
        function(*arguments)
    except DxilError as error:
        return str(error)
    return ""


def _verdicts(program, judged=True):
    """What we say about a program, and what Microsoft's validator says if it is at hand."""
    ours = (
        message(check_input, program) or message(finalise, program) or message(check_program, program, True)
    )
    if not (DXV and judged):
        return [ours]
    write_metadata(program)
    return [ours, message(run_validator, DXV, print_module(program.ir).encode())]


def accepted(*arguments, **keywords):
    """Assert that the `shader` made from these arguments passes every check."""
    verdicts = _verdicts(shader(*arguments, **keywords))
    assert not any(verdicts), verdicts


def refused(core, *arguments, judged=True, **keywords):
    """Assert that the `shader` is refused with `core` in the message, and return the message.

    Turn `judged` off for a fault that Microsoft's tools reject before their validator can name it.
    """
    verdicts = _verdicts(shader(*arguments, **keywords), judged)
    assert all(core in each for each in verdicts), [core, *verdicts]
    return verdicts[0]
