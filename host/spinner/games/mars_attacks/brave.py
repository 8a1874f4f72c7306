"""Brave: a model that dives in front of an attack on its square."""

from collections.abc import Iterable
from dataclasses import dataclass

from spinner.engine import Log, Option, replace
from spinner.games.common.menus import Facts, Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks.picking import one_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule


@dataclass(frozen=True)
class Company(Facts):
    """What an attacker finds in its target's square. The `others` are those that a freeze ray catches too."""

    clear: bool = False
    brave: bool = False
    friend: bool = False
    their_friend: bool = False
    others: tuple[int, ...] = ()


_BRAVE = Option("brave", "A Brave friend is with it", "in the target's square, seen by the attacker")
BRAVE_THERE = _BRAVE, Company(brave=True, their_friend=True)


def brave(game: Battle, ids: Iterable[int]) -> list[int]:
    """Those who would leap in, the most easily spared first. A rattled model is not Brave."""
    models = game.models.all
    able = [w for w in ids if game.can(w, "Brave") and not models[w].rattled and models[w].aboard == NOBODY]
    if len(able) > 1:
        able.sort(key=lambda w: (game.profile(w).strength, len(game.profile(w).abilities), not game[w].acted))
    return able


def targets(game: Battle, ids: list[int]) -> list[int]:
    """Whom an attacker may pick among the enemies that it can reach in one square."""
    return ids if len(ids) < 2 else brave(game, ids)[:1] or list(game.alike(ids))


def could_be_shielded(game: Battle, target: int) -> bool:
    """At the table: whether to ask if a Brave model shares the target's square."""
    others = (who for who in game.side(game[target].seat) if game[who] != game[target])
    return not game.profile(target).vehicle and bool(brave(game, others))


@dataclass(frozen=True)
class Attempt(ModelRule):
    """An attack on one model, before any dice."""

    target: ModelId

    def lapsed(self, game: Battle) -> bool:
        return bool(game[self.who].fate or game[self.target].fate)


@dataclass(frozen=True)
class LeapIn(Decision[Battle]):
    """The owner of the Brave models `there` chooses which one takes the attack."""

    tag = "mars.brave"
    attack: Attempt
    there: tuple[ModelId, ...]

    def menu(self, game: Battle) -> Menu:
        able = brave(game, (who for who in self.there if not game[who].fate)) or [self.attack.target]
        prompt = f"{game[self.attack.who].title} attacks. Which Brave model leaps in?"
        return Menu("brave", game[self.attack.target].seat, prompt).offering(one_of(game, able))

    def decide(self, game: Battle, who: int, log: Log) -> Battle:
        return game.push(replace(self.attack, target=who))
