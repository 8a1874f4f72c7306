"""What a saved state's numbers and names refer to, so that one that points at nothing is found on loading."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from spinner.engine.codec import FieldError, Tagged


@dataclass(frozen=True, eq=False)
class Among:
    """Marks an `Annotated` type whose values must be among those that `known(game)` gives."""

    what: str
    known: Callable[[Any], Container[Any]]


Seat = Annotated[int, Among("seat", lambda game: range(len(game.names)))]

_Check = Callable[[Any, Any], None]
"""Takes a value and the game that holds it."""


def check_references(game: object) -> None:
    """Raise FieldError for the first marked field, in the state or its steps, that refers to nothing."""
    _record(game, game)


def _record(record: Any, game: Any) -> None:
    _each(((name, check, getattr(record, name)) for name, check in _fields(record.__class__)), game)


def _each(parts: Iterable[tuple[Any, _Check | None, Any]], game: Any) -> None:
    for key, check, value in parts:
        try:
            if check and value is not None:
                check(value, game)
        except FieldError as error:
            raise FieldError(error.problem, key, *error.path) from None


@cache
def _fields(kind: Any) -> tuple[tuple[str, _Check], ...]:
    hints = get_type_hints(kind, include_extras=True).items()
    return tuple((name, check) for name, hint in hints if (check := _check_for(hint)))


def _check_for(hint: Any) -> _Check | None:
    """None for a type that can hold no reference, so that most of a state is never walked."""
    origin, args = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        return next((_among(mark) for mark in args if isinstance(mark, Among)), None) or _check_for(args[0])
    if origin in (Union, UnionType):
        only, *others = (arg for arg in args if arg is not NoneType)
        return None if others else _check_for(only)
    if origin in (tuple, frozenset, Mapping, dict):
        checks = [_check_for(arg) for arg in args if arg is not ...]
        return (_items if origin in (tuple, frozenset) else _entries)(checks) if any(checks) else None
    if not isinstance(origin, type):
        return None
    if issubclass(origin, Tagged):
        return _step(origin)
    return _record if is_dataclass(origin) or hasattr(origin, "_fields") else None


def _among(mark: Among) -> _Check:
    def check(value: Any, game: Any) -> None:
        if value not in mark.known(game):
            raise FieldError(f"there is no {mark.what} {value!r:.40}.")

    return check


def _items(checks: list[_Check | None]) -> _Check:
    """One check serves every item; several go by place."""
    return lambda items, game: _each(((i, checks[i % len(checks)], v) for i, v in enumerate(items)), game)


def _entries(checks: list[_Check | None]) -> _Check:
    return lambda entries, game: _each(
        (
            (entry[0], check, part)
            for entry in entries.items()
            for check, part in zip(checks, entry, strict=True)
        ),
        game,
    )


def _step(kind: type) -> _Check:
    def check(step: Tagged, game: Any) -> None:
        if not isinstance(step, kind):
            raise FieldError(f"the step {step.tag} cannot stand here.")
        _record(step, game)

    return check
