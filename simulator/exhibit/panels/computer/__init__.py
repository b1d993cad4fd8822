"""The IBM 704: its card reader, console and printer, and `machine` for all of them together."""
