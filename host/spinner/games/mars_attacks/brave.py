"""Brave: a model that dives in front of an attack on its square."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from spinner.engine import Log, replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks.contest import Contest
from spinner.games.mars_attacks.picking import one_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule


def brave(game: Battle, ids: Iterable[int]) -> list[int]:
    """Those who would leap in, the most easily spared first. A rattled model is not Brave."""
    models, profiles = game.models.all, game.profiles
    able = [
        who
        for who in ids
        if "Brave" in profiles[(model := models[who]).kind].abilities
        and not model.rattled
        and model.aboard == NOBODY
    ]
    if len(able) > 1:
        able.sort(key=lambda who: (profiles[models[who].kind].value, not models[who].acted))
    return able


def targets(game: Battle, ids: list[int]) -> list[int]:
    """Whom an attacker may pick among the enemies that it can reach in one square."""
    return ids if len(ids) < 2 else brave(game, ids)[:1] or list(game.alike(ids))


@dataclass(frozen=True)
class Attempt(ModelRule):
    """An attack on one model, before any dice. At the table, `there` has the models in the square."""

    target: ModelId
    there: tuple[ModelId, ...] | None = field(default=None, kw_only=True)

    def contest(self, game: Battle) -> Contest:
        raise NotImplementedError

    def announce(self, game: Battle, log: Log) -> Battle:
        """Log it, and push whatever is to follow its dice."""
        raise NotImplementedError

    def happen(self, game: Battle, log: Log) -> Battle:
        return self.announce(game, log).push(self.contest(game))

    def lapsed(self, game: Battle) -> bool:
        return bool(game[self.who].fate or game[self.target].fate)


@dataclass(frozen=True)
class LeapIn(Decision[Battle]):
    """The owner of the Brave models `there` chooses which one takes the attack."""

    tag = "mars.brave"
    attack: Attempt
    there: tuple[ModelId, ...]

    def menu(self, game: Battle) -> Menu:
        able = brave(game, [who for who in self.there if not game[who].fate]) or [self.attack.target]
        prompt = f"{game[self.attack.who].title} attacks. Which Brave model leaps in?"
        return Menu("brave", game[self.attack.target].seat, prompt).offering(one_of(game, able))

    def decide(self, game: Battle, who: int, log: Log) -> Battle:
        return game.push(replace(self.attack, target=who))


def launch(game: Battle, attack: Attempt, there: Sequence[int], log: Log) -> Battle:
    """Make an attack on a square with these enemies in it, once any Brave one has leapt in."""
    able = brave(game, there) if there[1:] else ()
    if able[1:] and len(game.alike(able)) > 1:
        return game.push(LeapIn(attack, tuple(there)))
    return (replace(attack, target=able[0]) if able and able[0] != attack.target else attack).happen(
        game, log
    )
