"""Requests whose options carry what they mean, so that no rule has to read an option's id."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from spinner.engine import Choice, Offers, Option, Request, Selection
from spinner.engine.requests import option_ids

Offer = tuple[Option, Any]
"""An option and its meaning: a figure, a card, the steps that it leads to, or whatever else its rule needs."""


class Unsorted(Offers):
    """All of a menu's options, of which only the `ids` are known at first, in any order.

    `find` words them and puts them in order when one is read, and `mean` gives the meaning of an id.
    No more can be offered.
    """

    __slots__ = ("_find", "_found", "mean")

    def __init__(self, ids: list[str], find: Callable[[], list[Option]], mean: Callable[[str], Any]) -> None:
        self.ids, self._find, self.mean = ids, find, mean
        self._found: list[Option] | None = None

    def __getitem__(self, at: Any) -> Any:
        self._found = self._found or self._find()
        return self._found[at]


class _Offers:
    """`meanings` runs beside `options`, unless those are `Unsorted`. Read it by `meaning` or `offers`."""

    __slots__ = ()
    options: list[Option] | Offers
    meanings: list[Any]

    def offer(self, option: Option, meaning: Any = ()) -> None:
        self.options.append(option)
        self.meanings.append(meaning)

    def offering(self, offers: Iterable[Offer]) -> Self:
        options, meanings = self.options, self.meanings
        for option, meaning in offers:
            options.append(option)
            meanings.append(meaning)
        return self

    @property
    def ids(self) -> Sequence[str]:
        return option_ids(self.options)

    def meaning(self, answer: Any) -> Any:
        """Of the option with this id."""
        if type(options := self.options) is Unsorted:
            return options.mean(answer)
        if not isinstance(options, list):
            return self.meanings[options.ids.index(answer)]
        at = 0
        while options[at].id != answer:
            at += 1
        return self.meanings[at]

    def offers(self) -> Iterable[Offer]:
        """This words every option."""
        if type(options := self.options) is Unsorted:
            return ((option, options.mean(option.id)) for option in options)
        return zip(options, self.meanings, strict=True)


@dataclass(slots=True)
class Menu(_Offers, Choice):
    options: list[Option] | Offers = field(default_factory=list)
    meanings: list[Any] = field(default_factory=list, kw_only=True)

    def offer_unworded(self, id: str, meaning: Any, word: Callable[..., Option], *about: Any) -> None:
        """One option, which `word(*about)` makes when someone reads it."""
        if isinstance(self.options, list):
            self.options = Offers(self.options)
        self.options.add((id,), lambda _: word(*about))
        self.meanings.append(meaning)

    def bar(self, option: Option, reason: str) -> None:
        """A barred option keeps its key, so that pressing it gives the reason."""
        self.barred = (*self.barred, option._replace(detail=reason))


@dataclass(slots=True)
class Checklist(_Offers, Selection):
    options: list[Option] | Offers = field(default_factory=list)
    meanings: list[Any] = field(default_factory=list, kw_only=True)

    def meaning(self, answer: Iterable[str]) -> list[Any]:
        """In the order in which they were ticked."""
        return [_Offers.meaning(self, ticked) for ticked in answer]


def meant(request: Request, answer: Any) -> Any:
    """What an answer to a `Menu` means, or the list of what each tick of a `Checklist` does."""
    assert isinstance(request, _Offers)
    return request.meaning(answer)


@dataclass(frozen=True)
class Facts:
    """All that positions mean for one rule, as flags and tuples that start empty.

    On the board the app works them out. At the table each option of a `Checklist` means a part of them.
    """

    @classmethod
    def ticked(cls, request: Request, answer: Iterable[str]) -> Self:
        whole: dict[str, Any] = {}
        for part in meant(request, answer):
            for name, value in vars(part).items():
                if value:
                    whole[name] = value if value is True else whole.get(name, ()) + value
        return cls(**whole)
