"""Loads, stores and fixed-point arithmetic. `cases.py` says how to read the tables."""

from tests.ibm704.cases import check, each_case_in

LOADS_AND_STORES = """
CLA takes the word and its sign, and clears Q and P
    CLA Y | ac=+QP7 y=-312345670123 | ac=-312345670123
    CLA Y | ac=-QP7 y=+52           | ac=+52
CLS takes the word with its sign reversed
    CLS Y | y=-52 | ac=+52
    CLS Y | y=+52 | ac=-52
LDQ takes the whole word
    LDQ Y | y=-312345670123 | mq=-312345670123
STO stores the sign, and neither Q nor P
    STO Y | ac=+QP312345670123 | y=+312345670123
    STO Y | ac=-52             | y=-52
STQ stores the whole MQ
    STQ Y | mq=-312345670123 | y=-312345670123
# The 1955 manual does not list STZ, but SHARE's assembler defines it and uses it.
STZ stores plus zero
    STZ Y | y=-52 | y=+0
SLQ replaces bits S and 1-17
    SLQ Y | mq=-123456_701234 y=+254321_076543 | y=-123456_076543
    SLQ Y | mq=+0             y=-377777_777777 | y=+000000_777777
STP replaces bits S, 1 and 2 with the AC's P, 1 and 2
    STP Y | ac=+P1_77777777777 y=+2_00000000005 | y=-1_00000000005
    STP Y | ac=-Q2_00000000000 y=-1_77777777777 | y=+2_77777777777
STD replaces bits 3-17
    STD Y | ac=-QP3_52525_7_77777 y=+0_25252_0_00000 | y=+0_52525_0_00000
    STD Y | ac=+0                 y=-3_77777_7_77777 | y=-3_00000_7_77777
STA replaces bits 21-35
    STA Y | ac=-QP3_77777_7_52525 y=+0_00000_0_25252 | y=+0_00000_0_52525
    STA Y | ac=+0                 y=-3_77777_7_77777 | y=-3_77777_7_00000
"""

ADDITION = """
ADD of like signs adds the magnitudes
    ADD Y | ac=+15 y=+7 | ac=+24
    ADD Y | ac=-15 y=-7 | ac=-24
ADD of unlike signs takes the sign of the larger magnitude
    ADD Y | ac=+15 y=-7  | ac=+6
    ADD Y | ac=-15 y=+7  | ac=-6
    ADD Y | ac=+7  y=-15 | ac=-6
    ADD Y | ac=-7  y=+15 | ac=+6
a result of zero keeps the AC's sign
    ADD Y | ac=+15 y=-15 | ac=+0
    SUB Y | ac=-15 y=-15 | ac=-0
    ADD Y | ac=-0  y=+0  |
    ADD Y | ac=+0  y=-0  |
    SUB Y | ac=+0  y=+0  |
    SUB Y | ac=-0  y=-0  |
a sum that just fills bits 1-35 is no overflow
    ADD Y | ac=+377777777770 y=+7 | ac=+377777777777
a carry from bit 1 into P is an overflow
    ADD Y | ac=+377777777770 y=+10           | ac=+P0 ac_overflow=on
    ADD Y | ac=-200000000003 y=-200000000001 | ac=-P4 ac_overflow=on
a carry goes on from P into Q, and is lost beyond Q
    ADD Y | ac=+P377777777777  y=+3 | ac=+Q2 ac_overflow=on
    ADD Y | ac=+QP377777777777 y=+3 | ac=+2  ac_overflow=on
a bit that was already in P or Q is no overflow
    ADD Y | ac=+P5  y=+1 | ac=+P6
    ADD Y | ac=-QP5 y=-1 | ac=-QP6
a borrow from P or Q is no overflow
    ADD Y | ac=+P0 y=-1 | ac=+377777777777
    ADD Y | ac=-Q0 y=+1 | ac=-P377777777777
SUB adds the word with its sign reversed
    SUB Y | ac=+15 y=+7  | ac=+6
    SUB Y | ac=+15 y=-7  | ac=+24
    SUB Y | ac=+7  y=+15 | ac=-6
ADM adds the word as if it were plus
    ADM Y | ac=+15 y=+7 | ac=+24
    ADM Y | ac=+15 y=-7 | ac=+24
    ADM Y | ac=-15 y=-7 | ac=-6
SBM adds the word as if it were minus
    SBM Y | ac=+15 y=+7 | ac=+6
    SBM Y | ac=+15 y=-7 | ac=+6
    SBM Y | ac=-15 y=+7 | ac=-24
"""

