"""Notation to an expression tree, by recursive descent.

line    = part {"," part}
part    = [number "x"] chain
chain   = test {"then" ["save"] stage}
test    = sum [target ["f" condition] modifiers] ["vs" (number | target)]
sum     = product {("+" | "-") product}         with "adv" or "dis" after any of them, or after the test
product = signed {("*" | "/" | "%") signed}
signed  = {"+" | "-"} (number | dice | brackets | function)
dice    = [number | brackets] "d" sides modifiers
"""

from dataclasses import replace

from spinner.dice import modifiers
from spinner.dice.die import Condition, Die
from spinner.dice.modifiers import MOST_NUMBER
from spinner.dice.scoring import Cut, Scoring
from spinner.dice.throws import MOST_DICE
from spinner.dice.tokens import Tokens
from spinner.dice.tree import (
    DOWN,
    REMAINDER,
    TIMES,
    UP,
    Add,
    Chain,
    Dice,
    Group,
    Node,
    Number,
    Product,
    Repeat,
    Several,
    Term,
    Test,
    added,
    less_modifier,
)

MOST_GROUPS = 10
MOST_SIDES = 1000
MOST_FACES = 100_000
MOST_NESTING = 8
MOST_THROWS = 20

_OPERATORS = {"*": TIMES, "/": DOWN, "%": REMAINDER}
_AFTER = {
    ".": "use whole numbers. For one and a half times, write 2d6*3/2.",
    "x": "to multiply, write (2d6+3)*2; to repeat a throw, 6x4d6kh3.",
    ")": "this bracket was never opened. Write them as in (2d6+3)*2.",
    "[": "close this label, as in 8d6 [fire].",
}


