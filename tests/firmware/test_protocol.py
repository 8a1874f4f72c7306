import binascii
import hmac
import tracemalloc
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from spinner_firmware.protocol import (
    FAILED,
    AngleFrame,
    FrameReader,
    crc16,
    frame,
    pack_reading,
    unpack_readings,
)
from spinner_firmware.seal import CONSOLE, HOST, Seal

SPIN = "R e6614103e7452d2f 0badcafe 7 7 0 2650 4 2500 113 2580"
KEY = bytes(range(16))
bodies = st.text(
    st.characters(min_codepoint=32, max_codepoint=126, exclude_characters="$*"), min_size=1, max_size=232
)


def test_a_frame_is_as_documented():
    assert frame("123456789") == b"$123456789*29b1\r\n"  # The check value of CRC-16/CCITT-FALSE.


@given(st.binary())
def test_the_crc_agrees_with_the_standard_librarys(data):
    assert crc16(data) == binascii.crc_hqx(data, 0xFFFF)


@given(st.lists(st.tuples(st.binary(max_size=400), bodies), max_size=5), st.integers(1, 300))
def test_every_frame_is_found_after_any_junk_in_pieces_of_any_size(parts, size):
    stream = b"".join(junk + frame(body) for junk, body in parts)
    reader = FrameReader()
    found = [body for at in range(0, len(stream), size) for body in reader.feed(stream[at : at + size])]
    assert found == [body for _, body in parts]


def test_no_flipped_bit_gets_through_or_costs_the_next_frame():
    for bit in range(8 * (len(frame(SPIN)) - 2)):
        damaged = bytearray(frame(SPIN))
        damaged[bit // 8] ^= 1 << bit % 8
        assert FrameReader().feed(bytes(damaged) + frame("A 0001")) == ["A 0001"]


def test_fuzzed_frames_yield_only_what_was_sent():
    rng = Random(1)
    reader = FrameReader()
    for _ in range(5000):
        data = bytearray(frame(SPIN))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(4)] = rng.choice([b"$", b"*", b"\n", b"", rng.randbytes(3)])
        *before, last = reader.feed(bytes(data) + frame("A 0001"))
        assert last == "A 0001"
        assert before in ([], [SPIN])


def test_a_frame_that_never_ends_is_not_kept():
    reader = FrameReader()
    tracemalloc.start()
    try:
        reader.feed(b"$")
        for _ in range(2000):
            assert reader.feed(b"x" * 1000) == []
        assert tracemalloc.get_traced_memory()[1] < 100_000
    finally:
        tracemalloc.stop()
    assert reader.feed(frame("x" * 233) + frame(SPIN)) == [SPIN]


def test_the_angle_frame_is_an_ordinary_frame():
    angle = AngleFrame()
    for value in (0, 7, 1234, 4095):
        angle.set(value)
        assert angle.data == frame(f"A {value:04}")


@given(st.lists(st.tuples(st.integers(0, 2**17 - 1), st.integers(FAILED, 4095)), max_size=16))
def test_readings_survive_packing_and_a_wrap(steps):
    packed, ticks, wanted = bytearray(5 * len(steps)), 2**30 - 5000, []
    for index, (step_us, raw) in enumerate(steps):
        pack_reading(packed, 5 * index, step_us, raw)
        ticks += step_us
        wanted.append((ticks % 2**30, raw))
    (body,) = FrameReader().feed(frame("D " + packed.decode()))
    assert unpack_readings(2**30 - 5000, body[2:]) == wanted


def test_a_signature_is_the_documented_hmac():
    session = hmac.digest(KEY, b"aa bb", "sha256")
    tag = hmac.digest(session, b"h K 0badcafe 7 1", "sha256")[:8].hex()
    assert Seal(KEY, "aa", "bb", HOST).sign("K 0badcafe 7") == f"K 0badcafe 7 1 {tag}"


def test_a_signed_frame_is_good_once_in_one_direction_on_one_connection():
    host, console = Seal(KEY, "aa", "bb", HOST), Seal(KEY, "aa", "bb", CONSOLE)
    signed = host.sign("K boot 7")
    assert console.check(signed.replace(" 7 ", " 8 ")) is None
    assert host.check(signed) is None
    assert Seal(KEY, "a0", "bb", CONSOLE).check(signed) is None
    assert Seal(bytes(16), "aa", "bb", CONSOLE).check(signed) is None
    assert console.check(signed) == "K boot 7"
    assert console.check(signed) is None
