"""The Mark I: a file for each cabinet, and `machine` for all of them together."""
