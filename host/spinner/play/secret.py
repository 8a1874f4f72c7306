"""A game's secret, and the numbers that come of it. `play/verify.py` states the method, which must never change."""

import hmac
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from spinner.dice.throws import DieByDie

SECRET_BYTES = 32


def hash_of(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def mixed(key: bytes, word: str) -> bytes:
    return hmac.digest(key, f"word\n{word}".encode(), "sha256")


class Numbers:
    """The endless run of numbers that belongs to one piece of luck."""

    def __init__(self, key: bytes, *name: object) -> None:
        self._key, self._name = key, "".join(f"{part}\n" for part in name).encode()
        self._blocks, self._left = 0, b""

    def below(self, bound: int) -> int:
        if bound < 1:
            raise ValueError("there is no number to draw")
        bits = (bound - 1).bit_length()
        size = (bits + 7) // 8
        while True:
            while len(self._left) < size:
                self._left += hmac.digest(self._key, b"%s%d" % (self._name, self._blocks), "sha256")
                self._blocks += 1
            number, self._left = int.from_bytes(self._left[:size]) % (1 << bits), self._left[size:]
            if number < bound:
                return number

    def order(self, size: int) -> tuple[int, ...]:
        things = list(range(size))
        for last in range(size - 1, 0, -1):
            other = self.below(last + 1)
            things[last], things[other] = things[other], things[last]
        return tuple(things)

    def weighted(self, weights: Sequence[int]) -> int:
        left, index = self.below(sum(weights)), 0
        while (left := left - weights[index]) >= 0:
            index += 1
        return index

    def face(self) -> int:
        return self.below(6) + 1

    def seal(self) -> tuple[int, ...]:
        """The panel, 1-6, that lies on each face."""
        return tuple(panel + 1 for panel in self.order(6))


class DiceCup(DieByDie):
    """The `Random` that a throw's `sample` is given. Whichever method it calls, each draw is noted as a die."""

    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers
        self.gauss_next = None
        self.sides: list[int] = []
        self.dice: list[int] = []

    def _below(self, bound: int) -> int:
        number = self._numbers.below(bound)
        self.sides.append(bound)
        self.dice.append(number + 1)
        return number

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            return self._below(start)
        return start + step * self._below(-((start - stop) // step))

    def getrandbits(self, k: int, /) -> int:
        return self._below(1 << k)

    def random(self) -> float:
        return self._below(1 << 53) / (1 << 53)

    def seed(self, *_: Any, **__: Any) -> None:
        """Only the secret decides."""
