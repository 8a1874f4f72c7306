"""What a force costs, and what makes it legal."""

from collections import Counter
from collections.abc import Iterator, Mapping

from spinner.engine import Force, Price
from spinner.games.invasion_earth.library import Library
from spinner.games.invasion_earth.stats import MOST_FIGURES, Profile


def price(library: Library, force: Force, limit: int) -> Price:
    points = sum(library.profiles[name].points for name in force)
    over = [f"It costs {points} points, and the limit is {limit}."] * (points > limit)
    return Price(points, (*over, *_problems(library.profiles, force)))


def _problems(profiles: Mapping[str, Profile], force: Force) -> Iterator[str]:
    if not 0 < len(force) <= MOST_FIGURES:
        yield f"It has {len(force)} figures, and needs 1 to {MOST_FIGURES}."
    if len(sides := {profiles[name].side.casefold(): profiles[name].side for name in force}) > 1:
        yield f"It mixes {' and '.join(sides.values())}. Keep to one side."
    for name, count in Counter(force).items():
        if profiles[name].most < min(count, MOST_FIGURES):
            yield f"It has {count} x {name}, and may have {profiles[name].most}."


def ready_made(library: Library, seat: int, limit: int) -> Force:
    """The encounter's force, less the figures that a lower limit cannot pay for."""
    kept, left = [], limit
    for profile in library.encounter[seat]:
        if profile.points <= left:
            kept.append(profile.name)
            left -= profile.points
    return tuple(kept)
