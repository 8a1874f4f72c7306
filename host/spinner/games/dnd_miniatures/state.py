"""The state of a skirmish."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, product
from string import ascii_uppercase
from typing import Annotated, Any, Self

from spinner.engine import Among, Cell, Game, Seat, put, replace
from spinner.games.common.consistency import between
from spinner.games.common.keys import tag
from spinner.games.common.names import brief, telling_word
from spinner.games.dnd_miniatures.mat import Mat, Space, mat_of
from spinner.games.dnd_miniatures.stats import WIDTHS, Size, Spell, StatCard
from spinner.games.dnd_miniatures.tiles import BARE_MAT, CORNERS, Rows, squares

_SQUARES = frozenset(dict(squares(BARE_MAT)))

FigureId = Annotated[int, Among("figure", lambda game: range(len(game.figures)))]
CardName = Annotated[str, Among("card", lambda game: game.cards)]
SpellName = Annotated[str, Among("spell", lambda game: game.spells)]
Square = Annotated[Cell, Among("square", lambda game: _SQUARES if game.on_board else ())]
Corner = Annotated[int, Among("corner", lambda game: range(len(CORNERS)))]
Count = Annotated[int, between(0, 9999)]


@dataclass(frozen=True)
class Figure:
    """A miniature. `seat` owns it, and `side` is who it fights for, which differs only while confusion rules it.

    It has a `cell` only on the board. `helpless` counts the activations that it has still to lose.
    """

    id: FigureId
    card: CardName
    name: str
    glyph: str
    seat: Seat
    side: Seat
    hp: Count
    cell: Square | None = None
    gone: bool = False
    scored_by: Seat | None = None
    activated: bool = False
    morale_checked: bool = False
    routed_by: Seat | None = None
    confused_by: Seat | None = None
    stunned: bool = False
    helpless: Count = 0
    effects: tuple[SpellName, ...] = ()
    spent: tuple[str, ...] = ()
    """One entry for each spell, slot or smite used."""
    opportunities: tuple[FigureId, ...] = ()
    """The enemies on which it has made an attack of opportunity this round."""
    auras: tuple[FigureId, ...] = ()
    """At the table, the commanders whose auras it was last said to be in."""
    bound_to: FigureId | None = None
    """Its summoner, or the commander that it requires."""
    summoned: bool = False
    strayed: tuple[FigureId, ...] = ()
    """At the table, the commanders that it was last said not to be under."""
    contacts: tuple[FigureId, ...] = ()
    """At the table, the enemies that it has fought in melee and not been said to leave."""
    ticks: tuple[tuple[FigureId, str, bool], ...] = ()
    """At the table, how the players left a tick for its attacks on a target."""
    began_hindered: bool = False
    """It had a condition as the round began, so it cannot have moved undeclared."""
    nickname: str = ""
    """In place of a short name that a figure of another card would share."""

    @property
    def short(self) -> str:
        return brief(self.nickname or self.name)

    @property
    def tag(self) -> str:
        return tag(self.id)

    @property
    def conditions(self) -> list[str]:
        states = {
            "routing": self.routing,
            "stunned": self.stunned,
            "helpless": self.helpless,
            "confused": self.confused_by is not None or self.side != self.seat,
        }
        return [name for name, present in states.items() if present]

    @property
    def hindered(self) -> bool:
        """Whether its next activation is ruled by a condition."""
        return not self.able or self.confused_by is not None

    @property
    def routing(self) -> bool:
        return self.routed_by is not None

    @property
    def able(self) -> bool:
        """Whether it can act, threaten, command and sing."""
        return not (self.gone or self.stunned or self.helpless or self.routed_by is not None)


@dataclass(frozen=True)
class Turn:
    """One figure's activation. On the board, `leaders` had it under command when it began."""

    figure: FigureId
    leaders: tuple[FigureId, ...] = ()
    moves: Count = 0
    odd_diagonal: bool = False
    """Its next diagonal costs 2."""
    rushed: bool = False
    attacks: Count = 0
    shooting: bool = False
    acted: bool = False
    """It has done what takes the place of all its attacks."""
    cleaved: tuple[FigureId, ...] = ()
    squares: Count = 0
    """How far it has moved on the board."""
    whirled: bool = False
    rallied: bool = False
    """It has rallied, and an aura lets it act as well."""
    target: FigureId | None = None
    """At the table, whom it last attacked, and will again if it has another attack."""
    extra: bool = False
    """A free table has let it act a second time in the round."""

    @property
    def begun(self) -> bool:
        return bool(self.moves or self.attacks or self.acted)


