"""Names that are ordinary words, found by what differs between parallel clauses: "jazz 3 times, rock 4 times"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from examprep.reading.bandits.facts import BELIEFS, OF_AN_ARM, OPEN
from examprep.reading.bandits.forms import is_past, is_plural, is_story
from examprep.reading.bandits.names import MOST_ARMS
from examprep.reading.bandits.places import STOPS, Clauses, clause_at, spots_in
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, stem
from examprep.reading.sentences.vocabulary import is_listed

NEVER = (
    "determiner", "owner", "equals", "link", "boundary", "and", "wh", "each", "leftover", "times", "method", "average",
    "estimate", "prize-only", "arm-only", "true", "observed", "expected", "chance", "count", "sum", "rate", "always",
    "afterwards", "prior", "posterior", "regret", "pronoun", "denial", "parameter", "best", "greedy", "grammar",
    "worse",
)  # fmt: skip
REACH = 20  # words between a name and its number
CONVINCING = -1  # the score that a name needs


def _can_name(word: Token) -> bool:
    if word.kind != "word" or word.use or len(word.text) < 2 or word.symbol or word.sub or word.text[-1] == "'":
        return False
    is_verb = word.text.islower() and len(word.text) > 4 and word.text.endswith(("ed", "ly"))
    return word.has("namelike") or (is_story(word) and not is_verb and not is_listed(word.text, "linking"))


def _may_name(here: Spot) -> bool:
    """One of our own words may be a name too, but not a word of grammar, a verb, or the noun that a number counts."""
    word = here.token
    is_long = word.kind == "word" and word.text.isalpha() and len(word.text) > 2 - word.text.istitle()
    is_free = is_long and not (word.use or word.has(*NEVER))
    is_verb = here.near(-1 - says(here.previous, "then")).has("doer") or says(here.previous, "them")
    is_verb |= word.has("pull") and word.text.islower() and word.text.endswith("s") and here.following.is_value
    is_key = word.has("unit") and here.following.is_mark(":=")
    is_counted = is_plural(word) and (here.previous.kind == "number" or here.previous.has("each", "them") or is_key)
    return (_can_name(word) or (is_free and not is_listed(word.text, "linking"))) and not is_verb and not is_counted


def listed_names(sentences: Sequence[Sentence], count: int, told: list[str]) -> list[str]:
    """From "three drinks: tea, coffee and juice": a list that is as long as the arms, or holds two that are told of."""
    stems, anywhere = {*map(stem, told)}, _occurrences(sentences)
    runs = (run for sentence in sentences for run in _lists(sentence))
    for run in (run if anywhere[stem(run[0].token.text)] or len(run) < 3 else run[1:] for run in runs):
        before, words = run[0].previous, {stem(here.token.text): here.token.name for here in run}
        is_introduced = count > 2 or before.kind == "mark" or before.has("arm", "owner", "naming")
        is_plain = any(_can_name(here.token) for here in run) and run[0].token.text != run[-1].following.text
        do_recur = all(anywhere[word] > 1 for word in words) and len(words) >= len(stems)
        if is_plain and len(words.keys() & stems) > (not do_recur) and (len(words) > len(stems) or do_recur):
            return list(words.values())
        if len(words) == count and is_introduced and is_plain and (words.keys() & stems or count > len(stems)):
            return list(words.values())
    return told


def _occurrences(sentences: Sequence[Sentence]) -> Counter[str]:
    """How often each word comes. The noun of "which paper" is what all the arms are, and so counts as none."""
    found = Counter(stem(token.text) for line in sentences for token in line.tokens if token.kind == "word")
    for here in spots_in((line for line in sentences if line.is_request), "wh"):
        if says(here.token, "which"):
            found[stem(here.following.text)] = 0
    return found


def _lists(sentence: Sentence) -> list[list[Spot]]:
    """Words with nothing but commas, "and" and articles between them."""
    runs: list[list[Spot]] = [[]]
    is_joined = False
    for here in spots(sentence.tokens):
        word = here.token
        is_item = _can_name(word) or (_may_name(here) and (here.following.is_mark(STOPS) or here.following.has("and")))
        is_item &= not (is_plural(word) and (here.previous.kind == "number" or here.previous.has("possessive")))
        if word.is_mark(",/") or word.has("and"):
            is_joined = True
        elif is_item and runs[-1] and is_joined and not word.has("arm-only"):
            runs[-1].append(here)
            runs += [[]] if has(here.before(2), "and") and len(runs[-1]) > 1 and not here.following.has("and") else []
            is_joined = False
        elif not says(word, "the", "a", "by") and not (word.has("arm") and runs[-1]):
            runs.append([here] if is_item else [])
            is_joined = False
    runs = [run[1:] if _opens_with_noun(run) else run for run in runs]
    return [run for run in runs if len(run) > 1]


def _opens_with_noun(run: list[Spot]) -> bool:
    """As "a page, Otter and Heron" does."""
    return len(run) > 2 and run[0].token.text.islower() and all(here.token.text.istitle() for here in run[1:])


def in_full(words: list[str], sentences: Sequence[Sentence]) -> list[str]:
    """Each name with the word that always goes with it: "Main Street", "beer traps,", "iced tea" among such others."""
    places = [[here for here in spots_in(sentences) if here.token.text == word] for word in words]
    found = list(words)
    for step in (-1, 1):
        beside = [{here.near(step).text.casefold() for here in own} for own in places]
        are_own = [len(texts) == 1 == sum(texts <= other for other in beside) for texts in beside]
        firsts = {at: own[0] for at, own in enumerate(places) if are_own[at]}
        partners = {at: here for at, here in firsts.items() if _is_partner(here.near(step), words)}
        for at, here in partners.items():
            partner, word = here.near(step).name, words[at]
            is_alike = len(partners) == len(words) and word.islower()
            is_alike &= step < 0 or (says(here.previous, "the") and not partner.endswith(("s", "ed", "ing")))
            is_noun = step > 0 and _is_before_noun(here, len(places[at]) > 1 and {"one"} not in beside)
            if found[at] == word and ((partner.istitle() and word.istitle()) or is_alike or is_noun):
                found[at] = " ".join([word, partner][::step])
    return found


def _is_before_noun(name: Spot, recurs: bool) -> bool:
    """Whether the word after it is no verb."""
    word, is_subject = name.following, says(name.previous, "the") or name.at == 0
    if name.at == 0 and name.near(2).is_mark(",:"):
        return not word.text.endswith("ed")
    is_paying = is_subject and name.near(2).has("pay") and not is_plural(word)
    return is_paying or (recurs and not word.text.endswith(("s", "ed", "ing")))


def _is_partner(word: Token, names: list[str]) -> bool:
    return _can_name(word) and word.name not in names and not word.has("arm-only")


def parallel_names(readings: list[Reading], sentences: Sequence[Sentence]) -> list[str]:
    """A name for each of the clauses that state the same kind of fact, if there are such."""
    anywhere = _occurrences(sentences)
    kinds: dict[str, list[Reading]] = defaultdict(list)
    for each in readings:
        if each.first.use:
            continue
        if each.role in (*OF_AN_ARM, "failure-rate", "ratio") and (each.is_one or each.role == "rewards"):
            kinds["level" if each.role in (*OPEN, "start") else each.role].append(each)
            kinds["entry"] += [each] if _is_entry(each) else []
        is_paid = each.near(-1).has("pay") or not any(word.is_value for word in each.here.before(each.at))
        if is_paid and each.role not in ("pulls", "failures", *BELIEFS) and each.sentence.has("chance", "rest", "sure"):
            kinds["paid"].append(each)
    groups = [own for own in kinds.values() if len({each.passage for each in own}) < len(own) <= MOST_ARMS]
    rivals = [found for anchors in groups for found in _line_ups(anchors, anywhere) if len(_distinct(found)) > 1]
    best = _distinct(max(rivals, key=_total, default=[]))
    untried = [Spot(each.here.tokens, each.at + 1) for each in readings if best and each.first.has("untried")]
    found = [*best, *_without_values(best), *(here for here in untried if _can_name(here.token))]
    return list(dict.fromkeys(here.token.name for here in found))


def _is_entry(reading: Reading) -> bool:
    """One of "jazz 3, coins 0.5", whatever role its word has suggested."""
    step = -1 - reading.near(-1).is_mark(":=→")
    ends = (reading.near(step - 1), reading.near(1))
    is_apart = all(word.kind == "mark" or word.has("and") or says(word, "are") for word in ends)
    return reading.near(step).kind == "word" and is_apart and not reading.first.has("spelt")


@dataclass
class Candidate:
    """A word that may name the arm of a number."""

    here: Spot
    offset: int  # from the number
    score: float

    def rate(self, other: "Candidate") -> float:
        """How well another number's candidate goes with this one. An arm is often spoken of again."""
        return other.score + self.likeness(other) + 2 * (other.here.token.text == self.here.token.text)

    def likeness(self, other: "Candidate") -> float:
        """Names stand alike in their clauses, and are written alike."""
        one, two = self.here, other.here
        signs = [
            (-1.5, self.offset * other.offset < 0),
            (0.5, self.offset == other.offset),
            (1.5, self.offset == other.offset == -1),
            (1, one.token.text.istitle() and two.token.text.istitle()),
            (2, _context(one.previous) == _context(two.previous)),
            (0.5, _context(one.following) == _context(two.following)),
        ]
        return sum(weight for weight, holds in signs if holds)


