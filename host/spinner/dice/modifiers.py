"""The grammar of what follows dice: rerolls, explosions, limits, keeping and dropping, and targets."""

from dataclasses import replace

from spinner.dice.die import Condition, Die
from spinner.dice.scoring import Cut, Scoring
from spinner.dice.tokens import Tokens
from spinner.dice.tree import Dice

MOST_NUMBER = 1_000_000

COMPARISONS = (">=", ">", "<=", "<", "=")
_EXPLOSIONS = ("!", "!!", "!p", "!!p", "x", "xx", "xo", "xxo", "xp", "xxp")
_BRACKETS_AND_DICE = ("d", "df", "(", "{", "floor", "ceil")
OPENINGS = (*_BRACKETS_AND_DICE, "min", "max")


def modified(tokens: Tokens, dice: Dice) -> Dice:
    """The dice with all the modifiers that follow, in whatever order they are written."""
    start, explosion = tokens.place, None
    while True:
        die = dice.die
        if tokens.next in ("r", "rr", "ro"):
            die = _rerolling(tokens, die)
        elif tokens.next in _EXPLOSIONS:
            explosion = tokens.place, tokens.next
            die = _exploding(tokens, die)
        elif tokens.next in ("min", "max"):
            die = _limiting(tokens, die)
        elif (scoring := cut(tokens, dice.scoring, dice.count)) != dice.scoring:
            dice = replace(dice, scoring=scoring)
        else:
            break
        dice = replace(dice, die=die)
    cold, hot = die.landings
    if die.explode and not hot:
        tokens.fail("what would explode is always rerolled. Try 2d6rr1!, say.", start)
    if not cold and not die.explode_once:
        tokens.fail("every face explodes, so it would go on for ever. Try 3d6! or 3d6x>4.", start)
    if die.multiplies and dice.scoring.cuts:
        if die.explode_once or die.penetrate:
            tokens.fail(
                "such extra dice cannot be kept or dropped. Add them to their die, as in 4d6!!pkh3.", start
            )
        if explosion:
            at, mark = explosion
            tokens.offer("To add each extra throw to its own die", at, at + 1, mark[0] * 2)
    return dice


def _rerolling(tokens: Tokens, die: Die) -> Die:
    start, mark = tokens.place, tokens.take(tokens.next)
    if die.reroll:
        tokens.fail("give one reroll for all its faces, as in 2d6ro<=2.", start)
    strict, after = tokens.next in ("<", ">"), tokens.place
    faces = condition(tokens) or Condition("=", die.faces[0])
    matching = sum(face in faces for face in die.faces)
    if not matching:
        tokens.fail(f"{_shows(die)}, so nothing would be rerolled. Try 2d6ro1, say.", after)
    if matching == len(die.faces) and mark != "ro":
        tokens.fail("every face is rerolled, so it would go on for ever. Try 2d6rr1, say.", after)
    if mark == "r":
        tokens.offer("To reroll only once", start, start + 1, "ro")
    if strict:
        tokens.offer(f"To reroll {tokens.last.text} too", after + 1, after + 1, "=")
    return replace(die, reroll=faces, reroll_once=mark == "ro")


def _exploding(tokens: Tokens, die: Die) -> Die:
    start, mark = tokens.place, tokens.take(tokens.next)
    if die.explode:
        tokens.fail("give one explosion for all its faces, as in 3d6x>4.", start)
    after, bare = tokens.place, tokens.next.isdecimal()
    if mark[0] == "!" and tokens.next == "=":
        tokens.fail("!= can be read in two ways. Write 3d6x5 to explode on 5, or 3d6x6=5 to count 5s.", start)
    if mark[0] == "!" and tokens.next in COMPARISONS:
        tokens.offer("To explode on those and add up", start, tokens.last.end, mark.replace("!", "x"))
        faces = die.top
    else:
        faces = condition(tokens) or die.top
    times = mark == "x" and bare and tokens.last.start == after and tokens.text[start] not in "eE"
    if not any(face in faces for face in die.faces):
        example = f"To multiply, write *{faces.number}" if times else "Try 3d6x>4, say"
        tokens.fail(f"{_shows(die)}, so nothing would explode. {example}.", after)
    if times:
        tokens.offer("To multiply", start, start + 1, "*")
    compound = mark[:2] in ("!!", "xx")
    return replace(die, explode=faces, explode_once="o" in mark, compound=compound, penetrate="p" in mark)


