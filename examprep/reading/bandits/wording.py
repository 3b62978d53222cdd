"""Sentences made ready for reading: code opened up, and words and numbers that stand for each other exchanged."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from examprep.reading.bandits.cues import CUES
from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import as_label, as_number, as_word, is_past, is_plural, is_unknown, is_whole
from examprep.reading.bandits.places import STOPS, kind_spots, tagged_spots
from examprep.reading.bandits.repeats import spell_out_repeats
from examprep.reading.facts.candidates import vector
from examprep.reading.facts.odds import odds_at
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, says, spots
from examprep.reading.sentences.tokens import Token, descend, joined, stem
from examprep.reading.sentences.vocabulary import vocabulary

NUMBERLIKE = ("nothing", "single", "no", "none", "per", "once", "good", "bad")


def prepare(lines: list[Sentence]) -> None:
    is_stepped = any(line.has("alpha", "weighting") for line in lines)
    for line in lines:
        line.tokens = list(_opened(line.tokens))
        _join_odds(line)
        spell_out_repeats(line, is_stepped)
        if says(line.tokens[:1], "say") and not line.has("wh") and any(word.is_value for word in line.tokens):
            line.is_request = line.end == "?"  # it means "suppose"
        if says(line.tokens, "had") and (says(line.tokens, "would") or says(line.tokens[:1], "suppose", "if")):
            line.tokens[0].tags |= {"instead"}
        _drop_units(line)
        _join_subscripts(line)
        for here in tagged_spots(line.tokens, "even", "twist") if line.is_request else []:
            _retag_asked(here)
        for here in spots(line.tokens):
            if here.token.has("of-the-time") and is_whole(here.following) and not is_plural(here.token):
                as_word(here.token, "round", "owner")  # "the end of round 7"
                as_label(here.following, "round")
            elif here.token.sub:
                _tag_pieces(here.token)
            elif here.token.kind in ("number", "label") or here.token.text.casefold() in NUMBERLIKE:
                _exchange(here, line.is_request)
                _take_aside(here)
    _unlabel_rows(lines)
    _drop_times(lines)
    _mark_starts(lines)


def _opened(tokens: list[Token]) -> Iterator[Token]:
    """Code's dicts and nested lists as running text. Vectors, tuples and sets of names stay whole."""
    is_log = sum(token.kind == "formula" and "/" in token.text for token in tokens) > 3  # "X/1, Y/0, X/0, Y/1"
    for token in tokens:
        if not token.items:
            yield token
            continue
        inside = [each for item in token.items for each in item]
        kinds = [each.kind for each in inside] if token.kind == "formula" else []
        if kinds == ["number", "word"] and inside[1].text == "x" and is_whole(inside[0]):
            inside[1].text, inside[1].tags = "times", frozenset({"times", "unit"})
            yield from inside
            continue
        if kinds == ["word", "mark", "number"] and inside[1].text == "/" and is_log:
            inside[1].text = ":"
            yield from inside
            continue
        is_nested = any(each.kind in ("group", "call") or each.is_mark(":=") for each in inside)
        if token.kind != "group" or not is_nested or vector(token):
            yield token
            continue
        _mark_keys(token)
        for at, item in enumerate(token.items):
            if item[0].base == "β" or (len(item) == 3 and item[1].is_mark(":") and item[0].has("key")):
                item[-1].subject = token.subject or item[-1].subject
            yield Token("mark", "," if at else "(", item[0].start, item[0].start, at == 0)
            yield from _opened(item)
        yield Token("mark", ")", token.end, token.end, False)


def _mark_keys(group: Token) -> None:
    """A dict's keys are names, unless half of them say what their values are."""
    keys = [item[0] for item in group.items if len(item) > 2 and item[1].is_mark(":") and group.text[0] == "{"]
    roles = [key for key in keys if key.has("parameter", "data", "count") or (key.has("unit") and is_plural(key))]
    for key in keys if 2 * len(roles) < len(keys) else []:
        key.tags |= set() if key in roles else {"key"}


def _join_odds(line: Sentence) -> None:
    """ "Explores one time in ten" as one number."""
    is_habit = line.has("explore", "greedy", "true", "rest") and not any(map(is_past, line.tagged("pull", "success")))
    for at in reversed(range(len(line.tokens) if is_habit else 0)):
        for chance, words in (each for each in odds_at(line.tokens, at) if len(each[1]) > 1):
            odds, noun = joined(words, "number"), Spot(line.tokens, at + len(words)).token
            odds.value, odds.tags = chance, frozenset({"odds", "fraction"})
            unit = Token("word", "of the time", odds.end, odds.end, tags=frozenset({"of-the-time"}))
            if line.has("rest") or not noun.has("unit"):
                size = len(words) + noun.has("pull", "round")
                line.tokens[at : at + size] = [odds, unit] if line.has("rest") and line.has("pay") else [odds]


