"""The index registers. `cases.py` says how to read the tables.

The facts about the indexing instructions rest on SIMH's i704 and on Sim704, which agree, and were
not checked against the manual.
"""

from tests.ibm704.cases import check, each_case_in

EFFECTIVE_ADDRESS = """
each tag bit subtracts its own register from the address
    TRA Y,1 | xr1=10 | ic=190
    TRA Y,2 | xr2=20 | ic=180
    TRA Y,4 | xr4=40 | ic=160
several tag bits subtract the OR of their registers, and change none
    TRA Y,3 | xr1=3 xr2=5         | ic=193
    TRA Y,5 | xr1=3 xr4=5         | ic=193
    TRA Y,6 | xr2=3 xr4=5         | ic=193
    TRA Y,7 | xr1=3 xr2=5 xr4=12  | ic=185
    TRA Y,7 | xr1=1 xr2=2 xr4=4   | ic=193
an effective address wraps at fifteen bits
    TRA 3,1 | xr1=5     | ic=32766
    TRA 3,1 | xr1=32767 | ic=4
loads and stores are indexed
    CLA Y,2 | xr2=50 [150]=+52 | ac=+52
    STO Y,2 | xr2=50 ac=+52    | [150]=+52
a shift's count is indexed
    ALS 5,1 | xr1=2 ac=+53 | ac=+530
    ARS 0,1 | xr1=1 ac=+53 | ac=+0
the index can turn one sense operation into another
    SSP 0,4 | xr4=1     ac=+53 | ac=-53
    SSM 0,2 | xr2=2     ac=+P0 | ic=102
    CLM 0,1 | xr1=32766 ac=+53 | ac=-53
"""

TRANSFERS = """
TXI adds its decrement to the register, and goes to an address that is not indexed
    TXI Y,1,3     | xr1=5 | ic=200 xr1=8
    TXI Y,2,20000 | xr2=5 | ic=200 xr2=20005
TXI wraps at fifteen bits
    TXI Y,4,3 | xr4=32766 | ic=200 xr4=1
TIX subtracts and goes if the register is above the decrement
    TIX Y,1,3     | xr1=4     | ic=200 xr1=1
    TIX Y,4,20000 | xr4=20005 | ic=200 xr4=5
TIX otherwise does nothing
    TIX Y,1,3 | xr1=3 |
    TIX Y,1,3 | xr1=2 |
TNX subtracts and stays if the register is above the decrement
    TNX Y,2,3 | xr2=4 | xr2=1
    TNX Y,2,3 | xr2=9 | xr2=6
TNX otherwise goes, and keeps the register
    TNX Y,2,3 | xr2=3 | ic=200
    TNX Y,2,3 | xr2=2 | ic=200
TXH goes only if the register is above the decrement
    TXH Y,4,3 | xr4=4 | ic=200
    TXH Y,4,3 | xr4=3 |
    TXH Y,4,3 | xr4=2 |
TXL goes unless the register is above the decrement
    TXL Y,4,3 | xr4=4 |
    TXL Y,4,3 | xr4=3 | ic=200
    TXL Y,4,3 | xr4=2 | ic=200
an index register has no sign
    TXH Y,1,3 | xr1=32767 | ic=200
TSX leaves the two's complement of its own location
    TSX Y,4 | xr4=5 | ic=200 xr4=32668
    TSX Y,1 | ic=0  | ic=200 xr1=0
"""

LOADS_AND_STORES = """
LXA and LXD take one field of a word whose address is not indexed
    LXA Y,1 | xr1=5 y=-3_54321_7_76543 | xr1=0o76543
    LXD Y,2 | xr2=5 y=-3_54321_7_76543 | xr2=0o54321
PAX and PDX take one field of the AC, whatever its sign
    PAX 0,4 | ac=-QP3_54321_7_76543 | xr4=0o76543
    PDX 0,1 | ac=-QP3_54321_7_76543 | xr1=0o54321
SXD replaces only the decrement of a word whose address is not indexed
    SXD Y,2 | xr2=0o52525 y=-3_25252_7_77777 | y=-3_52525_7_77777
    SXD Y,2 | xr2=0       y=+0_77777_0_00000 | y=+0
PXD clears the whole AC, and fills its decrement
    PXD 0,4 | xr4=0o54321 ac=-QP377777777777 | ac=+0_54321_0_00000
"""

TAGS = """
no tag reads as zero
    PXD 0,0   | ac=-52             | ac=+0
    SXD Y,0   | y=-3_77777_7_77777 | y=-3_00000_7_77777
    TIX Y,0,0 |                    |
    TNX Y,0,0 |                    | ic=200
no tag loads no register
    LXA Y,0   | y=+52 |
    TXI Y,0,3 |       | ic=200
    TSX Y,0   |       | ic=200
several tag bits load each of their registers
    LXA Y,3 | y=+7  | xr1=7 xr2=7
    PAX 0,6 | ac=+7 | xr2=7 xr4=7
    TSX Y,7 |       | ic=200 xr1=32668 xr2=32668 xr4=32668
several tag bits count from the OR, and leave the result in each register
    TXI Y,3,1 | xr1=3 xr2=5 | ic=200 xr1=8 xr2=8
    TIX Y,5,6 | xr1=3 xr4=5 | ic=200 xr1=1 xr4=1
    TNX Y,6,6 | xr2=3 xr4=5 |        xr2=1 xr4=1
# Only on the word of emulators: SIMH's i704 and i7094, and Sim704.
SXD and PXD write the OR back to each register that they read
    SXD Y,3 | xr1=3 xr2=5 y=+0 | y=+7_0_00000  xr1=7 xr2=7
    PXD 0,6 | xr2=3 xr4=5      | ac=+7_0_00000 xr2=7 xr4=7
# Only on the word of SIMH's i704 and of Sim704. SIMH's i7094 does write it back.
a test that does not count leaves the OR unwritten
    TXH Y,3,6 | xr1=3 xr2=5 | ic=200
    TXL Y,3,6 | xr1=3 xr2=5 |
    TIX Y,3,7 | xr1=3 xr2=5 |
    TNX Y,3,7 | xr1=3 xr2=5 | ic=200
"""


@each_case_in(EFFECTIVE_ADDRESS + TRANSFERS + LOADS_AND_STORES + TAGS)
def test_indexing(case):
    check(case)
