"""Telling systemd that the window is alive, so that it restarts one that hangs."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    """Does nothing unless systemd started us."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)
