"""The facts that sentences tell: each number's role joined to its owner."""

from collections.abc import Iterator
from itertools import groupby

import sympy

from examprep.reading.bandits.cues import LEVELS
from examprep.reading.bandits.facts import BELIEFS, MEANS, OF_THE_BANDIT, OPEN, OUTCOMES, TALLIES, WORDS, Fact
from examprep.reading.bandits.forms import is_plural, is_story
from examprep.reading.bandits.names import EVERY, GROUPS, REST, Names
from examprep.reading.bandits.owners import Owners
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.bandits.plans import favourites, remainders
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Passage
from examprep.reading.sentences.spots import has, says
from examprep.reading.sentences.tokens import Token, take

NAMING = (*LEVELS, "gap", "bonus", "true", "preference", "baseline", "sum", "count")


def told_facts(passage: Passage, readings: list[Reading], names: Names) -> Iterator[Fact]:
    yield from remainders(passage, names)
    for _, group in groupby(readings, key=lambda reading: reading.sentence):
        owners = Owners(list(group), names)
        for reading in owners.readings:
            if reading.first.use is None and reading.role:
                yield from _facts(reading, owners)
                if reading.first.use not in (None, WORDS["arms"]):
                    _take_cues(reading)
    yield from favourites(passage, names)


def _facts(reading: Reading, owners: Owners) -> Iterator[Fact]:
    role, value = reading.role, reading.first.value
    is_named = [each.text for each in reading.values] == owners.names.all and len(reading.values) > 2
    if reading.sentence.is_request and says(reading.near(-1), "these", "those") and not reading.mention.tail:
        take(reading.values if reading.first.has("spelt") else [], "what is referred to")
    elif role == "things":
        yield from _things(reading, owners)
    elif _counts_arms(reading, owners) or (is_named and is_story(reading.near(-1)) and not reading.mention.tail):
        take(reading.values, WORDS["arms"])
    elif role in ("exploit", "inverse") and reading.is_one and value != 0:
        setting = ("epsilon", 1 - value) if role == "exploit" else ("temperature", 1 / value)
        yield Fact(*setting, reading.values, reading.passage)
    elif role in OF_THE_BANDIT:
        yield from [Fact(role, value, reading.values, reading.passage)] if reading.is_one else []
    elif role not in ("exploit", "inverse"):
        yield from _owned(reading, owners)


def _things(reading: Reading, owners: Owners) -> Iterator[Fact]:
    """A count that may be that of the arms, though never in "the last three"."""
    value, before, count = reading.first.value, reading.near(-1), len(owners.names.all)
    if before.has("recent", "afterwards") or before.kind == "ordinal":
        return
    others = has([before, *reading.mention.tail[:3]], "worse", "leftover")  # "the three worse arms"
    is_offered = says(before, "of", "among", "between") and not has(reading.mention.lead, "regret", "each")
    if value + others == count or _counts_arms(reading, owners):
        reading.first.take(WORDS["arms"])
    elif value > count > 1 and is_offered and reading.first.has("spelt"):
        yield Fact("arms", value, reading.values, reading.passage)  # so that the missing one is noticed
    elif count < 2 or has(reading.here.before(2), "span"):
        yield Fact("count", value, reading.values, reading.passage)


