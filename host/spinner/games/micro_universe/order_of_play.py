"""Steps 2 to 9 of the variant's order of play.

A secret choice waits in its step until both are made. The last of the two is made in the open, since it is
shown at once: a shared screen then needs one curtain for the figures and one for the stances.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from spinner.dice import D6, Outcome
from spinner.engine import Choice, Log, Option, Request, Roll, Seat, Step, put, replace
from spinner.games.common.menus import Menu, meant
from spinner.games.common.names import brief
from spinner.games.micro_universe import spins
from spinner.games.micro_universe.state import (
    ATTACKING,
    BONUS,
    NO_COMBAT,
    STAT_NUMBERS,
    STATS,
    FigureId,
    Mini,
    Stance,
    Variant,
)
from spinner.games.micro_universe.victory import DeclareWinner
from spinner.games.micro_universe.wording import abilities, edge_text, stat_line

STANCES = (
    Option("capture", "Capture", "attack; a win claims it"),
    Option("fight", "Fight", "attack at +1; a win removes it"),
    Option("guard", "Guard", "defend; a win claims it"),
    Option("avoid", "Avoid", "defend at +1; a win withdraws it"),
)
AFTER_A_TIE = (Option("again", "Spin again", "if you both agree"), Option("withdraw", "Withdraw both"))


@lru_cache(maxsize=512)
def _figure_option(index: int, mini: Mini, swarms: bool) -> Option:
    mini = mini._replace(swarm=swarms)
    return Option(
        str(index), mini.name, f"{stat_line(mini.stats)} {mini.points} pts {abilities(mini)}".strip()
    )


@dataclass(frozen=True)
class ChooseFigures(Step[Variant]):
    """2. Each player chooses a figure, in secret."""

    tag = "micro.choose-figures"
    picks: tuple[FigureId | None, ...] = (None, None)

    def requests(self, game: Variant) -> Sequence[Request]:
        asked = []
        for seat, pick in enumerate(self.picks):
            if pick is None and len(choices := game.available(seat)) != 1:
                if not choices:
                    return ()
                asked.append((seat, choices))
        return [
            Menu(
                ("figure-0", "figure-1")[seat],
                seat,
                "Choose a figure",
                [_figure_option(i, game.minis[i], game.swarms(i)) for i in choices],
                meanings=choices,
                secret=len(asked) == 2,
            )
            for seat, choices in asked
        ]

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        return game.push(ChooseFigures(put(self.picks, request.seat, meant(request, answer))))

    def run(self, game: Variant, log: Log) -> Variant:
        left = [game.available(seat) if pick is None else [pick] for seat, pick in enumerate(self.picks)]
        if not all(left):  # The table has corrected a player's last figure away.
            return game.push(REPEAT)
        game = replace(game, combat=replace(NO_COMBAT, fighters=(left[0][0], left[1][0])))
        log.reveal(
            f"{game.names[0]} sends {game.fighter(0).name}; {game.names[1]} sends {game.fighter(1).name}."
        )
        return game.push(CHOOSE_SIDES)


@dataclass(frozen=True)
class ChooseSides(Step[Variant]):
    """3. Each player chooses a stance, in secret. The stances decide who attacks."""

    tag = "micro.choose-sides"
    picks: tuple[Stance | None, ...] = (None, None)

    def requests(self, game: Variant) -> Sequence[Request]:
        names = game.fighter(0).name, game.fighter(1).name
        return [
            Choice(
                ("stance-0", "stance-1")[seat],
                seat,
                f"Choose a stance for {names[seat]} against {names[1 - seat]}",
                STANCES,
                secret=self.picks[1 - seat] is None,
            )
            for seat in (0, 1)
            if self.picks[seat] is None
        ]

    def answer(self, game: Variant, request: Request, answer: Stance, log: Log) -> Variant:
        picks = put(self.picks, request.seat, answer)
        if None in picks:
            return game.push(ChooseSides(picks))
        game = game.in_combat(stances=picks)
        first, second = game.fighter(0), game.fighter(1)
        log.reveal(f"{game.names[0]} chooses {picks[0]}; {game.names[1]} chooses {picks[1]}.")
        attackers = [seat for seat in (0, 1) if picks[seat] in ATTACKING]
        if not attackers:
            return withdraw_both(game, "Nobody attacks", log).push(REPEAT)
        if len(attackers) == 1:
            return attack(game, attackers[0])
        if (
            seat := first_of_two_attackers((first.points, first.stats), (second.points, second.stats))
        ) is None:
            return game.push(SpinForAttacker())
        lower = "total" if first.points != second.points else "base"
        log.say(f"{game.names[seat]}'s {game.fighter(seat).name} has the lower {lower}, so it attacks.")
        return attack(game, seat)


def first_of_two_attackers(*figures: tuple[int, tuple[int, ...]]) -> int | None:
    """Of two figures' points and stats, 0 or 1 for the lower total, then base; None when it takes a spin."""
    one, other = ((points, sum(stats)) for points, stats in figures)
    return None if one == other else int(other < one)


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
        return attack(game, seat)


