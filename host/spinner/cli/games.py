"""`spinner games`: list the engines, or describe one."""

import argparse
from typing import Any

from spinner.cli.output import add_json_flag, emit, say, warn
from spinner.engine import Engine, Setting
from spinner.errors import SpinnerError
from spinner.play.bots import broken_bots
from spinner.play.catalogue import data_folder, load_all, load_engine
from spinner.storage import write_atomically

_STARTER = """\
# Your changes to {name}. Below are the game's own values, as comments. Take the # off a [heading] and off the
# fields that you change, or add entries of your own. Games that have already begun keep their stats.
format = 1

"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="describe this game and its options")
    parser.add_argument(
        "--data", metavar="GAME", help="write starter files for your own stats, and say where they are"
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.data:
        _write_starters(load_engine(args.data))
        return 0
    engines, problems = ([load_engine(args.game)], []) if args.game else load_all()
    widest = max((len(engine.id) for engine in engines), default=0)
    for engine in engines:
        if args.json:
            emit({"id": engine.id, "name": engine.name, "summary": engine.summary})
        elif args.game:
            _describe(engine)
        else:
            say(f"{engine.id:<{widest}}  {engine.name}")
    for problem in (*problems, *broken_bots()):
        warn(problem)
    return 0


def _describe(engine: Engine[Any]) -> None:
    say("\n\n".join(filter(None, (engine.name, engine.summary, engine.guide.strip(), engine.credit))))
    if settings := engine.settings():
        say("\nOptions, given as --option ID=VALUE (the default first):")
        for setting in settings:
            say(f"  {setting.id}={_values(setting)}\n      {setting.label}. {setting.help}".rstrip())


def _values(setting: Setting) -> str:
    if isinstance(setting.default, bool):
        return "on|off" if setting.default else "off|on"
    if isinstance(setting.default, int):
        return f"{setting.default} ({setting.bounds[0]} to {setting.bounds[1]})"
    return "|".join(dict.fromkeys((setting.default, *setting.choices)))


def _write_starters(engine: Engine[Any]) -> None:
    if not (shipped := engine.data.shipped()):
        raise SpinnerError(f"{engine.name} has no data files to change.")
    for name, text in shipped.items():
        path = data_folder(engine.id) / name
        if path.exists():
            say(f"{path} (yours, left as it is)")
            continue
        # As comments, so that untouched stats keep their origin and follow later corrections.
        lines = (f"# {line}" if line.strip() and line[0] != "#" else line for line in text.splitlines())
        body = "\n".join(line for line in lines if not line.startswith("# format ="))
        write_atomically(path, (_STARTER.format(name=engine.name) + body + "\n").encode())
        say(str(path))
