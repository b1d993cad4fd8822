"""A few instructions, typed on one line, run on a cleared machine."""

from simulator.ibm704.computer import Computer
from simulator.ibm704.sap import assemble
from simulator.ibm704.word import signed_octal


def program(code, **constants):
    """Statements are parted by `;`, and a symbol is followed by `:`. Constants are for DEC."""
    statements = [statement.rpartition(":") for statement in code.split(";")]
    lines = [f"{symbol.strip()}\t{rest.strip()}" for symbol, _, rest in statements]
    data = [f"{symbol}\tDEC {number}" for symbol, number in constants.items()]
    return assemble("\n".join(["\tORG 100", *lines, "\tHPR", *data, "\tEND 100"]))


def after(code, deck=None, **constants):
    assembly, computer = program(code, **constants), Computer(deck)
    computer.deposit(assembly.words, assembly.start)
    computer.run(10_000)
    assert computer.halted
    return computer


def ac(computer):
    """In decimal, with its sign even when it is zero."""
    return f"{'-' if computer.ac_sign else '+'}{computer.ac}"


def mq(computer):
    return signed_octal(computer.mq)
