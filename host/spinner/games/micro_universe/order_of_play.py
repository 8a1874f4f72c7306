"""Steps 2 to 9 of the variant's order of play.

A secret choice waits in its step until both are made. The last of the two is made in the open, since it is
shown at once: a shared screen then needs one curtain for the figures and one for the stances.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from spinner.dice import D6, Outcome
from spinner.engine import Choice, Log, Offers, Option, Request, Roll, Seat, Step, put, replace
from spinner.games.common.menus import Menu, meant
from spinner.games.common.names import brief
from spinner.games.micro_universe import spins
from spinner.games.micro_universe.state import (
    ATTACKING,
    NO_COMBAT,
    STANCES,
    STAT_IDS,
    STAT_NUMBERS,
    STATS,
    TERMS,
    FigureId,
    Stance,
    Variant,
)
from spinner.games.micro_universe.victory import DeclareWinner
from spinner.games.micro_universe.wording import abilities, edge_text, stat_line

_DOES = {"claimed": "claims", "removed": "removes", "withdrawn": "withdraws"}
AFTER_A_TIE = (Option("again", "Spin again", "if you both agree"), Option("withdraw", "Withdraw both"))
_TIE_CHOICES = tuple(Choice(f"tie-{seat}", seat, "A tie. Spin again?", AFTER_A_TIE) for seat in (0, 1))


def _figures(game: Variant, seat: int, choices: list[int]) -> Menu:
    options = Offers.of([*map(str, choices)], lambda index: _figure_option(game, int(index)))
    return Menu(("figure-0", "figure-1")[seat], seat, "Choose a figure", options, meanings=choices)


def _figure_option(game: Variant, index: int) -> Option:
    mini = game.minis[index]._replace(swarm=game.swarms(index))
    detail = f"{stat_line(mini.stats)} {mini.points} pts {abilities(mini)}"
    return Option(str(index), mini.name, detail.strip())


@dataclass(frozen=True)
class ChooseFigures(Step[Variant]):
    """2. Each player chooses a figure, in secret."""

    tag = "micro.choose-figures"
    picks: tuple[FigureId | None, ...] = (None, None)

    def requests(self, game: Variant) -> Sequence[Request]:
        asked: list[Request] = []
        for seat, pick in enumerate(self.picks):
            if pick is None and len(choices := game.available(seat)) != 1:
                if not choices:
                    return ()
                asked.append(_figures(game, seat, choices))
        if len(asked) == 2:
            asked[0].secret = asked[1].secret = True
        return asked

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        picks = put(self.picks, request.seat, meant(request, answer))
        return game.push(ChooseFigures(picks)) if None in picks else _send(game, picks, log)

    def run(self, game: Variant, log: Log) -> Variant:
        left = [game.available(seat) if pick is None else [pick] for seat, pick in enumerate(self.picks)]
        if not all(left):  # The table has corrected a player's last figure away.
            return game.push(REPEAT)
        return _send(game, (left[0][0], left[1][0]), log)


def _send(game: Variant, fighters: tuple[Any, ...], log: Log) -> Variant:
    names, minis = game.names, game.minis
    log.reveal(f"{names[0]} sends {minis[fighters[0]].name}; {names[1]} sends {minis[fighters[1]].name}.")
    return replace(game, combat=replace(NO_COMBAT, fighters=fighters)).push(CHOOSE_SIDES)


@lru_cache(maxsize=1024)
def _stances(seat: int, names: tuple[str, str], firm_defence: bool, secret: bool) -> Choice:
    options = []
    for stance in STANCES:
        bonus, fate = TERMS[firm_defence][stance]
        role = f"{'attack' if stance in ATTACKING else 'defend'}{f' at +{bonus}' if bonus else ''}"
        options.append(Option(stance, stance.title(), f"{role}; a win {_DOES[fate]} it"))
    prompt = f"Choose a stance for {names[seat]} against {names[1 - seat]}"
    return Choice(f"stance-{seat}", seat, prompt, options, secret=secret)


@dataclass(frozen=True)
class ChooseSides(Step[Variant]):
    """3. Each player chooses a stance, in secret. The stances decide who attacks."""

    tag = "micro.choose-sides"
    picks: tuple[Stance | None, ...] = (None, None)

    def requests(self, game: Variant) -> Sequence[Request]:
        names, firm = (game.fighter(0).name, game.fighter(1).name), game.firm_defence
        if self.picks == (None, None):
            return _stances(0, names, firm, True), _stances(1, names, firm, True)
        return (_stances(self.picks.index(None), names, firm, False),) if None in self.picks else ()

    def answer(self, game: Variant, request: Request, answer: Stance, log: Log) -> Variant:
        picks = put(self.picks, request.seat, answer)
        if None in picks:
            return game.push(ChooseSides(picks))
        log.reveal(f"{game.names[0]} chooses {picks[0]}; {game.names[1]} chooses {picks[1]}.")
        attacks = picks[0] in ATTACKING, picks[1] in ATTACKING
        if attacks[0] != attacks[1]:
            return attack(game, attacks.index(True), picks)
        if not attacks[0]:
            return withdraw_both(game.in_combat(stances=picks), "Nobody attacks", log).push(REPEAT)
        first, second = game.fighter(0), game.fighter(1)
        seat = first_of_two_attackers(first, second)
        if seat is None:
            return game.in_combat(stances=picks).push(SpinForAttacker())
        lower = "total" if first.points != second.points else "base"
        log.say(f"{game.names[seat]}'s {game.fighter(seat).name} has the lower {lower}, so it attacks.")
        return attack(game, seat, picks)


class Priced(Protocol):
    """A figure, or a bot's summary of one."""

    @property
    def points(self) -> int: ...
    @property
    def stats(self) -> tuple[int, ...]: ...


