"""Outcomes told in words: "10 with probability 0.3, otherwise 0", "to B or C, equally likely, for a reward of 2"."""

from collections import defaultdict
from collections.abc import Sequence

import sympy

from examprep.reading.facts.amounts import Amount, amounts, lists, of_role
from examprep.reading.sentences.clauses import (
    AND,
    SEMICOLON,
    STOP,
    Tokens,
    around,
    clause,
    is_divided,
    quoted,
    shares,
    tagged,
    word_at,
)
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import is_strange, says
from examprep.reading.sentences.tokens import Token, stem

CHANCES = ("chance", "rest", "even")
VERDICTS = ("succeeds", "fails")
Branch = dict[str, Amount]  # by role; a chance without a value is whatever the others leave


def lottery(tokens: Tokens) -> list[tuple[sympy.Expr, sympy.Expr]]:
    """The (chance, reward) of each outcome of one arm or action, whose numbers it takes; none if no chance is told."""
    found = of_role(amounts(tokens, "reward"), *CHANCES, "reward")
    if not of_role(found, *CHANCES) or not of_role(found, "reward"):
        return []
    told = branches(tokens, found)
    if any(len(branch) < 2 for branch in told):
        raise _doubt(tokens, found)
    chances = completed([branch["chance"].value for branch in told])
    for amount in found:
        amount.take()
    return [(chance, branch["reward"].value) for chance, branch in zip(chances, told, strict=True)]


def completed(chances: Sequence[sympy.Expr | None]) -> list[sympy.Expr]:
    """The chances, with those that are None sharing equally what the others leave."""
    share = (1 - sum(chance for chance in chances if chance is not None)) / sympy.S(max(chances.count(None), 1))
    return [share if chance is None else chance for chance in chances]


def branches(tokens: Tokens, found: Sequence[Amount]) -> list[Branch]:
    """Deal out the amounts of one action among its outcomes. Any role besides the chances is dealt in the same way.

    As many of a role as there are outcomes go in order. One that stands apart is shared. Others go by their clause.
    """
    if told := _by_success(tokens, found):
        return told
    by_role: dict[str, list[Amount]] = defaultdict(list)
    for each in found:
        by_role["chance" if each.role in CHANCES else each.role].append(each)
    stated = by_role.pop("chance", [])
    chances = _chances(tokens, stated, max(by_role.values(), key=len, default=stated[:1]))
    landings, rewards = by_role.get("next", []), by_role.get("reward", [])
    unspoken = _unspoken_rest(tokens, chances, landings) or _other_reward(tokens, chances, rewards)
    chances, found = chances + unspoken, [*found, *unspoken]
    told = [{"chance": chance} for chance in chances] or [{}]
    for role, group in by_role.items():
        if matched := _by_condition(tokens, chances, group):
            owners = matched
        elif len(group) == len(told) and _are_in_step(tokens, group, chances):
            owners = list(range(len(told)))
        elif len(group) == 1 and _is_shared(tokens, group[0], found):
            group, owners = group * len(told), list(range(len(told)))
        else:
            owners = _by_clause(tokens, chances, group)
        if len(set(owners)) < len(group):
            raise _doubt(tokens, found)
        for owner, each in zip(owners, group, strict=True):
            told[owner][role] = each
    return told


def _by_success(tokens: Tokens, found: Sequence[Amount]) -> list[Branch]:
    """Match the outcomes of "It fails with probability 0.2. Success pays 5, and a failure costs 3" by those words."""
    chances, others = of_role(found, "chance"), [each for each in found if each.role not in CHANCES]
    if len(chances) != 1 or not (stated := _verdict(tokens, chances[0])) or of_role(found, "even"):
        return []
    rest = Amount("rest", None, chances[0].at)
    told: dict[str, Branch] = {each: {"chance": chances[0] if each == stated else rest} for each in VERDICTS}
    for each in others:
        lead = tagged(tokens[chances[0].at : each.at], *VERDICTS)[-1:]
        owners = VERDICTS if tagged(around(tokens, each.at, AND), "either-way") else [*map(_verdict_of, lead)]
        if not owners or any(told[owner].setdefault(each.role, each) is not each for owner in owners):
            return []
    return list(told.values()) if told["fails"].keys() == told["succeeds"].keys() and others else []


