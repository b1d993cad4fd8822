"""The exhibit on a computer: pygame's window, painter, input and sound, and the curator's tools."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or pygame greets us on standard output
