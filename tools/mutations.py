"""Seeded ways to damage a library: as bytes, as bitcode records, and as LLVM text."""

import re
from functools import cache
from random import Random

import dxil_nb
from dxil_nb.bitcode.codes import Block, MetadataCode, TypeCode
from dxil_nb.container.parts import bitcode_span, read_container, write_container
from dxil_nb.container.words import pack
from tools.records import Record, from_records, to_records

EDGES = [0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 255, 256, 2**16, 2**31 - 1, 2**31, 2**32 - 1, 2**32]
EDGES += [2**62, 2**63 - 1, -(2**63), -1]


def _times(random: Random) -> range:
    """Mostly one change, which has the best chance of getting deep into a link."""
    return range(random.choice([1, 1, 1, 1, 2, 4]))


def _program_part(random: Random, data: bytes) -> tuple[str, int, int]:
    container = read_container(data)
    name = "ILDB" if container.has("ILDB") else "DXIL"
    if container.has("STAT") and name == "DXIL" and random.random() < 0.15:
        name = "STAT"
    return name, *bitcode_span(container, name)


def _unsigned(data: bytearray) -> bytes:
    """With its digest zeroed, so that the digest does not give the damage away."""
    return bytes(data[:4] + bytes(16) + data[20:])[: len(data)]


def damage_container(random: Random, data: bytes) -> bytes:
    """Overwrite words of the header or near the start of a part, or cut the file short."""
    damaged = bytearray(data)
    if random.random() < 0.05:
        return _unsigned(damaged[: random.randrange(len(data))])
    spans = [(20, 64), *((start - 8, stop) for start, stop in read_container(data).spans.values())]
    for _ in _times(random):
        start, stop = random.choice(spans)
        at = random.randrange(start, min(stop, start + random.choice([32, 1024])) - 3) & ~3
        old = int.from_bytes(damaged[at : at + 4], "little")
        damaged[at : at + 4] = (_changed(random, old) % 2**32).to_bytes(4, "little")
    return _unsigned(damaged)


def damage_bits(random: Random, data: bytes) -> bytes:
    """Flip bits of the bitcode."""
    _, start, stop = _program_part(random, data)
    damaged = bytearray(data)
    for _ in _times(random):
        damaged[random.randrange(start, stop)] ^= 1 << random.randrange(8)
    return _unsigned(damaged)


def _changed(random: Random, number: int) -> int:
    near = number + random.choice([-3, -2, -1, 1, 2, 3])
    changed = random.choice([near, near, number ^ 1 << random.randrange(8), random.choice(EDGES)])
    return (changed + 2**63) % 2**64 - 2**63


_DULL = {(Block.METADATA, MetadataCode.KIND), (Block.TYPES, TypeCode.STRUCT_NAME)}


def _damage_record(random: Random, records: list[Record]) -> None:
    # The names of attachments and structs would take many of the changes, to little effect.
    weights = [0 if code < 0 else 0.1 if (block, code) in _DULL else 1 for block, code, _ in records]
    at, other = random.choices(range(len(records)), weights, k=2)
    block, code, fields = *records[at][:2], list(records[at][2])
    way, index = random.random(), random.randrange(len(fields) or 1)
    if way < 0.09:
        records[at : at + 1] = random.choice([[], [records[at]] * 2, [(block, *records[other][1:])]])
    elif way < 0.14 and records[at + 1][1] >= 0:
        records[at], records[at + 1] = records[at + 1], records[at]
    elif way < 0.17:
        records[at] = block, random.randrange(48), tuple(fields)
    elif way < 0.23 or not fields:
        records[at] = block, code, tuple(random.choice([fields[:index], [*fields, random.choice(EDGES)]]))
    else:
        fields[index] = _changed(random, fields[index]) if way < 0.85 else random.choice(fields)
        records[at] = block, code, tuple(fields)


def damage_records(random: Random, data: bytes) -> bytes:
    """Change, drop, repeat or move records. They are encoded properly, so the damage is in their meaning."""
    name, start, stop = _program_part(random, data)
    records = list(to_records(data[start:stop]))
    for _ in _times(random):
        _damage_record(random, records)
    bitcode, parts = from_records(records), read_container(data).parts
    header = parts[name]
    parts[name] = header[:4] + pack([6 + len(bitcode) // 4]) + header[8:20] + pack([len(bitcode)]) + bitcode
    return write_container(parts, False)


@cache
def _lines(data: bytes) -> list[str]:
    return [line for line in str(dxil_nb.load(data)).splitlines() if line and not line.startswith(";")]


_TOKEN = re.compile(r'[%@!#]?(?:"[^"]*"|[-\w.$]+)|\S')


def _damage_line(random: Random, lines: list[str]) -> None:
    at = random.randrange(len(lines) - 1)
    way, tokens = random.random(), list(_TOKEN.finditer(lines[at]))
    if way < 0.15 or not tokens:
        lines[at : at + 2] = random.choice([[lines[at + 1]], [lines[at + 1], lines[at]], [lines[at]] * 2])
        return
    numbers = [token for token in tokens if token[0].lstrip("-").isdigit()]
    if way < 0.6 and numbers:
        token = random.choice(numbers)
        new = str(_changed(random, int(token[0])))
    else:
        token = random.choice(tokens)
        others = _TOKEN.findall(" ".join(lines[max(at - 8, 0) : at + 8]))
        alike = [each for each in others if each[0] == token[0][0]]
        new = random.choice(random.choice([alike, alike, others, ["", "undef", "null", "zeroinitializer"]]))
    lines[at] = lines[at][: token.start()] + new + lines[at][token.end() :]


def damage_text(random: Random, data: bytes) -> bytes:
    """Change a number, a name or a line of the library's disassembly."""
    lines = _lines(data).copy()
    for _ in _times(random):
        _damage_line(random, lines)
    return "\n".join(lines).encode("utf-8", "surrogateescape")


MUTATIONS = [damage_container, damage_bits, *[damage_records] * 5, *[damage_text] * 3]
