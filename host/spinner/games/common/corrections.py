"""The kinds of thing that a table overrules: a number, a yes or no, one of some values, or the uses left."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from spinner.engine import Correction
from spinner.games.common.rules import G

NO_YES = {"no": False, "yes": True}


@dataclass(frozen=True)
class Subject(Generic[G]):
    """A figure, a player or the game: a `record` of fields, and how `change(field=value)` makes the next state."""

    name: str
    record: Any
    change: Callable[..., G]

    def number(self, label: str, field: str, least: int, most: int) -> Correction[G]:
        now = getattr(self.record, field)
        return Correction(self.name, label, now, self._setter(field), bounds=(least, most))

    def flag(self, label: str, field: str) -> Correction[G]:
        return self.one_of(label, field, NO_YES)

    def one_of(self, label: str, field: str, values: Mapping[str, Any]) -> Correction[G]:
        return self.choice(label, getattr(self.record, field), values, self._setter(field))

    def choice(
        self, label: str, now: Any, values: Mapping[str, Any], apply: Callable[[Any], G]
    ) -> Correction[G]:
        """For what is no single field. `values` has each by its word, and `apply` is given the value."""
        word = next(word for word, value in values.items() if value == now)
        return Correction(self.name, label, word, lambda said: apply(values[said]), tuple(values))

    def uses_left(self, label: str, field: str, use: str, most: int) -> Correction[G]:
        """The field has an entry for each thing used, and `use` may be there `most` times."""
        spent, change = getattr(self.record, field), self._setter(field)

        def apply(left: int) -> G:
            return change((*(each for each in spent if each != use), *[use] * (most - left)))

        return Correction(self.name, label, most - spent.count(use), apply, bounds=(0, most))

    def _setter(self, field: str) -> Callable[[Any], G]:
        return lambda value: self.change(**{field: value})
