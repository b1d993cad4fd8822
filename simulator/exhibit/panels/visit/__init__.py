"""The visit: the pad, the cards that it holds up, and the finger that leads the way."""
