"""The two ways to throw without the panels: a spin for every die, or real dice typed in."""

import re
from collections import Counter
from collections.abc import Sequence

from spinner.dice.throws import Outcome, Pool, Throw
from spinner.errors import SpinnerError

_BETWEEN = re.compile(r"[\s,;+]+")
_MOST_SHOWN = 8


def from_faces(throw: Throw, faces: Sequence[int]) -> Outcome | None:
    """The outcome that these spins make, or None while more are needed."""
    dice = _dice_from(throw, faces)
    return None if throw.next_die(dice) else throw.score(dice)


def progress(throw: Throw, faces: Sequence[int]) -> str:
    """A short line on where a throw stands, such as "die 3 of 5: 6 1 so far"."""
    dice = _dice_from(throw, faces)
    due = throw.dice_due(dice)
    if not due:
        return f"{throw} = {throw.score(dice).value}"
    line = f"die {len(dice) + 1} of {len(dice) + len(due)}"
    if dice:
        line += f": {'… ' * (len(dice) > _MOST_SHOWN)}{' '.join(map(str, dice[-_MOST_SHOWN:]))} so far"
    if len(due[0]) == 6:
        return line
    return f"{line} (spin {len(faces) + 1}: a {_name(due[0])} can take several)"


def _dice_from(throw: Throw, faces: Sequence[int]) -> list[int]:
    """As many dice as the faces settle. A d6 is its face; any other die comes by rejection.

    `luck` is uniform in range(`span`) whatever has been drawn from it, so what one die leaves over, or
    rejects, serves the next without bias.
    """
    dice: list[int] = []
    spins, luck, span = list(reversed(faces)), 0, 1
    while sides := throw.next_die(dice):
        share = span // sides
        if sides == 6 or not share:
            if not spins:
                break
            if sides == 6:
                dice.append(spins.pop())
            else:
                luck, span = luck * 6 + spins.pop() - 1, span * 6
        elif luck < share * sides:
            dice.append(luck // share + 1)
            luck, span = luck % share, share
        else:
            luck, span = luck - share * sides, span - share * sides
    return dice


def _name(numbers: Sequence[int]) -> str:
    return f"d{len(numbers)}" if numbers[0] == 1 else "dF"


def typing_hint(throw: Throw) -> str:
    """What to type for real dice, as a sentence."""
    due = throw.dice_due(())
    if not due:
        return "There are no dice to throw. Press Enter."
    kinds = " and ".join(f"{count}{name}" for name, count in Counter(map(_name, due)).items())
    if throw.next_die(list(map(len, due))) or throw.next_die([1] * len(due)):
        kinds += " (and the extra dice)"
    elif len(due) == 1:
        return f"Throw a {_name(due[0])} and type its number."
    if throw.tally and len(due) > 1:
        return f"Throw {kinds} and type the {throw.tally}, or each die."
    return f"Throw {kinds} and type each die, with spaces between."


def from_typed(throw: Throw, text: str) -> Outcome:
    """The outcome of real dice: each die's number or, for several dice, just the throw's `tally`."""
    words = [word for word in _BETWEEN.split(text) if word]
    for word in words:
        if not re.fullmatch(r"-?\d{1,7}", word):
            raise SpinnerError(f"{word[:20]!r} is not a die's number. {typing_hint(throw)}")
    numbers = [int(word) for word in words]
    if len(numbers) == 1 and throw.tally and len(throw.dice_due(())) > 1:
        return _from_tally(throw, numbers[0])
    if isinstance(throw, Pool) and throw.explode:
        numbers.sort(reverse=True)  # However they were read off the table, each extra die follows its cause.
    dice: list[int] = []
    for number in numbers:
        if not (due := throw.dice_due(dice)):
            raise SpinnerError(
                f"That is {len(numbers)} dice, and {throw} has {len(dice)}. {typing_hint(throw)}"
            )
        if number not in (die := due[0]):
            raise SpinnerError(
                f"A {_name(die)} cannot show {number}. Type a number from {die[0]} to {die[-1]}."
            )
        dice.append(die.index(number) + 1)
    if due := throw.dice_due(dice):
        raise SpinnerError(
            f"{throw} needs {len(due)} more {'dice' if due[1:] else 'die'}. {typing_hint(throw)}"
        )
    return throw.score(dice)


def _from_tally(throw: Throw, number: int) -> Outcome:
    possible = [throw.rank_of_tally(rank) for rank, _ in throw.ranks().weighted()]
    if number not in possible:
        raise SpinnerError(
            f"The {throw.tally} cannot be {number}. Type a number from {min(possible)} to {max(possible)}."
        )
    return throw.outcome_ranked(throw.rank_of_tally(number))
