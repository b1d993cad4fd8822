"""Floating point. `cases.py` says how to read the tables.

A word is written as its characteristic and then its fraction, so 1.0 is +201_400000000. The low
half of a result has a characteristic 27 less than the high half, which is 33 in octal.
"""

from tests.ibm704.cases import check, each_case_in

ADDITION = """
FAD lines up the operand with the lower characteristic, whichever it is
    FAD Y | ac=+202_400000000 y=+201_400000000 | ac=+202_600000000 mq=+147_000000000
    FAD Y | ac=-201_400000000 y=-202_400000000 | ac=-202_600000000 mq=-147_000000000
bits that are shifted out in lining up go to the MQ, and nothing is rounded
    FAD Y | ac=+204_400000000 y=+201_400000005 | ac=+204_440000000 mq=+151_500000000
    FAD Y | ac=+234_400000000 y=+201_654321007 | mq=+201_654321007
bits that are shifted beyond the MQ are lost
    FAD Y | ac=+266_400000000 y=+201_777777777 | mq=+233_000000001
    FAD Y | ac=+267_400000000 y=+201_777777777 | mq=+234_000000000
a sum that just fills the fraction does not carry
    FAD Y | ac=+201_400000000 y=+201_377777777 | ac=+201_777777777 mq=+146_000000000
    UFA Y | ac=+201_400000000 y=+201_377777777 | ac=+201_777777777 mq=+146_000000000
a carry shifts both halves right, and raises the characteristic
    FAD Y | ac=+201_400000000 y=+201_400000000 | ac=+202_400000000 mq=+147_000000000
    FAD Y | ac=+201_600000001 y=+201_600000000 | ac=+202_600000000 mq=+147_400000000
    FAD Y | ac=+201_400000003 y=+202_700000000 | ac=+203_440000000 mq=+150_600000000
    UFA Y | ac=+201_400000001 y=+202_700000002 | ac=+203_440000001 mq=+150_200000000
FAD of zero normalises a number
    FAD Y | ac=+233_000000005 y=+0 | ac=+203_500000000 mq=+150_000000000
    FAD Y | ac=+0 y=+233_000000001 | ac=+201_400000000 mq=+146_000000000
    FAD Y | ac=+201_377777777 y=+0 | ac=+200_777777776 mq=+145_000000000
normalising brings bits back from the MQ
    FAD Y | ac=+204_040000000 y=+201_000000005 | ac=+201_400000005 mq=+146_000000000
    FAD Y | ac=+204_200000000 y=+201_000000007 | ac=+203_400000001 mq=+150_600000000
    FAD Y | ac=+204_200000000 y=+151_377777777 | ac=+203_400000000 mq=+150_777777776
"""

