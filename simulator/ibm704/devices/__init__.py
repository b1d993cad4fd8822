"""What is plugged into the 704, a file for each.

There are no buffers or channels. A program selects one device, for one card or line, and copies its
words one at a time. The real devices would not wait for a slow program; these do.
"""

from typing import Protocol


class Device(Protocol):
    seconds: float
    """How long it has been moving."""

    def select(self) -> None:
        """Start on the next card or line."""

    def copy(self, stored: int) -> tuple[int | None, int]:
        """Take the stored word, or give one in its place. Returns the word that moved; or none,
        and how many instructions the CPY skips to say why."""

    def release(self) -> None:
        """Finish the card or line."""
