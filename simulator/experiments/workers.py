"""Worker processes that do not outlive the command that started them."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from joblib import parallel_config


@contextmanager
def on_this_computer() -> Iterator[None]:
    with parallel_config(backend="loky", initializer=_die_with_parent):
        yield


def _die_with_parent() -> None:
    """A command that is killed outright cannot stop its workers, so each looks out for itself."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    Thread(target=watch, args=(os.getppid(),), daemon=True).start()
