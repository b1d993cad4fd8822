"""Words turned back into SAP, and a line of trace for each instruction."""

from simulator.ibm704.instructions import identify
from simulator.ibm704.registers import Registers
from simulator.ibm704.word import fields, signed_octal

HEADING = f"{'AT':5}  {'INSTRUCTION':22}  {'ACCUMULATOR':14}  {'MQ':13}  {'A':5} {'B':5} C"


def disassemble(word: int) -> str:
    """SAP that assembles to the word, and so in decimal."""
    instruction = identify(word)
    if instruction is None:
        return f"OCT {signed_octal(word)}"
    operands = list(fields(word & ~instruction.word))
    if instruction.address and word & instruction.address != instruction.address:
        return f"OCT {signed_octal(word)}"
    wanted = max((" ATD".index(field) for field in instruction.expected), default=0)
    while len(operands) > wanted and not operands[-1]:
        operands.pop()
    return f"{instruction.mnemonic} {','.join(map(str, operands))}".rstrip()


def trace_line(r: Registers, location: int, written: str) -> str:
    accumulator = f"{'-' if r.ac_sign else '+'}{r.ac:013o}"
    index = " ".join(f"{r.index[tag]:05o}" for tag in (1, 2, 4))
    lamps = {"overflow": r.ac_overflow, "mq-overflow": r.mq_overflow, "check": r.divide_check}
    lit = "".join(f" {name}" for name, on in lamps.items() if on)
    return f"{location:05o}  {written:22}  {accumulator}  {signed_octal(r.mq)}  {index}{lit}"
