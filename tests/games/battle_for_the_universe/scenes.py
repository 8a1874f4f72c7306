"""Sets up a turn with chosen hands."""

from spinner.engine import Draw, Shuffle, replace
from spinner.engine.agree import agree
from spinner.games.battle_for_the_universe import BattleForTheUniverse
from spinner.games.battle_for_the_universe.state import Side, without
from spinner.games.battle_for_the_universe.turn import Deploy, Turn
from tests.games.support import Playing

ENGINE = BattleForTheUniverse()
DREADNAUGHT, BATTLESHIP, CRUISER, FRIGATE, DESTROYER, FIGHTER, CAPSULE, SAILING, BRAINS = range(9)
ELOI, MORLOCKS = 0, 1


class Turns(Playing):
    def deploy(self, seat, *cards):
        places = []
        for card in cards:
            hand = enumerate(self.game.sides[seat].hand, 1)
            places.append(next(str(n) for n, held in hand if held == card and str(n) not in places))
        return self.answer(tuple(places), seat)

    def all_in(self):
        for seat in (ELOI, MORLOCKS):
            self.answer(self.request(seat).default, seat)
        return self

    def fire(self, seat, hits):
        return self.throw(*[1] * hits, *[6] * (self.request(seat).throw.count - hits), seat=seat)

    def volley(self, eloi, morlocks):
        return self.fire(ELOI, eloi).fire(MORLOCKS, morlocks)

    def luck(self):
        """Leave every shuffle in order, and land every hit on the first fleet that can take it."""
        while not self.game.end and isinstance(request := self.request(), Draw | Shuffle):
            self.answer(request.weights.index(1) if isinstance(request, Draw) else tuple(range(request.size)))
        return self

    def correct(self, subject, label, value):
        [correction] = [c for c in ENGINE.corrections(self.game) if (c.subject, c.label) == (subject, label)]
        return Turns(ENGINE, correction.apply(value))

    def galaxies(self, seat):
        return {self.game.galaxies[at].name for at in self.game.held_by(seat)}


def holding(eloi, morlocks, *, eloi_galaxies=3, battles="volleys"):
    """About to deploy from these hands. The rest of each deck is in order, strongest first."""
    game = ENGINE.create(agree(ENGINE, options={"battles": battles}))
    deck = game.sides[0].buried
    sides = tuple(Side(without(deck, tuple(hand)), tuple(sorted(hand))) for hand in (eloi, morlocks))
    owners = (ELOI,) * eloi_galaxies + (MORLOCKS,) * (6 - eloi_galaxies)
    return Turns(
        ENGINE, replace(game, sides=sides, owners=owners, turn=1, pace=battles, steps=(Deploy(), Turn()))
    )


def changed(game, seat, **piles):
    return game.with_side(seat, replace(game.sides[seat], **piles))


def at_war(eloi, morlocks, *, won=(0, 0), resources=(9, 9), eloi_galaxies=3):
    """As `holding`, in the Long War."""
    war = ENGINE.create(agree(ENGINE, options={"long-war": True})).war
    game = holding(eloi, morlocks, eloi_galaxies=eloi_galaxies).game
    return Turns(ENGINE, replace(game, war=replace(war, won=won, resources=resources)))
