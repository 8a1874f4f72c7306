"""What a model could reach from a square, if nothing but the scenery were in its way."""

from functools import reduce
from operator import or_

from spinner.engine import Cell
from spinner.games.mars_attacks.board import discs
from spinner.games.mars_attacks.squares import ONLY, Squares, cells_in
from spinner.games.mars_attacks.state import Battle


def speed(game: Battle, who: int, actions: int) -> int:
    """Squares for a whole activation of two actions, or for one of them."""
    squares = game.rules.move * actions // 2 * (2 if game.profile(who).vehicle else 1)
    return squares + sum(card.amount for card in game.cards_for(game[who].seat, "move"))


def longest_shot(game: Battle, who: int) -> int:
    return min([game.profile(who).range, *(card.amount for card in game.cards_for(game[who].seat, "dusk"))])


class Post:
    """The same for every model of a kind, in any game on this board with the same cards in play."""

    def __init__(self, game: Battle, who: int, cell: Cell) -> None:
        board, profile = game.board, game.profile(who)
        self.board, self.profile, self.cell, self.square = board, profile, cell, ONLY[cell]
        self.ground = board.ground[profile.gait]
        self.short_move, self.whole_move = speed(game, who, 1), speed(game, who, 2)
        self._ranges = max(1, profile.least_range), longest_shot(game, who)
        self.field = self.field_from(cell)
        arms = board.ground["over" if profile.ignores_scenery else "foot"]
        self.around, self.next_door = arms.around[cell], arms.next_to[cell]
        self.discs = discs(cell, board.width, board.height)
        self._shoots: Squares | None = None
        self._charges: Squares | None = None

    def field_from(self, cell: Cell) -> Squares:
        """The squares that it would have in range and in sight from another."""
        return self.board.field_of_fire(cell, *self._ranges)

    # Not `cached_property`, with which Python 3.11 reads all of a post's attributes more slowly.

    @property
    def shoots(self) -> Squares:
        """From where it stands, or after a short move."""
        if self._shoots is None:
            ends = cells_in(self.ground.reach(self.cell, self.short_move).ends)
            self._shoots = reduce(or_, map(self.field_from, ends), self.field)
        return self._shoots

    @property
    def charges(self) -> Squares:
        """A vehicle fights from the next square."""
        if self._charges is None:
            squares = self.square | self.ground.reach(self.cell, self.whole_move).ends
            for cell in cells_in(squares) if self.profile.vehicle else ():
                squares |= self.ground.next_to[cell]
            self._charges = squares if self.profile.fight else 0
        return self._charges


def post_of(game: Battle, who: int, cell: Cell | None = None) -> Post:
    """In the model's own square, unless another is given."""
    model, posts = game.models.all[who], game.board.posts
    cell = cell or model.cell
    key = game.profiles[model.kind].key, cell, game.rules.move, *game.cards_for(model.seat, "move", "dusk")
    post: Post = posts.get(key) or posts.setdefault(key, Post(game, who, cell))
    return post