MULTIPLICATION = """
MPY gives both halves the sign of the product
    MPY Y | mq=+6 y=+7 | ac=+0 mq=+52
    MPY Y | mq=-6 y=+7 | ac=-0 mq=-52
    MPY Y | mq=+6 y=-7 | ac=-0 mq=-52
    MPY Y | mq=-6 y=-7 | ac=+0 mq=+52
MPY leaves the high 35 bits in the AC and the low 35 in the MQ
    MPY Y | mq=+200000000001 y=+6            | ac=+3            mq=+6
    MPY Y | mq=+377777777777 y=+377777777777 | ac=+377777777776 mq=+1
MPY does not round
    MPY Y | mq=+200000000000 y=+7 | ac=+3 mq=+200000000000
MPR rounds the AC by bit 1 of the MQ, and keeps the MQ
    MPR Y | mq=+200000000000 y=+7 | ac=+4 mq=+200000000000
    MPR Y | mq=+200000000000 y=-7 | ac=-4 mq=-200000000000
    MPR Y | mq=+100000000000 y=+5 | ac=+1 mq=+100000000000
RND raises the magnitude if bit 1 of the MQ is 1, whatever the signs
    RND | ac=+6 mq=-200000000000 | ac=+7
    RND | ac=-6 mq=+200000000000 | ac=-7
    RND | ac=-0 mq=+200000000000 | ac=-1
RND does nothing if bit 1 of the MQ is 0
    RND | ac=+6 mq=-177777777777 |
RND can overflow
    RND | ac=-377777777777 mq=+200000000000 | ac=-P0 ac_overflow=on
"""

DIVISION = """
the quotient goes to the MQ and the remainder to the AC
    DVP Y | ac=+0 mq=+27 y=+5 | ac=+3 mq=+4
    DVH Y | ac=+0 mq=+27 y=+5 | ac=+3 mq=+4
the dividend's sign is the AC's, and the remainder keeps it
    DVP Y | ac=-0 mq=+27 y=+5 | ac=-3 mq=-4
    DVP Y | ac=-0 mq=+27 y=-5 | ac=-3 mq=+4
    DVP Y | ac=+0 mq=-27 y=+5 | ac=+3 mq=+4
    DVP Y | ac=+0 mq=-27 y=-5 | ac=+3 mq=-4
the AC is the high half of the dividend
    DVP Y | ac=+3 mq=+15 y=+10 | ac=+5 mq=+140000000001
a divisor just above the AC still divides
    DVH Y | ac=+7 mq=+377777777777 y=+10 | ac=+7 mq=+377777777777
a divisor no larger than the AC is a divide check, and nothing is divided
    DVP Y | ac=+5 mq=+27 y=+5 | divide_check=on
    DVP Y | ac=+6 mq=+27 y=+5 | divide_check=on
    DVP Y | ac=+0 mq=+27 y=+0 | divide_check=on
Q and P count towards a divide check
    DVP Y | ac=+P0 mq=+27 y=+377777777777 | divide_check=on
    DVP Y | ac=+Q0 mq=+27 y=+377777777777 | divide_check=on
DVH halts on a divide check
    DVH Y | ac=+5 mq=+27 y=+5 | divide_check=on halted=on
# The manual is silent. SIMH's i704 and Sim704 do this, and SIMH's i7094 does not.
after a divide check the MQ has the sign that the quotient would have had
    DVP Y | ac=+5 mq=+27 y=-5 | mq=-27 divide_check=on
    DVP Y | ac=-5 mq=-27 y=-5 | mq=+27 divide_check=on
"""

SIGN_AND_MAGNITUDE = """
CLM clears Q, P and bits 1-35, and keeps the sign
    CLM | ac=-QP52 | ac=-0
COM inverts Q, P and bits 1-35, and keeps the sign
    COM | ac=-Q52 | ac=-P377777777725
    COM | ac=+P0  | ac=+Q377777777777
CHS reverses the sign
    CHS | ac=+P52 | ac=-P52
    CHS | ac=-P52 | ac=+P52
SSP makes the sign plus
    SSP | ac=-P52 | ac=+P52
    SSP | ac=+P52 |
SSM makes the sign minus
    SSM | ac=+P52 | ac=-P52
    SSM | ac=-P52 |
"""


@each_case_in(LOADS_AND_STORES + ADDITION + MULTIPLICATION + DIVISION + SIGN_AND_MAGNITUDE)
def test_fixed_point(case):
    check(case)
