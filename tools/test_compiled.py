"""Run the notebooks' examples and tests against the installed, compiled package.

    python tools/test_compiled.py [NOTEBOOK...]

`nbdev_test` runs each notebook's own cells, so it never reaches compiled code. Here the exported cells are
skipped, and their names come from the installed module instead.
"""

import importlib
import os
import re
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from execnb.nbio import read_nb
from execnb.shell import CaptureShell

import dxil_nb.ir.values

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = re.compile(r"^#\| *(export|notest|eval: *false)", re.MULTILINE)
MODULE = re.compile(r"^#\| *default_exp +(\S+)", re.MULTILINE)


def passes(path: Path) -> bool:
    os.chdir(path.parent)
    sys.path.append(str(ROOT))  # for `tools`; the installed package comes first
    notebook, shell = read_nb(path), CaptureShell()
    for name in MODULE.findall("\n".join(cell.source for cell in notebook.cells)):
        module = importlib.import_module(f"dxil_nb.{name}".removesuffix(".__init__"))
        shell.user_ns.update({key: value for key, value in vars(module).items() if not key.startswith("__")})
    try:
        shell.run_all(notebook, exc_stop=True, preproc=lambda cell: bool(SKIPPED.search(cell.source)))
    except Exception:  # noqa: BLE001 (any failure of a cell)
        print(f"FAILED {path.relative_to(ROOT)}\n{traceback.format_exc()}", flush=True)
        return False
    return True


def main() -> int:
    if dxil_nb.ir.values.__file__.endswith(".py"):
        sys.exit(f"{dxil_nb.ir.values.__file__} is not compiled")
    paths = [Path(name).resolve() for name in sys.argv[1:]]
    paths = paths or sorted(
        path for path in (ROOT / "nbs").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
    )
    with ProcessPoolExecutor(mp_context=get_context("spawn"), max_tasks_per_child=1) as pool:
        results = list(pool.map(passes, paths))
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
