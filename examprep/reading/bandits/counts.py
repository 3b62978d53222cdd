"""What a whole number counts: pulls, successes, failures or arms, alone or as a share of another count."""

from itertools import pairwise

from examprep.reading.bandits.cues import CUES, cue_in
from examprep.reading.bandits.facts import MEANS, OPEN, OUTCOMES, TALLIES
from examprep.reading.bandits.forms import is_past, is_plural, is_unknown
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.spots import has, says
from examprep.reading.sentences.tokens import Token

FEW = 10
NOT_PULLS = ("arm", "currency", "prize", "pay", "name", "average", "estimate", "equals", "grammar", "link", "minutes")
COUNTS = ("pulls", "count", "things")
REACH = 5  # words between a count and its verdict


def _outcome(word: Token) -> str:
    return "failures" if word.has("failure", "nothing") else "total"


def counts_things(reading: Reading) -> str:
    """ "Four arms" counts the arms. "Three parking spots" may, and is taken only if that turns out so."""
    tail, first = reading.mention.tail[:3], reading.first
    at = next((at for at, word in enumerate(tail) if is_plural(word)), None)
    if not (reading.is_one and reading.is_whole):
        return ""
    is_all = says(reading.near(-1), "all") and not has(filter(is_plural, tail[:2]), "unit", "prize")
    if first.has("spelt") and (is_all or reading.near(-1).has("other-arms")):
        return "things"
    if at is None or first.has("times"):
        return ""
    noun = tail[at]
    if at == 0 and noun.has("arm-only"):
        return "arms"
    others = [word for word in tail[: at + 1] if not word.has("arm") and not word.text.endswith("ing")]
    is_phrase = all(word.kind == "word" and not word.has("owner", "determiner", "equals", "unit") for word in others)
    is_phrase |= reading.near(-1).has("trying", "naming") and at > 0 and not noun.has("round", "times")
    is_referred = says(reading.near(-1), "the", "all", "both", "these", "its")
    is_few = 1 < first.value <= FEW and (first.has("spelt") or noun.has("arm") or is_referred)
    if not (is_phrase and is_few) or _counts_data(reading, noun, is_referred) or reading.mention.subjects:
        return ""
    return "arms" if noun.has("arm-only") and not has(tail, "worse", "leftover") else "things"


def by_verdict(reading: Reading) -> str:
    """ "13 are cured", "it drops six of them"."""
    tail = reading.mention.tail
    words = [word for word in tail[:5] if not word.has("equals", "link", "them") and not says(word, "got", "get")]
    is_setting = reading.near(-2).means("c", "time", "parameter")
    if not reading.is_whole or not tail or is_setting or says(tail[0], "for", "to", "at", "with", "as"):
        return ""
    if words and words[0] is not tail[0] and words[0].has(*OUTCOMES) and not words[0].has("arm"):
        return _outcome(words[0])
    verbs = tagged([*tail, *reversed(reading.mention.lead)], *OUTCOMES, "pay")
    is_share = says(tail[0], "of") and reading.near(2).has("them") and not reading.near(3).has("owner")
    return _outcome(verbs[0]) if is_share and verbs else ""


def by_unit(reading: Reading, cue: str, earlier: list[Reading]) -> str:
    """From the noun that it counts: "12 pulls", "3 more wins", "clicked 9 times"."""
    tail = [word for word in reading.mention.tail[:4] if not word.has("afterwards")]
    tail = [word for word in tail if not says(word, "total", "independent", "straight", "successive", "such")]
    if reading.is_whole and (reading.first.has("times") or says(reading.near(1), "×", "x")):
        return _by_verb(reading, earlier)
    tail = [word for word in tail if word.kind != "ordinal"]
    if not tail or tail[0].kind != "word":
        return "pulls" if reading.is_whole and says(reading.near(-1), "out of") else ""
    if reading.is_whole and tail[0].has("name") and is_plural(tail[0]) and cue == "rewards":
        return "pulls"  # "she gives 36 hints"
    is_qualifier = (is_unknown(tail[0]) or tail[0].has("arm")) and not is_plural(tail[0])
    noun = tail[1] if is_qualifier and tail[1:] and tail[1].has("unit", "arm") and is_plural(tail[1]) else tail[0]
    if reading.is_whole:
        return _by_noun(reading, noun, cue, earlier)
    are_fractions = all(value.has("fraction") for value in reading.values)
    return "ratio" if are_fractions and noun.has("success", "pull") and is_plural(noun) else ""


