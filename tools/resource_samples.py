"""Small programs, and ways to show them, for the notebooks on resources."""

import re

import pandas as pd

from dxil_nb.dxil.program import Program, read_program
from dxil_nb.ir.context import Context
from dxil_nb.ir.parser import parse_module
from dxil_nb.ir.printer import print_module
from dxil_nb.ir.verifier import verify_module
from tools.samples import DATA

_MODULE = """
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%Buffer = type { i32 }
%"class.RWBuffer<int>" = type { i32 }
%Frame = type { i32, [4 x i32], i32, [4 x i32], [4 x i32] }
@bank = external constant [8 x %Buffer]
@grid = external constant [2 x [3 x %Buffer]]
@day = external constant %Buffer
@night = external constant %Buffer
@out = external constant %"class.RWBuffer<int>"
@Frame = external constant %Frame
define void @main() {
entry:
  %x = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %odd = trunc i32 %x to i1
CODE
  ret void
}
EXTRA
declare i32 @dx.op.threadId.i32(i32, i32) readnone
declare i32 @dx.op.groupId.i32(i32, i32) readnone
declare %Handle @"dx.op.createHandleForLib.class.Buffer<int>"(i32, %Buffer) readonly
declare %Handle @"dx.op.createHandleForLib.class.RWBuffer<int>"(i32, %"class.RWBuffer<int>") readonly
declare %Handle @dx.op.createHandleForLib.Frame(i32, %Frame) readonly
declare %Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1) readnone
declare %Handle @dx.op.annotateHandle(i32, %Handle, %dx.types.ResourceProperties) readnone
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %Handle, i32, i32) readonly
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %Handle, i32) readonly
declare void @dx.op.bufferStore.i32(i32, %Handle, i32, i32, i32, i32, i32, i32, i8)
!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.typeAnnotations = !{!20}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 MINOR}
!1 = !{!"cs", i32 6, i32 MINOR}
!2 = !{!6, !7, !8, null}
!3 = !{void ()* @main, !"main", null, !2, !4}
!4 = !{i32 4, !5}
!5 = !{i32 4, i32 1, i32 1}
!6 = !{!10, !11, !12, !13}
!7 = !{!14}
!8 = !{!15}
!9 = !{i32 0, i32 4}
!10 = !{i32 0, [8 x %Buffer]* @bank, !"bank", i32 0, i32 2, i32 8, i32 10, i32 0, !9}
!11 = !{i32 1, [2 x [3 x %Buffer]]* @grid, !"grid", i32 0, i32 10, i32 6, i32 10, i32 0, !9}
!12 = !{i32 2, %Buffer* @day, !"day", i32 0, i32 0, i32 1, i32 10, i32 0, !9}
!13 = !{i32 3, %Buffer* @night, !"night", i32 0, i32 1, i32 1, i32 10, i32 0, !9}
!14 = !{i32 0, %"class.RWBuffer<int>"* @out, !"out", i32 0, i32 0, i32 1, i32 10, i1 0, i1 0, i1 0, !9}
!15 = !{i32 0, %Frame* @Frame, !"Frame", i32 0, i32 0, i32 1, i32 212, null}
!20 = !{i32 0, %Frame undef, !21}
!21 = !{i32 212, !22, !23, !24, !25, !26}
!22 = !{i32 6, !"before", i32 3, i32 0, i32 7, i32 4}
!23 = !{i32 6, !"knots", i32 3, i32 16, i32 7, i32 4}
!24 = !{i32 6, !"after", i32 3, i32 68, i32 7, i32 4}
!25 = !{i32 6, !"weights", i32 3, i32 80, i32 7, i32 4}
!26 = !{i32 6, !"times", i32 3, i32 144, i32 7, i32 4}
!30 = !{i32 1}
"""