def _drop_units(line: Sentence) -> None:
    """So that "40 ms and 55 ms" is one list, and "12 pounds and nothing" too."""
    values = [here for here in kind_spots(line.tokens, "number") if says(here.near(2), ",", "and")]
    listed = [here for here in values if here.following.has("minutes", "currency", "metric")]
    listed += [here for here in values if here.following.text == here.near(4).text == "times"]
    for here in listed if not line.has("chance", "of-the-time", "rest") else []:
        if says(here.near(3), "nothing") and here.near(4).is_mark(STOPS):
            as_number(here.near(3), 0, "spelt")
    listed = [here for here in listed if here.near(3).is_value and says(here.near(4), here.following.text, EDGE.text)]
    units = {here.following for here in listed}
    line.tokens = [token for token in line.tokens if token not in units]


def _join_subscripts(line: Sentence) -> None:
    """ "μ 1 = 0.35" and a cell "a 1", as text copied from a PDF has them."""
    tokens = line.tokens
    for at in reversed([at for at, token in enumerate(tokens[:-1]) if token.symbol]):
        letter, index, *rest = tokens[at : at + 4]
        is_stated = len(rest) == 2 and rest[0].is_mark("=") and rest[1].subject is index
        if letter.kind == "word" and not letter.sub and index.text.isdecimal() and (is_stated or len(tokens) == 2):
            letter.text, letter.sub, letter.end = f"{letter.text}_{index.text}", index.text, index.end
            del tokens[at + 1]
            for value in rest[1:]:
                value.subject = letter


def _tag_pieces(token: Token) -> None:
    """Code's `true_means` means what its words do."""
    if token.kind in ("word", "call") and len(token.sub) > 2 and (len(token.base) > 1 or token.base == "n"):
        phrases = vocabulary("bandits").phrases
        pieces = [token.base, *token.sub.split("_")]
        tags = [frozenset(phrases.get((stem(piece),), ())) for piece in pieces]
        token.tags = token.tags.union(*tags)
        is_quantity = not tags[-1].isdisjoint(CUES) or stem(pieces[-1]) in ("θ", "μ", "hat")
        token.sub = "" if is_quantity else token.sub  # which is then no arm's name


def _exchange(here: Spot, is_request: bool) -> None:
    """The "zeros" of "two zeros" are failures, the "one" of "the left one" is no number, and "a single" is one."""
    token, before, after = here.token, here.previous, here.following
    is_outcome = after.has(*OUTCOMES)
    if says(token, "once") and token.kind == "word" and (before.has("each") or says(after, "out of", "in")):
        as_number(token, 1, "spelt", "times")
    elif says(token, "single") and (after.kind == "number" or is_outcome):
        as_number(token, 1, "spelt")
    elif _counts_none(here) or _is_paid_nothing(here):
        as_number(token, 0, "spelt")
    elif token.kind == "label" and _counts_pulls(here):
        as_number(token, token.value)  # "pulled the arm 10 times"
    elif before.is_value and token.text.endswith("s") and token.text[:-1].isdecimal() and token.value > 1:
        raise Doubt(f"Write out the rewards of “{before.text} {token.text}” one by one.")
    elif token.kind == "number" and _is_counted_outcome(token, before):
        as_word(token, "unit", "success" if token.value else "failure")
    elif token.kind == "number" and (says(token, "ones") or (says(token, "one") and _is_pronoun(here, is_request))):
        as_word(token, "pronoun", "common", *(["per-round"] if after.has("round", "pull") else []))
    elif says(token, "good", "bad") and (after.has("arm") or says(after, "one")) and says(before, "the"):
        token.tags -= {*OUTCOMES, "unit"}
    elif says(token, "per") and (after.has("pull", "round") or is_unknown(after)):
        token.tags |= {"per-round"}


def _counts_none(here: Spot) -> bool:
    """As in "no wins", "3 wins and no loss", "none of them" and "it won none"."""
    before, after = here.previous, here.following
    if says(here.token, "no"):
        return after.has(*OUTCOMES) and (is_plural(after) or (before.has("and") and here.near(-3).is_value))
    return says(here.token, "none") and (says(after, "of") or has([before, after], *OUTCOMES) or is_unknown(after))


def _is_paid_nothing(here: Spot) -> bool:
    """As in "the fifth pull pays nothing", unlike a rule of what is paid."""
    is_paid = here.previous.has("pay") and not here.previous.has(*OUTCOMES) and has(here.tokens, "pull")
    is_paid |= here.previous.has("and") and here.near(-2).is_value and here.following.is_mark(STOPS)  # "3 and nothing"
    return says(here.token, "nothing") and is_paid and not has(here.tokens, "chance", "rest", "meaning", *OUTCOMES)


def _counts_pulls(here: Spot) -> bool:
    """Whether it, or the list that it stands in, is followed by "times"."""
    is_list = is_plural(here.previous) or here.previous.is_mark(",") or here.previous.has("and")
    listed = [word for word in here.after(30) if is_list and (word.kind == "label" or says(word, ",", "and"))]
    after = first(word for word in here.after(30) if word not in listed)
    return says(after, "times") or here.previous.text.endswith("'s")


