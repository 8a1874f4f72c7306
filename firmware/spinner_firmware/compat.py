"""The little that lets the same files run under MicroPython and under the host's Python."""

try:
    from micropython import const
except ImportError:

    def const(value: int) -> int:  # type: ignore[misc]
        return value


__all__ = ["TICKS", "TYPE_CHECKING", "const", "micropython", "ptr8", "ptr16", "ptr32"]

TYPE_CHECKING = False  # MicroPython has no `typing`; type checkers take this name as true.

# The boards' clocks wrap at 2**30, so the time between two ticks is `(later - earlier) & TICKS`.
TICKS: int = const(0x3FFFFFFF)

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Function = TypeVar("Function", bound=Callable[..., Any])


class micropython:
    """MicroPython's compiler knows these decorators by name, and makes machine code. Here they do nothing.

    In a viper function `int(...)` turns an object into a machine word, and a variable keeps one type.
    Its annotations can only be `int`, `bool` or `object`: not even None.
    """

    @staticmethod
    def native(function: "Function") -> "Function":
        return function

    viper = native


def ptr8(buffer: object) -> "Any":
    """In a viper function this gives the buffer's memory, whose bounds are not checked."""
    return buffer


ptr16 = ptr32 = ptr8
