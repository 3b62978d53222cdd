"""Sentences made ready for reading: brackets opened, and words and numbers that stand for each other exchanged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import sympy

from examprep.reading.amounts import token_at
from examprep.reading.candidates import vector
from examprep.reading.paper import Paper, Sentence
from examprep.reading.tokens import Token, descend, stem
from examprep.reading.vocabulary import vocabulary

OUTCOME_LETTERS = ({"H": 1, "T": 0}, {"W": 1, "L": 0}, {"S": 1, "F": 0}, {"Y": 1, "N": 0}, {"✓": 1, "✗": 0, "✘": 0})
FUNCTION_TAGS = ("determiner", "owner", "equals", "boundary", "and")


def prepare(paper: Paper) -> None:
    lines = [line for passage in paper.passages for line in passage.lines]
    for line in lines:
        line.tokens = list(_opened(line.tokens))
        _numbers_as_words(line.tokens, line.is_request)
        for token in line.tokens:
            if token.kind in ("word", "call") and len(token.base) > 1 and len(token.sub) > 2 or token.kind == "word" and token.base == "n" and len(token.sub) > 3:  # code's true_means
                pieces = [token.base, *token.sub.split("_")]
                token.tags = token.tags.union(*(vocabulary("bandits").phrases.get((stem(piece),), ()) for piece in pieces))
    _label_arms(lines)
    _drop_times(lines)
    _learn_outcomes(lines)
    for passage in paper.passages:
        for line in passage.sentences:
            _outcomes_as_numbers(line.tokens, 3)
        for sheet in passage.sheets:
            for side in (sheet, sheet.transposed):
                for row in side.rows[1:] if side is sheet else []:
                    for cell in row:
                        _outcomes_as_numbers(cell.tokens, 3)
                for row in side.rows:
                    if all(len(cell.tokens) < 3 for cell in row[1:]):
                        _outcomes_as_numbers([token for cell in row[1:] for token in cell.tokens], 4)


def as_number(token: Token, value: int, *tags: str) -> None:
    token.kind, token.value, token.tags = "number", sympy.Integer(value), frozenset(tags)


def is_whole(token: Token) -> bool:
    """Whether it is written as a count is: 12, not 12.0, +12 or 100%."""
    is_plain = token.kind in ("number", "label") and "." not in token.text
    return is_plain and bool(token.value.is_Integer) and not token.has("signed", "percent", "money", "fraction")


def is_unknown(token: Token) -> bool:
    return token.kind == "word" and not token.tags and not token.symbol


def is_plural(token: Token) -> bool:
    return token.kind == "word" and (token.text.endswith("s") and not token.text.endswith(("ss", "'s", "us")) or token.text == "people") and len(token.text) > 2


def clauses(tokens: Sequence[Token]) -> list[int]:
    """For each token, the number of its clause. The commas and "and" inside a list of numbers divide nothing."""
    numbers, number = [], 0
    for at, token in enumerate(tokens):
        before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
        is_listing = before.kind == after.kind == "label" or (_is_letter(before) and _is_letter(after))
        number += token.is_mark(";") or ((token.is_mark(",") or token.has("boundary", "and")) and not is_listing)
        numbers.append(number)
    return numbers


def _is_letter(token: Token) -> bool:
    return token.kind == "word" and len(token.base) == 1 and token.text != "a" and token.subject is None


def _opened(tokens: list[Token]) -> Iterator[Token]:
    """Code's dicts and nested lists as running text. Vectors, tuples and sets of names stay whole."""
    for token in tokens:
        inside = [each for item in token.items for each in item]
        is_wrapper = token.kind == "call" and len(inside) == 1 and inside[0].kind == "group"  # array([1, 2])
        is_nested = any(each.kind in ("group", "call") or each.is_mark(":=") for each in inside)
        if is_wrapper or (token.kind == "group" and is_nested and not vector(token)):
            yield Token("mark", "(", token.start, token.start)
            for at, item in enumerate(token.items):
                item[0].subject = item[0].subject or (token.subject if is_wrapper or item[0].base == "β" else None)
                if len(item) == 3 and item[1].is_mark(":") and token.subject:
                    item[2].subject = token.subject
                yield from [Token("mark", ",", item[0].start, item[0].start, False)] * (at > 0)
                yield from _opened(item)
            yield Token("mark", ")", token.end, token.end, False)
        else:
            yield token


