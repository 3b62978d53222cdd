"""The pieces of a reward sequence: each reward or list of them, with what its own words say of when it comes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, product

import sympy

from examprep.reading.facts.amounts import Amount, of_role
from examprep.reading.facts.odds import is_leading_count
from examprep.reading.sentences.clauses import (
    STOP,
    Tokens,
    around,
    clause,
    following,
    is_listed,
    preceding,
    quoted,
    shares,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import is_strange, says
from examprep.reading.sentences.tokens import Token, take

MOST_STEPS = 1000
MOST_RUNS = 100
_STARTS = ("starting", "beginning", "starting from", "starting at")


@dataclass(eq=False)
class Run:
    tokens: Tokens  # the whole text
    rewards: list[Amount]
    places: range  # of its own words
    start: int | None = None  # from 0
    count: int | None = None
    delay: int | None = None  # "3 steps later"
    after: int | None = None  # "after 3 steps", which may be the third reward or the fourth
    is_last: bool = False
    fills: bool = False  # "every step", however many there are
    is_endless: bool = False
    used: list[Token] = field(default_factory=list)

    @property
    def values(self) -> list[sympy.Expr]:
        return [each.value for each in self.rewards]

    @property
    def words(self) -> Tokens:
        return self.tokens[self.places.start : self.places.stop]

    def doubt(self, what: str) -> Doubt:
        return Doubt(f"It is not clear {what} in {quoted(self.words)}.")


def steps_of(token: Token) -> int:
    return int(min(token.value, MOST_STEPS + 1))


def first_index(tokens: Tokens) -> int:
    """The number of the first reward or step: 1, unless the text has an r_0 or a step 0, or gives only later ones."""
    stated = [subject for token in tokens for subject in token.subjects if subject.means("prize", "return")]
    indices = [int(each.sub) for each in stated if each.means("prize") and each.sub.isdecimal() and len(each.sub) < 4]
    if min(indices, default=0) > 1 and not (says(tokens, "…") or tagged(tokens, "sole")):
        numbers = [token for token in tokens if token.kind == "number" and token.start > stated[0].start]
        has_first = any(token.kind == "ordinal" and token.value == 1 for token in tokens)
        if not has_first and all(token.subject or token.has("spelt") for token in numbers):
            return min(indices)
    is_general = says(tokens, "≥", ">", "≤") or tagged(tokens, "every")
    firsts = ("0",) if is_general else ("0", "t")
    return int(not any((t.means("prize") and t.sub in firsts) or (is_time(t) and t.value == 0) for t in tokens))


def find_runs(tokens: Tokens, found: list[Amount]) -> tuple[list[Run], list[Token]]:
    """The runs in order, and the numbers that give the length of the whole."""
    lengths = [token for at, token in enumerate(tokens) if token.use is None and is_length(tokens, at)]
    rewards = [
        each for each in of_role(found, "reward") if not (is_time(tokens[each.at]) or tokens[each.at] in lengths)
    ]
    recalled = _recalled(tokens, rewards[0]) if rewards else []
    runs = _grouped(tokens, [each for each in rewards if tokens[each.at] not in recalled])
    take(recalled, "the first reward")
    counts = of_role(found, "count")
    for run in runs:
        _check_list(run)
    if len(runs) > MOST_RUNS:
        raise Doubt(f"The rewards are told in more than {MOST_RUNS} pieces. Write them as one list.")
    for count, run in product(counts, (run for run in runs if run.rewards[1:])):
        lead = preceding(tokens, count.at, 4) if count.at in run.places else []
        is_sequel = run is not runs[0] and [word.text for word in lead[-2:]] == ["the", "following"]
        if says(lead[-1:], "following", "after", "before", "behind") and not (is_sequel or tagged(lead, "ending")):
            raise run.doubt("when the first reward comes")
        if says(lead, "each") and (says(lead[-1:], "for") or is_repeat_count(tokens, count.at)):
            raise run.doubt("how often each reward comes")
    if _only_checks(tokens, counts, runs):
        lengths, counts = [*lengths, tokens[counts[0].at]], []
    base = first_index(tokens)
    for run in runs:
        for count in (each for each in counts if each.at in run.places and not _is_whole_length(each, run)):
            _read_count(run, count)
        _read_place(run, base, lengths)
        _read_extent(run, is_first=run is runs[0])
    runs.sort(key=_is_later_return)
    spoken = {token for run in runs for token in run.used}
    unspoken = [tokens[each.at] for each in counts if tokens[each.at] not in spoken]
    if repeats := [each.at for each in counts if tokens[each.at] in unspoken and is_repeat_count(tokens, each.at)]:
        raise Doubt(f"It is not clear what is repeated in {quoted(around(tokens, repeats[0]))}.")
    take((token for token in unspoken if token.text == "once"), "once")
    return runs, lengths + [token for token in unspoken if token.text != "once"]


def _check_list(run: Run) -> None:
    """Unlike "1, 2 or 3", "1 1/2, 4", "1,5, 4" and "4, 2 (twice)", a list is parted in one way throughout."""
    tokens, places = run.tokens, [each.at for each in run.rewards]
    is_range = word_at(tokens, places[0] - 1) + word_at(tokens, places[0] + 1) == "betweenand"
    if is_range or says(tokens[places[0] : places[-1]], "or"):
        raise run.doubt("how likely each reward is")
    lead = tokens[clause(tokens, places[0]).start : places[0]]
    if places[1:] and (tagged(lead, "unordered") or says(lead, "actions") or _names_other_things(lead)):
        raise run.doubt("whether these are the rewards in turn")
    gaps = [tokens[last + 1 : at + 1] for last, at in pairwise(places) if tokens[at].text[0].isdecimal()]
    if len({(len(gap), gap[-1].spaced) for gap in gaps if [each.text for each in gap[:-1]] in ([], [","])}) > 1:
        raise run.doubt("where each reward begins")
    if places[1:] and word_at(tokens, places[-1] + 1) == "(" and is_repeat_count(tokens, places[-1] + 2):
        raise run.doubt("which rewards repeat")


def _names_other_things(lead: Tokens) -> bool:
    """As "the discounted rewards are", "the maximum rewards are" and "the reward increments were" do."""
    noun = next((at for at, word in enumerate(lead) if word.has("prize")), len(lead))
    is_modified = tagged(preceding(lead, noun, 2), "best", "last") or token_at(lead, noun).hyphenated
    is_head = noun == len(lead) - 3 and is_strange(lead[-2]) and lead[-2].text.endswith("s")
    return says(lead[-1:], "are", "were") and bool(tagged(lead[:2], "return") or is_modified or is_head)


def _is_later_return(run: Run) -> bool:
    """As G_4 is, which stands for all the rewards after R_4."""
    return any(subject.means("return") for subject in run.tokens[run.rewards[0].at].subjects)


def _only_checks(tokens: Tokens, counts: list[Amount], runs: list[Run]) -> bool:
    """Whether the one count is that of all the rewards that are listed: "3, 0 and 1 in its last three matches"."""
    if len(counts) != 1 or not 1 < counts[0].value == sum(len(run.rewards) for run in runs):
        return False
    places = [each.at for run in runs for each in run.rewards]
    is_one_list = all(tokens[at].subject or is_listed(tokens, last, at) for last, at in pairwise(places))
    if runs[1:] and tagged(preceding(tokens, counts[0].at, 4), "every"):
        return False
    is_timing = says(preceding(tokens, counts[0].at, 1), "after") or tagged(following(tokens, counts[0].at, 2), "delay")
    is_repeated = is_repeat_count(tokens, counts[0].at) or tagged(tokens, "forever", "cycle")
    return is_one_list and not (is_timing or is_repeated)


def is_repeat_count(tokens: Tokens, at: int) -> bool:
    count = token_at(tokens, at)
    return says(count, "twice", "thrice") or (count.is_value and word_at(tokens, at + 1) == "times")


def is_time(token: Token) -> bool:
    """The 3 of "step 3" or "t = 3"."""
    is_stated = token.kind == "number" and token.subject is not None and token.subject.text == "t"
    return (is_stated or (token.kind == "label" and token.has("step"))) and bool(token.value.is_Integer)


def is_length(tokens: Tokens, at: int) -> bool:
    """The 5 of "T = 5", "ends at t = 5" and "five rewards"."""
    token = tokens[at]
    if token.kind == "ordinal":  # "after the seventh it ends"
        return says(preceding(tokens, at, 2), "after") and bool(tagged(around(tokens, at), "ending", "wears-out"))
    if is_time(token):
        return bool(tagged(preceding(tokens, at, 4), "ending"))
    is_named = token.subject is not None and token.subject.text in ("T", "H")
    is_some = word_at(tokens, at - 1) in ("first", "next", "last", "remaining") or is_leading_count(tokens, at)
    is_counted = token.has("spelt") and word_at(tokens, at + 1) == "rewards" and not is_some
    return token.kind == "number" and bool(token.value.is_Integer and token.value > 0) and (is_named or is_counted)


def _bounds(run: Run, base: int) -> list[int]:
    """The first step of "t ≥ 2", which then go on for ever, or the first and last of "1 ≤ t ≤ 12"."""
    words = run.words
    for at in (at for at in range(len(words)) if word_at(words, at) in ("t", "k", "n", "i")):
        low, high = token_at(words, at - 2), token_at(words, at + 2)
        signs = word_at(words, at - 1) + word_at(words, at + 1)
        if high.text.isdecimal() and signs[-1] in "≥>":
            run.is_endless, run.used = True, [*run.used, high]
            return [steps_of(high) + (signs[-1] == ">") - base]
        if high.text.isdecimal() and low.text.isdecimal() and set(signs) <= set("≤<"):
            run.used += [low, high]
            return list(range(steps_of(low) + (signs[0] == "<") - base, steps_of(high) + (signs[1] == "≤") - base))
    return []


def _grouped(tokens: Tokens, rewards: list[Amount]) -> list[Run]:
    groups: list[list[Amount]] = []
    for each in rewards:
        if groups and _goes_on_list(tokens, groups[-1][-1].at, each.at):
            groups[-1].append(each)
        else:
            groups.append([each])
    runs = []
    for group, share in zip(groups, shares(tokens, [(each[0].at, each[-1].at) for each in groups]), strict=True):
        start, stop = clause(tokens, group[0].at, STOP).start, clause(tokens, group[-1].at, STOP).stop
        runs.append(Run(tokens, group, range(max(share.start, start), min(share.stop, stop))))
    return runs


def _recalled(tokens: Tokens, first: Amount) -> list[Token]:
    """The first reward, where it comes again in "starting with the 1"."""
    places = (at for at in range(first.at + 1, len(tokens)) if tokens[at].is_value and tokens[at].value == first.value)
    leads = ((at, preceding(tokens, at, 4)) for at in places)
    return [tokens[at] for at, lead in leads if says(lead, *_STARTS) and not tagged(tokens[at].subjects, "gamma")]


def _goes_on_list(tokens: Tokens, last: int, at: int) -> bool:
    is_linked = at == last + 2 and tokens[last + 1].is_mark("→;")
    if is_linked and "," not in (word_at(tokens, last - 1), word_at(tokens, at + 1)):
        return True
    return is_listed(tokens, last, at) and not _stands_alone(tokens, at)


def _stands_alone(tokens: Tokens, at: int) -> bool:
    """The last of "3, 1 and 2 on every later step" is no part of the list."""
    if word_at(tokens, at - 1) != "and":
        return False
    tail = tokens[at + 1 : clause(tokens, at).stop]
    is_qualified = tagged(tail, "every", "later", "last") or any(token.kind == "ordinal" for token in tail)
    is_counted = any(token.has("spelt") and token.kind == "number" for token in tail)  # "10 and 15 on the last two"
    return bool((is_qualified and not is_counted) or tagged(tail[:1], "forever"))


def _is_whole_length(count: Amount, run: Run) -> bool:
    """As in "a 5-step episode", or "it lasts 5 steps" in a clause of its own."""
    before, after = preceding(run.tokens, count.at, 3), following(run.tokens, count.at, 2)
    is_apart = not any(each.at in clause(run.tokens, count.at) for each in run.rewards)
    is_picked = says(before[-1:], "last", "final", "first", "after") and not tagged(before, "ending")
    is_whole = says(after, "episode", "long", "total") or (is_apart and tagged([*before, *after], "length"))
    return bool(is_whole) and not is_picked


def _read_count(run: Run, count: Amount) -> None:
    """Tell "for 3 steps" from "3 steps later" and "after 3 steps"."""
    token = run.tokens[count.at]
    before = [each for each in preceding(run.tokens, count.at, 3) if each in run.words and not each.has("link")]
    after = [each for each in following(run.tokens, count.at, 2) if each in run.words]
    is_now = token_at(run.tokens, run.rewards[0].at + 1).has("at-once")  # and so only once
    is_wait = says(before[-1:], "after", "in") and not tagged(before, "ending")
    if (tagged(after, "delay") and not says(after, "away")) or says(before, "delay"):
        run.delay = steps_of(token)
        run.used += tagged(after, "delay") if not tagged(run.words, "every", "forever") else []
    elif is_wait and not run.rewards[1:] and not says(following(run.tokens, count.at, 3), "with", "of"):
        run.after = steps_of(token)
    elif run.count not in (None, token.value) or (token.value > 1 and is_now):
        raise run.doubt("how many steps there are")
    elif not (_is_one_term(run, run.words) and says(after[:1], "rewards")):  # "the two rewards were R_1 = 3 and ..."
        run.count, run.is_last = steps_of(token), says(before[-1:], "last", "final")
        firsts = [word for word in (*before[-1:], *after[:1]) if says(word, "first")]
        run.used += firsts
        if firsts or is_leading_count(run.tokens, count.at):
            run.start = 0
    run.used.append(token)


def _read_place(run: Run, base: int, lengths: list[Token]) -> None:
    """From "the fifth", "steps 2 to 4", "every one after the first", "t ≥ 2" and R_3."""
    free = [token for token in run.words if token.use is None and token not in run.used and token not in lengths]
    marks = [token for token in free if token.kind == "ordinal" or is_time(token)]
    marks = [token for token in marks if not (token.has("reference") and run.rewards[1:])]  # "Week 3: 1, 2, 5"
    marks = [t for t in marks if not (run.rewards[1:] and is_strange(token_at(run.words, run.words.index(t) - 1)))]
    lag = base - _is_later_return(run)  # the return from time 6 begins with R_7
    places = [steps_of(token) - (1 if token.kind == "ordinal" else lag) for token in marks] + _bounds(run, base)
    run.used += marks
    places += _subscripts(run, base, has_place=bool(places))
    if not places:
        return
    first = run.words.index(marks[0]) if marks else 0
    lead, tail = preceding(run.words, first, 3), run.words[first:]
    is_range = len(places) == 2 and says(tail, "to", "through", "-", "until", "…")
    between = run.words[first : run.words.index(marks[-1])] if marks else []
    is_parted = tagged(between, "tie", "wears-out", "pay", "cost") or any(map(is_strange, between[2:]))
    is_list = places == list(range(places[0], places[-1] + 1)) and not is_parted
    if not (is_range or len(set(places)) == 1 or is_list):
        raise run.doubt("when each reward comes")
    is_excepted = tagged(lead, "others") and run.tokens[run.rewards[0].at] in run.words[:first] and marks
    is_repeated = says(lead, "on") and (run.count or 0) > 1 and not run.rewards[1:] and run.start is None
    if (is_excepted or is_repeated or says(lead, "until", "before", "to")) and not places[1:]:
        raise run.doubt("on which steps the reward comes")
    run.start = places[0] + says(lead, "after")
    if places[-1] > places[0] and not tagged(run.words, "forever"):
        run.count = places[-1] - places[0] + 1
    run.fills = run.is_endless or (says(lead, "after", "from", "starting", "beginning") and not is_range)


def _subscripts(run: Run, base: int, has_place: bool) -> list[int]:
    places = []
    mentioned = [word for word in run.words if word.means("prize") and not (word.use or run.rewards[1:] or has_place)]
    for subject in run.tokens[run.rewards[0].at].subjects or mentioned:
        found = re.fullmatch(r"(?:t\+)?(\d{1,3})|t", subject.sub)
        if found and subject.means("prize", "return") and not (found[0] == "t" and (has_place or base)):
            place = int(found[1] or 0) - base + subject.means("return")
            places.append(0 if place + 1 == len(run.rewards) else place)  # R_1, ..., R_4 = 1, 2, 3, 4
    return places


def _read_extent(run: Run, is_first: bool) -> None:
    """Whether it is one step, the last step, every step that is left, or endless."""
    tokens, first, last = run.tokens, run.rewards[0].at, run.rewards[-1].at
    free = [token for token in run.words if token.use is None and token not in run.used]
    tail = [token for token in free if token.start >= tokens[first].end]
    is_dotted = any(word.use is None and dots.text == "…" for word, dots in pairwise(tokens[first : run.places.stop]))
    run.is_endless |= is_dotted or bool(tagged(tail if is_first else free, "forever"))
    is_open = (run.start is None and not run.delay) or (run.start == 0 and bool(tagged(tail[:2], "every")))
    goes_on = is_open or run.is_endless or bool(tagged(free, "later"))
    run.fills = (run.fills or (goes_on and _speaks_of_many(run, free))) and not _is_one_term(run, free)
    is_ending = tagged(following(tokens, first, 3), "ending") and tagged(tokens, "remaining") and first == last
    run.is_last |= bool(tagged(free, "last") or (is_ending and run.start is None)) and not run.fills
    if token_at(tokens, run.places.start).has("except") and run.start is None and not run.is_last:
        told = [word for word in tokens[run.places.stop :] if word.kind == "ordinal" and not word.use]
        if len(told) != 1 or not says(preceding(tokens, tokens.index(told[0]), 2), "on", "with"):
            raise run.doubt("which step is the exception")
        run.start, run.used = steps_of(told[0]) - 1, run.used + told  # "... on which it falls. It falls on the sixth"


def _speaks_of_many(run: Run, free: Tokens) -> bool:
    """As "every step", "afterwards", "the other moves" and "zeros" do, and "the following step" does not."""
    steps = [word for word in free if word.has("step") and not word.has("pay")]
    singles = [word for word, noun in pairwise(free) if noun in steps and not noun.text.endswith("s")]
    is_single = says(singles, "the", "next", "following")
    words = tagged(free, "every", "remaining", "onward" if is_single else "later")
    if any(not word.has("boundary", "except") for word in words):
        return True
    reward = run.tokens[run.rewards[-1].at]
    is_counted = run.count or run.delay or run.after or run.rewards[1:] or run.start is not None
    is_counted = is_counted or any(word.is_value for word in free if word is not reward)
    nouns = [word for word in [reward, *steps] if word.text == "moves" or not word.has("moves")]
    is_plural = any(noun.text.endswith("s") for noun in nouns)
    return is_plural and not is_counted


def _is_one_term(run: Run, free: Tokens) -> bool:
    """As R_3 and G_4 are."""
    subjects = run.tokens[run.rewards[0].at].subjects
    goes_on = run.is_endless or tagged(free, "every", "onward")
    return _is_later_return(run) or (any(subject.sub.isdecimal() for subject in subjects) and not goes_on)
