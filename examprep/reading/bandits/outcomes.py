"""Successes and failures: the story's words for them, what 0 and 1 stand for, and outcomes told without a number."""

from collections.abc import Sequence
from itertools import takewhile

from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import as_number, as_word, is_past, is_plural, is_whole
from examprep.reading.bandits.places import STOPS, Clauses, clause_at, kind_spots, spots_in
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token, take

LETTERS = [
    dict(zip(signs.split(), (1, 0, 0), strict=False))
    for signs in ("H T", "W L", "S F", "Y N", "✓ ✗ ✘", "yes no", "Yes No", "y n", "True False")
]
SETTINGS = {*"TtcnkQHβ"}  # letters whose 1 is no reward
EXPLAINING = ("with", "w.p.", "=", "if", "otherwise", "means", "is", "for")  # after a 0 or 1
SCALE = "what a reward can be"
SIGNS = {sign for pair in LETTERS for sign in pair}


def _as_reward(token: Token) -> None:
    as_number(token, int(token.has("success")), "outcome")


def number_runs(passage: Passage) -> None:
    """ "H H T", "WLLW", "win, loss, win" and "(A, success)" become rewards of 1 and 0."""
    for line in passage.lines:
        line.tokens = [letter for token in line.tokens for letter in _letters(token)]
        defined = [
            here for here in spots_in([line], *OUTCOMES) if says(here.following, "is") and says(here.near(2), "a")
        ]
        if not defined or _has_signs(line):
            _number_run(line.tokens, 3)  # unless it says what a success is
        tuples = [token for token in line.tokens if token.kind == "group" and len(token.items) > 1]
        ends = [item[0] for group in tuples for item in group.items[1:] if len(item) == 1 and not item[0].is_value]
        ends = [word for word in ends if word.text in SIGNS or not (is_plural(word) or word.has("prize"))]
        _number_run([word for word in ends if not word.symbol], 2)
    _number_run([here.token for here in spots_in(passage.sentences, *OUTCOMES) if _ends_log_entry(here)], 4)
    for row in (row for sheet in passage.sheets for side in (sheet, sheet.transposed) for row in side.rows):
        if all(len(cell.tokens) < 3 for cell in row[1:]):
            _number_run([token for cell in row[1:] for token in cell.tokens], 4)


def _has_signs(line: Sentence) -> bool:
    return sum(token.text in SIGNS for token in line.tokens) > 2 and not line.has("failure")


def _ends_log_entry(here: Spot) -> bool:
    """As in "left: win, right: loss"."""
    back = 2 if here.previous.is_mark(":→") else 1
    name, before = here.near(-back), here.near(-back - 1)
    is_name = name.kind == "word" and not name.has("and", "determiner", "denial", "grammar")
    return is_name and before.is_mark(STOPS) and here.following.is_mark(STOPS)


def _letters(word: Token) -> list[Token]:
    may_be_signs = word.kind == "word" and len(word.text) > 2 and word.text[0] in SIGNS
    if not (may_be_signs and any({*word.text} <= {*pair} for pair in LETTERS)):
        return [word]
    return [Token("word", letter, at, at + 1, base=letter) for at, letter in enumerate(word.text, word.start)]


def _number_run(tokens: Sequence[Token], shortest: int) -> None:
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.has(*OUTCOMES) or token.text in SIGNS:
            runs[-1].append(token)
        elif not (token.is_mark(",-→") or token.has("and") or says(token, "a", "another")):
            runs.append([])
    for run in (run for run in runs if len(run) >= shortest):
        letters = next((pair for pair in LETTERS if all(token.text in pair for token in run)), None)
        for token in run if letters or all(token.has(*OUTCOMES) for token in run) else []:
            as_number(token, letters[token.text] if letters else int(token.has("success")), "outcome")


def take_scale(sentence: Sentence) -> None:
    """Take the 0 and 1 that only say what a reward can be."""
    places, clauses = kind_spots(sentence.tokens, "number", "group"), Clauses(sentence.tokens)
    for here in places:
        is_range = here.token.kind == "group" and sorted(here.token.names) == ["0", "1"]
        if is_range and (here.token.text[0] == "{" or has(here.before(2), "within") or here.previous.is_mark("∈")):
            take([here.token, *tagged(here.before(3), "rescaled")], SCALE)
    binary = [here for here in places if _is_binary(here.token)]
    if len(binary) > 3:
        binary = [here for here in binary if says(here.following, *EXPLAINING)]
    is_key = _is_key(sentence, binary) or any(map(is_defined_as, binary))
    for here in [] if _has_other_prizes(places) else binary:
        if is_key or _defines(here):
            distances = {word: abs(word.start - here.token.start) for word in tagged(clause_at(here), *OUTCOMES)}
            meaning = min(distances, key=distances.__getitem__, default=None)
            is_told = (
                here.token.value == 1 or here.following.has("definition") or says(here.following, "marks", "means")
            )
            if meaning and is_told and meaning.has("failure") == bool(here.token.value):
                raise Doubt(
                    f"Here {here.token.value} stands for “{meaning.text}”, so it is not clear what counts as a reward."
                )
            own = clauses.numbers[here.at]
            near = [word for number in range(own - 1, own + 2) for word in clauses.by_number.get(number, [])]
            meant = clauses.by_number.get(own + here.following.has("boundary"), [])
            words = tagged(near, *OUTCOMES) + [word for word in meant if word.has("denial") or word.kind == "ordinal"]
            take([here.token, *words], SCALE)