def _verdict(tokens: Tokens, chance: Amount) -> str | None:
    """Whether it is the chance of success or of failure, if its clause says so."""
    words = around(tokens, chance.at)
    found = set(map(_verdict_of, tagged(words, *VERDICTS)))
    return found.pop() if len(found) == 1 and not tagged(words, "danger") else None


def _verdict_of(word: Token) -> str:
    return "fails" if word.has("fails") else "succeeds"


def _doubt(tokens: Tokens, found: Sequence[Amount]) -> Doubt:
    words = tokens[min(each.at for each in found) : max(each.at for each in found) + 1]
    return Doubt(f"It is not clear which outcome goes with which probability in {quoted(words)}.")


def _chances(tokens: Tokens, stated: list[Amount], outcomes: list[Amount]) -> list[Amount]:
    """One for each outcome. "Equally likely", "0.1 each" and "A or B with probability 1/2" stand for several."""
    wanted = len(outcomes)
    numbers, evens = of_role(stated, "chance"), of_role(stated, "even")[:1]
    is_whole = bool(numbers) and sympy.expand(sum(each.value for each in numbers)) == 1
    if evens and numbers and (is_whole or ((numbers[1:] or of_role(stated, "rest")) and evens[0].at < numbers[0].at)):
        if "random" not in tokens[evens[0].at].text.casefold() and {each.value * wanted for each in numbers} != {1}:
            raise _doubt(tokens, stated)  # two lotteries, and no "at random: A half of the time, ..."
        evens = []
    if is_whole:
        return numbers
    if not (numbers or evens) and any(tokens[each.at].has("remainder") for each in stated):
        raise Doubt(f"It is not clear how likely “{tokens[stated[0].at].text}” is.")
    if evens and not numbers and wanted < 2:
        raise Doubt(f"It is not clear which outcomes are meant by “{tokens[evens[0].at].text}”.")
    repeated = [each for each in numbers if says(around(tokens, each.at), "each", "apiece", "both")]
    if len(stated) == len(numbers) == len(lists(tokens, outcomes)) == 1 and numbers[0].value * wanted == 1:
        repeated = numbers
    starts = {each.at - gap for each in of_role(stated, "chance", "rest") for gap in (1, 2)}
    rests = [each for each in of_role(stated, "rest") if each.at not in starts]  # not "the remaining 30%"
    if any(tokens[each.at].has("fails") for each in rests) and "fails" in (_verdict(tokens, each) for each in numbers):
        raise _doubt(tokens, stated)
    several = repeated if len(repeated) == 1 else evens
    chances = numbers + (evens if evens and several is evens else rests)
    return sorted(chances + several * (wanted - len(chances)), key=lambda each: each.at)


def _unspoken_rest(tokens: Tokens, chances: list[Amount], landings: list[Amount]) -> list[Amount]:
    """The chance of B in "to A with probability 0.6, or to B"."""
    if chances and len(landings) == len(chances) + 1 and chances == of_role(chances, "chance"):
        last = landings[-1].at
        is_apart = is_divided(tokens, max(chances[-1].at, landings[-2].at), last, AND)
        return [Amount("rest", None, last)] if is_apart and not tagged(tokens[last:][:8], "sure") else []
    return []


def _other_reward(tokens: Tokens, chances: list[Amount], rewards: list[Amount]) -> list[Amount]:
    """The chance of -3 in "wins 5 with probability 0.6, or loses 3", where the "or" offers no choice."""
    if len(rewards) != 2 or len(chances) != 1 or chances[0].role != "chance":
        return []
    between = range(max(chances[0].at, rewards[0].at), rewards[1].at)
    is_offer = tagged(around(tokens, chances[0].at, SEMICOLON), "sure", "may")
    is_offer += tagged(tokens[between.start : between.stop], "choose")
    links = [at for at in between if tokens[at].text == "or"]
    is_one_sentence = not is_divided(tokens, min(chances[0].at, rewards[0].at), rewards[1].at, SEMICOLON)
    return [Amount("rest", None, links[0] + 1)] if len(links) == 1 and is_one_sentence and not is_offer else []


