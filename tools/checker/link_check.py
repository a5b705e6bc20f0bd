"""Runs `dxil-nb link` in this process, and judges what comes of it."""

import contextlib
import io
import tempfile
from pathlib import Path
from typing import NamedTuple

from dxil_nb.cli.main import run

from .allowances import EXACT, Allowances
from .comparison import container_difference, load_program
from .container import Container
from .corpus import Link, find_links
from .errors import UnreadableError, UnsupportedError
from .program import UNBOUND
from .reflection import described_members


class Outcome(NamedTuple):
    status: int
    messages: str
    output: bytes | None


def run_link(link: Link) -> Outcome:
    messages = io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "linked.dxil")
        with contextlib.chdir(link.folder), contextlib.redirect_stderr(messages):
            status = run(["link", ";".join(link.libraries), *link.arguments, "-Fo", str(path)])
        return Outcome(status, messages.getvalue(), path.read_bytes() if path.exists() else None)


def link_failure(link: Link) -> str | None:
    """What is wrong with the linker's answer, if anything is."""
    outcome = run_link(link)
    if not link.must_succeed:
        return _wrong_refusal(link, outcome)
    if outcome.status or outcome.output is None:
        return f"exit status {outcome.status}: {outcome.messages}"
    try:
        return container_difference(link.reference.read_bytes(), outcome.output, _allowances(link))
    except (UnreadableError, UnsupportedError) as error:
        return f"cannot be checked: {error}"


def check_links(*folders: str) -> int:
    """Asserts that every link under some folders of `tests_data` is right, and returns how many there are."""
    links = find_links(*folders)
    failures = [f"{link.label}: {failure}" for link in links if (failure := link_failure(link))]
    assert not failures, "\n".join([f"{len(failures)} of {len(links)} links are wrong", *failures])
    return len(links)


def _allowances(link: Link) -> Allowances:
    if not link.reference_is_direct_compile:
        return EXACT
    libraries = [load_program(Container((link.folder / name).read_bytes())) for name in link.libraries]
    resources = [each for library in libraries for each in library.resources]
    names = frozenset(resource.name for resource in resources)
    explicit = {resource.name for resource in resources if resource.lower_bound != UNBOUND}
    described = {name for library in libraries for name in described_members(library.reflection)}
    return Allowances(direct_compile=True, floating=names - explicit, undescribed=names - described)


def _wrong_refusal(link: Link, outcome: Outcome) -> str | None:
    if outcome.status == 0 or outcome.output is not None:
        return "an error and no output were expected"
    if "internal fault" in outcome.messages:
        return outcome.messages
    missing = [wanted for wanted in link.errors if wanted not in outcome.messages]
    return f"{missing[0]!r} is not in: {outcome.messages}" if missing else None