def _by_noun(reading: Reading, noun: Token, cue: str, earlier: list[Reading]) -> str:
    value, before = reading.first.value, reading.near(-1)
    is_noun = is_plural(noun) or value == 1 or not cue or says(noun, "success", "failure")
    if noun.has("times") and (is_plural(noun) or value == 1):
        return _by_verb(reading, earlier)
    if noun.has(*OUTCOMES) and cue in MEANS and has(reading.mention.lead[-2:], "average") and not before.has("up-to"):
        return cue  # "it averages 30 clicks"
    if noun.has(*OUTCOMES) and (is_noun or is_past(noun)):
        return _outcome(noun)
    if noun.has("round") and has([reading.near(-2), reading.near(2)], "horizon"):
        return "horizon"
    are_arms = noun.has("arm") and is_plural(noun) and not noun.has("pull", "currency") and cue != "pulls"
    if are_arms or noun.has("arm-only"):
        is_count = is_plural(noun) or (says(noun, "arm", "armed") and reading.near(2).kind != "label")
        return "arms" if reading.is_one and is_count else ""
    if noun.has("pull", "round") and is_noun and not (cue in MEANS and before.has("equals") and value <= 1):
        is_outcome = before.has(*OUTCOMES)
        return cue if cue in TALLIES and is_outcome else "pulls"  # "cured 18 patients", "won on 5 days"
    if noun.has("prize") and is_plural(noun) and reading.is_one and not says(reading.near(2), "a", "an"):
        follows_pulls = any(each.role == "pulls" for each in earlier[-1:])
        return "total" if cue in ("rewards", "total") and before.kind != "ordinal" and follows_pulls else "pulls"
    is_span = before.has("span") and cue not in ("total", "failures")
    is_span &= says(before, "over", "across") or not reading.near(-2).has(*CUES)
    is_referred = says(before, "all") or (reading.near(-2).has("span") and says(before, "the", "these", "those"))
    is_span |= is_referred and reading.sentence.is_request
    return "pulls" if is_span and is_plural(noun) and not noun.has(*NOT_PULLS) else ""


def _by_verb(reading: Reading, earlier: list[Reading]) -> str:
    """So many times what? The verb says, or that of the clause before."""
    lead, before = reading.mention.lead, reading.near(-1)
    for verb in tagged(lead, *OUTCOMES, "pull", "pay", "nothing")[-1:]:
        if (verb.has("pull") and not verb.has(*OUTCOMES)) or says(lead[lead.index(verb) + 1 :], "each", "every"):
            return "pulls"
        is_sure = verb.has(*OUTCOMES, "nothing") or reading.near(2).has("out-of")
        is_sure &= not (before.has("name") and reading.near(-2) is verb)  # "caught Blue 42 times"
        is_sure &= not has(reading.mention.after, "average")  # "opened 4 times, with an average prize of"
        return _outcome(verb) if is_sure else "count"
    tail = reading.mention.tail
    is_next_verb = tail == reading.mention.after and reading.near(len(tail) + 1).is_value  # "20 times lands tails 6"
    for verb in tagged([] if is_next_verb else tail[:3], *OUTCOMES):
        return _outcome(verb)
    counts = {each.role for each in earlier if each.role in TALLIES and has([each.first, each.near(1)], "times")}
    return counts.pop() if len(counts) == 1 else "pulls"


def _beside_failures(count: Reading, failures: Reading) -> None:
    """In "caught 17 bags and missed 4" the 17 are successes, and in "took 17 shots and missed 4" all the pulls."""
    verbs = count.mention.lead[-2:]
    is_of_pulls = has(verbs, "span") or has(verbs[-1:], "name") or has([count.first, count.near(1)], "times")
    if is_of_pulls or says(failures.near(1), "of"):
        return
    if count.role in ("count", "rewards") or (count.role == "pulls" and has(verbs, "success")):
        is_parallel = count.near(1).has("and") or failures.near(1).has("failure") or has(verbs, "success")
        is_parallel &= count.first.value > 1 and not is_past(failures.near(1))
        count.role = "total" if is_parallel or count.first.value < failures.first.value else count.role
    elif count.role == "pulls" and failures.near(-1).has("failure") and not has(verbs, "pull", "select", "equals"):
        count.role = ""


def _is_share_of_rounds(part: Reading, whole: Reading) -> bool:
    """As "pulled on 60 of 100 rounds" is, unlike "18 orders from 60 visits"."""
    nouns = {each.near(1).text for each in (part, whole) if is_plural(each.near(1)) and not each.near(1).has("round")}
    is_pulled = has([part.near(1), part.first], "unit", "times") or has(part.mention.lead, "pull")
    return is_pulled and len(nouns) < 2 and not has(part.mention.lead[-2:], *OUTCOMES)


