"""Requests whose options carry what they mean, so that no rule has to read an option's id."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from spinner.engine import Choice, Offers, Option, Request, Selection
from spinner.engine.requests import option_ids

Offer = tuple[Option, Any]
"""An option and its meaning: a figure, a card, the steps that it leads to, or whatever else its rule needs."""


class _ById(NamedTuple):
    """Stands for the meaning of an option that was offered unworded."""

    mean: Callable[[str], Any]


class Ranked(Offers):
    """Options that are put in order only when someone reads them, so their `ids` stand in another order.

    `rank` gives the ids that are read first. The rest follow as they were offered.
    """

    __slots__ = ("_places", "_rank")

    def __init__(self, rank: Callable[[], Iterable[str]]) -> None:
        super().__init__()
        self._rank = rank
        self._places: list[int] = []

    def __getitem__(self, at: Any) -> Any:
        if len(self._places) != len(self.ids):
            places = {id: place for place, id in enumerate(self.ids)}
            self._places = [*map(places.pop, self._rank()), *places.values()]
        return super().__getitem__(at if isinstance(at, slice) else self._places[at])


class _Offers:
    """`meanings` runs beside `options`. Read it by `meaning` or `offers`."""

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

    def _meaning_of(self, id: str) -> Any:
        if not isinstance(options := self.options, list):
            at = options.ids.index(id)
        else:
            at = 0
            while options[at].id != id:
                at += 1
        meaning = self.meanings[at]
        return meaning.mean(id) if type(meaning) is _ById else meaning

    def meaning(self, answer: Any) -> Any:
        raise NotImplementedError

    def offers(self) -> Iterable[Offer]:
        """This words every option."""
        return ((option, self._meaning_of(option.id)) for option in self.options)


@dataclass(slots=True)
class Menu(_Offers, Choice):
    options: list[Option] | Offers = field(default_factory=list)
    meanings: list[Any] = field(default_factory=list, kw_only=True)

    def offer_each(
        self, ids: Sequence[str], word: Callable[[str], Option], mean: Callable[[str], Any]
    ) -> None:
        """Options whose wording and meaning are worked out from their ids, when someone needs them."""
        self._unworded().add(ids, word)
        self.meanings += [_ById(mean)] * len(ids)

    def offer_unworded(self, id: str, meaning: Any, word: Callable[..., Option], *about: Any) -> None:
        """One option, which `word(*about)` makes when someone reads it."""
        self._unworded().add((id,), lambda _: word(*about))
        self.meanings.append(meaning)

    def _unworded(self) -> Offers:
        if isinstance(self.options, list):
            self.options = Offers(self.options)
        return self.options

    def bar(self, option: Option, reason: str) -> None:
        """A barred option keeps its key, so that pressing it gives the reason."""
        self.barred = (*self.barred, option._replace(detail=reason))

    def meaning(self, answer: str) -> Any:
        return self._meaning_of(answer)


@dataclass(slots=True)
class Checklist(_Offers, Selection):
    options: list[Option] | Offers = field(default_factory=list)
    meanings: list[Any] = field(default_factory=list, kw_only=True)

    def meaning(self, answer: Iterable[str]) -> list[Any]:
        """In the order in which they were ticked."""
        return [self._meaning_of(ticked) for ticked in answer]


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
