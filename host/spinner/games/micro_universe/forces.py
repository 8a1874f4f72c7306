"""The figure list and the ready-made forces, as the data files have them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations

from spinner.engine import Engine, FieldError, Force, Options, Price, Setting
from spinner.games.common import abilities
from spinner.games.micro_universe.card_form import FigureForm
from spinner.games.micro_universe.price_list import LIMITS, Forces, PriceList
from spinner.games.micro_universe.state import T
from spinner.games.micro_universe.stats import FILE, KNOWN, Figure, ReadyMade

LIMIT = Setting("limit", "Points a side", 100, bounds=LIMITS, help="The most that a force may cost.")


class Collection(Engine[T]):
    """What the two games share before play: the same figures, at the same prices."""

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        names = {name.casefold() for name in self.data.entries(FILE, "figure", Figure, needed=True)}

        def check(figure: Figure) -> None:
            abilities.query(figure.abilities, KNOWN, "abilities")
            # One of ours may name a figure that the player has removed.
            for key, name in (("partner", figure.partner), ("grants_swarm", figure.grants_swarm)):
                if figure.origin in ("player", "imported") and name and name.casefold() not in names:
                    raise FieldError(f"there is no figure {name!r}. Give its name as the list has it.", key)

        return self.data.entries(FILE, "figure", Figure, check)

    def card_form(self, options: Options) -> FigureForm:
        return FigureForm(self.figures)

    def limit(self, options: Options) -> int:
        return int(options["limit"])

    def price_list(self, options: Options) -> PriceList:
        return PriceList(self.figures)

    def price(self, force: Force, options: Options, limit: int, seat: int | None = None) -> Price:
        return self.price_list(options).price(force, limit)

    def default_force(self, seat: int, options: Options) -> Force:
        """Under a lower limit both are cut down together, to as many figures each and to close totals."""
        limit, prices = self.limit(options), self.price_list(options)
        names = {name.casefold(): name for name in self.figures}
        forces = [
            tuple(names[name.casefold()] for name in force.figures if name.casefold() in names)
            for force in self.ready_made(options)
        ]
        whole = (forces * 2 or [(), ()])[-2:]
        if all(prices.allows(force, limit) for force in whole):
            return whole[seat]
        first, second = (_parts(force, prices, limit) for force in whole)
        pairs = [(one, other) for one in first for other in second if len(one) == len(other)]
        points = {part: prices.points(part) for part in (*first, *second)}
        pairs.sort(
            key=lambda pair: 8 * abs(points[pair[0]] - points[pair[1]]) - points[pair[0]] - points[pair[1]]
        )
        return self.evenest(pairs, options)[seat]

    def evenest(self, pairs: Sequence[Forces], options: Options) -> Forces:
        """Of pairs of forces, in order of how fully and how equally they spend their points."""
        return pairs[0]

    def ready_made(self, options: Options) -> list[ReadyMade]:
        """The last two are used, so that a player's own come before ours."""
        return self._forces_in(FILE)

    def _forces_in(self, file: str) -> list[ReadyMade]:
        def check(force: ReadyMade) -> None:
            for name in force.figures:
                if force.origin == "player" and name.casefold() not in map(str.casefold, self.figures):
                    raise FieldError(
                        f"there is no figure {name!r}. Give its name as the list has it.", "figures"
                    )

        return [*self.data.entries(file, "force", ReadyMade, check).values()]


def _parts(force: Force, prices: PriceList, limit: int) -> list[Force]:
    """A legal part of a force for each size and price, and the empty part.

    A figure that gives Swarm is not parted from the figure that it gives it to, since it would pay for nothing.
    """

    def wasted(part: Force) -> set[str]:
        granted = {each.grants_swarm.casefold() for each in prices.figures_of(part) if each.grants_swarm}
        return granted.difference(map(str.casefold, part))

    parts = (part for size in range(len(force) + 1) for part in combinations(force, size))
    legal = (
        part for part in parts if not part or (prices.allows(part, limit) and wasted(part) <= wasted(force))
    )
    return list({(len(part), prices.points(part)): part for part in legal}.values())
