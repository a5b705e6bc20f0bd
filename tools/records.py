"""Bitcode as a plain list of records, for notebooks to show and for tests to damage."""

from functools import cache

from librt.strings import BytesWriter

from dxil_nb.bitcode.codes import Block
from dxil_nb.bitcode.cursor import BLOCK, END, Cursor, open_module, read_block_info
from dxil_nb.bitcode.emitter import start_file
from dxil_nb.bitcode.reader import read_module
from dxil_nb.bitcode.writer import write_module
from dxil_nb.ir.context import Context
from dxil_nb.ir.parser import parse_module
from dxil_nb.ir.printer import print_module

ENTER, LEAVE = -1, -2  # in place of a record's code
type Record = tuple[int, int, tuple[int, ...]]  # the kind of its block, its code and its fields


def _flatten(cursor: Cursor, block: int) -> list[Record]:
    records = [(block, ENTER, ())]
    while (code := cursor.next()) != END:
        if code != BLOCK:
            records.append((block, code, tuple(cursor.take() for _ in range(cursor.left()))))
        elif cursor.inner_kind == Block.INFO:
            read_block_info(cursor.enter(cursor.inner))
        else:
            records += _flatten(cursor.enter(cursor.inner), cursor.inner_kind)
    return [*records, (block, LEAVE, ())]


@cache
def to_records(bitcode: bytes) -> tuple[Record, ...]:
    """Every record, with `ENTER` and `LEAVE` around each block."""
    return tuple(_flatten(open_module(bitcode, 0, len(bitcode)), Block.MODULE))


def from_records(records: list[Record]) -> bytes:
    """Well-formed bitcode that holds these records, whatever they say."""
    out = start_file()
    for block, code, fields in records:
        if code == ENTER:
            out.enter(block)
        elif code == LEAVE:
            out.leave()
        else:
            out.room(len(fields))
            for field in fields:
                out.add(field)
            out.record(code)
    data = BytesWriter()
    out.copy_to(data)
    return data.getvalue()


def encode(text: str, **options: bool) -> bytes:
    """The bitcode of LLVM text."""
    return write_module(parse_module(text, Context()), **options)


def decode(bitcode: bytes) -> str:
    """The LLVM text of bitcode."""
    return print_module(read_module(bitcode, Context()))


def records_in(bitcode: bytes, block: int) -> list[tuple[int, tuple[int, ...]]]:
    """The code and fields of each record in blocks of one kind."""
    return [(code, fields) for kind, code, fields in to_records(bitcode) if kind == block and code >= 0]


def with_field(bitcode: bytes, block: int, code: int, index: int, value: int) -> bytes:
    """The bitcode with one field changed, in the first record of this code in a block of this kind."""
    records = list(to_records(bitcode))
    at = [record[:2] for record in records].index((block, code))
    fields = list(records[at][2])
    fields[index] = value
    records[at] = block, code, tuple(fields)
    return from_records(records)
