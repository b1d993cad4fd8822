"""The scripted talk. Each moment is built afresh from the seed, so it is the same every time."""

TALK = (
    ("unit", "gate"),
    ("unit", "or"),
    ("unit", "study"),
    ("704", "1958 speed"),
    ("704", "fast"),
    ("left-right", "one card"),
    ("left-right", "one unit"),
    ("left-right", "quickly"),
    ("teach", "by itself"),
    ("alphabet", "quickly"),
    ("limits", "xor"),
    ("limits", "units"),
    ("limits", "parity"),
    ("limits", "shift"),
    ("limits", "after"),
)
