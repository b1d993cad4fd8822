"""The real program, in a real window, on an X server of its own."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from shutil import which

AVAILABLE = bool(which("Xvfb") and which("xdotool"))


@contextmanager
def x_server(size):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]
    with subprocess.Popen(
        [*command, f"{size}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Running:
    """It is listened to as systemd would listen, which also tells when its first frame is up."""

    def __init__(self, display, *words, folder=None):
        self._home = tempfile.TemporaryDirectory()
        address = str(Path(self._home.name) / "notify")
        self.systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.systemd.bind(address)
        self.systemd.settimeout(60)
        self.environment = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "NOTIFY_SOCKET": address,
        }
        command = [sys.executable, "-m", "simulator", *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self.process = subprocess.Popen(command, env=self.environment, cwd=folder, **pipes)

    def __enter__(self):
        assert self.systemd.recv(64) == b"READY=1"
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self.systemd.close()
        self._home.cleanup()

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=30).strip()

    def ending(self):
        said, _ = self.process.communicate(timeout=30)
        return self.process.returncode, said
