"""The DXBC container: its parts and the hashes that seal it."""

import hashlib
import math
import struct
from functools import cached_property

from .errors import UnreadableError
from .numerics import mask

_HEADER = struct.Struct("<4s16sIII")
_PART_HEADER = struct.Struct("<4sI")
_PROGRAM_HEADER = struct.Struct("<II4sIII")
_DIGESTED_FROM = 20
_BLOCK_SIZE = 64
_SINES = [int(abs(math.sin(step + 1)) * 2**32) for step in range(64)]
_ROTATIONS = ((7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21))


def _md5_block(state: tuple[int, ...], words: tuple[int, ...]) -> tuple[int, ...]:
    a, b, c, d = state
    for step in range(64):
        match step // 16:
            case 0:
                mixed, word = b & c | ~b & d, step
            case 1:
                mixed, word = d & b | ~d & c, 5 * step + 1
            case 2:
                mixed, word = b ^ c ^ d, 3 * step + 5
            case _:
                mixed, word = c ^ (b | ~d), 7 * step
        total = (a + mixed + _SINES[step] + words[word % 16]) & 0xFFFFFFFF
        rotation = _ROTATIONS[step // 16][step % 4]
        a, b, c, d = d, (b + (total << rotation | total >> 32 - rotation)) & 0xFFFFFFFF, b, c
    return tuple(mask(old + new, 32) for old, new in zip(state, (a, b, c, d), strict=True))


def container_digest(data: bytes) -> bytes:
    """MD5's rounds (RFC 1321), but the length goes at both ends of the last block."""
    body = data[_DIGESTED_FROM:]
    whole = len(body) - len(body) % _BLOCK_SIZE
    head, tail = body[:whole], body[whole:] + b"\x80"
    room = _BLOCK_SIZE - 8
    if len(tail) > room:
        head, tail = head + tail.ljust(_BLOCK_SIZE, b"\0"), b""
    last = struct.pack(f"<I{room}sI", mask(len(body) * 8, 32), tail, len(body) * 2 + 1)
    state: tuple[int, ...] = (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476)
    for words in struct.iter_unpack("<16I", head + last):
        state = _md5_block(state, words)
    return struct.pack("<4I", *state)


class Container:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.parts: dict[str, bytes] = {}
        try:
            magic, self.digest, _, size, count = _HEADER.unpack_from(data)
            if magic != b"DXBC" or size != len(data):
                raise UnreadableError("not a container, or not of the size it states")
            for offset in struct.unpack_from(f"<{count}I", data, _HEADER.size):
                self._read_part(offset)
            self.program_header = _PROGRAM_HEADER.unpack_from(self.parts["DXIL"])
        except struct.error, KeyError:
            raise UnreadableError("truncated container, or no DXIL part") from None

    def _read_part(self, offset: int) -> None:
        code, size = _PART_HEADER.unpack_from(self.data, offset)
        name, start = code.decode("latin-1"), offset + _PART_HEADER.size
        if name in self.parts or start + size > len(self.data):
            raise UnreadableError(f"part {name} is repeated or runs past the end")
        self.parts[name] = self.data[start : start + size]

    def bitcode(self, part: str) -> bytes:
        *_, offset, size = _PROGRAM_HEADER.unpack_from(self.parts[part])
        return self.parts[part][8 + offset :][:size]

    @property
    def program_version(self) -> tuple[int, int]:
        """The shader kind and model, and the DXIL version."""
        return self.program_header[0], self.program_header[3]

    @cached_property
    def is_signed(self) -> bool:
        return bool(self.digest == container_digest(self.data))

    @property
    def hashes_its_bitcode(self) -> bool:
        """Whether HASH holds the MD5 of the program, rather than of sources or of nothing."""
        return self.parts.get("HASH") == bytes(4) + hashlib.md5(self.bitcode("DXIL")).digest()

    @property
    def is_named_after_its_hash(self) -> bool:
        name = self.parts.get("HASH", b"")[4:].hex().encode() + b".pdb\0"
        return self.parts.get("ILDN", b"")[4:].startswith(name)
