"""Builds the documentation site into `_docs/`, refreshes `README.md`, and checks every link within the site.

    uv run python -m tools.site

Quarto is taken from the path. Failing that, micromamba installs conda-forge's into `$QUARTO_PREFIX`
(by default `build/quarto`).
"""

import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "_docs"
QUARTO = "quarto=1.9.38"


def with_quarto() -> list[str]:
    """The words that go before a command which needs Quarto. Without it, nbdev would try `sudo`."""
    if shutil.which("quarto"):
        return []
    if not shutil.which("micromamba"):
        sys.exit("the site needs Quarto, or micromamba to install it")
    prefix = os.environ.get("QUARTO_PREFIX", str(ROOT / "build" / "quarto"))
    if not Path(prefix, "conda-meta").exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", QUARTO], check=True)
    return ["micromamba", "run", "-p", prefix]


def run_nbdev(command: str) -> None:
    program = shutil.which(command, path=Path(sys.executable).parent) or command
    subprocess.run([*with_quarto(), program], cwd=ROOT, check=True)


class Page(HTMLParser):
    """The anchors of one page, and the addresses that it refers to."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = {""}
        self.addresses: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors.update(value for name, value in attrs if name == "id" and value)
        self.addresses += [value for name, value in attrs if name in ("href", "src") and value]


def broken_links(pages: dict[Path, Page]) -> list[str]:
    broken = []
    for path, page in pages.items():
        for address in dict.fromkeys(page.addresses):
            url = urlsplit(address)
            if url.scheme or url.netloc:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            lacks_anchor = target in pages and unquote(url.fragment) not in pages[target].anchors
            if lacks_anchor or not target.exists():
                broken.append(f"{path.relative_to(SITE)}: {address}")
    return broken


def main() -> int:
    run_nbdev("nbdev_readme")
    readme = ROOT / "README.md"  # its links were written for a page inside nbs/
    readme.write_bytes(re.sub(rb'(\]\(|src=")(?=[\w/]+\.(ipynb|png))', rb"\1nbs/", readme.read_bytes()))
    run_nbdev("nbdev_docs")
    pages = {path: Page(path) for path in sorted(SITE.rglob("*.html"))}
    broken = broken_links(pages)
    print(*broken, f"{len(pages)} pages, {len(broken)} broken links", sep="\n")
    return 1 if broken or not pages else 0


if __name__ == "__main__":
    sys.exit(main())
