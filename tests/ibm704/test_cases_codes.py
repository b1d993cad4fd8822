"""Each mnemonic's code, and whether its tag modifies its address.

The assembler and the processor read one table, so a wrong code there would pass every test that
is written in SAP. These are the codes of SHARE's assembler, in signed octal.
"""

import pytest

from simulator.ibm704.computer import Computer
from simulator.ibm704.sap import assemble


def pairs(text):
    words = text.split()
    return list(zip(words[::2], words[1::2], strict=True))


INDEXED = pairs("""
    CLA +0500   CLS +0502   ADD +0400   SUB +0402   ADM +0401   SBM -0400
    MPY +0200   MPR -0200   DVH +0220   DVP +0221   LDQ +0560   STQ -0600
    SLQ -0620   STO +0601   STZ +0600   STP +0630   STD +0622   STA +0621
    CAL -0500   SLW +0602   ACL +0361   ANA -0320   ORA -0501   ANS +0320   ORS -0602
    ALS +0767   ARS +0771   LLS +0763   LRS +0765   LGL -0763   RQL -0773
    FAD +0300   FSB +0302   UFA -0300   UFS -0302   FMP +0260   UFM -0260   FDH +0240   FDP +0241
    NOP +0761   HPR +0420   HTR +0000   TRA +0020   TTR +0021   CAS +0340
    TZE +0100   TNZ -0100   TPL +0120   TMI -0120   TOV +0140   TNO -0140
    TQO +0161   TQP +0162   TLQ +0040   PSE +0760   MSE -0760
""")

NOT_INDEXED = pairs("""
    TXI +1000   TIX +2000   TNX -2000   TXH +3000   TXL -3000   TSX +0074
    LXA +0534   LXD -0534   SXD -0634   PAX +0734   PDX -0734   PXD -0754
""")

PICKED_BY_ADDRESS = pairs("""
    CLM +0760..000   LBT +0760..001   PBT -0760..001   CHS +0760..002   SSP +0760..003
    SSM -0760..003   COM +0760..006   ETM +0760..007   LTM -0760..007   RND +0760..010
    DCT +0760..012   SLF +0760..140   SLN +0760..140   SLT -0760..140   SWT +0760..160
""")


def word_of(code):
    operation, _, address = code[1:].partition("..")
    return (code[0] == "-") << 35 | int(operation, 8) << 24 | int(address or "0", 8)


def effective_address(code):
    """Of the instruction with address 3 and a tag whose register holds 2."""
    computer = Computer()
    computer.deposit({100: word_of(code) | 1 << 15 | 3}, 100)
    computer.set_index(1, 2)
    computer.run(1)
    return computer.effective_address


@pytest.mark.parametrize(("mnemonic", "code"), INDEXED + NOT_INDEXED + PICKED_BY_ADDRESS)
def test_a_mnemonic_has_ibms_code(mnemonic, code):
    assert assemble(f"\t{mnemonic}\n\tEND 0").words == {0: word_of(code)}


def test_the_tag_modifies_the_address_of_an_ordinary_instruction():
    assert [mnemonic for mnemonic, code in INDEXED if effective_address(code) != 1] == []


def test_the_tag_does_not_modify_the_address_of_an_indexing_instruction():
    assert [mnemonic for mnemonic, code in NOT_INDEXED if effective_address(code) != 3] == []
