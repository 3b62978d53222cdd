"""Small grammars over tokens: calls such as Q(s, a), bracketed groups, formulas, and numbers that are names."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.reading.sentences.tokens import Token, joined

FUNCTIONS = {"ln", "log", "sqrt", "exp", "max", "min", "argmax", "arg", "√", "Σ", "∑", "Π", "∏"}
OPERATORS = "+-*/^·×"
MAX_DEPTH = 20
MAX_FORMULA = 300  # characters


def structured(tokens: list[Token]) -> list[Token]:
    return _labelled(_settled(_nested(tokens)))


def sentence_spans(tokens: list[Token]) -> Iterator[tuple[int, int, str]]:
    """Where each sentence or line starts and stops, and the mark that closes it."""
    start = 0
    for at, token in enumerate(tokens):
        if token.text in (".", "?", "!") or (token.text == "\n" and not (at and tokens[at - 1].is_mark("=→"))):
            if at > start:
                yield start, at, token.text
            start = at + 1
    if start < len(tokens):
        yield start, len(tokens), "\n"


def _nested(tokens: list[Token]) -> list[Token]:
    """Each pair of brackets as one group, whose single item is everything from opener to closer."""
    result: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        if token.kind != "mark":
            result.append(token)
            continue
        if token.is_mark(")]}"):
            while opened and result[opened[-1]].text == "<":
                opened.pop()
        result.append(token)
        if token.is_mark("([{<") and len(opened) < MAX_DEPTH:
            opened.append(len(result) - 1)
        elif opened and _closes(result, opened[-1]):
            inside = result[opened.pop() :]
            group = joined(inside, "group")
            group.items = [inside]
            result[-len(inside) :] = [group]
    return result


def _closes(tokens: list[Token], opener: int) -> bool:
    pair, length = tokens[opener].text + tokens[-1].text, len(tokens) - opener
    if pair == "<>":  # a tuple, and not two inequalities
        return length < 16 and tokens[opener + 2 :][:1] != [] and tokens[opener + 2].is_mark(",")
    return pair in ("()", "[]", "{}") or (pair in ("[)", "(]") and length == 5)


def _settled(tokens: list[Token]) -> list[Token]:
    """Groups become calls, lists or pieces of formulas. Those that only hold an aside are opened up again."""
    result: list[Token] = []
    asides: dict[Token, list[Token]] = {}
    for at, token in enumerate(tokens):
        if token.kind != "group":
            result.append(token)
            continue
        opener, *inside, closer = token.items[0]
        inside = _settled(inside)
        token.items = _split(inside)
        head, following = result[-1] if result else None, tokens[at + 1] if at + 1 < len(tokens) else None
        if head and _is_plural_mark(head, token):
            continue
        if head and _is_call(head, token, following):
            result[-1] = _call(head, token)
            continue
        if opener.text == "(" and not _is_tuple(token.items):
            asides[token] = [opener, *inside, closer]
        result.append(token)
    return [each for token in _with_formulas(result) for each in asides.get(token, [token])]


def _is_plural_mark(head: Token, group: Token) -> bool:
    """As in "action(s)"."""
    return group.text == "(s)" and not group.spaced and len(head.base) > 3 and head.text.islower() and not head.symbol


def _call(head: Token, group: Token) -> Token:
    text = joined([head, group], "call").text
    return replace(head, kind="call", text=text, end=group.end, items=head.items + group.items, shared=[])


def _split(tokens: list[Token]) -> list[list[Token]]:
    items: list[list[Token]] = [[]]
    for token in tokens:
        if token.is_mark(",;|"):
            items.append([])
        elif not token.is_mark("\n'\""):
            items[-1].append(token)
    return [item for item in items if item]


def _is_tuple(items: list[list[Token]]) -> bool:
    """Of a step's entries, the reward may be named: (s1, up, r = 1, s2)."""
    unnamed = [item for item in items if [token.text for token in item[:-1]] != ["r", "="]]
    return len(unnamed) > (1 if len(unnamed) == len(items) else 2) and all(map(_is_short, unnamed))


def _is_short(item: list[Token]) -> bool:
    """An entry of a tuple: one thing, or a name of two words, or bare numbers; not "reward 4"."""
    kinds = {token.kind for token in item}
    return len(item) == 1 or kinds == {"number"} or (len(item) == 2 and kinds == {"word"})


def _is_call(head: Token, group: Token, following: Token | None) -> bool:
    if head.kind == "call":
        return not group.spaced and head.text.endswith("]") and group.text.startswith("[")
    if head.kind != "word" or group.text[0] not in "([<" or head.base in FUNCTIONS or not group.items:
        return False
    if group.text[0] == "<" and (group.spaced or not head.symbol):
        return False
    holds_sum = any(t.kind == "formula" and t.value is None for item in group.items for t in item)
    if holds_sum or (head.has("alpha", "gamma", "lambda") and _holds_arithmetic(group)):
        return False
    stated = following is not None and following.is_mark("=") and bool(head.symbol) and len(group.items[0]) == 1
    is_beta = head.base == "β" and len(group.items) == 2
    return is_beta or ((stated or not group.spaced) and all(len(item) <= 4 for item in group.items))


def _holds_arithmetic(group: Token) -> bool:
    return any(token.kind == "formula" or token.is_mark(OPERATORS) for item in group.items for token in item)


