"""Halts, transfers, skips, the console and trapping. `cases.py` says how to read the tables."""

from tests.ibm704.cases import check, each_case_in

TRANSFERS = """
NOP does nothing
    NOP Y | |
the instruction counter wraps at the end of core
    NOP | ic=32767       | ic=0
    LBT | ic=32766 ac=+1 | ic=0
    NOP | ic=20000       | ic=20001
HPR halts before the next instruction
    HPR Y | | halted=on
HTR halts before its address
    HTR Y | | ic=200 halted=on
TRA and TTR always go
    TRA Y | | ic=200
    TTR Y | | ic=200
TZE goes on a zero of either sign
    TZE Y | ac=+0 | ic=200
    TZE Y | ac=-0 | ic=200
    TZE Y | ac=+1 |
    TZE Y | ac=-1 |
TNZ goes on anything else
    TNZ Y | ac=+1 | ic=200
    TNZ Y | ac=-1 | ic=200
    TNZ Y | ac=+0 |
    TNZ Y | ac=-0 |
an AC with only Q or P set is not zero
    TZE Y | ac=+P0 |
    TZE Y | ac=+Q0 |
    TNZ Y | ac=+P0 | ic=200
    TNZ Y | ac=+Q0 | ic=200
TPL and TMI look only at the AC's sign
    TPL Y | ac=+QP5 | ic=200
    TPL Y | ac=+0   | ic=200
    TPL Y | ac=-0   |
    TPL Y | ac=-5   |
    TMI Y | ac=-5   | ic=200
    TMI Y | ac=-0   | ic=200
    TMI Y | ac=+QP5 |
TQP looks only at the MQ's sign
    TQP Y | mq=+0            | ic=200
    TQP Y | mq=+377777777777 | ic=200
    TQP Y | mq=-0            |
    TQP Y | mq=-5            |
TOV goes if the AC's overflow lamp is on, and puts it out
    TOV Y | ac_overflow=on  | ic=200 ac_overflow=off
    TOV Y | ac_overflow=off |
TNO goes if that lamp is off, and puts it out too
    TNO Y | ac_overflow=off | ic=200
    TNO Y | ac_overflow=on  | ac_overflow=off
TQO goes if the MQ's overflow lamp is on, and puts it out
    TQO Y | mq_overflow=on  | ic=200 mq_overflow=off
    TQO Y | mq_overflow=off |
"""

COMPARISONS = """
TLQ goes if the MQ is algebraically below the AC
    TLQ Y | ac=+6 mq=+5 | ic=200
    TLQ Y | ac=+5 mq=+6 |
    TLQ Y | ac=-5 mq=-6 | ic=200
    TLQ Y | ac=-6 mq=-5 |
    TLQ Y | ac=+5 mq=-6 | ic=200
TLQ does not go if they are equal
    TLQ Y | ac=+5 mq=+5 |
    TLQ Y | ac=-5 mq=-5 |
CAS skips none, one or two as the AC is above, at or below the word
    CAS Y | ac=+6 y=+5 |
    CAS Y | ac=+5 y=+5 | ic=102
    CAS Y | ac=+4 y=+5 | ic=103
    CAS Y | ac=-4 y=-5 |
    CAS Y | ac=-5 y=-5 | ic=102
    CAS Y | ac=-6 y=-5 | ic=103
plus zero is above minus zero
    CAS Y | ac=+0 y=-0  |
    CAS Y | ac=-0 y=+0  | ic=103
    CAS Y | ac=-0 y=-0  | ic=102
    TLQ Y | ac=+0 mq=-0 | ic=200
    TLQ Y | ac=-0 mq=+0 |
Q and P count in a comparison
    CAS Y | ac=+P0 y=+5  |
    CAS Y | ac=+Q0 y=+5  |
    CAS Y | ac=-P0 y=-5  | ic=103
    CAS Y | ac=-Q0 y=-5  | ic=103
    TLQ Y | ac=+Q0 mq=+5 | ic=200
"""

SKIPS = """
LBT skips if bit 35 is 1
    LBT | ac=-1              | ic=102
    LBT | ac=-QP377777777776 |
PBT skips if P is 1
    PBT | ac=+P0            | ic=102
    PBT | ac=-Q377777777777 |
DCT skips if the divide check is off, and puts it out
    DCT | divide_check=off | ic=102
    DCT | divide_check=on  | divide_check=off
SLF puts out every sense light
    SLF | lights=1111 | lights=0000
SLN turns on one light
    SLN 1 | lights=0000 | lights=1000
    SLN 2 | lights=0100 |
    SLN 4 | lights=0110 | lights=0111
SLT skips if its light is on, and puts out that one
    SLT 1 | lights=1000 | ic=102 lights=0000
    SLT 4 | lights=1111 | ic=102 lights=1110
    SLT 3 | lights=1101 |
SWT skips if its switch is down
    SWT 1 | switches=100000 | ic=102
    SWT 6 | switches=000001 | ic=102
    SWT 3 | switches=110111 |
"""

TRAPPING = """
ETM enters trapping mode, and LTM leaves it
    ETM | trapping=off | trapping=on
    ETM | trapping=on  |
    LTM | trapping=on  | trapping=off
    LTM | trapping=off |
a trapped transfer changes only the address of word 0
    TRA Y | trapping=on [0]=-377777777777 | ic=1 [0]=-3_77777_7_00144
a trapped transfer notes its own location, even the last in core
    TRA Y | trapping=on ic=0o77777 | ic=1 [0]=+77777
a transfer that is taken goes to 1
    TZE Y     | trapping=on ac=+0          | ic=1 [0]=+144
    TNZ Y     | trapping=on ac=+1          | ic=1 [0]=+144
    TPL Y     | trapping=on ac=+1          | ic=1 [0]=+144
    TMI Y     | trapping=on ac=-1          | ic=1 [0]=+144
    TQP Y     | trapping=on mq=+1          | ic=1 [0]=+144
    TLQ Y     | trapping=on ac=+2 mq=+1    | ic=1 [0]=+144
    TXH Y,1,3 | trapping=on xr1=4          | ic=1 [0]=+144
    TXL Y,1,3 | trapping=on xr1=3          | ic=1 [0]=+144
a transfer that is not taken is noted all the same
    TZE Y     | trapping=on ac=+1 | [0]=+144
    TIX Y,1,3 | trapping=on xr1=3 | [0]=+144
a trapped transfer still puts out its lamp
    TOV Y | trapping=on ac_overflow=on | ic=1 [0]=+144 ac_overflow=off
    TNO Y | trapping=on ac_overflow=on |      [0]=+144 ac_overflow=off
    TQO Y | trapping=on mq_overflow=on | ic=1 [0]=+144 mq_overflow=off
a trapped transfer still changes its index register
    TXI Y,1,3 | trapping=on xr1=5 | ic=1 [0]=+144 xr1=8
    TIX Y,1,3 | trapping=on xr1=5 | ic=1 [0]=+144 xr1=2
    TNX Y,1,3 | trapping=on xr1=5 |      [0]=+144 xr1=2
    TSX Y,4   | trapping=on       | ic=1 [0]=+144 xr4=32668
TTR and skips are not trapped
    TTR Y | trapping=on            | ic=200
    CAS Y | trapping=on ac=+4 y=+5 | ic=103
    LBT   | trapping=on ac=+1      | ic=102
"""


@each_case_in(TRANSFERS + COMPARISONS + SKIPS + TRAPPING)
def test_control(case):
    check(case)