def _counts_arms(reading: Reading, owners: Owners) -> bool:
    """The number of arms, where it refers to them: "of the three", "4 headlines"."""
    is_as_many = reading.is_one and reading.is_whole and reading.first.value == len(owners.names.all) > 1
    if not is_as_many or reading.mention.subjects:
        return False
    if says(reading.near(-1), "the", "all", "these", "those", "what") and not reading.near(1).has("unit", "prize"):
        return True
    nouns = reading.mention.tail[:3]
    noun = next(filter(is_plural, nouns), nouns[0] if has(nouns[:1], "arm") and reading.first.has("spelt") else None)
    if noun is None or noun.has("round", "times", "prize-only") or says(noun, "pulls", "plays", "trials", "samples"):
        return False
    before = reading.near(-1)
    is_theirs = says(before, "the", "its", "her", "his") and not says(reading.near(-2), "after", "over", "in")
    is_opening = len(owners.named) != 1 and all(at > reading.at for at in owners.named)
    is_first = reading.sentence.previous is None and reading is owners.readings[0]
    is_first &= not says(before, "after", "over", "in", "for") and not has(reading.mention.lead, "each")
    is_free = (reading.role in (*OPEN, "rewards") or reading.first.has("spelt")) and not noun.has("unit", "prize")
    return (is_theirs and reading.first.has("spelt")) or (is_opening and (noun.has("arm") or is_free or is_first))


def _owned(reading: Reading, owners: Owners) -> Iterator[Fact]:
    stated, passage = owners.of(reading), reading.passage
    is_later, is_loose = _is_later(reading), _is_loose(reading, owners)
    groups = [[value] for value in reading.values] if len(stated) > 1 else [reading.values]
    for arms, tokens in zip(stated, groups, strict=False):
        for arm in arms if _is_data(reading, arms[0], owners.names) else []:
            for role, value in _values(reading, tokens):
                yield Fact(role, value, tokens, passage, arm, is_later, is_loose and arm not in GROUPS)
            if verdict := _verdict(reading, owners):
                role = "failures" if verdict.has("failure") else "total"
                yield Fact(role, reading.first.value, [verdict], passage, arm, is_later)
            if arm in (EVERY, REST) and sum(each.role in (reading.role, *OPEN) for each in owners.readings) > 1:
                take(reading.sentence.tagged("except"), "all the other arms")


def _values(reading: Reading, tokens: list[Token]) -> list[tuple[str, object]]:
    role, value = reading.role, tokens[0].value
    if role in ("failures", "failure-rate"):
        take(tagged(reading.clause, "failure", "denial"), "failures")
    if role == "failure-rate" and (value > 1 or reading.sentence.has("minimise")):
        return [("average", value)]  # a mean loss
    if role == "failure-rate":
        return [("estimate" if reading.sentence.has("observed") else "average", 1 - value)]
    if role == "ratio":
        return list(ratio(tokens[0]).items())
    if role != "rewards":
        return [(role, value)]
    is_reversed = len(tokens) > 1 and take(reading.sentence.tagged("reversed"), "the order of the rewards")
    return [(role, [token.value for token in (tokens[::-1] if is_reversed else tokens)])]


def ratio(token: Token) -> dict[str, sympy.Expr]:
    """The successes and pulls of "7/10", as written."""
    top, _, bottom = (piece.strip() for piece in token.text.partition("/"))
    is_plain = top.isdecimal() and bottom.isdecimal()
    return {"total": sympy.Integer(top), "pulls": sympy.Integer(bottom)} if is_plain else {"average": token.value}


def _is_data(reading: Reading, arm: str | None, names: Names) -> bool:
    """A number without a clear role or owner may be mere story. "The last 3 pulls" are not the pulls."""
    role, sentence = reading.role, reading.sentence
    if role == "level" and (arm == EVERY or (arm in GROUPS and sentence.is_request)):
        return False
    if role in TALLIES and reading.near(-1).has("recent") and not sentence.has("afterwards"):
        return False
    if role == "count" and reading.near(1).has("currency", "minutes"):
        return False
    if arm is None and len(names.all) > 1 and role == "rewards":  # then it is that of the arm played, if it is news
        is_news = sentence.is_request or sentence.has("afterwards", "select", "supposition")
        is_news |= says(sentence.tokens[0], "it", "that", "this", "the", "r")
        return is_news or len(sentence.tokens) < 5
    if arm is None and len(names.all) > 1:
        is_vague = role in ("total", "failures") and not sentence.has(*OUTCOMES, "prize", "pay")
        is_run = role == "count" and (reading.near(-1).has("span") or sentence.has("in-turn"))
        return is_run if role in OPEN else not is_vague
    is_stated = sentence.has("data", "unit") or (sentence.has("equals") and len(sentence.tokens) > 2)
    return role not in OPEN or arm is not None or is_stated


