"""Work that takes much memory is done by a process that ends with it."""

import subprocess
import sys
from pathlib import Path

SECONDS = 20


def output_of(program: Path, given: bytes) -> bytes:
    """Run a Python file. If it fails or runs late, raise `SubprocessError`."""
    command = [sys.executable, "-P", str(program)]
    run = subprocess.run(command, input=given, capture_output=True, timeout=SECONDS, check=True)
    return run.stdout
