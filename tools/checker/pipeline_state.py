"""Facts from the PSV0 part, which Direct3D reads to check a pipeline."""

import struct

from .allowances import Allowances
from .facts import Facts

_ENTRY_NAME_AT = 48  # An offset into a string table, whose order is the linker's own business.


def pipeline_facts(part: bytes, allowances: Allowances) -> Facts:
    (size,) = struct.unpack_from("<I", part)
    info = part[4 : 4 + size]
    facts: Facts = {"PSV0 runtime information": (info[:_ENTRY_NAME_AT] + info[_ENTRY_NAME_AT + 4 :]).hex()}
    (count,) = struct.unpack_from("<I", part, 4 + size)
    if count:
        (stride,) = struct.unpack_from("<I", part, 8 + size)
        records = struct.iter_unpack(f"<{stride // 4}I", part[12 + size :][: count * stride])
        facts["PSV0 resources"] = sorted(
            (kind, space, (0, last - first) if allowances.floating else (first, last), *rest)
            if last != 0xFFFFFFFF
            else (kind, space, (), *rest)
            for kind, space, first, last, *rest in records
        )
    return facts
