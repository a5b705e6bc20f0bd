"""Facts from the RDAT part, which describes a library's resources, functions and subobjects."""

import struct

from .allowances import Allowances
from .facts import Facts

_STRINGS, _INDICES, _RESOURCES, _FUNCTIONS, _BYTES, _SUBOBJECTS = range(1, 7)
_ROOT_SIGNATURES, _ASSOCIATION, _HIT_GROUP = (1, 2), 8, 11
_ABSENT = 0xFFFFFFFF
_FUNCTION_FIELDS = (
    *("kind", "payload size", "attribute size", "features", "more features"),
    *("stages", "least model", "wave sizes and flags"),
)


class RuntimeData:
    def __init__(self, part: bytes) -> None:
        (count,) = struct.unpack_from("<I", part, 4)
        self._sections: dict[int, bytes] = {}
        for offset in struct.unpack_from(f"<{count}I", part, 8):
            kind, size = struct.unpack_from("<II", part, offset)
            self._sections[kind] = part[offset + 8 :][:size]

    def facts(self, internal: set[str], allowances: Allowances) -> Facts:
        """Functions named in `internal` are left out: a linker may rename or drop them."""
        facts: Facts = {}
        resources = self._table(_RESOURCES)
        for class_, kind, _, space, first, last, name, flags in resources:
            label = self._string(name)
            bounds = "automatic" if label in allowances.floating else (first, last)
            facts[f"RDAT resource {label!r} of class {class_}"] = (kind, space, bounds, flags)
        for name, plain_name, used, needed, *fields in self._table(_FUNCTIONS):
            if self._string(name) in internal:
                continue
            label = f"RDAT function {self._string(name)!r}"
            facts[f"{label} plain name"] = self._string(plain_name)
            facts[f"{label} resources"] = sorted(self._string(resources[at][6]) for at in self._array(used))
            facts[f"{label} dependencies"] = sorted(set(map(self._string, self._array(needed))) - internal)
            facts |= {f"{label} {key}": value for key, value in zip(_FUNCTION_FIELDS, fields, strict=False)}
        for kind, name, *fields in self._table(_SUBOBJECTS):
            facts[f"RDAT subobject {self._string(name)!r}"] = (kind, self._subobject(kind, fields))
        return facts

    def _subobject(self, kind: int, fields: list[int]) -> object:
        if kind in _ROOT_SIGNATURES:
            return self._sections[_BYTES][fields[0] :][: fields[1]].hex()
        if kind == _ASSOCIATION:
            return self._string(fields[0]), [self._string(each) for each in self._array(fields[1])]
        if kind == _HIT_GROUP:
            return fields[0], [self._string(each) for each in fields[1:]]
        return fields

    def _table(self, kind: int) -> list[tuple[int, ...]]:
        if kind not in self._sections:
            return []
        count, stride = struct.unpack_from("<II", self._sections[kind])
        return list(struct.iter_unpack(f"<{stride // 4}I", self._sections[kind][8:][: count * stride]))

    def _string(self, offset: int) -> str:
        return self._sections[_STRINGS][offset:].partition(b"\0")[0].decode("latin-1")

    def _array(self, at: int) -> tuple[int, ...]:
        if at == _ABSENT:
            return ()
        (count,) = struct.unpack_from("<I", self._sections[_INDICES], 4 * at)
        return struct.unpack_from(f"<{count}I", self._sections[_INDICES], 4 * at + 4)
