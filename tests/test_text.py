import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spinner.errors import SpinnerError
from spinner.text import decode, read_text

SHORT = ["", "Zoë", "é", "£5", "½ move", "2× Dalek", "“Ace”", "€10 — ok", "™", "# coding: latin-1\n€"]
UNICODE = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16 be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
}


@pytest.mark.parametrize("encode", [*UNICODE.values(), lambda text: text.encode("cp1252")])
def test_short_texts_are_read_as_they_were_written(encode):
    assert [decode(encode(text)) for text in SHORT] == SHORT


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.sampled_from(list(UNICODE)))
def test_any_text_in_a_unicode_encoding_comes_back_exactly(text, encoding):
    assert decode(UNICODE[encoding](text)) == text


def test_a_stray_byte_in_a_note_does_not_shut_a_file():
    saved_on_a_mac = "Dalek,2,crème\n".encode("mac-roman")
    assert decode(saved_on_a_mac).startswith("Dalek,2,cr")


@given(st.binary())
def test_any_bytes_give_some_text(raw):
    assert len(decode(raw)) <= len(raw)


def test_one_accent_at_the_end_of_a_long_file_decides_its_encoding(tmp_path):
    for encoding in ("utf-8", "cp1252"):
        (tmp_path / "list").write_bytes(("Dalek\r\n" * 5000 + "Zoë\r").encode(encoding))
        assert read_text(tmp_path / "list") == "Dalek\n" * 5000 + "Zoë\n"


@pytest.mark.parametrize("raw", [b"PK\x03\x04\x00\x00", b"\x89PNG\r\n\x1a\n\x00\x81", b"\xff\xfeD\x00a"])
def test_a_file_that_is_not_text_is_refused(tmp_path, raw):
    (tmp_path / "list").write_bytes(raw)
    with pytest.raises(SpinnerError, match="not a text file"):
        read_text(tmp_path / "list")


def test_the_dashboard_starts_without_the_decoding_library():
    code = "import sys, spinner.cli.dashboard, spinner.ui.app; sys.exit('charset_normalizer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
