"""Names that are ordinary words, found by what differs between parallel clauses: "jazz 3 times, rock 4 times"."""

from collections import Counter
from collections.abc import Sequence

from examprep.reading.bandits.facts import OF_AN_ARM, OPEN
from examprep.reading.bandits.names import MOST_ARMS
from examprep.reading.bandits.places import Line, Place, is_plural
from examprep.reading.bandits.readings import Reading
from examprep.reading.paper import Sentence
from examprep.reading.spots import says
from examprep.reading.tokens import Token, stem

HARMLESS = {"arm", "numbered", "data", "unit", "currency", "reference", "length", "cycle", "delay", "payer", "vague"}
HARMLESS |= {"step", "ending", "outcome-verb", "irregular", "heading", "tie-rule"}
NEVER = (
    "common", "plain", "determiner", "owner", "equals", "link", "boundary", "and", "wh", "each", "leftover", "times",
    "method", "average", "estimate", "prize", "arm-only", "true", "observed", "expected", "chance", "count", "sum",
    "rate", "afterwards", "prior", "posterior", "regret",
)  # fmt: skip


def _can_name(word: Token) -> bool:
    if word.kind != "word" or word.use or len(word.text) < 2 or word.symbol or word.sub:
        return False
    is_verb = word.text.endswith(("ed", "ly")) and word.text.islower() and len(word.text) > 4
    return word.has("namelike") or (word.tags <= HARMLESS and not is_verb)


def _may_name(here: Place) -> bool:
    """One of our own words is a name too if it is written like one: "the dock", "Express"."""
    word = here[0]
    is_marked = (says(here[-1], "the") and not is_plural(word)) or (here.at > 0 and word.text.istitle())
    is_free = (
        word.kind == "word" and word.text.isalpha() and len(word.text) > 2 and not word.has(*NEVER) and not word.use
    )
    return (_can_name(word) or (is_marked and is_free)) and not (
        is_plural(word) and (here[-1].kind == "number" or here[-1].has("each", "them"))
    )


def listed_names(sentences: Sequence[Sentence], count: int) -> list[str]:
    """From "three drinks: tea, coffee and juice"."""
    for sentence in sentences:
        runs: list[list[Place]] = [[]]
        is_joined = False
        for here in Line(sentence.tokens):
            word = here[0]
            if word.is_mark(",/") or word.has("and"):
                is_joined = True
            elif _can_name(word) and runs[-1] and is_joined and not word.has("arm-only"):
                runs[-1].append(here)
                is_joined = False
            elif not says(word, "the", "a") and not (word.has("arm") and runs[-1]):
                runs.append([here] * _can_name(word))
                is_joined = False
        for run in (run for run in runs if len(run) == count > 1):
            before = run[0][-1]
            if count > 2 or before.kind == "mark" or before.has("arm", "owner", "naming"):
                return [here[0].name for here in run]
    return []


def in_full(words: list[str], sentences: Sequence[Sentence]) -> list[str]:
    """Each name with the word that always goes with it: "Main Street", and "iced tea" among others like it."""
    places = [here for line in sentences for here in Line(line.tokens)]
    found = list(words)
    for step in (-1, 1):
        beside = [[here[step] for here in places if here[0].name == word] for word in words]
        spread = Counter(text for own in beside for text in {each.text.casefold() for each in own})
        partners = {
            at: own[0].name
            for at, own in enumerate(beside)
            if len({each.text.casefold() for each in own}) == 1
            and spread[own[0].text.casefold()] == 1
            and (_can_name(own[0]) or (own[0].text.endswith("ed") and not own[0].tags))
            and own[0].name not in words
            and not own[0].has("arm-only")
            and not own[0].text.endswith("s")
        }
        for at, partner in partners.items():
            is_titled = partner.istitle() and words[at].istitle()
            if found[at] == words[at] and (
                is_titled or (step < 0 and len(partners) == len(words) and words[at].islower())
            ):
                found[at] = " ".join([words[at], partner][::step])
    return found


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
        rivals += [list(reversed(found.values()))] * (len(found) > 1)
    return max(rivals, key=lambda names: all(anywhere[stem(name)] > 1 for name in names), default=[])