def attack(game: Variant, seat: int) -> Variant:
    return game.in_combat(attacker=seat).push(CHOOSE_STAT, DEFENDER_ABILITIES, *game.before_spins, SPIN)


def withdraw_both(game: Variant, why: str, log: Log) -> Variant:
    log.say(f"{why}, so both figures are withdrawn.")
    log.announce("Both are withdrawn")
    combat = replace(game.combat, fates=("withdrawn", "withdrawn"))
    return replace(game, combat=combat, withdrawn=combat.fighters, quiet=game.quiet + 1)


@lru_cache(maxsize=4096)
def _stat_options(mine: tuple[int, ...], theirs: tuple[int, ...], bonus: int) -> tuple[list[Option], str]:
    edges = [one - other + bonus for one, other in zip(mine, theirs, strict=True)]
    options = [
        Option(name.lower(), name, f"{mine[stat]} to {theirs[stat]}, {edge_text(edges[stat])}")
        for stat, name in enumerate(STATS)
    ]
    return options, options[edges.index(max(edges))].id


@dataclass(frozen=True)
class ChooseStat(Step[Variant]):
    """4. The attacker chooses the combat stat."""

    tag = "micro.choose-stat"

    def requests(self, game: Variant) -> Sequence[Request]:
        seat, stances = game.combat.attacker, game.combat.stances
        assert seat is not None
        bonus = BONUS[stances[seat]] - BONUS[stances[1 - seat]]
        options, best = _stat_options(game.fighter(seat).stats, game.fighter(1 - seat).stats, bonus)
        return (Menu("stat", seat, "Choose the combat stat", options, best, meanings=STAT_NUMBERS),)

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
        behind = game.strength(1 - seat) - BONUS[combat.stances[seat]]

        def option(key: str, verb: str, mini: Mini) -> Option:
            value = mini.stats[stat]
            return Option(key, f"{verb} {mini.name}", f"{STATS[stat][0]}{value}, {edge_text(value - behind)}")

        options = [option("keep", "Keep", game.fighter(seat))]
        options += [option(str(i), "Swap in", game.minis[i]) for i in stand_ins]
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
        asked = (seat for seat in (0, 1) if seat != self.agreed)
        return [Choice(f"tie-{seat}", seat, "A tie. Spin again?", AFTER_A_TIE) for seat in asked]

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
            swarm = combat.stances[1 - seat] == "fight" and not combat.overruled
            log.say(f"{'Swarm: ' * swarm}{game.names[seat]}'s {loser.name} is withdrawn.")
        combat = replace(combat, fates=put(("wins", "wins"), seat, fate))
        if fate == "withdrawn":
            return replace(game, combat=combat, withdrawn=(index,), quiet=game.quiet + 1).push(REPEAT)
        game = game.losing(index, claimed=fate == "claimed")
        return replace(game, combat=combat, withdrawn=(), quiet=0).push(REPEAT)


@dataclass(frozen=True)
class Repeat(Step[Variant]):
    """9. Play goes on until a player cannot choose a figure."""

    tag = "micro.repeat"

    def run(self, game: Variant, log: Log) -> Variant:
        for seat, force in enumerate(game.forces):
            if set(force).issubset(game.withdrawn):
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
