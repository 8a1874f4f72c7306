"""Our tuned prices, laid over the printed ones."""

from dataclasses import dataclass, replace
from typing import TypeVar

from spinner.engine import DataFiles, FieldError, Origin
from spinner.games.micro_universe.extras import Extra
from spinner.games.micro_universe.price_list import PriceList
from spinner.games.micro_universe.stats import Figure

FILE = "tuned.toml"
Ware = TypeVar("Ware", Figure, Extra)


@dataclass(frozen=True)
class TunedPrice:
    name: str
    points: int
    origin: Origin = "house"

    def __post_init__(self) -> None:
        if not 2 <= self.points <= 50:
            raise FieldError(f"a price is from 2 to 50, not {self.points}.", "points")


def price_list(data: DataFiles, printed: PriceList) -> PriceList:
    """What a player has added or changed keeps the price that they gave it, unless they have tuned it too."""
    known = {name.casefold() for name in (*printed.figures, *printed.extras)}

    def check(price: TunedPrice) -> None:
        if price.origin == "player" and price.name.casefold() not in known:
            raise FieldError("nothing has that name. Give it as the list has it.")

    prices = {name.casefold(): each for name, each in data.entries(FILE, "price", TunedPrice, check).items()}

    def repriced(ware: Ware) -> Ware:
        price = prices.get(ware.name.casefold())
        if price is None or (ware.origin in ("player", "imported") and price.origin != "player"):
            return ware
        return replace(ware, points=price.points)

    return PriceList(
        {name: repriced(figure) for name, figure in printed.figures.items()},
        {name: repriced(extra) for name, extra in printed.extras.items()},
    )
