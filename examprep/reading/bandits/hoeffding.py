"""The numbers of Hoeffding's inequality: the deviation, the risk, and whether it is bounded on one side or both."""

from collections.abc import Iterator

from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.places import numbers_in
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import has
from examprep.reading.sentences.tokens import take


def deviations(passage: Passage) -> Iterator[Fact]:
    for here in numbers_in(passage.sentences):
        token, near = here.token, here.before(3)
        if token.kind != "number" or token.use or not 0 < token.value < 1:
            continue
        is_chance = has(near, "chance") or any("risk" in word.symbol for word in near)
        if has([*near, here.following], "confidence") or (is_chance and token.value > 0.5):
            yield Fact("risk", 1 - token.value, [token, *tagged(near, "danger")], passage)
        elif is_chance or has(near, "margin"):
            role = "risk" if is_chance else "margin"
            yield Fact(role, token.value, [token, *tagged(near, "danger", "margin")], passage)


def sides(sentences: list[Sentence]) -> str:
    words = [word for line in sentences for word in line.tokens]
    found = [side for side in ("one-sided", "two-sided") if has(words, side)]
    found = [side for side in found if any(word.has(side) and "sided" in word.text for word in words)] or found
    if len(found) != 1 or (any("|" in word.text for word in words) and found != ["two-sided"]):
        raise Doubt("It is not clear whether the bound is one-sided or two-sided.")
    take(tagged(words, *found), f"a {found[0]} bound")
    return found[0]
