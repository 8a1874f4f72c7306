"""Make small wrong changes to a game's rules, one at a time, and list those that its rule tests do not notice.

    .venv/bin/python tools/mutate_rules.py mars_attacks --sample 200 --out survivors.txt
    .venv/bin/python tools/mutate_rules.py mars_attacks --again survivors.txt    # After adding tests.

Whole random games and recorded playthroughs are left out: they show that a rule changed, not that it is wrong.
No file is touched. Each mutant is one function's code, swapped in a forked process (so not on Windows), and meets only
the tests that call that function.
"""

import argparse
import ast
import copy
import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
BOTS = {"admiral", "basic_bot", "bot", "draft_bot", "guesses", "hints", "minimax", "rating", "standing"}
NOT_RULES = BOTS | {"consistency", "corrections", "danger", "engine", "library", "stats", "view", "wording"}
NOT_RULE_TESTS = (
    "not conform and not beats_random and not under_random_play and not in_the_middle_of_anything"
)
WORDING = {"say", "result", "reveal", "heading", "announce", "plural", "lru_cache", "bar"}
SECONDS = 4
"""Of CPU time for one test, after which a mutant counts as killed by an endless loop."""

SWAPS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE,), ast.LtE: (ast.Lt,), ast.Gt: (ast.GtE,), ast.GtE: (ast.Gt,), ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,), ast.Add: (ast.Sub,), ast.Sub: (ast.Add,), ast.Mult: (ast.Add,),
}  # fmt: skip


class Mutant(NamedTuple):
    file: Path
    function: ast.FunctionDef
    node: ast.expr
    wrong: ast.expr

    def __str__(self) -> str:
        return (
            f"{self.file.stem}:{self.function.name}: {ast.unparse(self.node)}  ->  {ast.unparse(self.wrong)}"
        )

    @property
    def place(self) -> tuple[str, int]:
        return str(self.file), min(node.lineno for node in (self.function, *self.function.decorator_list))


