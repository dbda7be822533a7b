"""What is measured once: commands, the start, memory, and the sheet in a browser."""

import re
import time
from pathlib import Path

from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from fenaria.accounts.models import User
from tests.benchmarks.targets import MEMORY_MB, judged
from tests.benchmarks.timing import Times
from tests.benchmarks.wire import Job, Wire
from tests.browser.chromium import launch

EMAIL = "rui@example.org"
TAPS = 40
# From the tap to the frame after the new value is in the page.
TAP = """(step) => new Promise((done) => {
  const start = performance.now(), value = document.querySelector('[data-value="attack"]');
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  });
  watcher.observe(value, { subtree: true, characterData: true, childList: true });
  document.querySelector(`#attribute-fight [data-step="${step}"]`).click();
})"""


def seconds(work):
    start = time.perf_counter()
    work()
    return f"{time.perf_counter() - start:.1f} s"


def commands(site, empty_site, folder, world):
    """Each includes its process's start. They end by removing the world's owner."""
    table, weapons, backup = folder / "xp.csv", folder / "weapons.csv", folder / "backup"
    rows = (f"Hero {n % 60},2026-{n // 1680 + 1:02}-{n // 60 % 28 + 1:02},5" for n in range(18_000))
    table.write_text("\n".join(("Character,Date,XP", *rows)))
    rows = (f"Blade {n},{n % 20},1.5,3" for n in range(500))
    weapons.write_text("\n".join(("Name,Attack,Weight,Price", *rows)))
    owner = world.member.user_id
    User.objects.filter(id=owner).update(email=EMAIL)

    def run(*arguments, on=site):
        return seconds(lambda: on.run(*arguments))

    return {
        "`fenaria migrate`, with nothing to do": run("migrate"),
        "`fenaria demo`": run("demo"),
        "`fenaria import xp --dry-run`, 18,000 rows": run("import", "xp", table, "--dry-run"),
        "`fenaria import weapons --dry-run`, 500 rows": run(
            "import", "weapons", weapons, "--dry-run"
        ),
        "`fenaria admit`": run("admit", f"new-{EMAIL}"),
        "`fenaria reset_password`": run("reset_password", EMAIL),
        "`fenaria sign_in_link`": run("sign_in_link", world.id),
        "`fenaria storage`": run("storage"),
        "`fenaria clear_away`": run("clear_away"),
        "`fenaria backup`, all the campaigns above": run("backup", backup),
        "`fenaria restore`, the same": run("restore", backup, on=empty_site),
        f"`fenaria remove_account`, with a campaign of {world.size.name} size": run(
            "remove_account", owner, "--yes", "--shared=delete"
        ),
    }


def memory(site):
    """Resident now, and at its peak so far. Imports run in the server's child processes."""
    now, peak = resident(site.process.pid)
    figure = f"{now:.0f} MB; peak {judged(peak, MEMORY_MB, 0)}"
    threads = Path(f"/proc/{site.process.pid}/task").glob("*/children")
    if children := [resident(pid) for each in threads for pid in each.read_text().split()]:
        now, peak = map(sum, zip(*children, strict=True))
        figure += f"; beside it, its importing processes: {now:.0f} MB, peak {peak:.0f}"
    return figure


def resident(pid):
    """In MB, now and at its peak. A process that has ended has neither line."""
    status = Path(f"/proc/{pid}/status").read_text()
    lines = (re.search(rf"{name}:\s*(\d+)", status) for name in ("VmRSS", "VmHWM"))
    return [int(line[1]) / 1000 if line else 0 for line in lines]


def sheet_weight(site, world):
    wire = Wire(site.port)
    html = wire.send(Job("", world.player, world.pages["sheet"])).content
    files = BeautifulSoup(html, "html.parser").select("script[src], link[rel=stylesheet]")
    sizes = (len(wire.send(Job("", world.player, f.get("src") or f["href"])).sent) for f in files)
    return f"{sum(sizes) / 1000:.1f} kB"


def stepper(site, world):
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(viewport={"width": 360, "height": 740})
        cookies = world.player.client.cookies.items()
        context.add_cookies([{"name": k, "value": v.value, "url": site.url} for k, v in cookies])
        page = context.new_page()
        page.goto(site.url + world.pages["builder"])
        times = Times([page.evaluate(TAP, (1, -1)[n % 2]) / 1000 for n in range(TAPS)])
    return f"{times.median:.0f} ms (p95 {times.p95:.0f})"
