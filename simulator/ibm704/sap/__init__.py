"""SAP, the assembler that SHARE's members used on the 704."""

from simulator.ibm704.sap.assembler import assemble, assemble_file
from simulator.ibm704.sap.assembly import Assembly

__all__ = ["Assembly", "assemble", "assemble_file"]
