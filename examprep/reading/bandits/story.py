"""Names that are ordinary words, found by what differs between parallel clauses: "jazz 3 times, rock 4 times"."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from examprep.reading.bandits.facts import OF_AN_ARM, OPEN
from examprep.reading.bandits.names import MOST_ARMS
from examprep.reading.bandits.places import Clauses, clause_at, is_plural, spots_in
from examprep.reading.bandits.readings import Reading
from examprep.reading.paper import Sentence
from examprep.reading.spots import Spot, says, spots
from examprep.reading.tokens import Token, stem

HARMLESS = {"arm", "numbered", "data", "unit", "currency", "reference", "length", "cycle", "delay", "payer", "vague"}
HARMLESS |= {"period", "football", "step", "ending", "outcome-verb", "irregular", "heading", "tie-rule"}
NEVER = (
    "common", "plain", "determiner", "owner", "equals", "link", "boundary", "and", "wh", "each", "leftover", "times",
    "method", "average", "estimate", "prize", "arm-only", "true", "observed", "expected", "chance", "count", "sum",
    "rate", "always", "afterwards", "prior", "posterior", "regret",
)  # fmt: skip


def _can_name(word: Token) -> bool:
    if word.kind != "word" or word.use or len(word.text) < 2 or word.symbol or word.sub:
        return False
    is_verb = word.text.endswith(("ed", "ly")) and word.text.islower() and len(word.text) > 4
    return word.has("namelike") or (word.tags <= HARMLESS and not is_verb)


def _may_name(here: Spot) -> bool:
    """One of our own words is a name too if it is written like one: "the dock", "Express"."""
    word = here.token
    is_marked = (says(here.previous, "the") and not is_plural(word)) or (here.at > 0 and word.text.istitle())
    is_free = (
        word.kind == "word" and word.text.isalpha() and len(word.text) > 2 and not word.has(*NEVER) and not word.use
    )
    is_verb = here.previous.has("doer") or says(here.previous, "them")
    is_counted = is_plural(word) and (here.previous.kind == "number" or here.previous.has("each", "them"))
    return (_can_name(word) or (is_marked and is_free)) and not is_verb and not is_counted


def listed_names(sentences: Sequence[Sentence], count: int) -> list[str]:
    """From "three drinks: tea, coffee and juice"."""
    for sentence in sentences:
        runs: list[list[Spot]] = [[]]
        is_joined = False
        for here in spots(sentence.tokens):
            word = here.token
            if word.is_mark(",/") or word.has("and"):
                is_joined = True
            elif _can_name(word) and runs[-1] and is_joined and not word.has("arm-only"):
                runs[-1].append(here)
                is_joined = False
            elif not says(word, "the", "a") and not (word.has("arm") and runs[-1]):
                runs.append([here] if _can_name(word) else [])
                is_joined = False
        for run in (run for run in runs if len(run) == count > 1):
            before = run[0].previous
            if count > 2 or before.kind == "mark" or before.has("arm", "owner", "naming"):
                return [here.token.name for here in run]
    return []


def in_full(words: list[str], sentences: Sequence[Sentence]) -> list[str]:
    """Each name with the word that always goes with it: "Main Street", "beer traps,", "iced tea" among such others."""
    places = [[here for here in spots_in(sentences) if here.token.text == word] for word in words]
    found = list(words)
    for step in (-1, 1):
        beside = [{here.near(step).text.casefold() for here in own} for own in places]
        are_own = [len(texts) == 1 and beside.count(texts) == 1 for texts in beside]
        partners = {
            at: own[0] for at, own in enumerate(places) if are_own[at] and _is_partner(own[0].near(step), words)
        }
        for at, here in partners.items():
            partner, word = here.near(step).name, words[at]
            is_alike = step < 0 and len(partners) == len(words) and word.islower()
            is_noun = step > 0 and here.at == 0 and here.near(2).is_mark(",:") and not partner.endswith("ed")
            is_noun |= (
                step > 0 and says(here.previous, "the") and here.near(2).has("pay") and not is_plural(here.following)
            )
            if found[at] == word and ((partner.istitle() and word.istitle()) or is_alike or is_noun):
                found[at] = " ".join([word, partner][::step])
    return found


def _is_partner(word: Token, names: list[str]) -> bool:
    is_plain = _can_name(word) or (word.text.endswith("ed") and not word.tags)
    return is_plain and word.name not in names and not word.has("arm-only")


def parallel_names(readings: list[Reading], sentences: Sequence[Sentence]) -> list[str]:
    """A name for each of the clauses that state the same kind of fact, if there are such."""
    readings = [
        each for each in readings if each.role in (*OF_AN_ARM, "failure-rate", "ratio") and each.role != "start"
    ]
    readings = [each for each in readings if each.is_one or each.role == "rewards"]
    anywhere = Counter(stem(token.text) for line in sentences for token in line.tokens if token.kind == "word")
    rivals = []
    for role, count in sorted(Counter(each.role for each in readings).items(), key=lambda each: each[0] in OPEN):
        anchors = [each for each in readings if each.role == role] if 1 < count <= MOST_ARMS else []
        found = {stem(name): name for name in reversed(_best(anchors, anywhere))}
        rivals += [list(reversed(found.values()))] if len(found) > 1 else []
    return max(rivals, key=lambda names: all(anywhere[stem(name)] > 1 for name in names), default=[])


def _window(anchor: Reading, anchors: list[Reading]) -> list[Spot]:
    """The words that may name its arm: before an opening colon, or in its clause, or else in the clauses before it."""
    places = list(spots(anchor.clauses.tokens))
    beside = [each for each in anchors if each.sentence is anchor.sentence]
    colon = next((here.at for here in places[: min(anchor.at, 5)] if here.token.is_mark(":→")), 0)
    heads = [here for here in places[:colon] if _can_name(here.token) or (colon == 1 and here.token.text.istitle())]
    if heads and len(beside) == 1:
        return heads
    start = max((here.at for here in places[: anchor.at] if here.token.is_mark(":")), default=0)
    places = places[start:] if len(beside) > 1 and start + 1 < beside[0].at and beside[0] is anchor else places
    own = anchor.number
    taken = max((each.number for each in beside if each.at < anchor.at), default=-1)
    windows = (
        [here for here in places if anchor.clauses.numbers[here.at] == number and _may_name(here)]
        for number in range(own, min(taken, own - 1), -1)
    )
    return next(filter(None, windows), [])


def _best(anchors: list[Reading], anywhere: Counter[str]) -> list[str]:
    windows = [_window(anchor, anchors) for anchor in anchors]
    spread = Counter(word for window in windows for word in {stem(here.token.text) for here in window})
    leads = Counter(here.previous.text.casefold() for window in windows for here in window)
    filled = sum(map(bool, windows))
    are_adjacent = all(
        window[-1].at + 1 == anchor.at for anchor, window in zip(anchors, windows, strict=True) if window
    )

    are_titled = any(here.token.text.istitle() and here.at > 0 for window in windows for here in window)

    most = filled if filled < 4 or anchors[0].role == "rewards" or are_adjacent else filled // 2 + 1

    def is_shared(word: Token) -> bool:
        return spread[stem(word.text)] >= most

    def score(here: Spot, anchor: Reading) -> float:
        word, before, after = here.token, here.previous, here.following
        return (
            2 * (anywhere[stem(word.text)] > spread[stem(word.text)] and not word.has("arm"))
            + 2 * (word.text[0].isupper() and (here.at > 0 or are_titled))
            + 2 * ((after.has("arm", "pronoun") and not is_plural(after)) or is_shared(after) or after.is_mark(":=→~"))
            + (before.has("arm") or is_shared(before) or leads[before.text.casefold()] > 1)
            + (are_adjacent and here.at + 1 == anchor.at)
            + 3 * (after.is_mark("(") and here.at < anchor.at <= here.at + 4)
            + word.has("namelike") / 2
            - 3 * word.has("arm")
            - 2 * (not _can_name(word))
            - (is_plural(word) or word.text.endswith("ing")) / 2
            - (abs(here.at - anchor.at) + (here.at > anchor.at)) / 4
        )

    best: dict[Reading, Spot] = {}
    for anchor, window in zip(anchors, windows, strict=True):
        if rivals := [here for here in window if not is_shared(here.token) and not here.token.has("arm-only")]:
            best[anchor] = max(rivals, key=partial(score, anchor=anchor))
    found = _aligned(best, anchors)
    return [here.token.name for here in [*found, *_without_values(found)]]


def _aligned(best: dict[Reading, Spot], anchors: list[Reading]) -> list[Spot]:
    """Where the other clauses agree on the name's place, the word there is one, even if it is also a word of ours."""
    places = Counter((here.at - anchor.at, _joint(here, anchor)) for anchor, here in best.items())
    are_titled = all(here.token.text.istitle() for here in best.values())
    for (offset, joint), count in places.most_common(1):
        for anchor in anchors if count == len(anchors) - 1 > 1 else []:
            here = Spot(anchor.clauses.tokens, anchor.at + offset)
            is_word = here.token.kind == "word" and here.token.text.isalpha() and not here.token.has(*NEVER[2:])
            is_verb = here.token.has("pay") or here.token.text.endswith(("ing", "ed"))
            is_settled = anchor in best and (is_verb or are_titled)
            if is_word and _joint(here, anchor) == joint and not is_settled:
                best[anchor] = here
    return [best[anchor] for anchor in anchors if anchor in best]


def _joint(name: Spot, anchor: Reading) -> str:
    """The word beside a name on the side of its number, if there is one between them."""
    return "" if abs(name.at - anchor.at) == 1 else name.near(1 if name.at < anchor.at else -1).text


def _without_values(found: list[Spot]) -> list[Spot]:
    """The "west" of "north 2, east 1 and west", which stands as the other names do."""
    if len(found) < 2 or len({id(here.tokens) for here in found}) > 1:
        return []
    leads = {here.previous.text if clause_at(here).index(here.token) > 1 else "" for here in found[1:]}
    numbers = Clauses(found[0].tokens).numbers
    between = range(numbers[found[0].at] + 1, numbers[found[-1].at] + 2)
    short = [here for here in spots(found[0].tokens) if numbers[here.at] in between and len(clause_at(here)) < 7]
    return [
        here
        for here in short
        if _can_name(here.token)
        and sum(map(_can_name, clause_at(here))) == 1
        and not any(word.is_value or word.kind == "ordinal" for word in clause_at(here))
        and (here.previous.text if clause_at(here).index(here.token) > 1 else "") in leads
    ]
