"""Named modifiers, so that the screen and the log can show each thing that adds to a number."""

from collections.abc import Iterable, Sequence

from spinner.dice import Outcome, Sum

Modifier = tuple[str, int]
Modifiers = Sequence[Modifier]


def total(modifiers: Modifiers) -> int:
    return sum([by for _, by in modifiers])


def die(sides: int, modifiers: Modifiers) -> Sum:
    return Sum(1, sides, total(modifiers))


def counting(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Those that are not 0."""
    return tuple([modifier for modifier in modifiers if modifier[1]])


def with_table(modifiers: Modifiers, outcome: Outcome, name: str) -> tuple[Modifier, ...]:
    """Those that count, and under `name` whatever the table added to the throw."""
    return counting([*modifiers, (name, outcome.value - outcome.natural - total(modifiers))])


def listed(modifiers: Modifiers, form: str = "{1:+} {0}", between: str = ", ") -> str:
    """Those that count, each as `form` writes its name and its amount."""
    return between.join([form.format(*modifier) for modifier in modifiers if modifier[1]])