def _counts_list(count: Reading, listed: Reading) -> bool:
    """ "The next three tips are 8, 2 and 6", "it is tried twice and gets 4 and 7"."""
    is_some = count.near(-1).has("afterwards", "recent") or count.near(-1).kind == "ordinal"
    is_some |= has([count.first, count.near(1)], "times") and count.at < listed.at and not count.sentence.has("each")
    is_as_long = count.is_one and count.first.value == len(listed.values) > 1
    is_as_long &= count.role in ("things", "pulls", "total")
    is_free = bool(listed.role) and not listed.mention.subjects and not listed.near(1).has("unit")
    is_free = is_free and cue_in(listed.mention.lead[1:], listed.mention.tail) in ("", "rewards", "draw")
    return is_some and is_as_long and is_free


def pair(part: Reading, whole: Reading) -> None:
    """A number and the count that it is out of: "18 of its 30 patients", "0.6 from 20", "on 60 of 100 rounds"."""
    is_joined = says(whole.mention.before[-3:], "and", "+", "but")
    is_qualified = is_unknown(part.near(1)) and part.near(2).has("pull") and is_plural(whole.near(1))
    if whole.role == "failures" and part.role == "pulls" and is_qualified and len(whole.mention.before) < 4:
        part.role = ""  # "13 tidy jobs, 2 jams"
    if whole.role == "failures" and part.is_one and part.is_whole and is_joined:
        _beside_failures(part, whole)
    for count, listed in ((part, whole), (whole, part)):
        if _counts_list(count, listed):
            count.role, listed.role = "pulls", "rewards"
    between = [word for word in whole.mention.before if not word.has("determiner", "sum")]
    is_divided = any(word.is_mark(",;:") or word.has("and") for word in between)
    is_linked = 0 < len(between) <= 3 and between[-1].has("out-of") and not is_divided
    is_linked &= not (has(whole.mention.before, "sum") and says(between, "for", "with"))  # "8 times for a total of 3"
    is_linked &= not (says(whole.near(-1), "of") and whole.near(-2).has("prize"))  # "50 when a reward of 20 comes"
    if not is_linked or not whole.is_whole or len(part.values) != len(whole.values) or whole.role in ("arms", "t"):
        return
    is_share = says(between[0], "of") and part.first.has("percent", "spelt") and not part.is_whole  # "60% of 35 runs"
    if part.role in MEANS or (is_share and part.role in ("total", "rewards")):
        part.role, whole.role = "estimate" if is_share and part.role != "average" else part.role, "pulls"
    elif part.role == "pulls" and _is_share_of_rounds(part, whole):
        whole.role = "horizon"
    elif part.role in (*TALLIES, "count") or (
        part.role == "rewards" and whole.first.value > 1 and not part.sentence.has("each")
    ):
        verdicts = tagged(whole.mention.tail[:4], *OUTCOMES) if not has(part.mention.lead, *OUTCOMES) else []
        is_failure = part.role == "failures" or (has(verdicts[-1:], "failure") and not part.near(1).has("success"))
        part.role, whole.role = "failures" if is_failure else "total", "pulls"


def _counts_data(reading: Reading, noun: Token, is_referred: bool) -> bool:
    """As in "three rewards", "four more pulls" and "cured five patients"."""
    if noun.has("prize", "currency") and (noun.has("prize-only") or not (is_referred and reading.sentence.is_request)):
        return True
    if noun.has("pull") and has([reading.near(-1), reading.near(1)], "afterwards"):
        return True
    is_object = any(word.has(*OUTCOMES, "pull") and is_past(word) for word in reading.here.before(2))
    return is_object and not noun.has("arm") and not (reading.near(-1).has("trying") and not noun.has("unit"))


def find_shares(readings: list[Reading]) -> None:
    """A count with a verdict is that outcome's, and the count without one that it is taken from is the pulls."""
    counts = [each for each in readings if each.is_one and each.is_whole and each.role]
    counts = [each for each in counts if not any(subject.kind == "call" for subject in each.mention.subjects)]
    for whole, part in zip([None, *counts], counts, strict=False):
        is_within = whole is not None and _is_within(part, whole)
        is_open = part.role in COUNTS or (is_within and part.role == "rewards" and part.first.value > 1)
        is_open |= is_within and part.role in ("total", "failures") and _is_excepted(part)
        if is_open and (role := _verdict(part, is_within)):
            part.role = role
        if whole and whole.sentence is part.sentence and _is_bare_denial(part) and _verdict(whole, True) == "total":
            whole.role, part.role = "total", "failures"  # "13 patients are cured and 7 are not"
        elif whole and _is_object(whole, part):
            whole.role = "pulls" if _is_partitive(part) or part.role == "total" else ""
        if whole and is_within and (part.role == "total" or (part.role == "failures" and _is_partitive(part))):
            whole.role = "pulls"


