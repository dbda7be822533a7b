import gzip
import re

import pytest

from fenaria.hosting.bundles import BUNDLES, SOURCES, joined

ALONE = ("tv.js", "service-worker.js")
SCRIPTS = [name for name in BUNDLES["js/site.js"] if name.startswith("js/")]


def test_a_sheet_loads_three_files_and_sixty_kilobytes_at_most(client, prepared):
    html = prepared.ana.get(prepared.url("sheet", prepared.brisa)).html
    html = re.sub("<noscript>.*?</noscript>", "", html)
    linked = re.findall(r'(?:href|src)="(/static/[^"]+\.(?:css|js))"', html)
    sizes = [len(gzip.compress(client.get(address).getvalue())) for address in linked]
    assert 2 <= len(sizes) <= 3
    assert sum(sizes) <= 60_000


def test_a_bundle_is_minified():
    assert "/*" not in joined("css/site.css")
    assert "// A tap is a command" not in joined("js/site.js")


@pytest.mark.parametrize("name", SCRIPTS)
def test_no_template_literal_is_inside_another(name):
    """The minifier would take the spaces out of the inner one."""
    assert not re.search(r"\$\{[^}]*`", (SOURCES / name).read_text(encoding="utf-8"))


def test_no_two_scripts_declare_one_name():
    """They share one scope, where a second function silently replaces the first."""
    paths = (each for each in (SOURCES / "js").glob("*.js") if each.name not in ALONE)
    texts = [path.read_text(encoding="utf-8") for path in paths]
    names = re.findall(r"^(?:async function|function|const|let) (\w+)", "\n".join(texts), re.M)
    assert sorted(names) == sorted(set(names))
