"""Wordings that are made plain before anything is read: remarks that go without saying, conditions and blanks."""

from examprep.reading.clauses import STOP, Tokens, mark, says, strength, tagged, token_at, word_at
from examprep.reading.paper import Sentence
from examprep.reading.planning.symbols import letter_of
from examprep.reading.tokens import Token, joined


def simplify(sentence: Sentence) -> None:
    tokens = sentence.tokens
    for step in (
        _join_never,
        _drop_first_discount,
        _plain_conditions,
        _part_blanks,
        _arrows,
        _mute_wall,
        _list_returns,
    ):
        step(tokens)
    is_blank = tokens[-1].is_mark("=") and token_at(tokens, len(tokens) - 2).kind == "call"
    sentence.is_request |= is_blank or (says(tokens[:1], "use") and sentence.has("wanted"))
    if sentence.is_request:
        _drop_contrast(tokens)


def _arrows(tokens: list[Token]) -> None:
    """The signs of "view > bid > won"."""
    signs = [token for at, token in enumerate(tokens) if token.text == ">" and len(word_at(tokens, at - 1)) > 1]
    if signs[1:] and not any(token.is_mark("=<") for token in tokens):
        for sign in signs:
            sign.text = "→"


def _join_never(tokens: list[Token]) -> None:
    """What is "never shut down" goes on for ever."""
    for at in reversed([at for at, token in enumerate(tokens) if token.text == "never"]):
        if token_at(tokens, at + 1).has("ending", "wears-out") and strength(token_at(tokens, at + 2)):
            tokens[at : at + 2] = [joined(tokens[at : at + 2], "word")]
            tokens[at].tags = frozenset({"forever", "term", "data"})


def _drop_first_discount(tokens: list[Token]) -> None:
    """That "the first reward is not discounted" or "comes now" goes without saying."""
    for at in reversed([at for at in range(len(tokens)) if _is_first(tokens, at)]):
        end = at + 1
        while token_at(tokens, end).has("prize", "step", "equals", "comes") or word_at(tokens, end) == "one":
            end += 1
        is_now = token_at(tokens, end).has("at-once") and strength(token_at(tokens, end + 1)) == STOP and at < 2
        if token_at(tokens, end).has("undiscounted", "in-full") or is_now:
            tokens[at : end + 1] = [mark(",", tokens[at].start)]


def _is_first(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    return token.text.casefold() == "first" or (
        token.kind == "label" and token.has("step") and token.value == 1 and at < 3
    )


def _plain_conditions(tokens: list[Token]) -> None:
    """In "9 if it is dry, which has probability p, and -4 if it rains" only the chance of each condition matters."""
    starts = [
        at for at, token in enumerate(tokens) if token.text in ("if", "when") and token_at(tokens, at - 1).is_value
    ]
    chances = [at for at, token in enumerate(tokens) if token.has("chance")]
    if len(starts) != 2 or len(chances) != 1 or chances[0] < starts[0] or tagged(tokens, "rest"):
        return
    stops = [_end_of_phrase(tokens, at + 1) for at in starts]
    words = [token for start, stop in zip(starts, stops, strict=True) for token in tokens[start:stop]]
    is_second = chances[0] > starts[1]
    if any(not word.text.islower() or word.has("worth", "prize", "stays") for word in words):
        return
    if 0 < chances[0] - stops[is_second] < 5:
        for word in words:
            word.tags = frozenset({"function", "grammar"})
        tokens[starts[not is_second]].tags |= {"rest"}


def _end_of_phrase(tokens: Tokens, at: int) -> int:
    while token_at(tokens, at).kind == "word" and not strength(tokens[at]):
        at += 1
    return at


def _part_blanks(tokens: list[Token]) -> None:
    """A row of blanks, "V(A) =    V(B) =", is a list of requests."""
    at = len(tokens) - 2
    while at > 1 and tokens[at].kind == tokens[at - 2].kind == "call" and tokens[at - 1].text == "=":
        if not tokens[at + 1].is_mark("=") or tokens[at].means("expected"):
            return
        tokens[at].subject, tokens[at].shared = None, []
        tokens.insert(at, mark(",", tokens[at].start))
        at -= 2


def _drop_contrast(tokens: list[Token]) -> None:
    """What is not wanted can go: "..., not the greedy one", "not G_0 but G_2"."""
    for at in reversed([at for at, token in enumerate(tokens) if token.text.casefold() == "not"]):
        stop = next((n for n in range(at + 1, len(tokens)) if strength(tokens[n]) or tokens[n].is_mark(")")), None)
        words = tokens[at + 1 : stop]
        is_set_off = says([token_at(tokens, at - 1)], ",", "(", ":", "and") or word_at(tokens, stop or -1) == "but"
        is_quantity = any(letter_of(word) or word.has("best") for word in words) and all(map(_names_quantity, words))
        if is_set_off and is_quantity:
            tokens[at:stop] = [mark(",", tokens[at].start)]


def _names_quantity(word: Token) -> bool:
    is_known = letter_of(word) in ("V", "Q", "G", "π") or word.has("best", "expected")
    return is_known or says([word], "the", "its", "for", "under", "one", "just")


def _mute_wall(tokens: list[Token]) -> None:
    """A wall is no state, where the text goes on to say that the mover stays."""
    for at, token in enumerate(tokens):
        if token.has("barrier") and tagged(tokens[at : at + 7], "stays"):
            token.tags = frozenset({"function", "grammar"})


def _list_returns(tokens: list[Token]) -> None:
    """Read "G_0 through G_4" as "G_0, …, G_4"."""
    for at in reversed([at for at, token in enumerate(tokens) if token.text in ("through", "thru", "to")]):
        if token_at(tokens, at - 1).base == token_at(tokens, at + 1).base == "G":
            tokens[at : at + 1] = [mark(each, tokens[at].start) for each in ",…,"]