def _context(word: Token) -> str:
    if word.is_value or word.text.endswith("'s"):
        return "0" if word.is_value else "the"
    return "," if word.is_mark(STOPS) or word.has("and") else word.text.casefold()


def _distinct(line_up: list[Candidate]) -> list[Spot]:
    firsts: dict[str, Spot] = {}
    for each in line_up:
        firsts.setdefault(stem(each.here.token.text), each.here)
    return list(firsts.values())


def _total(line_up: list[Candidate]) -> float:
    return sum(each.score - CONVINCING for each in line_up)


def _line_ups(anchors: list[Reading], anywhere: Counter[str]) -> Iterator[list[Candidate]]:
    """For each likely name of the first and the last numbers, the names of the others that are most like it."""
    sides = [_candidates(anchors, side, anywhere) for side in (-1, 1)]
    options = [sorted(a + b, key=attrgetter("score"))[-4:] for a, b in zip(*sides, strict=True) if a + b]
    for model in (each for own in options[:2] + options[2:][-1:] for each in own):
        picks = [max(own, key=model.rate) for own in options]
        found = []
        for pick in picks:
            others = [other for other in picks[:6] if other.here.token is not pick.here.token]
            score = pick.score + max(map(pick.likeness, others), default=0)
            if score >= CONVINCING:
                found.append(replace(pick, score=score))
        yield list({each.here.token: each for each in found}.values())


