"""Our draft. The deck lies face up, and players take turns to pick one of its first six that they can afford."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from spinner.engine import Choice, Draw, Force, Log, Option, Request, Seat, Step, put, replace
from spinner.games.micro_universe.extras import POWERS
from spinner.games.micro_universe.price_list import Limit, PriceList, all_abilities
from spinner.games.micro_universe.state import Variant
from spinner.games.micro_universe.wording import stat_line

ON_OFFER = 6
"""As many as are in sight at 80x24."""
FINISH = "finish"


@dataclass(frozen=True)
class Draft(Step[Variant]):
    """`seat` picks next, and is None until it is drawn. A seat that is `finished` can or will buy no more."""

    tag = "micro.draft"
    prices: PriceList
    limit: Limit
    deck: tuple[str, ...]
    seat: Seat | None = None
    picked: tuple[Force, ...] = ((), ())
    finished: tuple[Seat, ...] = ()

    @property
    def force(self) -> Force:
        assert self.seat is not None
        return self.picked[self.seat]

    def left(self, *more: str) -> int:
        """The points that the picker has left, after any more picks."""
        return self.limit - self.prices.points((*self.force, *more))

    def offers(self) -> dict[str, str]:
        """By each option's id, the figures on offer, and then the ships that the force may buy."""

        def allowed(names: Sequence[str]) -> Any:
            return (name for name in names if self.prices.allows((*self.force, name), self.limit))

        names = (*islice(allowed(self.deck), ON_OFFER), *allowed(sorted(self.prices.extras)))
        return {str(number): name for number, name in enumerate(names, 1)}

    def requests(self, game: Variant) -> Sequence[Request]:
        if self.seat is None:
            return (Draw("first-pick", 0, "Who picks first", (1, 1)),)
        if self.seat in self.finished or not (offers := self.offers()):
            return ()
        options = [self._option(key, name) for key, name in offers.items()]
        if not self.prices.figures_of(tuple(offers.values())):
            options.append(Option(FINISH, "Buy nothing more"))
        return (Choice("draft", self.seat, f"Pick for your force: {self.left()} points left", options),)

    def _option(self, key: str, name: str) -> Option:
        if figure := self.prices.figures.get(name):
            return Option(
                key, name, f"{figure.total} pts {stat_line(figure.stats)} {all_abilities(figure)}".strip()
            )
        extra = self.prices.extras[name]
        return Option(key, name, f"{extra.points} pts, once: {POWERS[extra.power]}")

    def answer(self, game: Variant, request: Request, answer: Any, log: Log) -> Variant:
        if self.seat is None:
            log.say(f"{game.names[answer]} is drawn to pick first.")
            return game.push(replace(self, seat=answer))
        if answer == FINISH:
            return self.run(game, log)
        name = self.offers()[answer]
        log.say(f"{game.names[self.seat]} picks {name}.")
        picked, deck = (
            put(self.picked, self.seat, (*self.force, name)),
            tuple(n for n in self.deck if n != name),
        )
        return self.prices.fielded(game, picked).push(
            replace(self, deck=deck, seat=1 - self.seat, picked=picked)
        )

    def run(self, game: Variant, log: Log) -> Variant:
        assert self.seat is not None
        if self.seat not in self.finished:
            log.say(
                f"{game.names[self.seat]}'s force is complete, at {self.prices.points(self.force)} points."
            )
        finished = tuple(sorted({*self.finished, self.seat}))
        return game if len(finished) == 2 else game.push(replace(self, seat=1 - self.seat, finished=finished))
