"""The firmware marks its hottest functions to be compiled to machine code. Not every board should obey."""

import re

from mpremote.transport_serial import SerialTransport

# In MicroPython's numbering of architectures. An image without an emitter says 0, and would refuse the marks.
_ARM_THUMB = range(4, 9)
_MARK = re.compile(rb"^ *@micropython\.(native|viper)", re.MULTILINE)


def takes_machine_code(board: SerialTransport) -> bool:
    """Xtensa and RISC-V have emitters too, but the firmware has been run only through Arm's."""
    board.exec("import sys")
    return board.eval("getattr(sys.implementation, '_mpy', 0)") >> 10 & 0xF in _ARM_THUMB


def unmarked(source: bytes) -> bytes:
    """The same program as bytecode, with the same line numbers."""
    return _MARK.sub(b"", source)
