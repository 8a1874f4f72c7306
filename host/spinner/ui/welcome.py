"""What the app says about itself."""

from spinner.play.timeline import Line

WELCOME = [
    Line(0, "Pick a game. When it asks for a throw, spin your console.", "plain"),
    Line(0, "No console? Space flicks a virtual one. Try it now.", "plain"),
    Line(0, "Or throw a die and press its number, 1 to 6.", "plain"),
    Line(0, "Ctrl+S lets each player join on a phone.", "plain"),
]

SPINS = """\
A spin counts only if it began after the throw was asked. Any other is idle and changes nothing. \
A weak spin, or one stopped by hand, is void: spin again.

One spin settles any throw. Each of the console's panels holds a sixth of what could happen, and shows that \
range. Your face picks one, and the throw that was dealt there appears. The odds are exactly those of real dice.

Undo is free until something has been revealed. After that every player must agree, and the same throw \
keeps its luck. A secret choice is taken back only with its maker's consent.

The app's own luck is fixed before play by a secret, whose hash starts the log. Note it, and after the game \
spinner report and spinner verify let you check every deal and shuffle against it."""