UNLIKE_SIGNS = """
the MQ has the sign of the operand with the lower characteristic
    FAD Y | ac=+202_700000000 y=-201_400000000 | ac=+202_500000000 mq=-147_000000000
    FAD Y | ac=+201_400000000 y=-202_700000000 | ac=-202_500000000 mq=+147_000000000
between equal characteristics the MQ has the AC's old sign
    FAD Y | ac=+201_700000000 y=-201_600000000 | ac=+177_400000000 mq=+144_000000000
    FAD Y | ac=+201_400000000 y=-201_700000000 | ac=-200_600000000 mq=+145_000000000
the AC has the sign of the larger number, even if its characteristic is the lower
    FAD Y | ac=+202_100000000 y=-201_600000000 | ac=-201_400000000 mq=-146_000000000
a sum of zero has no characteristic, and both halves have the MQ's sign
    FAD Y | ac=-201_500000000 y=+201_500000000 | ac=-0 mq=-0
    FAD Y | ac=+201_500000000 y=-201_500000000 | ac=+0 mq=+0
    FAD Y | ac=+202_200000000 y=-201_400000000 | ac=-0 mq=-0
a low half of the other sign takes nothing from the high half
    FAD Y | ac=+201_777777777 y=-146_400000000 | mq=-146_400000000
    FAD Y | ac=+201_400000001 y=-146_400000000 | mq=-146_400000000
bits that come back from a low half of the other sign are inverted
    FAD Y | ac=+202_400000000 y=-201_400000001 | ac=+200_777777776 mq=-145_000000000
    FAD Y | ac=-202_400000000 y=+201_400000001 | ac=-200_777777776 mq=+145_000000000
halves of unlike sign that leave a power of two put the MQ 28 places below the AC
    FAD Y | ac=+202_600000000 y=-201_400000000 | ac=+202_400000000 mq=-146_000000000
    FAD Y | ac=+201_400000000 y=-145_400000000 | mq=-145_400000000
FSB adds the word with its sign reversed
    FSB Y | ac=+202_700000000 y=+201_400000000 | ac=+202_500000000 mq=-147_000000000
    FSB Y | ac=+202_400000000 y=-201_400000000 | ac=+202_600000000 mq=+147_000000000
    FSB Y | ac=+201_700000000 y=+201_600000000 | ac=+177_400000000 mq=+144_000000000
UFA and UFS do not normalise
    UFA Y | ac=+201_700000000 y=-201_600000000 | ac=+201_100000000 mq=+146_000000000
    UFA Y | ac=+204_400000000 y=-201_400000005 | ac=+204_340000000 mq=-151_500000000
    UFS Y | ac=+201_700000000 y=+201_600000000 | ac=+201_100000000 mq=+146_000000000
    UFS Y | ac=+201_100000000 y=-201_100000000 | ac=+201_200000000 mq=+146_000000000
UFA keeps the characteristic of a fraction that cancels
    UFA Y | ac=+201_500000000 y=-201_500000000 | ac=+201_000000000 mq=+146_000000000
"""

MULTIPLICATION = """
FMP adds the characteristics, and gives both halves the sign of the product
    FMP Y | mq=+201_600000000 y=+203_600000000 | ac=+204_440000000 mq=+151_000000000
    FMP Y | mq=-201_600000000 y=+203_600000000 | ac=-204_440000000 mq=-151_000000000
    FMP Y | mq=+201_600000000 y=-203_600000000 | ac=-204_440000000 mq=-151_000000000
    FMP Y | mq=-201_600000000 y=-203_600000000 | ac=+204_440000000 mq=+151_000000000
FMP leaves the low 27 bits of the product in the MQ
    FMP Y | mq=+200_777777777 y=+200_777777777 | ac=+200_777777776 mq=+145_000000001
FMP shifts both halves left if the product is under a half
    FMP Y | mq=+201_400000001 y=+201_400000001 | ac=+201_400000002 mq=+146_000000002
    FMP Y | mq=+201_600000000 y=+201_525252525 | ac=+201_777777777 mq=+146_400000000
FMP does not shift a product that just reaches a half
    FMP Y | mq=+201_600000000 y=+201_525252526 | ac=+202_400000000 mq=+147_400000000
FMP normalises by one place at most
    FMP Y | mq=+201_100000000 y=+201_400000000 | ac=+201_100000000 mq=+146_000000000
    FMP Y | mq=+233_000000002 y=+201_400000000 | ac=+233_000000002 mq=+200_000000000
FMP by zero leaves no characteristics, but the sign of the product
    FMP Y | mq=+201_600000000 y=-0 | ac=-0 mq=-0
    FMP Y | mq=-201_000000000 y=-203_600000000 | ac=+0 mq=+0
UFM does not normalise
    UFM Y | mq=+201_400000000 y=-201_400000000 | ac=-202_200000000 mq=-147_000000000
    UFM Y | mq=+233_000000003 y=+233_000000005 | ac=+266_000000000 mq=+233_000000017
"""

