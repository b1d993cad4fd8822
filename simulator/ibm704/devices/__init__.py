"""What is plugged into the 704, a file for each.

There are no buffers or channels. A program selects one device, for one record, and copies its
words one at a time. The real devices would not wait for a slow program; these do.
"""

from typing import Protocol

END_OF_FILE, END_OF_RECORD = 1, 2  # how many instructions a CPY skips


class Device(Protocol):
    def select(self) -> None:
        """Start on the next card, line or record."""

    def copy(self, stored: int) -> tuple[int | None, int]:
        """Take the stored word, or give one in its place. Returns the word that moved; or none,
        and how many instructions the CPY skips to say why."""

    def release(self) -> None:
        """Finish it."""
