"""Finds a Chromium for the browser tests, or installs one. Run as a script, it prints the path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell opens a page several times faster than the whole browser.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def from_playwright():
    with sync_playwright() as playwright:
        path = Path(playwright.chromium.executable_path)
    if not path.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return str(path) if path.exists() else None


def from_debian():
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return None
    for command in (["update", "-qq"], ["install", "-y", "-qq", "chromium-headless-shell", "fonts-liberation"]):
        subprocess.run(["apt-get", *command], check=False, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    return on_path()


def find_or_install():
    if setting := os.environ.get("SESSION_LAB_CHROMIUM"):
        path = shutil.which(setting)
    else:
        path = on_path() or from_debian() or from_playwright()
    if not path:
        raise RuntimeError("The browser tests need Chromium or Chrome. Set SESSION_LAB_CHROMIUM to its path.")
    return path


if __name__ == "__main__":
    print("Browser tests use", find_or_install())
