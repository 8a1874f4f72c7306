"""Short ways to bring a game of the variant to a point in a combat."""

from spinner.games.micro_universe import MicroUniverse
from tests.games.support import Playing


def start(ann, bob, **options):
    return Playing.start(MicroUniverse(), ("Ann", "Bob"), (tuple(ann), tuple(bob)), **options)


def send(table, *figures):
    """Each player chooses a figure, if there is more than one to choose from."""
    for seat, figure in enumerate(figures):
        if f"figure-{seat}" in asked(table):
            table.choose(figure, seat)
    return table


def stances(table, ann, bob):
    return table.choose(ann, 0).choose(bob, 1)


def duel(ann, bob, first, second, **options):
    """The first figure of each force has been sent, and has taken its stance."""
    return stances(send(start(ann, bob, **options), ann[0], bob[0]), first, second)


def spin(table, ann, bob):
    return table.throw(ann, seat=0).throw(bob, seat=1)


def asked(table):
    return [request.id for request in table.engine.requests(table.game)]


def labels(table, seat=None):
    return [option.label for option in table.request(seat).options]


def scores(table):
    return table.game.score(0), table.game.score(1)