_SHORTHAND = {
    r"%(\S+) = bank\[(\S+)\](.*)": r"""
        %\1.at = getelementptr inbounds [8 x %Buffer], [8 x %Buffer]* @bank, i32 0, i32 \2\3
        %\1 = load %Buffer, %Buffer* %\1.at""",
    r"%(\S+) = heap\[(\S+)\]": r"""
        %\1 = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 \2, i1 false, i1 false)""",
    r"%(\S+) = Frame\[(\S+)\]": r"""
        %\1.0 = load %Frame, %Frame* @Frame
        %\1.1 = call %Handle @dx.op.createHandleForLib.Frame(i32 160, %Frame %\1.0)
        %\1.2 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %Handle %\1.1, i32 \2)
        %\1 = extractvalue %dx.types.CBufRet.i32 %\1.2, 0""",
    r"read %(\S+)": r"""
        %\1.h = call %Handle @"dx.op.createHandleForLib.class.Buffer<int>"(i32 160, %Buffer %\1)
        fetch %\1.h""",
    r"fetch %(\S+)": r"""
        %\1.r = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %Handle %\1, i32 0, i32 undef)
        %\1.v = extractvalue %dx.types.ResRet.i32 %\1.r, 0
        write %\1.v""",
    r"write %(\S+)": r"""
        %\1.o = load %"class.RWBuffer<int>", %"class.RWBuffer<int>"* @out
        %\1.w = call %Handle @"dx.op.createHandleForLib.class.RWBuffer<int>"(
            i32 160, %"class.RWBuffer<int>" %\1.o)
        call void @dx.op.bufferStore.i32(
            i32 69, %Handle %\1.w, i32 %x, i32 undef, i32 %\1, i32 %\1, i32 %\1, i32 %\1, i8 15)""",
    r"nonuniform": "!dx.nonuniform !30",
    r"%Buffer\b": '%"class.Buffer<int>"',
    r"%Handle\b": "%dx.types.Handle",
}


def sketch(code: str, extra: str = "", minor: int = 0) -> Program:
    """A compute shader of model 6.`minor` that runs `code`, beside the definitions in `extra`.

    The code is LLVM text. It may use `%x` (the thread), `%group`, `%odd`, the buffers `@bank[8]`,
    `@grid[2][3]`, `@day` and `@night` of type `%Buffer`, and these short forms:

        %b = bank[i]     an element of @bank             read %b     output what a buffer holds
        %h = heap[i]     a handle from the heap          fetch %h    the same, from a handle
        %v = Frame[i]    a register of the cbuffer       write %v    output an integer
        nonuniform       the mark on a getelementptr
    """
    text = _MODULE.replace("CODE", code).replace("EXTRA", extra).replace("MINOR", str(minor))
    for pattern, expansion in _SHORTHAND.items():
        text = re.sub(pattern, expansion, text)
    return read_program(parse_module(text, Context()))


def pass_case(case: str, name: str = "before.ll") -> Program:
    """A module of a case in `tests_data/passes`, such as `pass_case("legalize/phi")`."""
    path = DATA / "passes" / case / name
    return read_program(parse_module(path.read_text(encoding="utf-8"), Context(), str(path)))


def code_of(program: Program, pattern: str = "") -> str:
    """The labels and instructions that match `pattern`, with long names cut short. Verifies the program."""
    verify_module(program.ir)
    text = "".join(re.findall(r"^define .*?^}\n", print_module(program.ir), re.DOTALL | re.MULTILINE))
    text = re.sub(r'@"\\01\?(\w+)@[^"]*"', r"@\1", text)
    text = re.sub(r'%"(?:class|struct)\.(\w+)[^"]*"|%(?:struct|dx\.types)\.(\w+)', r"%\1\2", text)
    text = re.sub(r'@"dx\.((?:op|hl)\.\w+)[^"]*"', r"@dx.\1", text)
    text = re.sub(r", (!dbg|!tbaa|align) !?\d+| +; .*", "", text)
    lines = [line for line in text.splitlines() if line]
    return "\n".join(line for line in lines if not line.startswith(" ") or re.search(pattern, line))


def binding_table(resources: list) -> pd.DataFrame:
    """Where each resource is, and why."""
    columns = ["name", "id", "space", "register", "count", "reason"]
    table = pd.DataFrame([[getattr(each, name) for name in columns] for each in resources], columns=columns)
    table.insert(1, "class", ["tubs"[each.resource_class] for each in resources])
    return table.set_index("name")