def _is_counted_outcome(token: Token, before: Token) -> bool:
    """As in "seven ones", "the number of 0s" and "a single one"."""
    if token.value not in (0, 1) or token.has("times"):
        return False
    if token.text.endswith("s"):
        return before.kind == "number" or says(before, "of", "were", "are")
    return token.has("spelt") and before.kind == "number" and before.value == 1


def _is_pronoun(here: Spot, is_request: bool) -> bool:
    """ "One" is a number only where it counts pulls or outcomes, or stands where a value would."""
    before, after = here.previous, here.following
    if here.token.subject or (says(here.near(-2), "the", "a", "an") and (before.is_value or after.is_value)):
        return not here.token.subject
    if (says(before, "the") and is_past(after)) or before.has("best", "worse", "lowest") or says(before, "worst"):
        return True
    if after.has(*OUTCOMES) and not is_plural(after):
        return before.has("determiner", "namelike") and after.text.endswith("ed")
    if after.has("pull", "round", "times", "afterwards", "prize"):
        is_any = before.has("owner", "determiner", "span") and (is_request or after.has("round"))  # "of one play"
        return is_any or after.has("draw") or is_plural(after)
    if after.has("out-of"):
        return not (here.near(2).is_value and not here.near(3).has("arm") and not before.has("select"))
    is_valued = before.has("pay", "equals", *OUTCOMES, "and", "level", "count", "definition") or before.is_mark(",:=")
    return not (is_valued and (after.kind != "word" or after.has("and", "currency")))


def _take_aside(here: Spot) -> None:
    """Numbers that are plainly not data: the scale of rewards, their spread, the first arm's number."""
    token, before, after = here.token, here.previous, here.following
    if token.kind != "number":
        return
    is_spread = has(here.before(3), "spread") and has(here.tokens, "average", "expected", "true")
    if token.text in ("0/1", "1/0") and sum("/" in word.text for word in here.tokens) == 1:
        token.take("rewards are 0 or 1")
    elif says(before, "out of") and _is_scale(here):
        token.take("the scale of the ratings")
    elif token.text == "1" and before.is_mark("-") and here.near(-2).text in ("n", "t", "k"):
        token.take("the usual definition")  # "after n - 1 rewards"
    elif is_spread and not has(here.tokens, "prior", "posterior", "wh"):
        token.take("a spread, which no mean depends on")
    elif token.value in (0, 1) and (before.has("numbered-from") or says(after, "indexed", "based")):
        token.take("the first arm's number")
        token.tags |= {"numbered-from"}


def _is_scale(here: Spot) -> bool:
    """The ten of "she rates each out of ten"."""
    return (has(here.lead, "rate", "score") or here.following is EDGE) and not any(word.is_value for word in here.lead)


def _unlabel_rows(lines: list[Sentence]) -> None:
    """Beside a line "essay 0.3", the line "quiz 0.6" is no heading."""
    for rows in pairwise(line.tokens[-3:] for line in lines):
        shapes = ([False, True, True], [True, True])
        pairs = [row[-2:] for row in rows if [word.kind != "mark" for word in row] in shapes]
        if len(pairs) == 2 and {value.kind for _, value in pairs} == {"label", "number"}:
            for noun, value in (pair for pair in pairs if pair[1].has("reference")):
                as_word(noun)
                value.kind, value.tags = "number", frozenset()


def _subjects(lines: list[Sentence]) -> list[Token]:
    return list(descend(token.subject for line in lines for token in line.tokens if token.subject))


def _drop_times(lines: list[Sentence]) -> None:
    """In N_1(t) and N_2(t) the subscript is the arm, since it is what varies."""
    calls: dict[str, list[Token]] = defaultdict(list)
    for token in _subjects(lines):
        if token.kind == "call" and token.symbol and token.sub and token.sub not in "tiakn":
            calls[token.base].append(token)
    for same in calls.values():
        arguments = {tuple(call.names) for call in same}
        if len({call.sub for call in same}) > 1 and len(arguments) == 1 and arguments != {("a",)}:
            for call in same:
                call.kind, call.items = "word", []


def _mark_starts(lines: list[Sentence]) -> None:
    """The 1 of Q_1(a) = 0 and the 0 of Q_0 = 5 are times, unless there is a Q_2 beside them."""
    numbered = [token for token in _subjects(lines) if token.base in ("Q", "q") and token.sub.isdecimal()]
    numbered = [token for token in numbered if not token.sup]
    if {token.sub for token in numbered} in ({"0"}, {"1"}):
        for token in numbered:
            token.sub, token.tags = "", token.tags | {"start"}


def _retag_asked(here: Spot) -> None:
    """In a request "the same probability" is that of the part before, and "the bonus of" is no extra reward."""
    if here.token.text.startswith("same ") and not says(here.before(2), "with"):
        as_word(here.token, "chance", "again")
    elif says(here.token, "bonus of") and not here.following.is_value:
        as_word(here.token, "bonus", "askable")
