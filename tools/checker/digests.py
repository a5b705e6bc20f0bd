"""Prints the digest of each corpus link's output as JSON, for comparing one process with another."""

import hashlib
import json

from .corpus import Link, find_links
from .link_check import run_link


def successful_links() -> list[Link]:
    return [link for link in find_links("link", "bench/small", "bench/material") if link.must_succeed]


def digest(data: bytes | None) -> str:
    assert data is not None, "the link failed"
    return hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    print(json.dumps({link.label: digest(run_link(link).output) for link in successful_links()}))
