"""Logic and shifts. `cases.py` says how to read the tables."""

from tests.ibm704.cases import check, each_case_in

LOGIC = """
CAL puts the word's sign in P, and clears the AC's sign and Q
    CAL Y | ac=-Q7  y=-52 | ac=+P52
    CAL Y | ac=-QP7 y=+52 | ac=+52
SLW stores P as the word's sign
    SLW Y | ac=+P52 | y=-52
    SLW Y | ac=-Q52 | y=+52
ACL adds the word's sign into P
    ACL Y | ac=+15 y=-7 | ac=+P24
ACL never overflows
    ACL Y | ac=+377777777777 y=+1 | ac=+P0
ACL brings a carry out of P round to bit 35
    ACL Y | ac=+P15           y=-7 | ac=+25
    ACL Y | ac=+P377777777777 y=+1 | ac=+1
ACL leaves a sum of all ones as it is
    ACL Y | ac=+P377777777770 y=+7 | ac=+P377777777777
ACL keeps the AC's sign and Q
    ACL Y | ac=-Q15  y=+7 | ac=-Q24
    ACL Y | ac=-QP15 y=-7 | ac=-Q25
ANA matches P with the word's sign, and clears the AC's sign and Q
    ANA Y | ac=-QP14 y=-12 | ac=+P10
    ANA Y | ac=-QP14 y=+12 | ac=+10
ORA matches P with the word's sign, and keeps the AC's sign and Q
    ORA Y | ac=-Q14 y=-12 | ac=-QP16
    ORA Y | ac=+14  y=+12 | ac=+16
ANS matches the word's sign with P, and keeps the AC
    ANS Y | ac=+P14 y=-12 | y=-10
    ANS Y | ac=-Q14 y=-12 | y=+10
ORS matches the word's sign with P, and keeps the AC
    ORS Y | ac=+P14 y=+12 | y=-16
    ORS Y | ac=-Q14 y=+12 | y=+16
"""

SHIFTS = """
ALS fills with zeros, and keeps the sign and the MQ
    ALS 3  | ac=-53 | ac=-530
    ALS 34 | ac=+1  | ac=+200000000000
ALS overflows when a 1 enters P from bit 1, wherever it ends
    ALS 35  | ac=+1 | ac=+P0 ac_overflow=on
    ALS 36  | ac=+1 | ac=+Q0 ac_overflow=on
    ALS 37  | ac=+1 | ac=+0  ac_overflow=on
    ALS 255 | ac=-1 | ac=-0  ac_overflow=on
a 1 that starts in P or Q is no overflow
    ALS 1 | ac=+P5 | ac=+Q12
    ALS 1 | ac=+Q5 | ac=+12
    LLS 1 | ac=+QP5 mq=+0 | ac=+Q12
a shift of no places keeps Q and P, and is no overflow
    ALS 0 | ac=-QP377777777777 |
    LLS 0 | ac=+QP5 mq=+7      |
ARS brings Q and P down, and keeps the sign and the MQ
    ARS 3  | ac=-537 | ac=-53
    ARS 1  | ac=+Q0  | ac=+P0
    ARS 35 | ac=+QP0 | ac=+3
ARS of 37 places or more leaves zero
    ARS 37  | ac=-QP377777777777 | ac=-0
    ARS 64  | ac=+52             | ac=+0
    ARS 128 | ac=+52             | ac=+0
a shift counts only the low eight bits of its address
    ARS 259 | ac=+537 | ac=+53
    ALS 512 | ac=+53  |
LLS feeds the AC from bit 1 of the MQ
    LLS 3  | ac=+5 mq=+340000000006 | ac=+57           mq=+60
    LLS 35 | ac=+0 mq=+312345670123 | ac=+312345670123 mq=+0
LLS gives the AC the MQ's sign, which is not shifted
    LLS 3 | ac=+5 mq=-6 | ac=-50 mq=-60
    LLS 3 | ac=-5 mq=+6 | ac=+50 mq=+60
LLS overflows when a 1 enters P, even one from the MQ
    LLS 1  | ac=+200000000000 mq=+1 | ac=+P0 mq=+2 ac_overflow=on
    LLS 69 | ac=+0            mq=+1 | ac=+200000000000 mq=+0
    LLS 70 | ac=+0            mq=+1 | ac=+P0 mq=+0 ac_overflow=on
    LLS 72 | ac=+0            mq=+1 | ac=+0  mq=+0 ac_overflow=on
LRS feeds bit 1 of the MQ from the AC
    LRS 3  | ac=+57  mq=+64 | ac=+5 mq=+340000000006
    LRS 35 | ac=+QP5 mq=+64 | ac=+3 mq=+5
    LRS 71 | ac=+Q0  mq=+64 | ac=+0 mq=+1
LRS gives the MQ the AC's sign, which is not shifted
    LRS 3 | ac=-50 mq=+60 | ac=-5 mq=-6
    LRS 3 | ac=+50 mq=-60 | ac=+5 mq=+6
    LRS 0 | ac=+51 mq=-60 | mq=+60
LGL shifts through the MQ's sign, and keeps the AC's
    LGL 6  | ac=+5 mq=-124500000007 | ac=+552           mq=-050000000700
    LGL 1  | ac=-5 mq=+200000000000 | ac=-12            mq=-0
    LGL 36 | ac=-0 mq=+312345670123 | ac=-312345670123  mq=+0
LGL overflows when a 1 enters P
    LGL 36 | ac=+0 mq=-5 | ac=+P5 mq=+0 ac_overflow=on
RQL turns all 36 bits of the MQ, and never overflows
    RQL 3  | mq=-123456701234 | mq=+234567012345
    RQL 1  | mq=+200000000001 | mq=-2
    RQL 35 | mq=+1            | mq=-0
RQL comes full circle in 36 places
    RQL 36  | mq=-123456701234 |
    RQL 255 | mq=-123456701234 | mq=+234567012345
RQL takes its count modulo 256 first
    RQL 259 | mq=+53 | mq=+530
"""


@each_case_in(LOGIC + SHIFTS)
def test_logic_and_shifts(case):
    check(case)