def _stretch(anchor: Reading, neighbour: Reading | None, side: int) -> list[Spot]:
    """The words on one side of a number, as far as the next number of its kind."""
    tokens = anchor.clauses.tokens
    start, end = (max(anchor.at - REACH, 0), anchor.at) if side < 0 else (anchor.last + 1, anchor.last + 7)
    if neighbour and neighbour.sentence is anchor.sentence:
        start, end = (max(start, neighbour.last), end) if side < 0 else (start, min(end, neighbour.at))
    return [Spot(tokens, at) for at in range(start, min(end, len(tokens))) if tokens[at].kind == "word"]


def _candidates(anchors: list[Reading], side: int, anywhere: Counter[str]) -> list[list[Candidate]]:
    """The words on one side of each number, without those that its fellows share."""
    neighbours = [None, *anchors[:-1]] if side < 0 else [*anchors[1:], None]
    stretches = [_stretch(anchor, other, side) for anchor, other in zip(anchors, neighbours, strict=True)]
    spread = Counter(word for own in stretches for word in {stem(here.token.text) for here in own})
    filled = max(sum(map(bool, stretches)), 2)
    most = filled if filled < 4 or anchors[0].role == "rewards" or all(map(_is_entry, anchors)) else filled // 2 + 1
    shared = {word for word, count in spread.items() if count >= most}
    recurring = {word for word, count in spread.items() if anywhere[word] > count}
    found = []
    for anchor, own in zip(anchors, stretches, strict=True):
        words = [here for here in own if _may_name(here) and stem(here.token.text) not in shared]
        words = [here for here in words if anywhere[stem(here.token.text)]]
        scores = {here: _score(here, shared, recurring) - _distance(here, anchor) for here in words}
        found.append([Candidate(here, here.at - anchor.at, score) for here, score in scores.items()])
    return found