def _numbers_as_words(tokens: list[Token], is_request: bool) -> None:
    """The "zeros" of "two zeros" are failures, the "one" of "the left one" is no number, and "a single" is."""
    for at, token in enumerate(tokens):
        before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
        text = token.text.casefold()
        if text == "single" and (after.kind == "number" or after.has("success", "failure")):
            as_number(token, 1, "spelt")
        elif text == "no" and after.has("success", "failure") and is_plural(after):
            as_number(token, 0, "spelt")
        elif text == "none" and (after.text == "of" or before.has("success", "failure")):
            as_number(token, 0, "spelt")
        elif token.kind != "number":
            continue
        elif token.value in (0, 1) and (before.has("numbering") and "from" in before.text + after.text or before.has("numbering") and before.text.endswith("at") or after.has("numbering") and " " not in after.text):
            token.take("the first arm's number")
            token.tags |= {"numbering"}
        elif any(word.has("claim") for word in tokens[max(at - 4, 0) : at]) and not after.has("unit") and not any(word.has("prize", "pay") and not word.has("claim") for word in tokens[max(at - 3, 0) : at + 2]) and token_at(tokens, at + 2).kind != "number" and (not is_whole(token) or any(word.has("regret") for word in tokens)):
            token.take("an answer to check")
        elif after.has("precision") and not after.has("arm", "pull") and after.text not in ("minutes", "minute"):
            token.take("a precision")
        elif _is_counted_outcome(token, before):
            token.kind, token.tags = "word", frozenset({"unit", "success" if token.value else "failure"})
        elif text == "ones" or (text == "one" and token.subject is None and _is_pronoun(before, after, is_request)):
            token.kind, token.tags = "word", frozenset({"pronoun", "common"})
        elif text == "once" and after.text == "more" and before.has("equals"):
            token.kind, token.tags = "word", frozenset({"common"})
        elif token.text in ("0/1", "1/0"):
            token.take("rewards are 0 or 1")


def _is_counted_outcome(token: Token, before: Token) -> bool:
    is_many = token.text.endswith("s") and token.value in (0, 1)
    is_one = token.has("spelt") and token.value in (0, 1) and not token.has("times") and before.value == 1
    return (before.kind == "number" and (is_many or is_one)) or (is_many and before.text in ("of", "were", "are"))


def _is_pronoun(before: Token, after: Token, is_request: bool) -> bool:
    if after.has("pull", "round") and before.text in ("of", "in", "for", "from", "per", "on") and is_request:
        return True
    if not (after.has("unit", "afterwards", "out-of", "currency", "prize") or after.is_value or before.has("pay", "equals", "success", "failure", "and", "span") or before.is_mark(",:=") or before.is_value):
        return True
    if before.has("determiner", "namelike", "greedy", "best", "worse") or before.kind == "ordinal":
        return not after.has("success", "failure") or after.text.endswith(("s", "ed"))
    if before.text.casefold() in ("tick", "choose", "select", "pick", "picks", "circle", "mark") or (after.text == "of" and not before.has("success", "failure", "out-of")):
        return True
    if after.text in ("per", "at", "by", "sample", "draw", "value") or after.has("round") and before.text in ("in", "for", "of"):
        return True
    return after.has("arm", "best") or (is_unknown(after) and not is_plural(after)) or (is_unknown(before) and not after.has("unit", "out-of", "afterwards"))


def _drop_times(lines: list[Sentence]) -> None:
    """In N_1(t) and N_2(t) the subscript is the arm, as it is what varies."""
    calls: dict[str, list[Token]] = defaultdict(list)
    for token in descend(token.subject for line in lines for token in line.tokens if token.subject):
        if token.kind == "call" and token.symbol and token.sub and token.sub not in "tiakn":
            calls[token.base].append(token)
    for same in calls.values():
        if len({call.sub for call in same}) > 1 and len({tuple(call.names) for call in same}) == 1 and same[0].names != ["a"]:
            for call in same:
                call.kind, call.items = "word", []