def _is_later(reading: Reading) -> bool:
    """ "Then", "3 more", "a new reward", but not "the new banner" or "before today"."""
    words = reading.sentence.tokens[: reading.last + 3]
    is_dated = any(word.use == WORDS["round"] for word in words)  # "the 10th pull gives"
    is_alone = sum(word.is_value and not word.has("drawn") for word in reading.sentence.tokens) == 1
    is_event = says(reading.near(-1), "after") or says(reading.mention.tail, "follow", "in a row")
    is_event &= reading.role in ("total", "failures")
    places = [here for here in tagged_spots(words, "afterwards") if here.at < reading.at or not here.token.has("and")]
    is_said = any(not (here.token.has("namelike") and here.following.has("arm")) for here in places)
    is_earlier = has(reading.clause, "earlier")
    return not is_earlier and (is_dated or is_said or (is_event and is_alone))


def _is_loose(reading: Reading, owners: Owners) -> bool:
    if reading.role != "pulls" or not reading.is_one or (reading.near(1).has("times") and owners.named):
        return False
    is_run = reading.near(-1).has("span") or reading.near(3).has("method") or reading.near(2).has("sum")
    if reading.near(1).has("round") and not reading.near(1).has("times") and is_run:
        return True
    is_opening = has(reading.mention.lead[-3:], "span") and not has(reading.mention.lead, "them")
    inside = [at for at in owners.named if owners.line.numbers[at] == reading.number]
    is_named = any(at < reading.at or not is_opening for at in inside)
    return not (is_named or reading.mention.subjects or has([reading.near(1), reading.near(2)], "owner"))


def _verdict(reading: Reading, owners: Owners) -> Token | None:
    """The outcome that all of the pulls had: "two more pulls both succeed"."""
    after = reading.mention.after
    words = tagged(after, *OUTCOMES)
    is_last = reading is owners.readings[-1] and reading.is_one
    is_last &= not reading.sentence.is_request or has(reading.here.before(4), "supposition")
    is_mixed = has(after, "leftover", "meaning", "count") or says(after, "or")
    is_unanimous = has(after, "each", "sure") and not is_mixed
    return words[0] if reading.role == "pulls" and is_last and is_unanimous and len(words) == 1 else None


def _take_cues(reading: Reading) -> None:
    """Words that say what a number is are not also something asked for."""
    lead = reading.mention.lead
    openers = [here.at for here in tagged_spots(lead, "aside", "ask", "wh") if not here.token.has("estimate")]
    cut = max(openers, default=-1)
    if has(lead, "ask", "wh"):  # "give the probabilities for values 1, 2 and 3"
        cut = max([cut, *(at for at, word in enumerate(lead[:-1]) if says(word, "for") and lead[at + 1].has(*NAMING))])
    levels = (*MEANS, "start", "gap", "hint", "draw", "preference", "chance", "epsilon", "baseline")
    reach = 6 if reading.role in levels else 2
    cues = [] if reading.role in BELIEFS else tagged(lead[cut + 1 :][-reach:], *NAMING)
    take([word for word in cues if word.kind == "word"], "what a number is")
    take(reading.mention.subjects if reading.near(-1).is_mark("=") else [], "what a number is")
    is_share = reading.role in ("level", "chance") and not reading.sentence.has("method")
    take([word for word in lead[-1:] if is_share and says(word, "weight")], "a share")
    take(tagged(lead if reading.role == "epsilon" else [], "except"), "when it explores")
    take([word for word in (reading.near(-1), reading.near(1)) if says(word, "first")], "the pulls so far")
