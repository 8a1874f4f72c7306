"""`spinner balance`: what each unit is worth beside its cost, which abilities and habits pay, and the best force."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from spinner.cli.game_options import chosen_forces, chosen_options
from spinner.cli.lab_output import TO_SCREEN, add_lab_flags, plot, plot_shares, progress_bar, write_csv
from spinner.cli.output import emit, say, warn, whole_number
from spinner.engine import Force
from spinner.engine.agree import agree, agree_options
from spinner.errors import SpinnerError
from spinner.play.bots import bot_kind
from spinner.play.forces import unit_called
from spinner.play.lab import batch
from spinner.play.lab.balance import Survey, worths
from spinner.play.lab.comparisons import Habit, Trial
from spinner.play.lab.estimates import Estimate, share
from spinner.play.lab.experiment import Experiment
from spinner.play.lab.search import ROUNDS, Gauntlet, climb
from spinner.play.lab.simulate import engine_for

TITLES = {
    "unit": "Worth less cost, in points; right of the line is a bargain",
    "trait": "The same for each stat and ability",
    "habit": "Games won against {bot}, by always choosing",
    "never": "Games won against {bot}, by never choosing",
    "use": "How often {bot} would have chosen",
    "force": "Games won against the field: random legal forces that spend their points",
    "ready-made": "The same for the ready-made force",
    "duel": "Games won by the best of those forces, against",
    "trial": "Games won against an equal force, by buying",
}
_FINALISTS = 3
E = TypeVar("E", bound=Experiment)


class Finding(NamedTuple):
    """A worth in points (unit, trait) or else a share."""

    kind: str
    name: str
    cost: float | None
    estimate: Estimate
    games: int


class _Run:
    """What the command was asked for, and the means to play it."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.engine = args, engine_for(args.game)
        self.options = agree_options(self.engine, chosen_options(args))
        self.roster = self.engine.roster(self.options)
        self.progress: batch.Progress = lambda played: None

    def job(self, kind: Callable[..., E], *more: object, seed: int | None = None) -> E:
        return kind(
            self.engine.id, self.options, self.args.seed if seed is None else seed, *more, bot=self.args.bot
        )

    def play(self, job: batch.Job, games: int) -> batch.Counts:
        return batch.run(job, games, self.args.workers, self.progress)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=whole_number(1),
        default=3000,
        metavar="N",
        help="for each result, but a tenth as many for the survey's habits (default: 3000)",
    )
    only = parser.add_mutually_exclusive_group()
    only.add_argument(
        "--trial",
        nargs="+",
        metavar="UNIT",
        help="only test these: a force with each against an equal one without",
    )
    only.add_argument(
        "--never",
        nargs="+",
        metavar="CHOICE",
        help="only test what it costs never to make each of these choices",
    )
    only.add_argument("--search", action="store_true", help="only search for the strongest legal force")
    only.add_argument(
        "--forces",
        type=Path,
        nargs="+",
        default=(),
        metavar="FILE",
        help="only measure these forces, as a search measures those that it finds",
    )
    parser.add_argument(
        "--bot", type=str.casefold, default="quick", help="who plays both sides (default: quick)"
    )
    add_lab_flags(parser)


def run(args: argparse.Namespace) -> int:
    lab = _Run(args)
    if not lab.roster or not lab.engine.allows_bots(lab.options):
        raise SpinnerError(
            f"Played this way, {lab.engine.name} has no forces for bots to try. Use spinner simulate."
        )
    bot_kind(args.bot, lab.engine)
    asked = ((args.trial, _trials), (args.never, _never), (args.search or args.forces, _forces))
    findings = next((experiment for flag, experiment in asked if flag), _survey)(lab)
    heads = ("kind", "name", "cost", "value", "low", "high", "games", "seed")
    rows = [(each.kind, each.name, each.cost, *each.estimate, each.games, args.seed) for each in findings]
    if args.json:
        for row in rows:
            emit(dict(zip(heads, row, strict=True)))
    elif args.csv != TO_SCREEN:
        players = f"{args.bot} against {args.bot} with random forces"
        say(f"{lab.engine.name}: {players}, {args.games:,} games, seed {args.seed}")
        _show(findings, args.bot)
    if args.csv:
        write_csv(args.csv, [heads, *rows])
    return 0


def _won(kind: str, name: str, cost: int | None, halves: int, games: int) -> Finding:
    return Finding(kind, name, cost, share(halves / 2, games), games)


