"""Step 1 of the rules: what a force may buy, what that costs, and how it takes the field."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from spinner.engine import Force, Price, replace
from spinner.games.common.abilities import listed
from spinner.games.common.consistency import between
from spinner.games.micro_universe.extras import AFTER_SPINS, BEFORE_SPINS, Extra
from spinner.games.micro_universe.state import Bought, Mini, Variant, Words
from spinner.games.micro_universe.stats import RARITIES, SHORT, Figure
from spinner.games.micro_universe.wording import abilities

MOST_FIGURES = 25
LIMITS = (50, 100)
Limit = Annotated[int, between(*LIMITS)]
Forces = tuple[Force, Force]


def totals(figures: Sequence[Figure]) -> list[int]:
    """A starting force's only Companion has nobody to swap with, so costs and scores 1 less."""
    lone = sum(figure.companion for figure in figures) == 1
    return [figure.total - (lone and figure.companion) for figure in figures]


def muster(figures: Sequence[Figure], seat: int) -> list[Mini]:
    return [
        Mini(
            figure.name,
            figure.short or figure.name[:SHORT],
            seat,
            figure.stats,
            total,
            RARITIES.index(figure.rarity),
            figure.companion,
            figure.partner.casefold(),
            figure.swarm,
            figure.grants_swarm.casefold(),
            figure.time_lord,
        )
        for figure, total in zip(figures, totals(figures), strict=True)
    ]


def all_abilities(figure: Figure) -> str:
    """Those that the rules apply, and those that are the player's to apply."""
    return ", ".join(filter(None, (abilities(muster([figure], 0)[0]), *listed(figure.abilities))))


@dataclass(frozen=True)
class PriceList:
    """What is for sale under a game's options, by name. A draft saves its own."""

    figures: Mapping[str, Figure]
    extras: Mapping[str, Extra] = field(default_factory=dict)
    no_duplicates: bool = False

    def figures_of(self, force: Force) -> list[Figure]:
        return [self.figures[name] for name in force if name in self.figures]

    def extras_of(self, force: Force) -> list[Extra]:
        return [self.extras[name] for name in force if name in self.extras]

    def points(self, force: Force) -> int:
        return sum(totals(self.figures_of(force))) + sum(extra.points for extra in self.extras_of(force))

    def price(self, force: Force, limit: int) -> Price:
        points, figures, problems = self.points(force), self.figures_of(force), []
        if points > limit:
            problems.append(f"It costs {points} points, {points - limit} over the limit of {limit}.")
        if not 1 <= len(figures) <= MOST_FIGURES:
            problems.append(f"A force has 1 to {MOST_FIGURES} figures, and this has {len(figures)}.")
        if self.no_duplicates:
            problems += [
                f"It has {copies}× {name}, and this game allows no duplicates."
                for name, copies in Counter(figure.name for figure in figures).items()
                if copies > 1
            ]
        bought = (extra for extra in self.extras.values() if extra.name in force)
        problems += filter(None, (extra.problem(force.count(extra.name), figures) for extra in bought))
        return Price(points, tuple(problems))

    def allows(self, force: Force, limit: int) -> bool:
        return not self.price(force, limit).problems

    def line_up(self, forces: Sequence[Force]) -> tuple[tuple[Mini, ...], tuple[tuple[int, ...], ...]]:
        """Every figure in the game, and the places in that list of each seat's."""
        minis = tuple(
            mini for seat, force in enumerate(forces) for mini in muster(self.figures_of(force), seat)
        )
        return minis, tuple(tuple(i for i, mini in enumerate(minis) if mini.seat == seat) for seat in (0, 1))

    def fielded(self, game: Variant, forces: Sequence[Force]) -> Variant:
        """A game that has not begun, with these forces."""
        minis, places = self.line_up(forces)
        figures = (self.figures[mini.name] for mini in minis)
        extras = tuple(tuple(Bought(e.name, e.power) for e in self.extras_of(force)) for force in forces)
        return replace(
            game,
            minis=minis,
            forces=places,
            extras=extras,
            before_spins=BEFORE_SPINS if any(extras) else (),
            after_spins=AFTER_SPINS if any(extras) else (),
            words={
                each.name: Words(each.abilities, each.note) for each in figures if each.abilities or each.note
            },
        )
