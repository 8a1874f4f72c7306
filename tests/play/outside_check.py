"""A check of a record written from the description in `spinner.play.verify` alone, as an outsider would."""

import hashlib
import hmac


def numbers(key, *name):
    def run():
        for block in range(10**9):
            yield from hmac.new(key, "\n".join(map(str, (*name, block))).encode(), hashlib.sha256).digest()

    def below(n, source=run()):  # noqa: B008
        bits = (n - 1).bit_length()
        while True:
            x = int.from_bytes(bytes(next(source) for _ in range(-(-bits // 8))), "big") & (2**bits - 1)
            if x < n:
                return x

    return below


def in_order(below, size):
    things = list(range(size))
    for i in reversed(range(1, size)):
        j = below(i + 1)
        things[i], things[j] = things[j], things[i]
    return things


def deal(below, tries, sixths):
    edges, found = [(rank, int(under, 16), int(of, 16)) for rank, under, of in sixths["edges"]], {}
    for each in tries.split(" "):
        assert len(found) < 6
        groups, rank = each.split("=")[0], int(each.split("=")[1])
        kinds = [[int(n) for n in group.split("d")] for group in groups.split("+") if group]
        dice = [below(sides) + 1 for count, sides in kinds for _ in range(count)]
        x = next((below(of) for r, _, of in edges if r == rank), None)
        found.setdefault(sum(r < rank or (r == rank and under <= x) for r, under, _ in edges), dice)
    return [found[5 - k if sixths["low_is_good"] else k] for k in range(6)]


def check(record):
    secrets, key, sixths, panels = iter(record["secrets"]), None, {}, {}
    for e in record["entries"]:
        kind, ticket = e["kind"], (e.get("stream"), e.get("turn"), e.get("shape", e.get("nth")))
        if kind == "secret":
            key = bytes.fromhex(next(secrets))
            assert hashlib.sha256(key).hexdigest() == e["hash"]
        elif kind == "word":
            key = hmac.new(key, b"word\n" + e["word"].encode(), hashlib.sha256).digest()
        elif kind == "shuffle":
            assert e["order"] == in_order(numbers(key, kind, *ticket), int(e["shape"]))
        elif kind == "draw":
            weights = [int(weight) for weight in e["shape"].split()]
            x = numbers(key, kind, *ticket)(sum(weights))
            assert sum(weights[: e["index"]]) <= x < sum(weights[: e["index"] + 1])
        elif kind == "face":
            assert e["by"] != "app" or e["face"] == numbers(key, kind, *ticket)(6) + 1
            assert e["seal"] in ([], [k + 1 for k in in_order(numbers(key, "seal", *ticket), 6)])
        elif kind == "sixths":
            sixths[e["shape"]] = e
        elif kind == "deal":
            panels[ticket] = e["panels"]
            assert (e["drawn"] or e["panels"]) == deal(
                numbers(key, kind, *ticket), e["tries"], sixths[e["shape"]]
            )
        elif e["method"] == "panels":
            assert e["dice"] == panels[ticket][e["picks"][0] - 1]
