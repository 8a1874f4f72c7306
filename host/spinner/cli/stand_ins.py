"""ASCII for the signs that commands draw with, where the output's encoding lacks them, as a Windows pipe's does."""

import codecs

HANDLER = "spinner-stand-ins"

# Each stand-in, and the signs that it stands for. Those of a drawing are one column wide, as the signs are.
_SIGNS = {
    "+": "✓┼╭╮╰╯╔╗╚╝",
    "x": "✗×",
    "-": "─–−▔",
    "=": "━═≡",
    "|": "│╵▏▎▍",
    "#": "█▉▊▋▌▇▆■║",
    "[": "├",
    "]": "┤",
    "*": "●•✦✺★",
    "@": "◉",
    "Y": "¥",
    "h": "♥",
    "o": "□☆▄▅▀",
    ".": "·┄┈░▂▃",
    ":": "∴",
    "_": "▁",
    "<": "◀«",
    ">": "▶»",
    "<=": "≤",
    ">=": "≥",
    "->": "→",
    "+/-": "±",
    "...": "…",
    " deg": "°",
}
_STAND_INS = {sign: stand_in for stand_in, signs in _SIGNS.items() for sign in signs}
_BRAILLE = "\u2800"  # The blank one. The 255 after it are patterns of dots.


def _stand_in(sign: str) -> str:
    """Anything else, such as a letter of a name, is escaped, so that two names never look the same."""
    if 0 <= (dots := ord(sign) - ord(_BRAILLE)) < 256:
        return " .:*#"[(dots.bit_count() + 1) // 2]
    return _STAND_INS.get(sign) or sign.encode("ascii", "backslashreplace").decode()


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(HANDLER, _replace)
