"""Runs `spinner` by the emulated chip's clock, so that a slow emulator is not taken for a silent console.

python on_chip_time.py CLOCK-FILE ARGUMENTS
"""

import mmap
import runpy
import sys
import time

with open(sys.argv.pop(1), "rb") as file:
    seconds = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")
began = time.monotonic()
time.monotonic = time.clock_gettime = lambda *_: began + seconds[0]
runpy.run_module("spinner", run_name="__main__")
