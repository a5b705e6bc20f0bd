"""Runs `dxil-nb` command lines in a scratch folder, for the manual's examples and the tests."""

import contextlib
import io
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from dxil_nb.cli.main import run
from tools.samples import DATA


class Transcript(str):
    """What a command printed, shown as it is."""

    def __repr__(self):
        return self.rstrip()


class Shell:
    """A scratch folder with copies of the files in some folders of `tests_data`."""

    def __init__(self, *cases):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        for case in cases:
            shutil.copytree(DATA / case, self.folder, dirs_exist_ok=True)

    def __truediv__(self, name):
        return self.folder / name

    def _words(self, line):
        program, *words = shlex.split(line)
        assert program == "dxil-nb"
        return words

    def __call__(self, line, status=0):
        """Run a command line in this process, check its exit status, and return its output and messages."""
        printed = io.StringIO()
        with (
            contextlib.chdir(self.folder),
            contextlib.redirect_stdout(printed),
            contextlib.redirect_stderr(printed),
        ):
            found = run(self._words(line))
        text = Transcript(printed.getvalue())
        assert found == status and "internal fault" not in text, f"{line} exited with {found}:\n{text}"
        return text if text else None

    def start(self, line, python_flags=(), **options):
        """Start a command line as a process of its own."""
        command = [sys.executable, *python_flags, "-m", "dxil_nb", *self._words(line)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen(command, cwd=self.folder, encoding="utf-8", **options)