def first_of_two_attackers(first: Priced, second: Priced) -> int | None:
    """0 or 1 for the lower total, then base; None when it takes a spin."""
    one, other = (first.points, sum(first.stats)), (second.points, sum(second.stats))
    return None if one == other else int(other < one)


def chance_of_first_attack(mine: Priced, theirs: Priced) -> float:
    first = first_of_two_attackers(mine, theirs)
    return 0.5 if first is None else 1 - first


@dataclass(frozen=True)
class SpinForAttacker(Step[Variant]):
    """3. Two attackers have the same total and the same base."""

    tag = "micro.spin-for-attacker"

    def requests(self, game: Variant) -> Sequence[Request]:
        return (Roll("attacker", 0, "Spin to attack: 4 or more does", D6, self.verdict, for_the_table=True),)

    @staticmethod
    def verdict(spin: Outcome) -> str:
        return "attack" if spin.value >= 4 else "defend"

    def answer(self, game: Variant, request: Request, answer: Outcome, log: Log) -> Variant:
        seat = int(self.verdict(answer) == "defend")
        log.result(
            f"The spin is {answer.value}, so {game.names[seat]} attacks.",
            f"{brief(game.names[seat])} attacks, on a {answer.value}",
        )
        return attack(game, seat, game.combat.stances)


def attack(game: Variant, seat: int, stances: tuple[Stance | None, ...]) -> Variant:
    game = game.in_combat(attacker=seat, stances=stances)
    return game.push(CHOOSE_STAT, DEFENDER_ABILITIES, *game.before_spins, SPIN)


def withdraw_both(game: Variant, why: str, log: Log) -> Variant:
    log.say(f"{why}, so both figures are withdrawn.")
    log.announce("Both are withdrawn")
    combat = replace(game.combat, fates=("withdrawn", "withdrawn"))
    return replace(game, combat=combat, withdrawn=combat.fighters, quiet=game.quiet + 1)


@lru_cache(maxsize=4096)
def _stat_menu(seat: int, mine: tuple[int, ...], theirs: tuple[int, ...], bonus: int) -> Menu:
    edges = [one - other + bonus for one, other in zip(mine, theirs, strict=True)]
    options = [
        Option(STAT_IDS[stat], name, f"{mine[stat]} to {theirs[stat]}, {edge_text(edges[stat])}")
        for stat, name in enumerate(STATS)
    ]
    best = options[edges.index(max(edges))].id
    return Menu("stat", seat, "Choose the combat stat", options, best, meanings=STAT_NUMBERS)


@dataclass(frozen=True)
class ChooseStat(Step[Variant]):
    """4. The attacker chooses the combat stat."""

    tag = "micro.choose-stat"

    def requests(self, game: Variant) -> Sequence[Request]:
        seat = game.combat.attacker
        assert seat is not None
        bonus = game.terms(seat).bonus - game.terms(1 - seat).bonus
        return (_stat_menu(seat, game.fighter(seat).stats, game.fighter(1 - seat).stats, bonus),)

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        stat = meant(request, answer)
        log.say(f"{game.called(request.seat)} attacks with {STATS[stat]}.")
        return game.in_combat(stat=stat)


