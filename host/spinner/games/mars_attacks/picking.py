"""Models and attacks as options."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast, get_args

from spinner.dice import percent
from spinner.engine import Option
from spinner.games.common.menus import Menu, Offer, Unsorted
from spinner.games.mars_attacks.squares import NOWHERE
from spinner.games.mars_attacks.state import NOBODY, Battle, Model
from spinner.games.mars_attacks.tags import by_tag, label, tag

Verb = Literal["shoot", "fight"]


@cache
def model_id(who: int) -> str:
    return f"model-{who}"


@cache
def model_named(id: str) -> int | None:
    """The model of a `model_id`."""
    return int(id.removeprefix("model-")) if id.startswith("model-") else None


@lru_cache(maxsize=4096)
def model_offer(who: int, model: Model, count: int = 1) -> Offer:
    name = label(model) + (f" ×{count}" if count > 1 else "")
    cell = None if model.cell == NOWHERE else model.cell
    return Option(model_id(who), name, ", ".join(model.states), cell, seat=model.seat), who


def one_of(game: Battle, ids: Iterable[int], *, counted: bool = True) -> list[Offer]:
    """For a Menu: one option for each set of models that are alike. At the table the first of a tag has its key,
    and any other comes last and says how it differs.
    """
    models = game.models.all
    offers = [model_offer(who, models[who], count * counted) for who, count in game.alike(ids).items()]
    if game.terms.on_board:
        return offers
    keys = {alike[0]: tag(game, alike[0]) for alike in by_tag(game, (who for _, who in offers))}
    firsts = [(option._replace(key=keys[who]), who) for option, who in offers if who in keys]
    return firsts + [
        (option._replace(label=f"{_how(game, who, option)}: {option.label}", detail=""), who)
        for option, who in offers
        if who not in keys
    ]


def _how(game: Battle, who: int, option: Option) -> str:
    if (truck := game[who].aboard) != NOBODY:
        return option.detail.replace("aboard", f"aboard {game[truck].name}")
    return option.detail or "ready"


def named(game: Battle, ids: Iterable[int]) -> str:
    """Such as "Grunt ×2, Eva"."""
    counts = Counter(game[who].title for who in ids)
    return ", ".join(title + f" ×{count}" * (count > 1) for title, count in counts.items())


class Aim(NamedTuple):
    """What an attack's option means."""

    verb: Verb
    target: int

    @property
    def id(self) -> str:
        return f"{self.verb}-{self.target}"


@cache
def shot_id(target: int) -> str:
    return Aim("shoot", target).id


@cache
def fight_id(target: int) -> str:
    return Aim("fight", target).id


@cache
def aim_named(id: str) -> Aim | None:
    """The attack that has this id, if any has."""
    verb, _, target = id.partition("-")
    return Aim(cast(Verb, verb), int(target)) if verb in get_args(Verb) and target.isdecimal() else None


class Prospect(NamedTuple):
    """An attack that could be made: its chance to kill, and in a fight the chance of being killed."""

    verb: Verb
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


def in_order(game: Battle, prospects: list[Prospect]) -> list[Option]:
    """Attacks as options, the most promising first."""
    options = []
    for verb, target, kill, risk, note in sorted(prospects, key=lambda each: -promise(game, each)):
        shown, _ = model_offer(target, game[target])
        detail = ", ".join(filter(None, (odds_words(game, target, kill, risk), note, shown.detail)))
        options.append(Option(Aim(verb, target).id, f"{verb.title()} {shown.label}", detail, shown.cell))
    return options


def attack_menu(id: str, seat: int, prompt: str, ids: list[str], find: Callable[[], list[Option]]) -> Menu:
    """An option that is no attack means None."""
    return Menu(id, seat, prompt, Unsorted(ids, find, aim_named))
