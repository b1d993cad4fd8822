"""A site on a server of our own, and Debian's Chromium to visit it."""

import shutil
import threading
from contextlib import contextmanager

from simulator.exhibit.website.serve import server

PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
QUIET = "--disable-background-networking", "--disable-component-update", "--disable-sync"
STARTED = "window.perceptron || !document.getElementById('trouble').hidden"


@contextmanager
def serving(folder, port=0):
    """Yields its address."""
    with server(folder, port) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        assert program, "These need Chromium on the PATH."
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


def wait_until_started(page):
    page.wait_for_function(STARTED, timeout=90_000, polling=20)