def _window(anchor: Reading, anchors: list[Reading]) -> list[Place]:
    """The words that may name its arm: before an opening colon, or in its clause, or else in the clauses before it."""
    places = list(anchor.here.line)
    beside = [each for each in anchors if each.sentence is anchor.sentence]
    colon = next((here.at for here in places[: min(anchor.at, 5)] if here[0].is_mark(":→")), 0)
    heads = [here for here in places[:colon] if _can_name(here[0]) or (colon == 1 and here[0].text.istitle())]
    if heads and len(beside) == 1:
        return heads
    own = anchor.here.number
    taken = max((each.here.number for each in beside if each.at < anchor.at), default=-1)
    windows = (
        [here for here in places if here.number == number and _may_name(here)]
        for number in range(own, min(taken, own - 1), -1)
    )
    return next(filter(None, windows), [])


def _best(anchors: list[Reading], anywhere: Counter[str]) -> list[str]:
    windows = [_window(anchor, anchors) for anchor in anchors]
    spread = Counter(word for window in windows for word in {stem(here[0].text) for here in window})
    leads = Counter(here[-1].text.casefold() for window in windows for here in window)
    filled = sum(map(bool, windows))
    are_adjacent = all(
        window[-1].at + 1 == anchor.at for anchor, window in zip(anchors, windows, strict=True) if window
    )

    are_titled = any(here[0].text.istitle() and here.at > 0 for window in windows for here in window)

    most = filled if filled < 4 or anchors[0].role == "rewards" or are_adjacent else filled // 2 + 1

    def is_shared(word: Token) -> bool:
        return spread[stem(word.text)] >= most

    def score(here: Place, anchor: Reading) -> float:
        word, before, after = here[0], here[-1], here[1]
        return (
            2 * (anywhere[stem(word.text)] > spread[stem(word.text)] and not word.has("arm"))
            + 2 * (word.text[0].isupper() and (here.at > 0 or are_titled))
            + 2 * ((after.has("arm", "pronoun") and not is_plural(after)) or is_shared(after) or after.is_mark(":=→"))
            + (before.has("arm") or is_shared(before) or leads[before.text.casefold()] > 1)
            + (are_adjacent and here.at + 1 == anchor.at)
            + word.has("namelike") / 2
            - 3 * word.has("arm")
            - 2 * (not _can_name(word))
            - (is_plural(word) or word.text.endswith("ing")) / 2
            - (abs(here.at - anchor.at) + (here.at > anchor.at)) / 4
        )

    found: list[Place] = []
    for anchor, window in zip(anchors, windows, strict=True):
        scores = {
            here: score(here, anchor) for here in window if not is_shared(here[0]) and not here[0].has("arm-only")
        }
        found += [max(scores, key=scores.__getitem__)] if scores else []
    return [here[0].name for here in [*found, *_without_values(found)]]


def _without_values(found: list[Place]) -> list[Place]:
    """The "west" of "north 2, east 1 and west", which stands as the other names do."""
    if len(found) < 2 or len({id(here.line) for here in found}) > 1:
        return []
    leads = {here[-1].text if here.clause.index(here[0]) > 1 else "" for here in found[1:]}
    short = [
        here for here in found[0].line if found[0].number < here.number <= found[-1].number + 1 and len(here.clause) < 7
    ]
    return [
        here
        for here in short
        if _can_name(here[0])
        and sum(map(_can_name, here.clause)) == 1
        and not any(word.is_value or word.kind == "ordinal" for word in here.clause)
        and (here[-1].text if here.clause.index(here[0]) > 1 else "") in leads
    ]