def _is_binary(token: Token) -> bool:
    is_plain = token.kind == "number" and (is_whole(token) or token.has("money"))
    is_plain &= not has(token.subjects, "parameter") and not any(each.base in SETTINGS for each in token.subjects)
    is_plain &= not any(each.sub.isdecimal() for each in token.subjects)
    return is_plain and token.value in (0, 1) and not token.has("outcome", "times") and token.use is None


def _has_other_prizes(places: list[Spot]) -> bool:
    """As in "2 dollars with probability 0.6 and 1 otherwise"."""
    prizes = (here for here in places if here.token.kind == "number" and not 0 <= here.token.value <= 1)
    return any(says(here.near(1 + here.following.has("currency")), "with", "w.p.", "or") for here in prizes)


def _is_key(sentence: Sentence, binary: list[Spot]) -> bool:
    """Whether it sets a 1 and a 0 side by side, each with its meaning: "A click earns 1 and a skip 0"."""
    if sorted(here.token.value for here in binary) != [0, 1] or binary[1].at - binary[0].at < 3:
        return False
    return sentence.has(*OUTCOMES, "denial") and sentence.has("pay", "level") and not sentence.has("afterwards")


def is_defined_as(here: Spot) -> bool:
    """The 1 or 0 of "a jam earns 0", "a fish is reward 1" and "counting a flawless parcel as one"."""
    lead = reversed(list(takewhile(lambda word: not word.is_mark("("), reversed(here.lead))))
    words = [word for word in lead if not word.has("prize-only") and not says(word, "of")]
    words = words[says(words[:1], "counting", "treating", "taking", "where", "with", "scoring") :]
    words = words[:-1] if says(words[-1:], "a") else words
    is_general = says(words[:1], "a", "an") and 2 < len(words) < 8 and not has(words, "arm-only", "afterwards", "name")
    if not is_general or not (here.following.is_mark(STOPS + ")") or here.following.has("and")):
        return False
    is_reward = (has(here.lead[-2:], "prize-only") or has(words, "success")) and here.token.value == 1
    has_both = {token.value for token in here.tokens if token.is_value} == {0, 1}
    is_equated = words[-1].has("meaning") or says(words[-1], "is", "as", "being", "counts", "counting", "worth", "=")
    return (is_equated and (is_reward or has_both)) or (words[-1].has("pay") and has_both)


def _defines(here: Spot) -> bool:
    """Whether this 0 or 1 says what a reward can be, or which outcome it stands for."""
    before, step = here.previous, 1 + here.following.has("currency")
    after, beyond = here.near(step), here.near(step + 1)
    joints = ("or", "/", "-", "and") if says(here.before(3), "between") else ("or", "/", "-")
    others = [other for joint, other in ((after, beyond), (before, here.near(-2))) if says(joint, *joints)]
    if any(other.kind == "number" and other.value == 1 - here.token.value for other in others):
        return True
    is_equated = says(here.lead[-4:], "as", "being", "counts as") or says(here.near(-2), "=")
    is_equated |= says(after, "for", "per")
    if is_equated and has(here.before(2), "prize") and here.token.value == 1:
        return True  # "treating a strike as reward 1"
    has_chance = after.has("chance") or (says(after, "with") and beyond.has("chance"))
    if has_chance or says(after, "=", "means", "marks", "codes") or after.has("meaning") or before.has("rest"):
        return True
    has_both = {0, 1} <= {token.value for token in here.tokens if token.kind == "number"}
    if has_both and before.is_mark("(") and after.is_mark(")") and says(here.tokens, "or"):
        return True  # "works (1) or fails (0)"
    if says(after, "for", "on", "per", "is"):
        return has(here.after(step + 2), *OUTCOMES)
    is_general = says(here.tokens[0], "a", "an") and has(here.tokens[:3], *OUTCOMES) and has(here.before(3), "prize")
    is_meant = has(here.before(4), "meaning") and not has(here.before(4), "start", "estimate")
    return is_general or is_meant or (_is_worth_of_outcome(here) and not after.has("unit"))