class Grammar:
    def __init__(self, tokens: Tokens, *, tens_and_units: bool = True) -> None:
        """Without `tens_and_units`, a d66 has 66 sides."""
        self.tokens, self._tens_and_units = tokens, tens_and_units
        self._groups = self._dice_count = self._faces = self._depth = self._throws = 0
        self._times, self._last_die = 1, Die(6)

    def line(self) -> Node:
        tokens, parts = self.tokens, [self._part()]
        while tokens.take(","):
            parts.append(self._part())
        if tokens.next in _AFTER:
            tokens.fail(_AFTER[tokens.next])
        if tokens.next.isdecimal() and tokens.ahead(1) == "+":
            tokens.fail("put then between targets, as in 20d6 3+ then 4+.")
        tokens.finish("the end, or more of the throw as in 2d6+3, 2d6 vs 7 or d20, d8")
        return Several(tuple(parts)) if len(parts) > 1 else parts[0]

    def _part(self) -> Node:
        tokens, start, groups = self.tokens, self.tokens.place, self._groups
        self._times = 1
        if tokens.next.isdecimal() and tokens.ahead(1) == "x":
            self._times = tokens.number() or 0
            tokens.take("x")
        self._throws += self._times
        if not self._times or self._throws > MOST_THROWS:
            tokens.fail(f"make from 1 to {MOST_THROWS} throws at once, as in 6x4d6kh3.", start)
        node = self._chain()
        if self._groups == groups:
            if tokens.next in _AFTER:
                tokens.fail(_AFTER[tokens.next])
            tokens.expect("d and the number of sides, as in 2d6")
        return Repeat(self._times, node) if self._times > 1 else node

    def _chain(self) -> Node:
        tokens, node = self.tokens, self._test()
        while tokens.take("then"):
            start, save = tokens.place, bool(tokens.take("save"))
            each = self._stage()
            target = each.scoring.only_target if isinstance(each, Dice) else None
            if save and (not target or target.comparison == "="):
                tokens.fail("a save needs a target for each die, as in 20d6 3+ then save 5+.", start)
            node = self._versus(Chain(node, each, save))
        return node

    def _stage(self) -> Node:
        """With no dice of its own, it throws one like the last."""
        tokens, start = self.tokens, self.tokens.place
        opens = tokens.next.isdecimal() or tokens.next in ("-", *modifiers.OPENINGS)
        if opens and not modifiers.at_bare_target(tokens):
            groups, each = self._groups, self._sum()
            if self._groups > groups:
                return self._counted(each) if isinstance(each, Dice) else each
        else:
            each = self._counted(self._dice(1, self._last_die, start))
            if each.scoring.success:
                return each
        return tokens.fail("expected what each die needs next, as in 20d6 3+ then 4+.", start)

    def _counted(self, dice: Dice) -> Dice:
        target = None if dice.scoring.success else modifiers.target(self.tokens)
        return self._counting(dice, target) if target else dice

    def _counting(self, dice: Dice, target: Condition) -> Dice:
        return modifiers.modified(self.tokens, replace(dice, scoring=self._with_target(dice.scoring, target)))

    def _with_target(self, scoring: Scoring, target: Condition) -> Scoring:
        failure = None
        if self.tokens.take("f") and not (failure := modifiers.condition(self.tokens)):
            self.tokens.expect("what counts as a failure, as in 6d10>=6f1")
        return replace(scoring, success=target, failure=failure)

    def _test(self) -> Node:
        tokens = self.tokens
        node = self._versus(self._compared(self._sum()))
        place, mark = tokens.place, tokens.take("adv", "dis")
        if not mark:
            return node
        if isinstance(node, Dice) and node.scoring.success and node.lone:
            node = Test(replace(node, scoring=Scoring(node.scoring.cuts)), node.scoring.success)
        if isinstance(node, Test):
            return replace(node, total=self._advantaged(node.total, mark, place))
        return self._advantaged(node, mark, place)

    def _compared(self, node: Node) -> Node:
        """A target straight after dice that could meet it one by one counts them. Any other is for the total."""
        tokens, start, closing = self.tokens, self.tokens.place, self.tokens.last.text
        if not (target := modifiers.target(tokens)):
            return node
        end, by_sign = tokens.last.end, tokens.last.text in ("+", "-")
        counted: Dice | Group | None = None
        if isinstance(node, Dice) and closing not in (")", "}") and not node.scoring.success:
            node = modifiers.modified(tokens, node)
            counted = self._counting(node, target) if _is_pool(node, target) or tokens.next == "f" else None
        elif isinstance(node, Group) and closing != ")" and not node.scoring.success:
            scoring = self._with_target(node.scoring, target)
            counted = replace(node, scoring=scoring) if scoring.failure or not node.lone else None
        if counted and not (counted.lone or by_sign or _below_any_total(counted, target)):
            tokens.offer("To test their total", start, end, f" {target.versus}")
        if tokens.next in ("+", "-", *_OPERATORS):
            tokens.fail("a target is one number. To go on, use brackets, as in (5d6>=4)+1.")
        return counted or Test(node, target)

    def _versus(self, node: Node) -> Node:
        tokens = self.tokens
        if not tokens.take("vs"):
            return node
        tokens.take("vs")  # AC and DC are read as vs, so vs AC 15 has two.
        if not (target := modifiers.target(tokens)):
            target = Condition(">=", modifiers.whole_number(tokens, "a number, as in 2d6 vs 7"))
        if tokens.next in ("d", "+", "-", *_OPERATORS):
            tokens.fail("a target is one number. To beat another throw, write d20+5-(d20+3) vs 1.")
        return Test(node, target)

    def _sum(self) -> Node:
        tokens, start, advantage = self.tokens, self.tokens.place, None
        node = self._product()
        while True:
            modifier = node.value if isinstance(node, Number) else less_modifier(node)[1]
            if abs(modifier) > MOST_NUMBER:
                tokens.fail(f"a modifier can be at most {MOST_NUMBER:,}. Use a smaller one.", start)
            if not advantage and (mark := tokens.take("adv", "dis")):
                advantage = mark, tokens.last.start
            if not (sign := tokens.take("+", "-")):
                return self._advantaged(node, *advantage) if advantage else node
            start = tokens.place
            node = added([Term(False, node), Term(sign == "-", self._product())])

    def _advantaged(self, node: Node, mark: str, place: int) -> Node:
        """The one d20, or else the only die, is thrown twice."""
        terms = list(node.terms if isinstance(node, Add) else [Term(False, node)])
        lone = {
            at: dice
            for at, (_, dice) in enumerate(terms)
            if isinstance(dice, Dice) and dice.count == 1 and dice.lone and dice.scoring == Scoring()
            if dice.die.sides == 20 or len(terms) == 1
        }
        if len(lone) != 1:
            self.tokens.fail(
                f"{mark} needs one die to throw twice, as in d20+5 {mark}. Or keep: 3d6kh2.", place
            )
        [(at, dice)] = lone.items()
        twice = replace(dice, count=2, scoring=Scoring((Cut("kh" if mark == "adv" else "kl", 1),)))
        terms[at] = terms[at]._replace(node=twice)
        return added(terms, less_modifier(node)[1])

    def _product(self) -> Node:
        tokens = self.tokens
        negative = self._signs()
        node = self._atom()
        while mark := tokens.take(*_OPERATORS):
            start, operator = tokens.place, _OPERATORS[mark]
            right = added([Term(self._signs(), self._atom())])
            if right == Number(0) and operator is not TIMES:
                tokens.fail("nothing can be divided by 0. Try 8d6/2, say.", start)
            if isinstance(node, Number) and isinstance(right, Number):
                node = Number(operator.rule(node.value, right.value))
            else:
                node = Product(node, operator, right)
        return added([Term(negative, node)])

    def _signs(self) -> bool:
        minus = False
        while sign := self.tokens.take("+", "-"):
            minus ^= sign == "-"
        return minus

    def _atom(self) -> Node:
        tokens, start = self.tokens, self.tokens.place
        if name := tokens.take("floor", "ceil", "min", "max"):
            return self._function(name, start)
        if tokens.next == "{":
            return self._kept(self._bracketed("{}"), braces=True)
        count: Node
        if tokens.next == "(":
            members = self._bracketed("()")
            if len(members) > 1 or tokens.next not in ("d", "df"):
                return self._kept(members, braces=False)
            count = members[0]
        elif (number := tokens.number()) is not None:
            count = Number(number)
        elif tokens.next in ("d", "df"):
            count = Number(1)
        else:
            tokens.expect("a number or dice, such as 2d6")
        if tokens.next not in ("d", "df"):
            return count
        if isinstance(count, Number):
            return self._dice(count.value, None, start)
        return Chain(count, self._dice(1, None, start))

    def _dice(self, count: int, die: Die | None, start: int) -> Dice:
        tokens = self.tokens
        if count < 1:
            tokens.fail("throw at least one die, as in 1d6.", start)
        self._last_die = die = die or self._die()
        self._groups += 1
        self._dice_count += count * self._times * (2 if die.kind == "d66" else 1)
        self._faces += count * self._times * die.sides
        if self._groups > MOST_GROUPS:
            tokens.fail(
                f"a throw has a limit of {MOST_GROUPS} groups of dice. Join some, as in 2d6 for d6+d6.", start
            )
        if self._dice_count > MOST_DICE:
            tokens.fail(f"a throw has a limit of {MOST_DICE:,} dice. Split it into smaller throws.", start)
        if self._faces > MOST_FACES:
            tokens.fail(
                f"a throw has a limit of {MOST_FACES:,} faces (dice times sides). Split it into smaller throws.",
                start,
            )
        return modifiers.modified(tokens, Dice(count, die))

    def _die(self) -> Die:
        tokens = self.tokens
        if tokens.take("d", "df") == "df":
            return Die(6, "dF")
        start, spelled = tokens.place, tokens.next
        if spelled == "(":
            inside = self._bracketed("()")
            sides = inside[0].value if len(inside) == 1 and isinstance(inside[0], Number) else None
        else:
            sides = 100 if tokens.take("%") else tokens.number()
        if sides is None:
            tokens.expect("the number of sides, as in 2d6")
        if not 1 <= sides <= MOST_SIDES:
            tokens.fail(f"a die has from 1 to {MOST_SIDES:,} sides, as in d20.", start)
        if spelled == "66" and self._tens_and_units:
            tokens.offer("For a die with 66 sides", start, start, "0")
            return Die(6, "d66")
        if sides == 66:
            tokens.offer("For tens and units", start, tokens.last.end, "66")
        return Die(sides)

    def _bracketed(self, brackets: str) -> list[Node]:
        tokens = self.tokens
        self._depth += 1
        if self._depth > MOST_NESTING:
            tokens.fail(f"brackets can be at most {MOST_NESTING} deep. Write it flatter, as in (2d6+3)*2.")
        if not tokens.take(brackets[0]):
            tokens.expect("a bracket, as in max(d6,d8)")
        members = [self._chain()]
        while tokens.take(","):
            members.append(self._chain())
        if not tokens.take(brackets[1]):
            if tokens.next == ".":
                tokens.fail(_AFTER["."])
            tokens.expect(
                f"a closing {brackets[1]}, as in {'(2d6+3)*2' if brackets == '()' else '{d8,d6}kh1'}"
            )
        self._depth -= 1
        return members

    def _kept(self, members: list[Node], *, braces: bool) -> Node:
        """Brackets round one group of dice keep among those dice, and round several throws among their totals."""
        tokens, only = self.tokens, members[0]
        if len(members) == 1 and isinstance(only, Dice) and only.scoring == Scoring():
            return (
                modifiers.modified(tokens, only)
                if tokens.next in ("kh", "kl", "dh", "dl", "d", "s")
                else only
            )
        if len(members) == 1:
            if tokens.next in ("kh", "kl", "dh", "dl", "d"):
                tokens.fail("keep among dice of one kind or among throws, as in 4d6kh3 or {2d6,d12}kh1.")
            return only
        scoring = Scoring()
        while (more := modifiers.cut(tokens, scoring, len(members))) != scoring:
            scoring = more
        if scoring.cuts or braces:
            return Group(tuple(members), scoring)
        return added(Term(False, member) for member in members)

    def _function(self, name: str, start: int) -> Node:
        members = self._bracketed("()")
        if name in ("min", "max"):
            if len(members) < 2:
                self.tokens.fail(f"{name} picks among several throws, as in {name}(d6,d8).", start)
            return Group(tuple(members), Scoring((Cut("kh" if name == "max" else "kl", 1),)))
        only = members[0]
        if len(members) > 1 or not (isinstance(only, Product) and only.operator is DOWN):
            self.tokens.fail(f"{name} goes round one division of dice, as in {name}(8d6/2).", start)
        return replace(only, operator=UP) if name == "ceil" else only


def _below_any_total(node: Dice | Group, target: Condition) -> bool:
    """Nobody who types 16d6<=1 means the total."""
    return isinstance(node, Dice) and 0 < target.number < len(node.scoring.window(node.count))


def _is_pool(dice: Dice, target: Condition) -> bool:
    die = dice.die
    if dice.lone and not (dice.count == 1 and die.plain and not dice.scoring.cuts):
        return False
    return die.limited(die.faces[0]) <= target.number and (
        die.compound or target.number <= die.limited(die.faces[-1])
    )