def _is_within(part: Reading, whole: Reading) -> bool:
    is_near = whole.sentence in (part.sentence, part.sentence.previous)
    is_other_arm = has(part.mention.lead, "name") and has(whole.sentence.tokens, "name")
    is_smaller = bool(part.first.value <= whole.first.value) and not _is_whole_of(part)
    return whole.role in COUNTS and is_near and is_smaller and not is_other_arm and not whole.near(1).has("arm-only")


def _is_whole_of(count: Reading) -> bool:
    """The 20 of "18 of 20", and of "after 20 trials"."""
    return count.near(-1).has("out-of") and (count.near(-2).is_value or not says(count.near(-1), "on", "in"))


def _is_bare_denial(count: Reading) -> bool:
    words = [word for word in count.mention.tail if not word.has("auxiliary", "equals")]
    return has(words[:1], "denial") and all(word.kind == "mark" for word in words[1:2])


def _is_object(whole: Reading, part: Reading) -> bool:
    """In "she sinks 12 wells, and 3 of them fail" the first verb is no verdict, since the second is told otherwise."""
    is_before_noun = whole.role == "total" and has(whole.mention.lead[-2:], *OUTCOMES) and is_plural(whole.near(1))
    is_unlike = part.role in ("total", "failures") and not has(part.mention.lead, *OUTCOMES, "name")
    is_unlike &= has(part.mention.tail, *OUTCOMES) and not has(whole.mention.tail, *OUTCOMES)
    is_unlike &= not (part.near(1).has(*OUTCOMES) and is_plural(part.near(1)))
    if whole.role == part.role == "total" and has(part.mention.before[-1:], "them"):
        return True
    is_near = whole.sentence in (part.sentence, part.sentence.previous) and not has(part.mention.before, "name")
    return is_before_noun and is_unlike and is_near


def _is_partitive(part: Reading) -> bool:
    words = [*part.mention.before[-3:], *part.mention.tail[:2]]
    return any(one.has("out-of") and other.has("them") for one, other in pairwise(words)) or _is_excepted(part)


def _is_excepted(part: Reading) -> bool:
    joint = part.near(-1)
    is_all = says(joint, "all but") or (joint.has("except") and has(part.here.before(3), "each"))
    return is_all or joint.has("exception")


def _verdict(count: Reading, is_within: bool) -> str:
    """`total` or `failures`, by the one outcome that its clause names. "All but" and a denial turn it round."""
    lead, tail = count.mention.lead, count.mention.tail
    lead = lead[-(REACH if is_within else 2) :]
    tail = tail[: REACH if is_within else 3]
    if _is_whole_of(count) or (not is_within and (has(lead[-1:], "span") or any(map(_is_trial, lead[-1:])))):
        return ""
    tail = tail[: next((at for at, word in enumerate(tail) if _ends_verdict(word)), None)]
    verdicts = [word for word in [*lead, *tail] if word.has(*OUTCOMES)]
    if len({word.has("failure") for word in verdicts}) != 1:
        return ""
    if not (is_within or has(verdicts, "verdict") or says(count.near(1), "good", "bad")):
        return ""
    turns = [word for word in [*lead, *tail] if word not in verdicts and (word.has("denial") or says(word, "without"))]
    if _is_excepted(count):
        count.near(-1).tags = frozenset({"exception"})
    return "failures" if verdicts[0].has("failure") != (bool(turns) != _is_excepted(count)) else "total"


def _is_trial(word: Token) -> bool:
    return word.has("pull") and is_past(word) and not word.has(*OUTCOMES)


def _ends_verdict(word: Token) -> bool:
    return says(word, "to", "for", "whether", "that", "until") or word.is_mark("(")


def find_allocations(readings: list[Reading]) -> None:
    """Where only the regret is wanted, "12 of 30 days" and "30% of 200 pulls" tell how the rounds were shared out."""
    for part, whole in pairwise(each for each in readings if each.is_one):
        is_share = says(part.near(1), "of", "out of") and whole.sentence is part.sentence and whole.at - part.at < 5
        is_open = part.role in ("total", "estimate", *OPEN) and not has(part.clause, *OUTCOMES, "rate", "prize")
        if is_share and is_open and whole.role == "pulls":
            part.role, whole.role = "pulls" if part.is_whole else "chance", "horizon"
