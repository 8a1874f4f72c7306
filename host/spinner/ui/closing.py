"""A screen that keys pressed in a hurry can neither close twice nor open another over twice."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import Screen

T = TypeVar("T")


class ClosesOnce(Screen[T]):
    """Keys and clicks wait in a screen's queue, so they can arrive after it has gone or been covered."""

    @property
    def is_in_front(self) -> bool:
        return self.app.screen_stack[-1:] == [self]

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        return super().dismiss(result) if self.app.screen_stack[1:][-1:] == [self] else AwaitComplete()

    def open_over(self, screen: Screen[Any], then: Callable[[Any], None] | None = None) -> None:
        if self.is_in_front:
            self.app.push_screen(screen, then)
