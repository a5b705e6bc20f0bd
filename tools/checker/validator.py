"""Microsoft's validator, for machines that have it."""

import os
import subprocess
import tempfile
from pathlib import Path

_TIMEOUT_SECONDS = 120


def validation_error(container: bytes) -> str | None:
    """What `dxv` has against a container. None if it accepts it, or if DXC_BIN is not set."""
    if not (tools := os.environ.get("DXC_BIN")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shader.dxil")
        path.write_bytes(container)
        finished = subprocess.run(
            [Path(tools, "dxv"), path],
            capture_output=True,
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    if finished.returncode == 0:
        return None
    return " ".join((finished.stderr + finished.stdout).split())[:300] or f"status {finished.returncode}"
