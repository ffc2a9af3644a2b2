"""Finds the browser and the tools that come from npm. Run as a program, it installs the browser if there is none.

The browser is Chromium, or Firefox if AFFRAY_BROWSER=firefox.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BROWSER = os.environ.get("AFFRAY_BROWSER", "chromium")
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The first four spare each new window the pages of an address bar that nobody sees. The rest are from Playwright's
# own list, which this one replaces.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "DialMediaRouteProvider,OptimizationHints,PaintHolding,Translate,"
    "RenderDocument,ProactivelySwapBrowsingInstance,BackForwardCache,LensOverlay,GlobalMediaControls"
)
_LIGHT = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNWANTED}"]
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.trr.mode": 5,
    # Some of its services have no switch. The tests' server has an address, and so needs no name looked up.
    "network.dns.disabled": True,
}
# Without a window, Firefox says that there is no pointer. 6 is one that is fine and can hover.
_MOUSE = {"ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6}
# The headless shell is Chromium without its window, and is the quickest.
_PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox", "firefox-esr"),
}


def find_browser(playwright):
    """Return the path of the system's browser, or else of Playwright's own."""
    names = (*_PROGRAMS[BROWSER], playwright[BROWSER].executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    path = find_browser(playwright)
    if BROWSER == "chromium":
        return playwright.chromium.launch(executable_path=path, args=_QUIET + _LIGHT)
    # Playwright's own Firefox is patched. It drives any other by WebDriver BiDi, which this channel asks for.
    channel = None if path == playwright.firefox.executable_path else "moz-firefox"
    return playwright.firefox.launch(executable_path=path, channel=channel, firefox_user_prefs=_QUIET_FIREFOX | _MOUSE)


def needs(found, missing):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = find_browser(playwright)
    if not found:
        sys.exit(subprocess.run([sys.executable, "-m", "playwright", "install", BROWSER]).returncode)