@dataclass(frozen=True)
class DefenderAbilities(Step[Variant]):
    """5. A defending Companion may be swapped for another, who keeps the stance."""

    tag = "micro.defender-abilities"

    def requests(self, game: Variant) -> Sequence[Request]:
        combat = game.combat
        assert combat.attacker is not None and combat.stat is not None
        seat, stat = 1 - combat.attacker, combat.stat
        if not (stand_ins := game.stand_ins(combat.fighters[seat])):
            return ()

        def option(key: str) -> Option:
            verb, mini = ("Keep", game.fighter(seat)) if key == "keep" else ("Swap in", game.minis[int(key)])
            value = mini.stats[stat]
            edge = value + game.terms(seat).bonus - game.strength(1 - seat)
            return Option(key, f"{verb} {mini.name}", f"{STATS[stat][0]}{value}, {edge_text(edge)}")

        options = Offers.of(["keep", *map(str, stand_ins)], option)
        prompt = f"Swap in a Companion to defend on {STATS[stat]}?"
        return (Menu("companion", seat, prompt, options, meanings=[None, *stand_ins]),)

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        if (index := meant(request, answer)) is None:
            return game
        log.say(f"Companion: {game.minis[index].name} steps in for {game.fighter(request.seat).name}.")
        return game.in_combat(fighters=put(game.combat.fighters, request.seat, index))


@dataclass(frozen=True)
class Spin(Step[Variant]):
    """6. Combat: each player spins and adds the stat. The highest number wins."""

    tag = "micro.combat"

    def requests(self, game: Variant) -> Sequence[Request]:
        return () if game.combat.fates else spins.open_spins(game)

    def run(self, game: Variant, log: Log) -> Variant:
        """An optional rule has ended the combat before the spins."""
        return game.push(REPEAT)

    def answer(self, game: Variant, request: Request, answer: Outcome, log: Log) -> Variant:
        game = spins.spun(game, request.seat, answer, log)
        if None in game.combat.spins:
            return game.push(self)
        if (winner := spins.compare(game, log)) is None:
            return game.push(Tie())
        return game.in_combat(winner=winner).push(*game.after_spins, CLAIM_FIGURES)


@dataclass(frozen=True)
class Tie(Step[Variant]):
    """6. After a tie the players spin again if both agree; otherwise both figures are withdrawn."""

    tag = "micro.tie"
    agreed: Seat | None = None

    def requests(self, game: Variant) -> Sequence[Request]:
        return _TIE_CHOICES if self.agreed is None else (_TIE_CHOICES[1 - self.agreed],)

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        if answer == "withdraw":
            return withdraw_both(game, f"{game.names[request.seat]} will not spin again", log).push(REPEAT)
        if self.agreed is None:
            return game.push(Tie(request.seat))
        log.say("Both agree to spin again.")
        return game.in_combat(spins=(None, None)).push(SPIN)


@dataclass(frozen=True)
class ClaimFigures(Step[Variant]):
    """7 and 8. The loser is claimed, removed or withdrawn."""

    tag = "micro.claim-figures"

    def run(self, game: Variant, log: Log) -> Variant:
        if game.combat.winner is None:  # An optional rule has taken a spin back.
            return game.push(SPIN)
        seat, combat, fate = game.loser, game.combat, game.losers_fate()
        index, loser = combat.fighters[seat], game.fighter(seat)
        if fate == "claimed":
            log.say(f"{game.names[1 - seat]} claims {loser.name} ({loser.points} points).")
        elif fate == "removed":
            log.say(f"{game.names[seat]}'s {loser.name} is removed ({loser.points} points).")
        else:
            swarm = game.terms(1 - seat).fate == "removed" and not combat.overruled
            log.say(f"{'Swarm: ' * swarm}{game.names[seat]}'s {loser.name} is withdrawn.")
        combat = replace(combat, fates=put(("wins", "wins"), seat, fate))
        if fate == "withdrawn":
            return replace(game, combat=combat, withdrawn=(index,), quiet=game.quiet + 1).push(REPEAT)
        game = game.losing(index, claimed=fate == "claimed", combat=combat, withdrawn=(), quiet=0)
        return game.push(REPEAT)


@dataclass(frozen=True)
class Repeat(Step[Variant]):
    """9. Play goes on until a player cannot choose a figure."""

    tag = "micro.repeat"

    def run(self, game: Variant, log: Log) -> Variant:
        for seat, force in enumerate(game.forces):
            if len(force) <= len(game.withdrawn) and set(force).issubset(game.withdrawn):
                log.say(f"{game.names[seat]} has no figure to choose, so the game is over.")
                return game.push(DeclareWinner())
        if 0 < game.stalemate <= game.quiet:
            log.say(f"Nothing was claimed or removed in {game.quiet} combats, so the game is over.")
            return game.push(DeclareWinner())
        log.heading(f"Combat {game.number + 1}")
        return replace(game, number=game.number + 1).push(CHOOSE_FIGURES)


# Steps are immutable, so those that begin every combat are made once.
CHOOSE_FIGURES, CHOOSE_SIDES, SPIN, REPEAT = ChooseFigures(), ChooseSides(), Spin(), Repeat()
CHOOSE_STAT, DEFENDER_ABILITIES, CLAIM_FIGURES = ChooseStat(), DefenderAbilities(), ClaimFigures()
