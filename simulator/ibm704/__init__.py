"""An IBM 704 with 32,768 words of core, its card machines and its assembler.

It knows nothing of perceptrons. Start at `instructions`, the table that the rest is built round.
"""
