"""Edit notebooks from a shell, through text copies under `.edit/`.

    python tools/nb.py text nbs/ir/02_types.ipynb          # writes .edit/ir/02_types.py
    python tools/nb.py save .edit/ir/02_types.py [--run]   # formats, updates the notebook, exports it
    python tools/nb.py export                              # cleans and exports every notebook

A new notebook starts as its text copy. `--run` also runs the notebook and stores its outputs.
"""

import argparse
import hashlib
import re
import subprocess
import sys
from pathlib import Path

import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs
from nbdev.clean import clean_nb
from nbdev.config import add_init
from nbdev.doclinks import nbdev_export, nbglob
from nbdev.export import nb_export

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS, COPIES = ROOT / "nbs", ROOT / ".edit"
# With magics on, jupytext would uncomment a line such as `# %handle = call ...`.
TEXT_FORMAT = {"extension": ".py", "format_name": "percent", "comment_magics": False}
KERNEL = {"display_name": "python3", "language": "python", "name": "python3"}


def copy_of(notebook: Path) -> Path:
    return (COPIES / notebook.relative_to(NOTEBOOKS)).with_suffix(".py")


def fingerprint(notebook: Path) -> str:
    return hashlib.sha256(repr([cell.source for cell in read(notebook).cells]).encode()).hexdigest()


def read(notebook: Path) -> nbformat.NotebookNode:
    return nbformat.read(notebook, as_version=4)


def split_title(cells: list[nbformat.NotebookNode]) -> None:
    """Give the introduction a cell of its own: of the first cell, the site shows only title and summary."""
    found = re.fullmatch(r"(# [^\n]+\n\n(?:> [^\n]+\n)+)\n(.+)", cells[0].source, re.DOTALL)
    if found and cells[0].cell_type == "markdown":
        cells[:1] = [nbformat.v4.new_markdown_cell(text.rstrip()) for text in found.groups()]


def write(notebook: Path, content: nbformat.NotebookNode) -> None:
    split_title(content.cells)
    content.metadata = {"kernelspec": KERNEL}
    content.nbformat_minor = 5
    for position, cell in enumerate(content.cells):
        cell.id = f"cell{position}"  # the export quotes ids, so random ones would change it on every save
    clean_nb(content)
    notebook.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(content, notebook)


def to_text(notebook: Path) -> None:
    """Write the text copy, and remember which version of the notebook it came from."""
    copy, content = copy_of(notebook), read(notebook)
    content.metadata = {"jupytext": {"notebook_metadata_filter": "-all", "cell_metadata_filter": "-all"}}
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(jupytext.writes(content, TEXT_FORMAT), encoding="utf-8")
    copy.with_suffix(".origin").write_text(fingerprint(notebook))


def save(copy: Path) -> Path:
    """Carry a text copy into its notebook, keeping the outputs of unchanged cells."""
    notebook = (NOTEBOOKS / copy.relative_to(COPIES)).with_suffix(".ipynb")
    content = jupytext.reads(copy.read_text(encoding="utf-8"), TEXT_FORMAT)
    if notebook.exists():
        origin = copy.with_suffix(".origin")
        if not origin.exists() or origin.read_text() != fingerprint(notebook):
            sys.exit(f"{notebook} has changed since this copy was made: run `text` on it again")
        content = combine_inputs_with_outputs(content, read(notebook))
    write(notebook, content)
    for command in (["check", "--select", "I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, "--quiet", notebook], check=False)
    to_text(notebook)
    nb_export(str(notebook), str(ROOT / "dxil_nb"))
    add_init(ROOT / "dxil_nb")
    return notebook


def export_all() -> None:
    """Make the package anew, so that a notebook which is gone leaves no module behind."""
    for notebook in nbglob(NOTEBOOKS, as_path=True):
        write(notebook, read(notebook))
    for module in (ROOT / "dxil_nb").rglob("*.py"):
        module.unlink()
    nbdev_export.__wrapped__(NOTEBOOKS)


def run(notebook: Path) -> bool:
    """Run a notebook in a new process, and store its outputs if it passes."""
    code = (
        "import sys; from execnb.shell import CaptureShell; "
        "CaptureShell(sys.argv[2]).execute(sys.argv[1], sys.argv[1], exc_stop=True)"
    )
    status = subprocess.run([sys.executable, "-c", code, notebook, ROOT], cwd=notebook.parent, check=False)
    write(notebook, read(notebook))
    print("FAILED" if status.returncode else "passed", notebook.relative_to(ROOT))
    return status.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["text", "save", "export"])
    parser.add_argument("files", nargs="*", type=lambda text: Path(text).resolve())
    parser.add_argument("--run", action="store_true")
    args = parser.parse_args()
    notebooks = [save(copy) for copy in args.files] if args.action == "save" else args.files
    if args.action == "text":
        for notebook in notebooks:
            to_text(notebook)
    elif args.action == "export":
        export_all()
    return sum(not run(notebook) for notebook in notebooks if args.run)


if __name__ == "__main__":
    sys.exit(main())