def wrong_forms(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Compare(left, ops, others):
            for at, op in enumerate(ops):
                for swap in SWAPS.get(type(op), ()):
                    yield ast.Compare(left, [*ops[:at], swap(), *ops[at + 1 :]], others)
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, swap(), right) for swap in SWAPS.get(type(op), ()))
        case ast.BoolOp(op, values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
        case ast.Call(ast.Name(name), args, keywords):
            if other := {"min": "max", "max": "min", "any": "all", "all": "any"}.get(name):
                yield ast.Call(ast.Name(other, ast.Load()), args, keywords)


def rule_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is under a node, but for wording, assertions and annotations."""
    called = node.func if isinstance(node, ast.Call) else None
    if (
        isinstance(node, ast.JoinedStr | ast.Assert)
        or getattr(called, "attr", getattr(called, "id", "")) in WORDING
    ):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.arguments) and child is not getattr(node, "annotation", None):
            yield from rule_nodes(child)


def mutants(game: str) -> Iterator[Mutant]:
    for file in sorted((ROOT / "host" / "spinner" / "games" / game).glob("*.py")):
        tops = ast.parse(file.read_text("utf-8")).body if file.stem not in NOT_RULES else []
        members = (node for top in tops for node in (top.body if isinstance(top, ast.ClassDef) else [top]))
        for function in (member for member in members if isinstance(member, ast.FunctionDef)):
            for node in (each for statement in function.body for each in rule_nodes(statement)):
                yield from (Mutant(file, function, node, wrong) for wrong in wrong_forms(node))


def install(mutant: Mutant) -> None:
    """Compile the module with one node changed, and give the live function its new code."""

    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            same = type(node) is type(mutant.node) and _span(node) == _span(mutant.node)
            return ast.copy_location(copy.deepcopy(mutant.wrong), node) if same else self.generic_visit(node)

    tree = ast.fix_missing_locations(Swap().visit(ast.parse(mutant.file.read_text("utf-8"))))
    wanted = (*mutant.place, mutant.function.name)
    [code] = (each for each in _codes(compile(tree, str(mutant.file), "exec")) if _key(each) == wanted)
    [live] = (
        each for each in gc.get_objects() if isinstance(each, FunctionType) and _key(each.__code__) == wanted
    )
    # A mutant that drops a method's only super() no longer closes over its class.
    live.__code__ = code if code.co_freevars == live.__code__.co_freevars else _closing(tree, mutant, wanted)


def _closing(tree: ast.Module, mutant: Mutant, wanted: tuple[str, int, str]) -> CodeType:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.lineno == mutant.function.lineno:
            node.body.append(ast.Expr(ast.Name("__class__", ast.Load())))
    module = compile(ast.fix_missing_locations(tree), str(mutant.file), "exec")
    return next(each for each in _codes(module) if _key(each) == wanted)


def _span(node: ast.AST) -> tuple[int | None, ...]:
    return tuple(
        getattr(node, name, None) for name in ("lineno", "col_offset", "end_lineno", "end_col_offset")
    )


def _key(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, code.co_name


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def forked(work: Callable[[], Any]) -> Any:
    """What `work` returns in a copy of this process; None if that overruns its time."""
    read, write = os.pipe()
    if not (child := os.fork()):
        try:
            with os.fdopen(write, "wb") as stream:
                pickle.dump(work(), stream)
        except BaseException:  # noqa: BLE001
            os._exit(1)
        os._exit(0)
    os.close(write)
    with os.fdopen(read, "rb") as stream:
        said = stream.read()
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) > 0:
        sys.exit("A mutant or a test could not be run. Check that the tests pass without this tool.")
    return pickle.loads(said) if said else None


def passes(test: pytest.Item) -> bool:
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    return not any(report.failed for report in runtestprotocol(test, log=False))


def functions_called(test: pytest.Item) -> set[tuple[str, int]]:
    codes = set()

    def note(frame: FrameType, event: str, argument: object) -> None:
        codes.add(frame.f_code)

    sys.settrace(note)
    assert passes(test)
    sys.settrace(None)
    return {(code.co_filename, code.co_firstlineno) for code in codes if "games" in code.co_filename}


class Run:
    """A pytest plug-in that takes over once the tests are collected."""

    def __init__(self, chosen: list[Mutant]) -> None:
        self.chosen, self.survivors = chosen, list[Mutant]()

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        gc.disable()
        calls = {test: forked(lambda test=test: functions_called(test)) for test in session.items}
        killers: dict[Path, list[pytest.Item]] = {}
        for mutant in self.chosen:
            lately = killers.setdefault(mutant.file, [])
            tests = [test for test in dict.fromkeys([*lately, *calls]) if mutant.place in calls[test]]

            def first_to_fail(mutant: Mutant = mutant, tests: list[pytest.Item] = tests) -> int:
                install(mutant)
                return next((at for at, test in enumerate(tests) if not passes(test)), -1)

            if (killer := forked(first_to_fail)) == -1:
                self.survivors.append(mutant)
            elif killer is not None:
                lately.insert(0, tests[killer])
        return True


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", help="its package's name")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--again", type=Path, help="try only the survivors that this file lists")
    parser.add_argument("--out", type=Path, help="list the survivors in this file too")
    args = parser.parse_args()
    every = list(mutants(args.game))
    sample = set(Random(args.seed).sample(range(len(every)), min(args.sample, len(every))))
    chosen = [mutant for at, mutant in enumerate(every) if at in sample]
    if args.again:
        listed = set(args.again.read_text("utf-8").splitlines())
        chosen = [mutant for mutant in chosen if _line(mutant) in listed]
    run, tests = Run(chosen), str(ROOT / "tests" / "games" / args.game)
    pytest.main(
        [tests, "-qq", "--tb=no", "--capture=no", "-k", NOT_RULE_TESTS, "-p", "no:cacheprovider"], [run]
    )
    survivors = "".join(f"{_line(mutant)}\n" for mutant in run.survivors)
    print(
        f"{survivors}{len(chosen) - len(run.survivors)} of {len(chosen)} killed; the game has {len(every)}."
    )
    if args.out:
        args.out.write_text(survivors, "utf-8")


def _line(mutant: Mutant) -> str:
    return f"{mutant.node.lineno}:{mutant.node.col_offset} {mutant}"


if __name__ == "__main__":
    main()