def _is_function(token: Token) -> bool:
    return (token.base or token.text) in FUNCTIONS


def _is_operand(token: Token) -> bool:
    if token.kind == "group":
        return len(token.items) == 1 and all(_is_operand(each) or each.is_mark(OPERATORS) for each in token.items[0])
    if token.kind == "word":
        return _is_symbol(token.base) and not token.text.endswith(".")
    return token.kind in ("call", "formula") or (token.kind == "number" and not token.has("spelt"))


@lru_cache(maxsize=10_000)
def _is_symbol(base: str) -> bool:
    letters = sum(map(str.isalpha, base))
    return letters == 1 or (1 < letters <= 3 and not base.isascii())


def _continues(left: Token, right: Token) -> bool:
    """Whether a formula runs on from one token to the next."""
    if left.is_mark(OPERATORS) or _is_function(left):
        return _is_operand(right) or _is_function(right)
    if not _is_operand(left):
        return False
    if right.is_mark(OPERATORS):
        return True
    is_factor = left.kind == "number" or left.has("alpha", "gamma", "lambda") or left.text == "c"
    if _is_function(right):
        return not right.spaced or is_factor
    multiplies = right.kind == "call" or (right.kind == "group" and _holds_arithmetic(right))
    multiplies |= left.base in ("α", "γ") and right.base in ("R", "r", "V", "G", "P") and bool(right.sub)
    if left.kind == "number":
        multiplies = right.kind == "group" and any(each.kind == "formula" for item in right.items for each in item)
    return _is_operand(right) and (not right.spaced or (is_factor and multiplies))


def _is_prose(token: Token) -> bool:
    if token.kind == "mark":
        return token.text not in OPERATORS and token.text not in FUNCTIONS
    return token.kind == "word" and token.base not in FUNCTIONS and not _is_symbol(token.base)


def _with_formulas(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    run: list[Token] = []
    for token in tokens:
        if run and not _continues(run[-1], token):
            result += _as_formula(run)
            run = []
        if not run and _is_prose(token):
            result.append(token)
        else:
            run.append(token)
    return result + _as_formula(run)


def _as_formula(run: list[Token]) -> list[Token]:
    if len(run) < 2:
        return run
    if run[-1].is_mark(OPERATORS) or _is_function(run[-1]):
        return [*_as_formula(run[:-1]), run[-1]]
    if run[0].is_mark(OPERATORS) and (run[1].spaced or run[0].text != "-"):
        return [run[0], *_as_formula(run[1:])]
    if not _is_arithmetic(run):
        return run
    formula = joined(run, "formula")
    formula.items = [run]
    try:
        is_plain = len(formula.text) <= MAX_FORMULA and not any(token.kind == "call" for token in run)
        formula.value = parse_expression(formula.text) if is_plain else None
    except InputError:
        return [formula]
    if formula.value is not None and formula.value.is_number and formula.value.is_real:
        formula.kind = "number"
    return [formula]


def _is_arithmetic(run: list[Token]) -> bool:
    """Dashes and slashes also make ranges (1-10), splits (50/50) and corridors (L - M - R); "max Q" is only words."""
    signs = {token.text for token in run if token.is_mark(OPERATORS)}
    operands = [token for token in run if not token.is_mark(OPERATORS)]
    if all(token.kind == "number" and token.value.is_Integer for token in operands) and signs in ({"-"}, {"/"}):
        return False
    if any(token.kind == "call" and token.base == "β" for token in operands) and signs == {"-"}:
        return False
    if signs == {"-"} and all(token.kind in ("word", "group", "number") and token.base.isascii() for token in operands):
        return (run[0].text == "1" and len(run) == 3) or run[0].is_mark("-") or not run[1].spaced
    if not signs and run[0].base in ("max", "min", "argmax", "arg"):
        return False
    return bool(signs) or _is_function(run[0]) or any(token.kind != "group" for token in run[1:])


def _labelled(tokens: list[Token]) -> list[Token]:
    """Mark the numbers of "arm 2" and "rounds 6 to 10" as names, but not that of "each arm 10 times"."""
    for at, noun in enumerate(tokens):
        if "numbered" not in noun.tags or noun.kind != "word" or (at and _is_counted(tokens[at - 1], noun)):
            continue
        place = at + 1 + (at + 1 < len(tokens) and tokens[at + 1].is_mark("#"))
        while place < len(tokens) and _can_label(tokens[place], noun):
            tokens[place].kind, tokens[place].tags = "label", noun.tags
            joiner = tokens[place + 1] if place + 1 < len(tokens) else noun
            is_listed = noun.text.endswith("s") and joiner.text in (",", "-", "and", "to", "or", "through")
            if not (is_listed or (noun.has("reference") and joiner.is_mark("-") and not joiner.spaced)):  # Figure 6-3
                break
            place += 2 + (place + 2 < len(tokens) and tokens[place + 2].text == "and")
    return tokens


def _is_counted(before: Token, noun: Token) -> bool:
    is_plural = noun.text.endswith("s")
    if before.kind == "number":
        return is_plural or before.text == "one"
    return not is_plural and (
        before.kind == "ordinal" or (before.has("determiner") and before.text.casefold() != "the")
    )


def _can_label(token: Token, noun: Token) -> bool:
    return token.kind == "number" and (token.name.isdecimal() or (noun.has("reference") and token.text[0].isdigit()))
