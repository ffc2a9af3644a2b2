"""Finds Chromium and the tools that come from npm. Run as a program, it installs a Chromium if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The first four spare each new window the pages of an address bar that nobody sees. The rest are from Playwright's
# own list, which this one replaces.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "DialMediaRouteProvider,OptimizationHints,PaintHolding,Translate"
)
_LIGHT = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNWANTED}"]


def chromium_for(playwright):
    """Return the path of the system's Chromium, or else of Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_for(playwright), args=_QUIET + _LIGHT)


def needs(found, missing):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = chromium_for(playwright)
    if not found:
        sys.exit(subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode)
