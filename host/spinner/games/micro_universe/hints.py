"""Hints for the variant: the odds and the stakes of an answer. None reads the other player's hidden choice."""

from spinner.engine import Choice, Log, put
from spinner.games.common.menus import meant
from spinner.games.micro_universe import extras
from spinner.games.micro_universe import order_of_play as steps
from spinner.games.micro_universe.spins import chances, on_best_stat
from spinner.games.micro_universe.state import ATTACKING, STANCES, STATS, Mini, Variant
from spinner.games.micro_universe.wording import hinted, spread


def explain(game: Variant, request: Choice, answer: str) -> str:
    seat = request.seat
    match game.steps[0]:
        case steps.ChooseFigures():
            return _figure(game, game.minis[meant(request, answer)])
        case steps.ChooseSides():
            return _stance(game, seat, answer)
        case steps.ChooseStat():
            return _stat(game, seat, meant(request, answer))
        case steps.DefenderAbilities() as step:
            after = step.answer(game, request, answer, Log())
            chosen = f"{'Keep' if answer == 'keep' else 'Swap in'} {hinted(after.fighter(seat))}"
            return f"{chosen}: {_odds(after, seat)}. If it loses, it is {_fate(after, seat)}."
        case steps.Tie() if answer == "again":
            return f"Spin again: {_odds(game, seat)}. If you win, {_name(game, 1 - seat)} is {_fate(game, 1 - seat)}."
        case steps.Tie():
            _, lose = chances(_edge(game, seat))
            risk = f"another spin is {lose:.0%} to lose, and {_name(game, seat)} is then {_fate(game, seat)}"
            return f"Withdraw both: {_ending(game, seat) or risk}."
        case extras.ShipsBeforeSpins() | extras.WinnersShip() | extras.LosersShip():
            return _ship(game, request, answer)
    return ""


def _figure(game: Variant, mini: Mini) -> str:
    foes = [game.minis[index] for index in game.available(1 - mini.seat)]
    wins = [on_best_stat(mini.stats, foe.stats)[0] for foe in foes]
    firsts = sum(steps.first_of_two_attackers(mini, foe) == 0 for foe in foes)
    against = "any of theirs" if firsts == len(foes) else f"{firsts} of their {len(foes)}"
    first = f", and it attacks first against {against}" * bool(firsts)
    return f"Send {hinted(mini)}: its best stat wins {spread(wins)} before stances{first}."


def _stance(game: Variant, seat: int, stance: str) -> str:
    """The odds are those of every combat that the stance can lead to, on the attacker's best stat."""
    first, combats = steps.first_of_two_attackers(game.fighter(0), game.fighter(1)), []
    for theirs in STANCES:
        stances = put((theirs, theirs), seat, stance)
        attackers = [each for each in (0, 1) if stances[each] in ATTACKING]
        for attacker in [first] if len(attackers) == 2 and first is not None else attackers:
            by_stat = [
                game.in_combat(stances=stances, attacker=attacker, stat=stat) for stat in range(len(STATS))
            ]
            combats.append(max(by_stat, key=lambda each: _edge(each, attacker)))
    wins = spread([chances(_edge(each, seat))[0] for each in combats])
    swaps = " before swaps" * any(game.stand_ins(each.combat.fighters[_defender(each)]) for each in combats)
    fates = {_fate(each, 1 - seat) for each in combats}
    prize = f", and {_name(game, 1 - seat)} is then {fates.pop()}" if len(fates) == 1 else ""
    if stance in ATTACKING:
        return f"{stance.title()}: {wins} to win{swaps}{prize}."
    if ending := _ending(game, seat):
        return f"{stance.title()}: {wins} to win{swaps} if they attack. If they do not, {ending}."
    return f"{stance.title()}: if they attack, {wins} to win{swaps}{prize}."


def _stat(game: Variant, seat: int, stat: int) -> str:
    game = game.in_combat(stat=stat)
    fighters, win = game.combat.fighters, chances(_edge(game, seat))[0]
    swapped = [
        game.in_combat(fighters=put(fighters, 1 - seat, i)) for i in game.stand_ins(fighters[1 - seat])
    ]
    least = min((chances(_edge(each, seat))[0] for each in swapped), default=win)
    swap = f" ({least:.0%} after a swap)" * (least < win)
    whose = "" if swap else f"{hinted(game.fighter(seat))}'s "
    attack = f"Attack with {whose}{STATS[stat]}"
    return f"{attack}: {win:.0%} to win{swap}, and {_name(game, 1 - seat)} is then {_fate(game, 1 - seat)}."


def _ship(game: Variant, request: Choice, answer: str) -> str:
    seat, ships = request.seat, {option.id: option for option in request.options[1:]}
    if game.combat.winner is None:
        now = f"you have {_odds(game, seat)}"
    else:
        loser = game.fighter(game.loser)
        now = f"{hinted(loser)} ({loser.points} pts) will be {game.losers_fate()}"
    if answer in ships:
        return f"Use {ships[answer].label} ({ships[answer].detail}). Without it, {now}."
    kept = request.options[1].label if len(ships) == 1 else "your ships"
    return f"Keep {kept} for later, as a ship works once. For now, {now}."


def _defender(game: Variant) -> int:
    return int(game.combat.attacker == 0)


def _edge(game: Variant, seat: int) -> int:
    return game.strength(seat) - game.strength(1 - seat)


def _odds(game: Variant, seat: int) -> str:
    win, lose = chances(_edge(game, seat))
    return f"{win:.0%} to win and {lose:.0%} to lose"


def _name(game: Variant, seat: int) -> str:
    mini = game.fighter(seat)
    return "the loser" if mini.name == game.fighter(1 - seat).name else hinted(mini)


def _fate(game: Variant, seat: int) -> str:
    """What becomes of a seat's fighter if it loses."""
    fate, mini = game.in_combat(winner=1 - seat).losers_fate(), game.fighter(seat)
    if fate == "withdrawn":
        return "only withdrawn"
    saving = ("heal", "rewind", *["regenerate"] * mini.time_lord)
    may_be_saved = any(extra.power in saving for extra in game.extras[seat])
    return f"{fate} unless saved" if may_be_saved else f"{fate} ({mini.points} pts)"


def _ending(game: Variant, seat: int) -> str:
    """Whether withdrawing both fighters would end the game in a seat's favour."""
    lead = game.score(seat) - game.score(1 - seat)
    ends = min(map(len, game.forces)) == 1 or 0 < game.stalemate <= game.quiet + 1
    return f"the game ends, and you win by {lead}" if ends and lead > 0 and game.victory == "points" else ""
