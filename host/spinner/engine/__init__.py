"""The engine interface: all that a game may import, besides `spinner.dice`."""

from spinner.engine.base import INTERFACE_VERSION, Correction, Deed, Engine
from spinner.engine.bots import Advice, Bot
from spinner.engine.card_form import CardField, CardForm, Catalogue, Entry, Found, card_number
from spinner.engine.checks import check_name, check_range, require, spelled
from spinner.engine.codec import FieldError
from spinner.engine.data import DataFiles, Origin
from spinner.engine.references import Among, Seat
from spinner.engine.requests import (
    WAY_OUT,
    Answer,
    Cell,
    Choice,
    Draw,
    Number,
    Offers,
    Option,
    Request,
    Roll,
    Selection,
    Shuffle,
    Text,
    Tone,
    cell_name,
)
from spinner.engine.setup import Force, Options, Price, Setting, Setup, Unit
from spinner.engine.state import End, Event, Game, Log, Step, put, replace
from spinner.engine.view import (
    Block,
    Card,
    Cards,
    Edge,
    Grid,
    Meter,
    Panel,
    Piece,
    Row,
    Terrain,
    View,
    Wall,
)
from spinner.errors import SpinnerError
from spinner.text import plural

__all__ = [
    "INTERFACE_VERSION", "WAY_OUT", "Advice", "Among", "Answer", "Block", "Bot", "Card", "CardField",
    "CardForm", "Cards", "Catalogue", "Cell", "Choice", "Correction", "DataFiles", "Deed", "Draw", "Edge", "End",
    "Engine", "Entry", "Event", "FieldError", "Force", "Found", "Game", "Grid", "Log", "Meter", "Number",
    "Offers", "Option",
    "Options", "Origin", "Panel", "Piece", "Price", "Request", "Roll", "Row", "Seat", "Selection", "Setting",
    "Setup", "Shuffle", "SpinnerError", "Step", "Terrain", "Text", "Tone", "Unit", "View", "Wall",
    "card_number", "cell_name", "check_name", "check_range", "plural", "put", "replace", "require", "spelled",
]  # fmt: skip