def _survey(lab: _Run) -> list[Finding]:
    engine, games = lab.engine, lab.args.games
    costs, fewer = {unit.name: unit.points for unit in lab.roster}, max(1, games // 10)
    with progress_bar(games + fewer * len(engine.habits)) as lab.progress:
        counts = lab.play(lab.job(Survey), games)
        units = worths(counts, {name: {name: 1} for name in costs}, costs)
        units.sort(key=lambda unit: unit.cost - unit.worth.value)
        findings = [Finding("unit", *unit, games) for unit in units]
        parts = {name: engine.traits(name) for name in costs}
        if any(parts.values()):
            findings += [Finding("trait", *trait, games) for trait in worths(counts, parts, costs)]
        for habit in engine.habits:
            findings.append(
                _won("habit", habit, None, lab.play(lab.job(Habit, habit), fewer)["halves"], fewer)
            )
    return findings


def _trials(lab: _Run) -> list[Finding]:
    units, games = [unit_called(name, lab.roster) for name in lab.args.trial], lab.args.games
    with progress_bar(games * len(units)) as lab.progress:
        return [
            _won("trial", unit.name, unit.points, lab.play(lab.job(Trial, unit.name), games)["halves"], games)
            for unit in units
        ]


def _never(lab: _Run) -> list[Finding]:
    habits, games, findings = [name.casefold() for name in lab.args.never], lab.args.games, []
    for habit in habits:
        if habit not in lab.engine.habits:
            known = ", ".join(lab.engine.habits) or "none"
            raise SpinnerError(f"{lab.engine.name} has no choice {habit[:40]!r} to test. It has: {known}.")
    with progress_bar(games * len(habits)) as lab.progress:
        for habit in habits:
            counts = lab.play(lab.job(Habit, habit, False), games)
            findings.append(_won("never", habit, None, counts["halves"], games))
            if counts["offered"]:
                findings.append(
                    Finding("use", habit, None, share(counts["missed"], counts["offered"]), games)
                )
    return findings


def _forces(lab: _Run) -> list[Finding]:
    """The forces that were found or given, and the ready-made one, on fresh games. Then the best against the rest."""
    engine, options, games, rng = lab.engine, lab.options, lab.args.games, Random(f"{lab.args.seed}/search")
    forces, remarks = chosen_forces(lab.args.forces, engine, options)
    for remark in remarks:
        warn(remark)
    ready, rival = agree(engine, ("", ""), options).forces
    for path, force in zip(lab.args.forces, forces, strict=True):
        if problems := engine.price(force, options, engine.limit(options), 0).problems:
            raise SpinnerError(f"{path} is not a legal force. {problems[0]}")

    def halves(forces: Sequence[Force], games: int, *rivals: Force) -> list[int]:
        job = lab.job(Gauntlet, tuple(forces), rivals, seed=rng.getrandbits(60))
        counts = lab.play(job, games * len(forces))
        return [counts[place] for place in range(len(forces))]

    def measure(forces: Sequence[Force], games: int) -> list[float]:
        return [each / 2 / games for each in halves(forces, games)]

    def finding(kind: str, name: str, force: Force, halves: int) -> Finding:
        return _won(kind, name, engine.price(force, options, engine.limit(options), 0).points, halves, games)

    with progress_bar(games * (3 + (len(forces) or _FINALISTS + 2 * ROUNDS))) as lab.progress:
        forces = forces or climb(lab.job(Experiment), measure, 2 * games, rng, [ready])[:_FINALISTS]
        *results, usual = halves([*forces, ready], games)
        ranked = sorted(zip(results, forces, strict=True), reverse=True)
        best, *others = (force for _, force in ranked)
        findings = [finding("force", _listed(force), force, result) for result, force in ranked]
        findings.append(finding("ready-made", _listed(ready), ready, usual))
        for name, rivals in (("the ready-made force", [rival]), ("the others above", others)):
            if legal := [each for each in rivals if not lab.job(Experiment).problems(each, 1)]:
                findings.append(finding("duel", name, best, *halves([best], games, *legal)))
    return findings


def _listed(force: Force) -> str:
    return ", ".join(
        f"{copies}x {name}" if copies > 1 else name for name, copies in Counter(force).most_common()
    )


def _show(findings: Sequence[Finding], bot: str) -> None:
    for kind, title in TITLES.items():
        if chosen := [finding for finding in findings if finding.kind == kind]:
            if kind in ("unit", "trait"):
                lines = _plot_worths(chosen)
            elif kind in ("force", "ready-made"):
                lines = _plot_forces(chosen)
            else:
                lines = plot_shares([(finding.name, finding.estimate) for finding in chosen])
            say("\n".join(["", title.format(bot=bot), *lines]))
    say("\n● estimate  ├─┤ 95% interval  │ fair")


def _plot_forces(findings: Sequence[Finding]) -> list[str]:
    """A force's list is too long for a label, so it stands above its line."""
    lines = plot_shares([(f"{finding.cost:>5} points", finding.estimate) for finding in findings])
    return [text for finding, line in zip(findings, lines, strict=True) for text in (finding.name, line)]


def _plot_worths(findings: Sequence[Finding]) -> list[str]:
    rows = []
    for _, name, cost, worth, _ in findings:
        gap = Estimate(*(value - (cost or 0) for value in worth))
        rows.append(
            (name, gap, f"costs {cost:4.1f}, worth {worth.value:4.1f} ±{worth.high - worth.value:.1f}")
        )
    reach = max(1.0, *(max(-gap.low, gap.high) for _, gap, _ in rows))
    return plot(rows, -reach, 0, reach)
