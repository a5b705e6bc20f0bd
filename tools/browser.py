"""Runs JupyterLab on the loopback interface, and opens a notebook in headless Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Page, sync_playwright

import dxil_nb

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
PATIENCE_SECONDS = 180
_OFFLINE_SERVER = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
_OFFLINE_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def _port(server: subprocess.Popen[bytes], folder: Path) -> int:
    """Waits for the server to write down the port that it was given."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.5)
        for path in folder.glob("runtime/jpserver-*.json"):
            if text := path.read_text():
                return int(json.loads(text)["port"])
    raise RuntimeError("JupyterLab did not start:\n" + (folder / "server.log").read_text())


@contextmanager
def _server(folder: Path, token: str) -> Iterator[int]:
    """A server with no settings but its own. Its kernels import the same `dxil_nb` as this process."""
    names = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    places = (folder / name for name in ("runtime", "config", "data", "ipython"))
    settings = dict(zip(names, map(str, places), strict=True))
    settings |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(Path(dxil_nb.__file__).parent.parent)}
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--ip=127.0.0.1",
        "--port=0",
        "--allow-root",
    ]
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*command, *_OFFLINE_SERVER],
            cwd=folder / "work",
            env=os.environ | settings,
            stdout=log,
            stderr=log,
        )
    try:
        yield _port(server, folder)
    finally:
        server.terminate()
        server.wait(PATIENCE_SECONDS)


@contextmanager
def notebook_page(code: str, files: list[Path]) -> Iterator[Page]:
    """A page in which a notebook of one cell has been run, in a new folder with copies of some files."""
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        work = Path(name, "work")
        work.mkdir()
        for file in files:
            shutil.copy(file, work)
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
        nbformat.write(notebook, work / "try.ipynb")
        with _server(Path(name), token) as port, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE_BROWSER)
            page = browser.new_page(viewport={"width": 1400, "height": 1000})
            page.set_default_timeout(PATIENCE_SECONDS * 1000)
            page.goto(f"http://127.0.0.1:{port}/lab/tree/try.ipynb?token={token}")
            page.get_by_text("| Idle").wait_for()
            page.locator(".jp-Notebook .cm-content").first.click()
            page.keyboard.press("Control+Enter")
            yield page
