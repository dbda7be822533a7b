import os
import shutil
from pathlib import Path

# Loopback under a name that the browser trusts no more than a laptop's address on a table's Wi-Fi.
INSECURE_HOST = "laptop.test"
FEATURES_OFF = (
    # Each context is a window, which would start three more processes that no test uses.
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
    # A page would get a new frame at each visit, which costs a sixth of the visit.
    "RenderDocument",
    # This list replaces Playwright's own, which keeps taps reliable and the browser offline.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,AimEnabled",
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    "--disable-background-networking",
    f"--disable-features={','.join(FEATURES_OFF)}",
]
# Chromium without its windows takes a fifth less work. With this flag, its text is just as wide.
SHELL = None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")
SHELL_FLAGS = [*FLAGS, "--font-render-hinting=slight"]
# Pages are styled, laid out and tapped as ever, but with no memory for tiles no pixel is coloured.
UNSEEN = ["--force-gpu-mem-available-mb=0", "--log-level=3"]
# Fewer processes to pass messages between, and no script compiled a second time.
THRIFTY = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--no-flush-bytecode",
]
if not os.environ.get("SCREENSHOTS"):
    SHELL_FLAGS += UNSEEN + THRIFTY
MISSING = "No Chromium: install it, set CHROMIUM, or run `.venv/bin/playwright install chromium`."


def without_toolbar(page):
    """Even a headless window draws its tabs and address bar at each visit, unless it is full."""
    if SHELL:
        return page
    session = page.context.new_cdp_session(page)
    window = session.send("Browser.getWindowForTarget")["windowId"]
    full = {"windowId": window, "bounds": {"windowState": "fullscreen"}}
    session.send("Browser.setWindowBounds", full)
    session.detach()
    return page


def executable(chromium):
    """The machine's own Chromium or Chrome, or else the one that Playwright installed."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), chromium.executable_path)
    if not Path(path).exists():
        raise FileNotFoundError(MISSING)
    return path


def launch(playwright):
    return playwright.chromium.launch(executable_path=executable(playwright.chromium), args=FLAGS)


def launch_lightest(playwright):
    """The pages of a context share one process, and what it has compiled."""
    flags = [*(SHELL_FLAGS if SHELL else FLAGS), "--renderer-process-limit=1"]
    program = SHELL or executable(playwright.chromium)
    return playwright.chromium.launch(executable_path=program, args=flags)
