"""How bots draft, and the hint for a pick."""

from random import Random

from spinner.engine import Advice, Force, Request
from spinner.engine.search import SearchBot
from spinner.games.micro_universe.draft import ON_OFFER, Draft
from spinner.games.micro_universe.rating import strength
from spinner.games.micro_universe.spins import on_best_stat
from spinner.games.micro_universe.state import Variant
from spinner.games.micro_universe.wording import hinted, spread


class Strong(SearchBot[Variant]):
    """Drafts as `quick` does, since there is time for few trials of a whole draft."""

    def advise(self, game: Variant, request: Request, rng: Random, seconds: float | None) -> Advice:
        if isinstance(step := game.steps[0], Draft):
            return advise(game, step)
        return super().advise(game, request, rng, seconds)


def advise(game: Variant, draft: Draft) -> Advice:
    """The figure that adds most, counting what the points left could buy. Ships get the points that are over."""
    prices, offers, foes = draft.prices, draft.offers(), _foes(draft)
    figures = {key: name for key, name in offers.items() if name in prices.figures}
    if not figures:
        key = max(offers, key=lambda key: prices.extras[offers[key]].points)
        return Advice(
            key, f"Buy {offers[key]}: no figure fits your last {draft.left()} points, and they score nothing."
        )
    now = strength(game, prices, draft.force, foes)
    coming = list(dict.fromkeys([*figures.values(), *draft.deck]))[: 3 * ON_OFFER]
    gains = {name: strength(game, prices, (*draft.force, name), foes) - now for name in coming}
    costs = {name: prices.figures[name].total for name in coming}

    def with_the_rest(name: str) -> float:
        others = [(costs[other], gains[other]) for other in coming if other != name]
        return gains[name] + _bought_with(draft.left(name), others)

    key = max(figures, key=lambda key: with_the_rest(figures[key]))
    return Advice(key, _reason(game, draft, figures[key], foes))


def _foes(draft: Draft) -> Force:
    """The other force so far, made up with figures that it may yet pick."""
    assert draft.seat is not None
    theirs = tuple(name for name in draft.picked[1 - draft.seat] if name in draft.prices.figures)
    return (
        theirs if 1 - draft.seat in draft.finished else theirs + draft.deck[: max(0, ON_OFFER - len(theirs))]
    )


def _bought_with(points: int, figures: list[tuple[int, float]]) -> float:
    """The strength that some points will add, if each pick is from the better half of the figures that fit."""
    worth = [0.0]
    for left in range(1, points + 1):
        picks = sorted(gain + worth[left - cost] for cost, gain in figures if cost <= left)
        better = picks[len(picks) // 2 :]
        worth.append(sum(better) / len(better) if better else 0)
    return worth[-1]


def _reason(game: Variant, draft: Draft, name: str, foes: Force) -> str:
    game = draft.prices.fielded(game, ((*draft.force, name), foes))
    mini = game.minis[index := game.forces[0][-1]]
    rivals = draft.prices.figures_of(tuple(foe for foe in foes if foe != name) or foes)
    wins = [on_best_stat(mini.stats, foe.stats)[0] for foe in rivals]
    partners = game.stand_ins(index)
    swap = f" It can swap with {hinted(game.minis[partners[0]])}." if partners else ""
    return (
        f"Pick {hinted(mini)}: its best stat wins {spread(wins)} against likely foes, "
        f"and it leaves you {draft.left(name)} points.{swap}"
    )
