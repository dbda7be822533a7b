"""A disk that a test can fill: a tmpfs that only the test's own processes see."""

import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


class SmallDisk:
    def __init__(self, mount_point, holder):
        self.mount_point = mount_point
        # Put before a command, this runs it where the disk is mounted.
        self.launcher = ["nsenter", f"--target={holder}", "--user", "--mount", "--wd"]
        self.launcher.append("--preserve-credentials")
        self.path = Path(f"/proc/{holder}/root{mount_point}")  # the same folder, from outside

    def fill(self, leaving=0):
        size = shutil.disk_usage(self.path).free - leaving
        with suppress(OSError), (self.path / "filler").open("ab", buffering=0) as filler:
            filler.write(bytes(size))

    def empty(self):
        (self.path / "filler").unlink()


@contextmanager
def small_disk(mount_point, megabytes):
    if not shutil.which("unshare"):
        pytest.skip("A private mount needs Linux")
    mount_point.mkdir()
    script = f'mount -t tmpfs -o size={megabytes}m tmpfs "$0" && echo mounted && read done'
    command = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, mount_point]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system allows no private mounts")
        yield SmallDisk(mount_point, holder.pid)
