"""MicroPython firmware for the console."""

VERSION = "0.2.0"
