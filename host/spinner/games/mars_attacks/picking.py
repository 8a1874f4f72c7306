"""Models and attacks as options."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from spinner.dice import percent
from spinner.engine import Option
from spinner.games.common.menus import Offer
from spinner.games.mars_attacks.state import NOWHERE, Battle, Model


@lru_cache(maxsize=4096)
def model_offer(who: int, model: Model, count: int = 1) -> Offer:
    label = model.title + (f" ×{count}" if count > 1 else "")
    cell = None if model.cell == NOWHERE else model.cell
    return Option(f"model-{who}", label, ", ".join(model.states), cell), who


def one_of(game: Battle, ids: Iterable[int]) -> list[Offer]:
    """For a Menu: one option for each set of models that are alike."""
    models = game.models.all
    return [model_offer(who, models[who], count) for who, count in game.alike(ids).items()]


def some_of(game: Battle, ids: Iterable[int], most: int) -> list[Offer]:
    """For a Checklist of up to `most`: no more of a set that are alike than could be ticked."""
    sets: dict[Model, list[int]] = {}
    for who in ids:
        sets.setdefault(game[who], []).append(who)
    # At the table any model could be meant, and the commonest are the likeliest.
    ordered = sets.values() if game.terms.on_board else sorted(sets.values(), key=len, reverse=True)
    return [model_offer(who, game[who]) for alike in ordered for who in alike[:most]]


class Prospect(NamedTuple):
    """An attack that could be made: its chance to kill, and in a fight the chance of being killed."""

    verb: Literal["shoot", "fight"]
    target: int
    kill: float
    risk: float = 0.0
    note: str = ""


def odds_words(game: Battle, target: int, kill: float, risk: float = 0.0) -> str:
    words = f"{percent(kill)} {'hit' if game[target].heroics else 'kill'}"
    return f"{words}, {percent(risk)} risk" if risk else words


def promise(game: Battle, prospect: Prospect) -> float:
    """The enemy strength that an attack can expect to take, less its risk. Heroics are spare lives."""
    model = game.models.all[prospect.target]
    profile = game.profiles[model.kind]
    worth = profile.strength + 2 * game.terms.bounties[1 - model.seat].get(model.kind, 0)
    return prospect.kill * (worth + len(profile.abilities) / 10) / (1 + model.heroics) - prospect.risk


def in_order(game: Battle, prospects: list[Prospect]) -> list[Offer]:
    """Attacks as options that mean their prospects, the most promising first."""
    offers: list[Offer] = []
    for prospect in sorted(prospects, key=lambda each: -promise(game, each)):
        verb, target, kill, risk, note = prospect
        shown, _ = model_offer(target, game[target])
        detail = ", ".join(filter(None, (odds_words(game, target, kill, risk), note, shown.detail)))
        offers.append(
            (Option(f"{verb}-{target}", f"{verb.title()} {shown.label}", detail, shown.cell), prospect)
        )
    return offers