def _is_worth_of_outcome(here: Spot) -> bool:
    """As in "a win pays 1" and "click = 1"."""
    verb, subjects = here.previous, [word for word in here.before(4) if word.has(*OUTCOMES) and not is_past(word)]
    is_paid = verb.has("pay") and verb.text.endswith("s") and not verb.has(*OUTCOMES)
    is_equated = verb.is_mark("=") and not any(map(is_plural, subjects))
    return bool(subjects) and (is_paid or is_equated or verb.has("level", "count"))


def number_events(sentence: Sentence, is_pointed: bool) -> None:
    """ "It is pulled and fails" tells a reward of 0. A sentence is pointed if it names an arm or stands in a part."""
    if not (outcomes := sentence.tagged(*OUTCOMES)):
        return
    values = [word for word in sentence.tokens if word.is_value]
    if told := [here.token for here in kind_spots(sentence.tokens, "number") if _is_bit(here)]:
        is_alone = len(told) == len(outcomes) == 1 and all(is_whole(word) or word.has("drawn") for word in values)
        is_alone &= not (is_plural(outcomes[0]) and len(values) > 2)  # "the wins are 5, 3 and 1"
        if is_alone and not told[0].use and told[0].value == int(outcomes[0].has("success")):
            as_word(outcomes[0], "common")  # "it fails (reward 0)" tells one outcome twice
            told[0].tags |= {"outcome"}
        return
    places = [here for here in spots_in([sentence], *OUTCOMES) if not (values and here.token.has("verdict"))]
    is_told = is_pointed or sentence.has("afterwards", "times")
    is_told |= any(map(is_past, sentence.tagged("select")))
    if is_pointed and (verdict := next(filter(_is_verdict, places), None)):
        _as_reward(verdict.token)
        take([here.token for here in places if here.token.kind == "word"], "the same outcome")
    elif is_told and not _is_general(sentence, len(places)):
        for here in places:
            lead = here.before(here.at)
            is_asked = sentence.is_request and has(lead, "wh", "ask") and not has(lead, "aside")
            if not here.token.use and _is_event(here) and not is_asked:
                _as_reward(here.token)


def _is_bit(here: Spot) -> bool:
    """A 0 or 1 that may be a reward, being no setting and no count."""
    is_stated = any(each.base in SETTINGS or each.has("parameter", *OUTCOMES) for each in here.token.subjects)
    is_count = here.token.has("times") or here.following.has("unit", "afterwards")
    return here.token.value in (0, 1) and not is_stated and not is_count


def _is_general(sentence: Sentence, outcomes: int) -> bool:
    """Whether it speaks of outcomes as such, or says that one is another."""
    equations = sum(says(word, "is", "are") for word in sentence.tokens)
    are_equated = outcomes > 1 and equations > (0 if sentence.tokens[0].has(*OUTCOMES) else 1)
    is_rule = sentence.has("chance", "rate", "of-the-time", "count", "each", "flat", "definition", "sure")
    return is_rule or says(sentence.tokens, "whether") or (are_equated and not sentence.has("afterwards"))


def _is_verdict(here: Spot) -> bool:
    """The last word of "The guest books, which counts as a success"."""
    is_relative = says(here.near(-3), "which") and here.near(-2).has("definition", "equals")
    is_general = any(word.is_value or word.has("each", "meaning") for word in here.tokens[: here.at - 2])
    return is_relative and says(here.previous, "a") and not is_general


def _is_event(here: Spot) -> bool:
    word, before, after, clause = here.token, here.previous, here.following, clause_at(here)
    colons = [each.start for each in clause if each.is_mark(":") and each.start < word.start]
    clause = [each for each in clause if each.start >= max(colons, default=0)]
    is_subject = after.has("equals", "pay", "condition", "arm", "prize")
    article = here.near(-2) if before.has("afterwards") and not says(before, "another") else before
    is_noun = says(article, "a", "another") and (not is_subject or (says(after, "is", "was") and is_past(here.near(2))))
    is_object = before.has("owner", "determiner", *OUTCOMES) or here.near(-2).has(*OUTCOMES)
    is_present = word.text.endswith("s") and word.has("outcome-verb") and not is_object
    is_verb = is_present or is_past(word) or " " in word.text
    is_open = has(clause, "wh", "hindsight", "expected", "leftover") or says(clause, "either", "=")
    is_open |= any(token.is_value and token.value != 1 for token in clause)
    is_open &= not (is_noun and has(here.before(3), "aside"))  # "what is it after a failure?"
    is_open |= before.is_value or (after.is_value and after.has("times")) or says([before, after], "or")
    return word.kind == "word" and (is_noun or is_verb) and not is_open