def _score(here: Spot, shared: set[str], recurring: set[str]) -> float:
    """How much it looks like a name, wherever its number is."""
    word, before, after = here.token, here.previous, here.following
    is_ours = not _can_name(word)
    signs = [
        (-2, is_ours),
        (2, stem(word.text) in recurring and not word.has("arm", "common", "plain")),
        (2, word.text[0].isupper() and here.at > 0),
        (1, here.at == 0),
        (0.5, before.is_mark(",;:") or before.has("and")),
        (1.5, _context(before) == "the"),
        (0.5, before.has("owner")),
        (1, before.has("arm") or stem(before.text) in shared),
        (1.5, after.has("arm", "pronoun") and not is_plural(after)),
        (1.5, after.is_mark(":=→~(")),
        (1.5, stem(after.text) in shared),
        (1, (after.has("equals", "link", "pay") or is_past(after)) and not after.has("owner", "determiner")),
        (0.5, word.has("namelike")),
        (-1, says(before, "a", "an")),
        (-0.5, is_past(before) or says(before, "is", "was", "were", "are")),
        (-2, has(here.before(2), "doer") and is_plural(word)),
        (-2, word.has("arm") and not word.has("namelike")),
        (-2, word.has("common") and not word.has("namelike")),
        (-2, is_past(word) and is_ours and not says(before, "the")),
        (-5, word.has("period") and word.text.endswith("day")),
        (-0.5, is_plural(word)),
        (-1, word.text.endswith("ing")),
    ]
    return sum(weight for weight, holds in signs if holds)


def _distance(here: Spot, anchor: Reading) -> float:
    """Names rather come before their numbers, and in the same clause."""
    numbers = anchor.clauses.numbers
    clauses = min(abs(numbers[here.at] - numbers[end]) for end in (anchor.at, anchor.last))
    if here.at < anchor.at:
        return 0.2 * (anchor.at - here.at) + 0.5 * clauses
    between = [word.text for word in here.tokens[anchor.last + 1 : here.at]]
    return -1 if between in (["for"], ["for", "the"]) else 0.25 + 0.25 * (here.at - anchor.last) + 3 * clauses


def _without_values(found: list[Spot]) -> list[Spot]:
    """The "west" of "north 2, east 1 and west", which stands as the other names do."""
    if len(found) < 2 or len({id(here.tokens) for here in found}) > 1:
        return []
    leads, numbers = {*map(_lead, found[1:])}, Clauses(found[0].tokens).numbers
    between = range(numbers[found[0].at] + 1, numbers[found[-1].at] + 3)
    others = [here for here in spots(found[0].tokens) if numbers[here.at] in between and _can_name(here.token)]
    return [here for here in others if _lead(here) in leads and _is_bare(clause_at(here))]


def _lead(name: Spot) -> str:
    return name.previous.text if clause_at(name).index(name.token) > 1 else ""


def _is_bare(clause: list[Token]) -> bool:
    has_number = any(word.is_value or word.kind == "ordinal" for word in clause)
    return len(clause) < 7 and sum(map(_can_name, clause)) < 3 and not has_number