@dataclass(frozen=True, kw_only=True)
class Skirmish(Game):
    """`rows` is the mat's terrain, and is empty at the table. `last_round` is 0 when no time is set."""

    cards: Mapping[str, StatCard]
    spells: Mapping[str, Spell]
    figures: tuple[Figure, ...] = ()
    scores: tuple[int, ...]
    rows: Rows = ()
    corners: tuple[Corner, ...] = ()
    round: Count = 0
    last_round: int
    turn: Turn | None = None
    team: tuple[Seat, ...] = ()
    """In a game of two teams, the seats of one. All the others are the other."""
    free: bool = False
    """At a table that is not strict, figures act in any order, and one that only moves is not declared."""
    last_attack: tuple[FigureId, FigureId] | None = None

    @property
    def on_board(self) -> bool:
        return bool(self.rows)

    @property
    def mat(self) -> Mat:
        return mat_of(self.rows)

    def card(self, figure: Figure) -> StatCard:
        return self.cards[figure.card]

    def space(self, figure: Figure) -> Space:
        assert figure.cell is not None
        return _space(figure.cell, self.cards[figure.card].size)

    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if not figure.gone]

    def friends(self, side: int) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == side and not figure.gone]

    def team_of(self, seat: int) -> tuple[int, ...]:
        if not self.team:
            return (seat,)
        return tuple(other for other in range(len(self.names)) if (other in self.team) == (seat in self.team))

    def allies(self, side: int) -> list[Figure]:
        """Its `friends`, who are of one warband, and those of its team-mate."""
        team = self.team_of(side)
        return [figure for figure in self.figures if figure.side in team and not figure.gone]

    def enemies(self, figure: Figure) -> list[Figure]:
        team = self.team_of(figure.side)
        return [other for other in self.figures if other.side not in team and not other.gone]

    def next_to(self, figure: Figure) -> list[Figure]:
        """At the table, those that it is known to be in a melee with."""
        others = (self.figures[id] for id in figure.contacts)
        return [other for other in others if not (other.gone or other.routing)]

    def has_acted(self, figure: Figure) -> bool:
        return figure.activated or bool(self.turn and self.turn.figure == figure.id and self.turn.begun)

    def seats_left(self) -> list[int]:
        return sorted({figure.seat for figure in self.figures if not figure.gone})

    def teams_left(self) -> list[tuple[int, ...]]:
        if not self.team:
            return [(seat,) for seat in self.seats_left()]
        return sorted({self.team_of(seat) for seat in self.seats_left()})

    def change(self, id: int, **changes: Any) -> Self:
        return replace(self, figures=put(self.figures, id, replace(self.figures[id], **changes)))

    def change_turn(self, **changes: Any) -> Self:
        return replace(self, turn=replace(self.turn, **changes)) if self.turn else self

    def engaged(self, first: int, second: int) -> Self:
        for one, other in ((first, second), (second, first)):
            self = self.change(one, contacts=tuple(sorted({*self.figures[one].contacts, other})))
        return self

    def parted(self, id: int) -> Self:
        figures = (
            replace(
                figure, contacts=tuple(other for other in figure.contacts if id not in (other, figure.id))
            )
            for figure in self.figures
        )
        return replace(self, figures=tuple(figures))

    def with_figure(self, card: StatCard, seat: int, numbered: bool, **fields: Any) -> Self:
        """Add a figure, with a name and a glyph that no other has."""
        number = 1 + sum(figure.card == card.name for figure in self.figures)
        name = f"{card.name} {number}" if numbered else card.name
        glyph = _glyph(card.name, number if numbered else 0, self.figures)
        if word := telling_word(card.name, self.cards):
            fields["nickname"] = name.replace(card.name, word)
        figure = Figure(len(self.figures), card.name, name, glyph, seat, seat, card.hp, **fields)
        return replace(self, figures=(*self.figures, figure))


@cache
def _space(cell: Cell, size: Size) -> Space:
    return Space(*cell, WIDTHS[size])


def _glyph(name: str, number: int, others: tuple[Figure, ...]) -> str:
    """Its initials; or for one of several, a letter that no other card has, and its number."""
    words = re.findall("[A-Za-z]+", name.partition(",")[0]) or ["X"]
    initials, letters = "".join(word[0] for word in words).upper(), "".join(words).upper()
    wanted = []
    if 0 < number < 10:
        claimed = {other.glyph[0] for other in others if other.glyph[1].isdigit() and other.card != name}
        own = "".join(other.glyph[0] for other in others if other.card == name)
        wanted += [f"{letter}{number}" for letter in own + initials + letters if letter not in claimed]
    wanted += [initials[0] + initials[-1]] * (len(initials) > 1)
    wanted += [initials[0] + letter.lower() for letter in letters[1:]]
    spare = (first + second.lower() for first, second in product(ascii_uppercase, repeat=2))
    taken = {other.glyph.lower() for other in others}
    return next((glyph for glyph in chain(wanted, spare) if glyph.lower() not in taken), "??")
