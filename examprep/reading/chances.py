"""Outcomes told in words: "10 with probability 0.3, otherwise 0", "to B or C, equally likely, for a reward of 2"."""

from collections import defaultdict
from collections.abc import Sequence

import sympy

from examprep.reading.amounts import Amount, amounts, clause, cuts, is_listed, strength, token_at
from examprep.reading.paper import Doubt
from examprep.reading.tokens import Token, joined

CHANCES = ("chance", "rest", "even")
Branch = dict[str, Amount]  # by role; a chance without a value is whatever the others leave


def lottery(tokens: Sequence[Token]) -> list[tuple[sympy.Expr, sympy.Expr]]:
    """The (chance, reward) of each outcome of one arm or action, whose numbers it takes; none if no chance is told."""
    found = [each for each in amounts(tokens, "reward") if each.role in (*CHANCES, "reward")]
    if not any(each.role in CHANCES for each in found) or not any(each.role == "reward" for each in found):
        return []
    told = branches(tokens, found)
    if any("reward" not in branch for branch in told):
        raise Doubt(f"An outcome has no reward in “{quoted(tokens, found)}”.")
    chances = completed([branch["chance"].value for branch in told])
    for amount in found:
        amount.take()
    return [(chance, branch["reward"].value) for chance, branch in zip(chances, told, strict=True)]


def completed(chances: Sequence[sympy.Expr | None]) -> list[sympy.Expr]:
    """The chances, with those that are None sharing equally what the others leave."""
    share = (1 - sum(chance for chance in chances if chance is not None)) / sympy.S(max(chances.count(None), 1))
    return [share if chance is None else chance for chance in chances]


def quoted(tokens: Sequence[Token], found: Sequence[Amount]) -> str:
    places = [each.at for each in found]
    return joined(list(tokens[min(places) : max(places) + 1]), "word").text.replace("\n", " ")


def branches(tokens: Sequence[Token], found: Sequence[Amount]) -> list[Branch]:
    """Deal out the amounts of one action among its outcomes. Any role besides the chances is dealt in the same way.

    As many of a role as there are outcomes go in order. One that stands apart is shared. Others go by their clause.
    """
    by_role: dict[str, list[Amount]] = defaultdict(list)
    for each in found:
        by_role["chance" if each.role in CHANCES else each.role].append(each)
    stated = by_role.pop("chance", [])
    chances = _chances(tokens, stated, max(map(len, by_role.values()), default=1))
    landings = by_role.get("next", [])
    if len(landings) == len(chances) + 1 > 1 and all(each.role == "chance" for each in chances):
        if any(strength(token) > 2 for token in tokens[max(chances[-1].at, landings[-2].at) : landings[-1].at]):
            chances.append(Amount("rest", None, landings[-1].at))  # "to A with probability 0.6, or to B"
    told: list[Branch] = [{"chance": chance} for chance in chances] or [{}]
    for role, group in by_role.items():
        if len(group) == len(told):
            owners = list(range(len(told)))
        elif len(group) == 1 and _is_shared(tokens, group[0], found):
            group, owners = group * len(told), list(range(len(told)))
        else:
            owners = _by_clause(tokens, chances, group)
        if len(set(owners)) < len(group):
            raise Doubt(f"It is not clear which outcome goes with which probability in “{quoted(tokens, found)}”.")
        for owner, each in zip(owners, group, strict=True):
            told[owner][role] = each
    return told


def _chances(tokens: Sequence[Token], stated: list[Amount], wanted: int) -> list[Amount]:
    """One for each outcome. "Equally likely" and "0.1 each" stand for several."""
    numbers = [each for each in stated if each.role == "chance"]
    if numbers and sympy.expand(sum(each.value for each in numbers)) == 1:
        return numbers
    evens = [each for each in stated if each.role == "even"][:1]
    repeated = [each for each in numbers if _is_for_each(tokens, each)]
    rests = [each for each in stated if each.role == "rest"]
    rests = [each for each in rests if not any(0 < other.at - each.at < 3 for other in stated if other not in evens)]
    if evens and not numbers and wanted < 2:
        raise Doubt(f"It is not clear which outcomes are meant by “{tokens[evens[0].at].text}”.")
    several = repeated[0] if len(repeated) == 1 else evens[0] if evens else None
    chances = numbers + (evens if several in evens else rests)
    copies = [several] * (wanted - len(chances)) if several else []
    return sorted(chances + copies, key=lambda each: each.at)


def _is_for_each(tokens: Sequence[Token], chance: Amount) -> bool:
    near = [tokens[at] for at in clause(tokens, chance.at) if abs(at - chance.at) < 7]
    return any(token.text.casefold() in ("each", "apiece", "both") for token in near)


def _is_shared(tokens: Sequence[Token], amount: Amount, found: Sequence[Amount]) -> bool:
    """Whether it is told before the outcomes begin, after they end, or as holding "either way"."""
    own = clause(tokens, amount.at)
    if any(tokens[at].has("either-way") for at in range(own.start, min(own.stop + 2, len(tokens)))):
        return True
    others = [each for each in found if each is not amount]
    chances = [each for each in others if each.role in CHANCES]
    if len(chances) == 1 or all(is_listed(tokens, a.at, b.at) for a, b in zip(chances, chances[1:], strict=False)):
        return True
    kinds = {each.role for each in others if sum(other.role == each.role for other in others) > 1} | set(CHANCES)
    places = [each.at for each in others if each.role in kinds]
    if amount.at < min(places):
        return any(strength(token) or token.is_mark(":)") for token in tokens[amount.at : min(places)])
    between = tokens[max(places) : amount.at]
    is_named = any(token.means("prize", "cost") for token in between) and token_at(tokens, own.start - 1).is_mark(",")
    is_apart = any(strength(token) > 3 for token in between)
    return amount.at > max(places) and (is_apart or (is_named and amount.role == "reward" and not _is_tied(between)))


def _is_tied(between: Sequence[Token]) -> bool:
    """", earning 5" and ", with reward 5" may belong to the last outcome alone."""
    return any(token.text in ("with", "which", "for", "where") or token.text.endswith("ing") for token in between[-4:])


def _by_clause(tokens: Sequence[Token], chances: list[Amount], group: list[Amount]) -> list[int]:
    starts = cuts(tokens, [(each.at, each.at) for each in chances])
    if len(set(chances)) < len(chances):
        return []
    return [sum(start <= each.at for start in starts) for each in group]