def _limiting(tokens: Tokens, die: Die) -> Die:
    start, floor = tokens.place, tokens.take(tokens.next) == "min"
    if (die.least if floor else die.most) is not None:
        tokens.fail("give one min and one max at most, as in 8d6min2max5.", start)
    limit = whole_number(tokens, "a number, as in 8d6min2")
    die = replace(die, least=limit) if floor else replace(die, most=limit)
    if die.least is not None and die.most is not None and die.least > die.most:
        tokens.fail("the min is over the max. Write them as in 8d6min2max5.", start)
    return die


def _shows(die: Die) -> str:
    return f"a {Die(die.sides, die.kind)} shows {die.faces[0]} to {die.faces[-1]}"


def cut(tokens: Tokens, scoring: Scoring, count: int) -> Scoring:
    """The scoring with the keep or drop that follows, if one does. An `s`, to sort, changes nothing."""
    tokens.take("s")
    start = tokens.place
    how = tokens.take("kh", "kl", "dh", "dl") or ("dl" if not tokens.spaced and tokens.take("d") else "")
    if not how:
        return scoring
    after, number = tokens.place, None if _target_follows(tokens) else tokens.number()
    cuts = tuple(sorted([*scoring.cuts, Cut(how, 1 if number is None else number)]))
    if len(cuts) > 1 and [each.how for each in cuts] != ["dh", "dl"]:
        tokens.fail("keep or drop just once. For the middle ones, write 5d6dh1dl1.", start)
    most = count if how[0] == "k" else count - 1 - sum(each.number for each in scoring.cuts)
    if not 1 <= (1 if number is None else number) <= most:
        advice = (
            f"{'keep' if how[0] == 'k' else 'drop'} from 1 to {most} of these"
            if most
            else "none would be left"
        )
        tokens.fail(f"{advice}. Try 4d6kh3 or 4d6dl1, say.", after)
    return replace(scoring, cuts=cuts)


def at_bare_target(tokens: Tokens) -> bool:
    """Whether a target such as the `3+` of `20d6 3+` comes next, and not the start of a sum."""
    after = tokens.ahead(2)
    ends = not (after.isdecimal() or after in ("+", "-", *_BRACKETS_AND_DICE))
    return tokens.next.isdecimal() and tokens.ahead(1) in ("+", "-") and ends


def _target_follows(tokens: Tokens) -> bool:
    """The 3 of `20d6r 3+` is no part of the reroll."""
    return tokens.spaced and at_bare_target(tokens)


def condition(tokens: Tokens) -> Condition | None:
    """A comparison such as `<3`, or a lone number that stands for itself."""
    if tokens.next.isdecimal() and not _target_follows(tokens):
        return Condition("=", whole_number(tokens, "a number"))
    return target(tokens) if tokens.next in COMPARISONS else None


def target(tokens: Tokens) -> Condition | None:
    """`>=4`, `<3`, `=6`, `4+` or `2-`."""
    if at_bare_target(tokens):
        number = whole_number(tokens, "a number")
        return Condition(">=" if tokens.take("+", "-") == "+" else "<=", number)
    if not (mark := tokens.take(*COMPARISONS)):
        return None
    number = whole_number(tokens, "the number that a die needs, as in 5d6>=4") + {">": 1, "<": -1}.get(
        mark, 0
    )
    return Condition("=" if mark == "=" else ">=" if ">" in mark else "<=", number)


def whole_number(tokens: Tokens, expected: str) -> int:
    start, sign = tokens.place, -1 if tokens.take("-") else 1
    if (number := tokens.number()) is None:
        tokens.expect(expected)
    if number > MOST_NUMBER:
        tokens.fail(f"a number can be at most {MOST_NUMBER:,}. Use a smaller one.", start)
    return sign * number
