"""Keeping the terminal clean while SDL looks for devices that may not be there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

STANDARD_ERROR = 2


@contextmanager
def quietly() -> Iterator[None]:
    """ALSA and Wayland complain from C, so `sys.stderr` is not enough."""
    terminal, nowhere = os.dup(STANDARD_ERROR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, STANDARD_ERROR)
    try:
        yield
    finally:
        os.dup2(terminal, STANDARD_ERROR)
        os.close(terminal)
        os.close(nowhere)
