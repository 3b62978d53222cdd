"""Which value is stated for what: "γ = 0.9", "V(A) is 3", "α and γ are both 0.5", "(s, a, r) = (3, up, -1)"."""

from examprep.reading.sentences.spots import Spot
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import is_listed

SIGNS = "=≈←~:"
PARAMETERS = ("gamma", "alpha", "epsilon", "lambda")
MAX_LINK = 6  # words between a subject and its value


def link_subjects(tokens: list[Token]) -> None:
    """Set `subject` on every value that is tied to a symbol, a parameter's name, or any word before `=` or `:`."""
    for at, token in enumerate(tokens):
        if (
            token.subject is not None
            or token.kind == "mark"
            or (token.kind == "word" and tokens[at - 1].kind != "mark")
        ):
            continue
        if token.kind == "group" and token.text[0] in "{[":
            for item in token.items:
                link_subjects(item)
        place = _subject_place(tokens, at)
        if place is not None:
            link = tokens[place + 1 : at]
            _pair(_subjects(tokens, place), _values(tokens, at), link)
            _share(tokens, place, token)


def is_symbol(token: Token) -> bool:
    is_parameter = token.has(*PARAMETERS, "parameter")
    return token.kind == "call" or (
        token.kind == "word" and (is_parameter or (bool(token.symbol) and token.text != "a"))
    )


def _subject_place(tokens: list[Token], at: int) -> int | None:
    value = tokens[at]
    if at > 1 and tokens[at - 1].is_mark(SIGNS) and tokens[at - 2].kind != "mark":
        is_stated_itself = at + 1 < len(tokens) and tokens[at + 1].is_mark("=≈←~")
        only_follows = tokens[at - 1].is_mark(":") and (value.kind == "word" or is_stated_itself)
        return None if only_follows else at - 2
    if value.kind == "number" and at > 1 and tokens[at - 1].is_mark("→") and tokens[at - 2].kind == "call":
        is_chain = at + 1 < len(tokens) and tokens[at + 1].is_mark("→")
        return at - 2 if tokens[at - 2].symbol and not is_chain else None  # H(a) → 0.5
    if not (value.is_value or value.kind == "group"):
        return None
    if value.has("times") or (value.has("spelt") and at > 0 and tokens[at - 1].text == "the"):
        return None  # "discounted once", "for which γ are the two equal"
    for place in range(at - 1, max(at - MAX_LINK - 2, -1), -1):
        token = tokens[place]
        if is_symbol(token):
            link = tokens[place + 1 : at]
            is_letter = token.kind == "word" and not token.tags
            return place if not is_letter or any(each.has("equals") or each.is_mark("=") for each in link) else None
        if not (token.has("equals", "link") or token.is_mark("=:()")):
            return _changed_parameter(tokens, at)
    return None


def _changed_parameter(tokens: list[Token], at: int) -> int | None:
    """The place of ε in "ε goes up to 0.6" and "ε → 0.6"."""
    if tokens[at - 1].text != "→" and not tokens[at - 1].text.endswith("to"):
        return None
    for place in range(at - 2, max(at - MAX_LINK - 2, -1), -1):
        token = tokens[place]
        if token.has(*PARAMETERS):
            is_limit = tokens[at - 1].text == "→" and tokens[at].text in ("0", "1")
            return None if is_limit else place
        if not (token.has("equals", "link") or is_listed(token.text, "changing")):
            break
    return None


def _is_joiner(token: Token) -> bool:
    return token.is_mark(",") or token.has("and")


def _is_between_subjects(spot: Spot) -> bool:
    is_action = spot.token.text == "a" and spot.previous.is_mark(",") and spot.following.is_mark(",")
    return _is_joiner(spot.token) or (spot.token.text in ("the", "a") and not is_action)


def _subjects(tokens: list[Token], place: int) -> list[Token]:
    """The subject, after any that are listed with it and have no value yet."""
    last = tokens[place]
    if last.kind == "group":
        return [item[0] for item in last.items] if {len(item) for item in last.items} == {1} else [last]
    subjects = [last]
    while place > 1:
        start = place
        while place > 0 and start - place < 3 and _is_between_subjects(Spot(tokens, place - 1)):
            place -= 1
        candidate = tokens[place - 1]
        joined = any(map(_is_joiner, tokens[place:start]))
        if place == 0 or not joined or candidate.subject is not None or candidate.kind not in ("word", "call"):
            break
        subjects.insert(0, candidate)
        place -= 1
    return subjects


def _values(tokens: list[Token], at: int) -> list[Token]:
    """The value and those listed after it, up to one that begins a statement of its own."""
    values = [tokens[at]]
    while at + 2 < len(tokens) and _is_joiner(tokens[at + 1]):
        at += 2 + (tokens[at + 2].has("and") and at + 3 < len(tokens))
        if tokens[at].kind == "mark" or (at + 1 < len(tokens) and tokens[at + 1].is_mark(SIGNS)):
            break
        values.append(tokens[at])
    return values


def _pair(subjects: list[Token], values: list[Token], link: list[Token]) -> None:
    first = values[0]
    if first.kind == "group" and len(first.items) == len(subjects) > 1 and all(len(item) == 1 for item in first.items):
        values = [item[0] for item in first.items]
    numbers = next((at for at, value in enumerate(values) if not value.is_value), len(values))
    symbols = next((at for at, subject in enumerate(reversed(subjects)) if not is_symbol(subject)), len(subjects))
    is_unpacking = len(subjects) == len(values) and all(token.is_mark("=") for token in link)
    is_unpacking &= symbols + numbers > 1 or len(values) > 2
    if 1 < numbers <= symbols:
        subjects, values = subjects[-numbers:], values[:numbers]
    elif not (is_unpacking and (len(values) > 2 or first.kind == "group")):
        if numbers == 1 and symbols > 1 and any(token.has("all") or token.text in ("are", "were") for token in link):
            first.shared = subjects[-symbols:-1]
        subjects, values = [subjects[-1]], [first]
    for subject, value in zip(subjects, values, strict=True):
        value.subject = subject


def _share(tokens: list[Token], place: int, value: Token) -> None:
    """In α = γ = 0.5 the number is the value of both."""
    earlier = tokens[place].subject
    if earlier is not None and value.subject is tokens[place] and tokens[place - 1].is_mark("="):
        value.shared = [*tokens[place].shared, earlier]