def _are_in_step(tokens: Tokens, group: list[Amount], chances: list[Amount]) -> bool:
    """Whether one of the two is a list, or each stands between the chances on either side of its own."""
    if len(lists(tokens, group)) == 1 or len(lists(tokens, chances)) <= 1:
        return not chances[1:] or _are_named_in_order(tokens, group, chances)
    if len(set(chances)) < len(chances):
        return not is_divided(tokens, group[0].at, group[-1].at, STOP)
    places = [-1, *(each.at for each in chances), len(tokens)]
    pairs = list(zip(group, chances, strict=True))
    is_parallel = len({each.at < chance.at for each, chance in pairs}) == 1
    is_together = not any(is_divided(tokens, each.at, chance.at, SEMICOLON) for each, chance in pairs)
    is_between = all(places[number] <= each.at <= places[number + 2] for number, each in enumerate(group))
    is_cut_off = any(each.at < chance.at and is_divided(tokens, each.at, chance.at, STOP) for each, chance in pairs)
    return is_between and (is_parallel or is_together) and not is_cut_off


def _are_named_in_order(tokens: Tokens, group: list[Amount], chances: list[Amount]) -> bool:
    """Unlike in "5 if it is sunny and 1 if cloudy. The chances of cloud and sun are 0.3 and 0.7"."""
    sentence = clause(tokens, chances[0].at, STOP)
    events = [word.text[:3] for word in tokens[sentence.start : chances[0].at] if is_strange(word)]
    earlier = [word.text[:3] for word in tokens[clause(tokens, group[0].at, STOP).start : sentence.start]]
    places = [earlier.index(event) for event in events if event in earlier]
    return places == sorted(places)


def _by_condition(tokens: Tokens, chances: list[Amount], group: list[Amount]) -> list[int]:
    """Match "it is wet with probability 0.3" to "it pays 5 when wet" by the word that they alone share."""
    if len(group) != len(chances) or not chances[1:]:
        return []
    if not all(is_divided(tokens, chances[end].at, group[-1 - end].at, SEMICOLON) for end in (0, -1)):
        return []
    told = [_event_at(tokens, chance.at) for chance in chances]
    own = [words.difference(*told[:number], *told[number + 1 :]) for number, words in enumerate(told)]
    found = [[number for number, words in enumerate(own) if words & _event_at(tokens, each.at)] for each in group]
    return [each[0] for each in found] if sorted(found) == [[number] for number in range(len(own))] else []


def _event_at(tokens: Tokens, at: int) -> frozenset[str]:
    """The telling words of a clause."""
    words = [word for word in around(tokens, at) if not word.has("grammar", "data", "rest")]
    return frozenset(stem(word.text) for word in words if word.text.isalpha())


def _is_shared(tokens: Tokens, amount: Amount, found: Sequence[Amount]) -> bool:
    """Whether it is told before the outcomes begin, after they end, or as holding "either way"."""
    own = clause(tokens, amount.at)
    others = [each for each in found if each is not amount]
    chances = of_role(others, *CHANCES)
    is_one_list = len(lists(tokens, chances)) == 1 and not of_role(chances, "rest")
    if is_one_list or tagged(tokens[own.start : own.stop + 2], "either-way"):
        return True
    dealt = {each.role for each in others if len(of_role(others, each.role)) > 1} | set(CHANCES)
    places = [each.at for each in of_role(others, *dealt)] or [amount.at]
    if amount.at < min(places):
        marks = (":", ")") if amount.role == "reward" else (":",)
        return is_divided(tokens, amount.at, min(places)) or says(tokens[amount.at : min(places)], *marks)
    between = tokens[max(places) : amount.at]
    if is_divided(tokens, max(places), amount.at, SEMICOLON) or says(tokens[own.start : amount.at], "always"):
        return amount.at > max(places)
    is_tied = says(between[-4:], "with", "which", "for", "where") or any(t.text.endswith("ing") for t in between[-4:])
    is_labelled = any(token.means("prize", "cost") for token in between) and word_at(tokens, own.start - 1) == ","
    is_labelled |= says(between[-3:-2], ",", ")") and says(between[-2:], "and") and says(between[-1:], "pays", "costs")
    return amount.role == "reward" and is_labelled and not is_tied  # ", reward 0", but not ", earning 5"


def _by_clause(tokens: Tokens, chances: list[Amount], group: list[Amount]) -> list[int]:
    if not chances or len(set(chances)) < len(chances):
        return []
    if all(chance.at - clause(tokens, chance.at).start < 4 for chance in chances) and chances[0].at < group[0].at:
        return [sum(chance.at < each.at for chance in chances) - 1 for each in group]  # each opens its outcome
    words = shares(tokens, [(each.at, each.at) for each in chances])
    found = [(number, each.at) for each in group for number, own in enumerate(words) if each.at in own]
    return [number for number, at in found if not says(tokens[chances[number].at : at], ".", "?", "!", "\n")]