DIVISION = """
the quotient goes to the MQ, whatever that held, and the remainder to the AC
    FDP Y | ac=+201_400000000 y=+201_600000000 | ac=+146_200000000 mq=+200_525252525
    FDH Y | ac=+205_400000000 y=+202_600000000 | ac=+152_200000000 mq=+203_525252525
    FDP Y | ac=+201_400000000 y=+203_600000000 | ac=+146_200000000 mq=+176_525252525
    FDP Y | ac=+301_400000000 y=+161_600000000 | ac=+246_200000000 mq=+320_525252525
the remainder keeps the dividend's sign
    FDP Y | ac=-201_400000000 y=+201_600000000 | ac=-146_200000000 mq=-200_525252525
    FDP Y | ac=+201_400000000 y=-201_600000000 | ac=+146_200000000 mq=-200_525252525
    FDP Y | ac=-201_400000000 y=-201_600000000 | ac=-146_200000000 mq=+200_525252525
a dividend whose fraction is not below the divisor's is halved first
    FDP Y | ac=+202_600000000 y=+202_400000000 | ac=+150_000000000 mq=+201_600000000
    FDP Y | ac=+203_500000000 y=+201_500000000 | ac=+151_000000000 mq=+203_400000000
a fraction just under twice the divisor's still divides
    FDH Y | ac=+201_377777777 y=+201_200000000 | ac=+147_000000000 mq=+201_777777776
a fraction of twice the divisor's is a divide check, which leaves the MQ only its sign
    FDP Y | ac=+201_400000000 y=+201_200000000 | mq=+0 divide_check=on
    FDP Y | ac=-201_400000000 y=+201_100000000 | mq=-0 divide_check=on
zero over zero is a divide check
    FDP Y | ac=+0 y=+0 | mq=+0 divide_check=on
FDH halts on a divide check
    FDH Y | ac=+201_400000000 y=-0 | mq=-0 divide_check=on halted=on
a dividend with no fraction gives two zeros, with their signs
    FDH Y | ac=-201_000000000 y=+201_400000000 | ac=-0 mq=-0
    FDH Y | ac=+0             y=-201_400000000 | mq=-0
"""

RANGE = """
characteristics of 377 and of 0 are in range
    FAD Y | ac=+376_400000000 y=+376_400000000 | ac=+377_400000000 mq=+344_000000000
    FAD Y | ac=+033_400000000 y=+033_100000000 | ac=+033_500000000 mq=+000_000000000
a characteristic above 377 in the AC runs into P
    FAD Y | ac=+377_400000000 y=+377_400000000 | ac=+P000_400000000 mq=+345_000000000 ac_overflow=on
    FMP Y | mq=+315_600000000 y=+315_600000000 | ac=+P032_440000000 mq=+377_000000000 ac_overflow=on
a characteristic below 0 in the MQ wraps, and lights the MQ's lamp alone
    FAD Y | ac=+032_400000000 y=+032_100000000 | ac=+032_500000000 mq=+377_000000000 mq_overflow=on
    FMP Y | mq=+100_600000000 y=+100_600000000 | ac=+000_440000000 mq=+345_000000000 mq_overflow=on
a characteristic above 377 in the MQ wraps, and leaves the sign alone
    FMP Y | mq=+316_600000000 y=+315_600000000 | ac=+P033_440000000 mq=+000_000000000 \
                                                 ac_overflow=on mq_overflow=on
a characteristic below 0 in the AC borrows from Q and P
    FAD Y | ac=+000_600000000 y=-000_400000000 | ac=+QP377_400000000 mq=+344_000000000 \
                                                 ac_overflow=on mq_overflow=on
    FMP Y | mq=+040_600000000 y=+040_600000000 | ac=+QP300_440000000 mq=+245_000000000 \
                                                 ac_overflow=on mq_overflow=on
"""


@each_case_in(ADDITION + UNLIKE_SIGNS + MULTIPLICATION + DIVISION + RANGE)
def test_floating_point(case):
    check(case)
