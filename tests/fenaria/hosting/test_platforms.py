"""What must hold on systems that the suite does not run on, as far as files can show it."""

import re
import shutil
import subprocess

import pytest

from tests.proof.site import ROOT, Site

# What Safari on iOS 16.0 does not understand.
TOO_NEW = {
    "a colour function": r"light-dark\(|color-mix\(|(rgb|hsl|lch|lab)\(from ",
    "nesting": r"&",
    "the lh unit": r"\dr?lh\b",
    "a range in a media query": r"@media[^{]*[<>]",
    "a new at-rule": r"@(scope|starting-style|property)",
    "a new pseudo-class": r":(popover-open|user-(in)?valid)",
    "alternative text with no plain content first": r'(?<!"; )content: "[^"]*" /',
    "no -webkit- twin first": r"(?<!-)(user-select|backdrop-filter):",
    "align-content on a block": r"\{(?![^}]*display: (inline-)?(grid|flex))[^}]*align-content: cen",
}


@pytest.mark.parametrize("sheet", sorted((ROOT / "static/css").glob("*.css")), ids=lambda p: p.name)
def test_styles_work_on_ios_16(sheet):
    css = re.sub(r"/\*.*?\*/", "", sheet.read_text(), flags=re.DOTALL)
    css = re.sub(r"-webkit-([\w-]+):[^;]+;\s*\1:", "", css)
    assert [fault for fault, pattern in TOO_NEW.items() if re.search(pattern, css)] == []


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_checkout_with_autocrlf_leaves_scripts_runnable(tmp_path):
    (tmp_path / ".ci").mkdir()
    for name in (".gitattributes", "run", ".ci/run"):
        shutil.copy(ROOT / name, tmp_path / name)
    for command in ("init", "add .", "checkout-index --all --prefix=clone/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=tmp_path, check=True, capture_output=True)
    assert b"\r" not in b"".join((tmp_path / "clone" / x).read_bytes() for x in ("run", ".ci/run"))


def test_compose_passes_on_every_documented_setting():
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.M)
    passed = re.findall(r"^ +(\w+): \$\{\1:-", (ROOT / "docker-compose.yml").read_text(), re.M)
    assert set(documented) - set(passed) == {"FENARIA_DATA_DIR", "DATABASE_URL"}  # it sets these


def test_old_zone_names_are_known_without_the_systems_own_zones(tmp_path):
    script = "import zoneinfo; print('Asia/Calcutta' in zoneinfo.available_timezones())"
    site = Site(tmp_path / "data", PYTHONTZPATH="")
    assert site.run("shell", "--no-imports", "--command", script) == "True\n"
