"""One logical drum of the 733: a ring of words, with no records and no check."""

DRUM_WORDS = 2048
SECONDS_A_WORD = 96e-6


class Drum:
    def __init__(self) -> None:
        self.words = [0] * DRUM_WORDS
        self.writing = False
        """How it is to be selected next."""
        self.position = 0
        self.seconds = 0.0

    def select(self) -> None:
        self.position = 0

    def copy(self, stored: int) -> tuple[int, int]:
        place = self.position % DRUM_WORDS
        if self.writing:
            self.words[place] = stored
        self.position += 1
        self.seconds += SECONDS_A_WORD
        return self.words[place], 0

    def release(self) -> None:
        pass
