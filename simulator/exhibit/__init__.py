"""The window: panels that draw, scenes that decide, and the kiosk around them."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or pygame greets us on standard output
