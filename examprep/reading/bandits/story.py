"""Names that are ordinary words, found by what differs between parallel clauses: "jazz 3 times, rock 4 times"."""

from collections import Counter
from collections.abc import Sequence

from examprep.reading.amounts import token_at
from examprep.reading.bandits.roles import Reading
from examprep.reading.bandits.wording import clauses, is_plural
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, stem

NOT_ANCHORS = ("horizon", "round", "t", "arms", "c", "temperature", "epsilon", "baseline", "margin", "risk", "start", "things", "")
HARMLESS = frozenset({"arm", "numbered", "data", "unit", "currency", "reference", "length", "cycle", "delay", "payer"})
NEVER = ("common", "plain", "determiner", "owner", "equals", "link", "boundary", "and", "method", "average", "estimate", "times", "prize", "arm-only", "wh", "true", "observed", "expected", "chance", "count", "sum", "each", "rest", "rate", "afterwards", "prior", "posterior", "regret")


def story_names(readings: Sequence[Reading], lines: Sequence[Sentence]) -> list[str]:
    """A name for each of the clauses that state the same kind of fact, if there are such."""
    readings = [each for each in readings if each.role not in ("count", "level") or len(each.values) == 1]
    roles = Counter(each.role for each in readings if each.role not in NOT_ANCHORS)
    anywhere = Counter(stem(token.text) for line in lines for token in line.tokens if token.kind == "word")
    for role in (role for role, count in roles.items() if 1 < count <= 200):
        anchors = [each for each in readings if each.role == role]
        windows = [_window(each, anchors) for each in anchors]
        found = list({stem(name): name for name in reversed(_best(anchors, windows, anywhere))}.values())[::-1]
        if len(found) > 1:
            return found
    return []


def listed_names(lines: Sequence[Sentence], count: int | None) -> list[str]:
    """From "three drinks: tea, coffee and juice", where `count` says how many to look for."""
    for line in lines:
        tokens, runs = line.tokens, [[]]  # type: tuple[list[Token], list[list[int]]]
        for at, token in enumerate(tokens):
            is_joined = bool(runs[-1]) and any(t.is_mark(",/") or t.has("and") for t in tokens[runs[-1][-1] : at])
            if _can_name(token) and not token.has("arm-only") and is_joined:
                runs[-1].append(at)
            elif _can_name(token) and not (runs[-1] and token.has("arm")):
                runs.append([at])
            elif not (token.is_mark(",/") or token.has("and", "arm") or token.text in ("the", "a")):
                runs.append([])
        for run in (run for run in runs if len(run) > 1 and len(run) == (count or len(run))):
            before = token_at(tokens, run[0] - 1)
            is_announced = before.is_mark(":(,-—") or before.has("arm") or before.text in ("between", "among", "called", "named")
            if is_announced or (count and (count > 2 or before.has("owner") or run[0] == 0)):
                return [tokens[at].name for at in run]
    return []


def _can_name(token: Token) -> bool:
    if token.kind != "word" or token.use or len(token.text) < 2 or token.symbol or token.sub:
        return False
    is_verb = token.text.endswith(("ed", "ly")) and token.text.islower() and len(token.text) > 4
    return token.has("namelike") or (token.tags <= HARMLESS and not is_verb)


def _may_name(tokens: list[Token], at: int) -> bool:
    """One of our own words is a name too if it is written like one: "the dock", "Express"."""
    token = tokens[at]
    is_marked = (token_at(tokens, at - 1).text.casefold() == "the" and not is_plural(token)) or (at > 0 and token.text.istitle())
    return _can_name(token) or (is_marked and token.kind == "word" and token.text.isalpha() and len(token.text) > 2 and not token.has(*NEVER) and not token.use)


def _window(anchor: Reading, anchors: list[Reading]) -> list[int]:
    """The places of the words that may name its arm: in its clause, or else in those before it."""
    tokens = anchor.sentence.tokens
    numbers = clauses(tokens)
    earlier = [numbers[each.at] for each in anchors if each.sentence is anchor.sentence and each.at < anchor.at]
    colon = next((at for at, token in enumerate(tokens[: min(anchor.at, 5)]) if token.is_mark(":→")), None)
    alone = sum(each.sentence is anchor.sentence for each in anchors) == 1
    if colon and alone and (heads := [at for at in range(colon) if _can_name(tokens[at]) or colon == 1 and tokens[at].text.istitle()]):
        return heads
    for number in range(numbers[anchor.at], min(max(earlier, default=-1), numbers[anchor.at] - 1), -1):
        places = [at for at, token in enumerate(tokens) if numbers[at] == number and _may_name(tokens, at)]
        places = [at for at in places if not (is_plural(tokens[at]) and token_at(tokens, at - 1).kind == "number")]
        if places:
            return places
    return []


def _best(anchors: list[Reading], windows: list[list[int]], anywhere: Counter[str]) -> list[str]:
    words = [[(each.sentence.tokens, at) for at in window] for each, window in zip(anchors, windows, strict=True)]
    spread = Counter(word for window in words for word in {stem(tokens[at].text) for tokens, at in window})
    filled = sum(map(bool, words))
    is_log = anchors[0].role == "rewards" and filled > 2

    def is_shared(token: Token) -> bool:
        return spread[stem(token.text)] >= (filled if is_log or filled < 4 else filled // 2 + 1)

    def score(anchor: Reading, tokens: list[Token], at: int) -> float:
        token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
        others = [(line, p) for window in words for line, p in window if (line, p) not in [(tokens, at)]]
        is_parallel = any(token_at(line, p - 1).text.casefold() == before.text.casefold() for line, p in others)
        return (
            2 * (anywhere[stem(token.text)] > spread[stem(token.text)] and not token.has("arm"))
            + 2 * (token.text[0].isupper() and at > 0)
            + 2 * (after.has("arm", "pronoun") or is_shared(after) or after.is_mark(":=→"))
            + (before.has("arm") or is_shared(before) or is_parallel)
            + token.has("namelike") / 2
            - 3 * token.has("arm")
            - 2 * (not _can_name(token))
            - (is_plural(token) or token.text.endswith("ing")) / 2
            + (at + 1 == anchor.at) * all(line[p + 1 :][:1] == [other.first] for other, window in zip(anchors, words, strict=True) for line, p in window[-1:])
            - 2 * (after.has("arm") and is_plural(after))
            - (abs(at - anchor.at) + (at > anchor.at)) / 4
        )

    found = []
    for anchor, window in zip(anchors, words, strict=True):
        own = [(tokens, at) for tokens, at in window if not is_shared(tokens[at]) and not tokens[at].has("arm-only")]
        if own:
            tokens, at = max(own, key=lambda place: score(anchor, *place))
            found.append(tokens[at].name)
    return found
