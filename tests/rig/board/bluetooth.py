"""Stands in for a board's `bluetooth`. The air is a unix socket: one connection, one message a packet."""

from binascii import hexlify, unhexlify

from world import NOTIFY_US, clock

_CONNECT, _DISCONNECT, _WRITE = 1, 2, 3
_CENTRAL = 64
_ENODEV = 19
_ENOTCONN = 107


def UUID(text):
    """The real one also gives its bytes least significant first."""
    return bytes(reversed(unhexlify(text.replace("-", ""))))


class _Radio:
    def __init__(self):
        self.starts = 0
        self.broken = False  # It cannot be started.
        self.mute = False  # Notifications are accepted and never sent, until the radio restarts.
        self.central = None
        self.advertisement = None
        self.characteristics = {}
        self._active = False
        self._written = b""
        self._capacity = 20
        self._append = False

    def active(self, on):
        if on and self.broken:
            raise OSError(_ENODEV)
        self._active = on
        self.starts += on
        if not on:
            self._close()
            self.advertisement = None
            self.mute = False

    def irq(self, handler):
        self._handler = handler

    def config(self, gap_name):
        self._require_active()

    def gatts_register_services(self, services):
        self._require_active()
        ((_, characteristics),) = services
        self.characteristics = {
            hexlify(bytes(reversed(uuid))).decode(): flags for uuid, flags in characteristics
        }
        return (tuple(range(1, len(characteristics) + 1)),)

    def gatts_set_buffer(self, handle, size, append):
        self._writable, self._capacity, self._append = handle, size, append

    def gap_advertise(self, interval_us, adv_data, resp_data=b""):
        self._require_active()
        if len(adv_data) > 31 or len(resp_data) > 31:
            raise OSError(22)
        self.advertisement = hexlify(adv_data + resp_data).decode()

    def gap_disconnect(self, central):
        self.disconnect()

    def gatts_read(self, handle):
        data, self._written = self._written, b""
        return data

    def gatts_notify(self, central, handle, data):
        clock.us += NOTIFY_US
        if self.central is None or central != _CENTRAL:
            raise OSError(_ENOTCONN)
        if not self.mute:
            self.central.write(data if len(data) <= 20 else data[:20])

    def connect(self, central):
        if self.advertisement is None:
            central.close()
            return
        self.central = central
        self.advertisement = None
        self._handler(_CONNECT, (_CENTRAL, 0, b""))

    def hear(self, packet):
        self._written = ((self._written if self._append else b"") + packet[:20])[: self._capacity]
        self._handler(_WRITE, (_CENTRAL, self._writable))

    def disconnect(self):
        if self.central is not None:
            self._close()
            self._handler(_DISCONNECT, (_CENTRAL, 0, b""))

    def _close(self):
        if self.central is not None:
            self.central.close()
        self.central = None

    def _require_active(self):
        if not self._active:
            raise OSError(_ENODEV)


radio = _Radio()


def BLE():
    return radio
