"""The scenes: each holds its state, decides what happens, and asks panels for its picture."""