def _learn_outcomes(lines: list[Sentence]) -> None:
    """The story's own word for a success is that of "germination rate", "1 = healed" or "1 if it is redeemed"."""
    roots: dict[str, str] = {}
    for line in lines:
        tokens, numbers = line.tokens, clauses(line.tokens)
        for at, token in enumerate(tokens):
            after = token_at(tokens, at + 1)
            if is_unknown(token) and after.text.startswith(("rate", "probabilit")) and not token.text.endswith("'s"):
                roots.setdefault(stem(token.text)[:5], "success")
            elif is_whole(token) and token.value in (0, 1) and after.text in ("=", "if", "when", "means", "for"):
                words = [t for t, n in zip(tokens[at + 2 :], numbers[at + 2 :], strict=True) if n == numbers[at + 1] and t.kind == "word"][:7]
                if words and (is_unknown(words[-1]) or words[-1].has("namelike")) and not any(t.has("danger", "failure", "success", "arm") and t is words[0] or t.text in ("no", "not") for t in words) and after.text != "for":
                    roots[stem(words[-1].text)[:5]] = "success" if token.value else "failure"
    for token in (token for line in lines for token in line.tokens):
        if (is_unknown(token) or token.has("namelike")) and (tag := roots.get(stem(token.text)[:5])):
            token.tags = frozenset({tag, "unit"})
    for line in lines:
        for denial, word in zip(line.tokens, line.tokens[1:], strict=False):
            if denial.text.casefold() in ("not", "no", "non") and word.has("success") and denial.kind == "word":
                denial.tags, word.tags = frozenset({"common"}), frozenset({"failure", "unit"})


def _label_arms(lines: list[Sentence]) -> None:
    """Any noun names arms by number if it does so from 1 up: "Design 1 ... design 2". "Arm 10 times" names none."""
    followers: dict[str, list[tuple[Token, Token]]] = defaultdict(list)
    for line in lines:
        for at, noun in enumerate(line.tokens[:-1]):
            number, after = line.tokens[at + 1], token_at(line.tokens, at + 2)
            if number.kind == "label" and after.text == "times":
                as_number(number, number.value)
            elif number.kind == "label" and after.has("pull") and is_plural(after) and is_plural(noun):
                as_number(number, number.value)
            elif is_whole(number) and number.text.isdecimal() and after.text != "times" and not is_plural(noun):
                if noun.has("arm") or (is_unknown(noun) and not noun.text.endswith(("ed", "ing"))):
                    followers[stem(noun.text)].append((noun, number))
    for pairs in followers.values():
        values = {number.value for _, number in pairs}
        is_series = len(values) > 1 and values == set(map(sympy.Integer, range(1, len(values) + 1)))
        for noun, number in pairs if is_series and all(noun.has("arm") or noun.text.istitle() for noun, _ in pairs[:1]) else []:
            noun.tags |= {"arm", "numbered"}
            number.kind, number.tags = "label", noun.tags


def _outcomes_as_numbers(tokens: list[Token], shortest: int) -> None:
    """Runs such as "H H T", "WLLW" and "win, loss, win" become rewards of 1 and 0."""
    for at in reversed(range(len(tokens))):
        word = tokens[at]
        if word.kind == "word" and len(word.text) > 2 and any({*word.text} <= {*each} for each in OUTCOME_LETTERS):
            places = range(word.start, word.start + len(word.text))
            tokens[at : at + 1] = [Token("word", char, p, p + 1) for char, p in zip(word.text, places, strict=True)]
    runs: list[list[Token]] = [[]]
    for item in (item for token in tokens if token.kind == "group" and len(token.items) > 1 for item in token.items):
        if len(item) == 1 and item[0].kind == "word" and item[0].has("success", "failure") and not is_plural(item[0]) and sum(t.kind == "group" for t in tokens) > 1:
            as_number(item[0], int(item[0].has("success")), "outcome")
    for token in tokens:
        if token.has("success", "failure") or any(token.text in each for each in OUTCOME_LETTERS):
            runs[-1].append(token)
        elif not (token.is_mark(",-→") or token.has("and") or token.text in ("a", "another")):
            runs.append([])
    for run in runs:
        letters = next((each for each in OUTCOME_LETTERS if all(token.text in each for token in run)), None)
        is_words = all(token.has("success", "failure") for token in run)
        if len(run) >= shortest and (letters or is_words):
            for token in run:
                as_number(token, letters[token.text] if letters else int(token.has("success")), "outcome")
