import struct

from tests.rig.chip import parts
from tests.rig.chip.pico import ID, Pico


def uf2_of(image):
    """Blocks of 512 bytes that each carry 256, with the RP2040's family id."""
    pages = range(0, len(image), 256)
    return b"".join(
        struct.pack(
            "<8I", 0x0A324655, 0x9E5D5157, 0x2000, 0x10000000 + at, 256, number, len(pages), 0xE48BFF56
        )
        + image[at : at + 256].ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for number, at in enumerate(pages)
    )


def test_a_uf2_boots_and_keeps_its_files_through_a_reset(image, tmp_path):
    (flash := tmp_path / "flash.bin").write_bytes(parts.flatten(uf2_of(image)))
    with Pico(flash) as pico:
        pico.run(1e6)
        pico.run(3e5, b"import machine; f = open('id', 'wb'); f.write(machine.unique_id()); f.close()\r")
        assert b"MicroPython v" in pico.run(1e6, b"machine.reset()\r") + pico.run(1e5, b"\r")
        assert ID.encode() in pico.run(1e5, b"open('id', 'rb').read().hex()\r")
