"""What each number of a story is: a chance, a reward, the worth of a landing, or a count of steps.

The functions here and in `chances` and `streams` take running text, as `running` gives it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import sympy

from examprep.reading.candidates import vector
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token

STOPS = ".?!\n"
CUES = {"chance": "chance", "cost": "cost", "worth": "worth", "pay": "reward"}  # tag: role, strongest first
USES = {"chance": "a probability", "reward": "a reward", "worth": "a state's value", "count": "a number of steps"}
REACH = 14  # words between a cue and its number


@dataclass(eq=False)
class Amount:
    """The role is `chance`, `reward`, `worth` or `count`; or, with no value, `rest` ("otherwise") or `even`."""

    role: str
    value: sympy.Expr
    at: int
    tokens: list[Token] = field(default_factory=list)  # all that it accounts for
    is_cost: bool = False

    def take(self, use: str = "") -> sympy.Expr:
        for token in self.tokens:
            token.take(use or USES.get(self.role, "a probability"))
        return self.value


def running(sentences: Iterable[Sentence]) -> list[Token]:
    """The sentences' tokens in one list, with their closing marks, and with bracketed lists of numbers opened up."""
    tokens: list[Token] = []
    for sentence in sentences:
        for token in sentence.tokens:
            tokens += _opened(token) if token.use is None else [token]
        tokens.append(_mark(sentence.end or ".", sentence.tokens[-1].end if sentence.tokens else 0))
    return tokens


def _mark(text: str, place: int) -> Token:
    return Token("mark", text, place, place)


def _opened(token: Token) -> list[Token]:
    inside = [each for item in token.items for each in item]
    if token.kind != "group" or not (vector(token) or (inside[1:] and inside[-1].is_mark("…"))):
        return [token]
    inside[0].subject = inside[0].subject or token.subject
    listed = [each for value in inside for each in (_mark(",", value.start), value)][1:]
    return [_mark("(", token.start), *listed, _mark(")", token.end)]


def token_at(tokens: Sequence[Token], at: int) -> Token:
    """The token there, or a full stop beyond either end."""
    return tokens[at] if 0 <= at < len(tokens) else _mark(".", 0)


def strength(token: Token) -> int:
    """How firmly a token divides what is before it from what is after it."""
    if token.is_mark(STOPS):
        return 5
    if token.is_mark(";"):
        return 4
    if token.has("boundary", "and", "except") and token.text.casefold() != "if":
        return 3
    return 2 if token.is_mark(",") else 0


def cuts(tokens: Sequence[Token], spans: Sequence[tuple[int, int]]) -> list[int]:
    """Where the words of each span, after the first, begin: at the firmest division since the span before it."""
    found = []
    for (_, last), (first, _) in zip(spans, spans[1:], strict=False):
        places = range(last + 1, first)
        firmest = max(places, key=lambda at: strength(tokens[at]), default=first)
        found.append(firmest if places and strength(tokens[firmest]) else first)
    return found


def clause(tokens: Sequence[Token], at: int, firmness: int = 2) -> range:
    """The places around `at` up to the nearest divisions that are at least so firm."""
    start = next((p + 1 for p in range(at - 1, -1, -1) if strength(tokens[p]) >= firmness), 0)
    return range(start, next((p for p in range(at + 1, len(tokens)) if strength(tokens[p]) >= firmness), len(tokens)))


def is_listed(tokens: Sequence[Token], first: int, second: int) -> bool:
    """Whether only a comma, "and" or "or" stands between two places."""
    between = tokens[first + 1 : min(second, first + 5)]
    return len(between) < 4 and all(t.is_mark(",/") or t.text in ("and", "or", "the") for t in between)


def amounts(tokens: Sequence[Token], default: str | None = None) -> list[Amount]:
    """Every free number whose role the text shows, in order. `default` is the role of those without any cue."""
    found: list[Amount] = []
    claimed: set[Token] = set()
    for at, token in enumerate(tokens):
        if token.use is None and token not in claimed:
            new = _odds(tokens, at) or _in_words(tokens, at) or _number(tokens, at, found, claimed, default)
            found += new
            claimed.update(each for amount in new for each in amount.tokens)
    return found


def _odds(tokens: Sequence[Token], at: int) -> list[Amount]:
    """Chances told by two whole numbers: "one time in four", "3 out of 10", "70/30"."""
    first = tokens[at]
    if first.kind != "number" or not first.value.is_Integer or first.has("signed"):
        return []
    sign, second = token_at(tokens, at + 1), token_at(tokens, at + 2)
    if sign.is_mark("/-:") and second.kind == "number" and first.value + second.value == 100:
        return [Amount("chance", each.value / 100, at, [each]) for each in (first, second)]
    place = at + 1 + sign.has("step", "chance")
    words = [token_at(tokens, place + step).text for step in range(3)]
    length = 2 if words[:2] in (["out", "of"], ["in", "every"]) else int(words[0] in ("in", "out of"))
    length += words == ["out", "of", "every"]
    whole = token_at(tokens, place + length)
    if not length or whole.kind != "number" or not whole.value.is_Integer or not 0 < first.value < whole.value:
        return []
    following = token_at(tokens, place + length + 1)
    if words[0] == "in" and not first.has("spelt") and place == at + 1 and first.value != 1 and not following.has("chance"):
        return []  # "pays 2 in 3 steps"
    is_delay = following.has("step") and following.text != "times" and words[0] == "in"
    return [] if is_delay else [Amount("chance", first.value / whole.value, at, list(tokens[at : place + length + 1]))]


def _in_words(tokens: Sequence[Token], at: int) -> list[Amount]:
    token = tokens[at]
    if token.has("nothing"):
        before = token_at(tokens, at - 1)
        return [Amount("reward", sympy.S.Zero, at, [token, before] if before.has("cost") else [token])]
    if token.has("coin") and token.text.endswith("s") and any("fair" in each.text.split() for each in tokens):
        return [Amount("chance", sympy.S.Half, at, [token])]
    return [Amount(role, None, at, [token]) for role in ("rest", "even") if token.has(role)][:1]


def _value(tokens: Sequence[Token], at: int) -> sympy.Expr | None:
    """A number, a formula, or a letter that stands where a number would: "with probability p"."""
    token = tokens[at]
    if token.is_value:
        return token.value
    before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
    if token.kind != "word" or len(token.text) > 1 or token.text in "aAIi" or token.has("state", "action", "gamma"):
        return None
    before = token_at(tokens, at - 2) if before.text in ("of", "is") else before
    is_named = after.is_mark("=(") and after.text == "=" or after.text == "is" or after.is_value
    return sympy.Symbol(token.text) if before.has("chance", "pay", "cost") and not is_named else None


def _number(
    tokens: Sequence[Token], at: int, found: list[Amount], claimed: set[Token], default: str | None
) -> list[Amount]:
    token, value = tokens[at], _value(tokens, at)
    if value is None:
        return []
    if token.subject and "return" in token.subject.symbol:
        return [Amount("reward", value, at, [token, token.subject])]  # a later return stands for all that follows
    if token.kind == "formula" and token_at(tokens, at - 1).has("step", "numbered"):
        return []
    if _counts(tokens, at):
        return [Amount("count", value, at, [token])]
    if token.has("spelt") and value.is_Integer and not _is_spelt_amount(tokens, at):
        return []
    cue = _unit(tokens, at) or _cue(tokens, at, claimed)
    role = next((role for tag, role in CUES.items() if cue and cue.has(tag)), None)
    role = role or next((role for tag, role in CUES.items() if cue and cue.means(tag, "prize" * (tag == "pay"))), None)
    if token.has("percent") or token_at(tokens, at + 1).has("of-the-time"):
        role = "chance"
    elif role == "chance" and not _can_be_chance(tokens, at, value):
        cue, role = None, None
    model = None if role else _parallel(tokens, at, value, found)
    by_form = _by_form(tokens, at, value, found)
    role = role or (model.role if model else default if default == "worth" and by_form != "chance" else by_form or _if_led(tokens, at, default))
    if role is None:
        return []
    costs = _cost_words(tokens, at, cue) if role in ("cost", "reward") else []
    is_cost = bool(costs) or (model is not None and model.is_cost and not token.has("signed"))
    if is_cost and token.text.startswith("+"):
        return []
    value = -value if is_cost and not value.could_extract_minus_sign() else value
    own = [token, *costs, *([cue] if cue and cue.start > token.start else [])]
    return [Amount("reward" if role == "cost" else role, value, at, own, is_cost)]


def _if_led(tokens: Sequence[Token], at: int, default: str | None) -> str | None:
    """The default role is only for a number that a list, a mark or a known word leads up to."""
    before = token_at(tokens, at - 1)
    is_glued = not tokens[at].spaced and before.is_mark(".")
    is_unknown = before.kind == "word" and not before.tags and not token_at(tokens, at + 1).is_mark(",")
    return None if is_glued or (is_unknown and not token_at(tokens, at + 1).has("every", "later", "owner")) else default


def _counts(tokens: Sequence[Token], at: int) -> bool:
    """As in "four steps", "3 more moves", "twice" and "the first five"."""
    token, before = tokens[at], token_at(tokens, at - 1)
    if token.kind != "number" or not token.value.is_Integer or token.has("signed", "money") or token.value < 1:
        return False
    after = token_at(tokens, at + 1)
    if token.has("times") or (before.text.casefold() in ("first", "next", "last", "remaining") and _is_bare(token, after)):
        return True
    lead = [each.text for each in tokens[max(at - 3, 0) : at] if each.text != "the"]
    if lead[-2:] == ["each", "of"] and token.value > 1:
        return True
    if after.kind == "word" and not after.has("step", "every", "owner", "determiner", "currency", "boundary", "and"):
        after = token_at(tokens, at + 2) if token.value > 1 or token.has("spelt") else after
        return after.has("step") and (after.text.endswith("s") or token.value == 1)
    return after.has("step") and (after.text.endswith("s") or token.has("spelt") or not before.has("pay", "cost"))


def _is_bare(token: Token, after: Token) -> bool:
    return token.has("spelt") or after.has("step", "prize")


def _is_spelt_amount(tokens: Sequence[Token], at: int) -> bool:
    """ "Pays five" and "zero reward" give amounts; "two actions" and "the one on the left" do not."""
    token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
    if token.value == 0 or token.has("signed") or after.has("currency"):
        return True
    before = token_at(tokens, at - 2) if before.has("equals") else before
    return before.has(*CUES) and after.text != "of" and not (after.text.endswith("s") or after.has("unit", "prize"))


def _unit(tokens: Sequence[Token], at: int) -> Token | None:
    """The noun in "a 0.3 chance" or "+1 reward", unless it introduces a number of its own."""
    place = at + 1 + token_at(tokens, at + 1).has("currency")
    place += token_at(tokens, place).text in ("of", "as", "in") and token_at(tokens, place + 1).has("prize")
    noun, following = token_at(tokens, place), token_at(tokens, place + 1)
    following = token_at(tokens, place + 2) if following.is_mark("=:") else following
    is_noun = noun.has("chance", "prize") or (noun.has("cost") and not noun.text.endswith(("s", "ing")))
    return noun if is_noun and not following.is_value and tokens[at].subject is None else None


def _cue(tokens: Sequence[Token], at: int, claimed: set[Token]) -> Token | None:
    """Its symbol, or the nearest telling word since the last amount of the sentence."""
    subject = tokens[at].subject
    if subject and subject.means(*CUES, "prize") and not subject.has("state", "action"):
        return subject
    for token in reversed(tokens[max(at - REACH, 0) : at]):
        if token in claimed and not token.has("rest", "even") and not _is_count(token) or token.is_mark(STOPS + ";"):
            break
        if token.has("total") and token_at(tokens, tokens.index(token) - 1).has("determiner", "later", "expected"):
            return Token("word", token.text, token.start, token.end, tags=frozenset({"worth"}))  # not the verb
        if token.kind == "word" and token.has(*CUES) and token.use is None and not token.has("state", "action"):
            return token
    return next((t for t in reversed(tokens[max(at - 1, 0) : at]) if t.kind == "word" and t.means("prize", "chance")), None)


def _is_count(token: Token) -> bool:
    return token.has("spelt") and token.value.is_Integer and token.value > 1


def _can_be_chance(tokens: Sequence[Token], at: int, value: sympy.Expr) -> bool:
    if tokens[at].has("signed", "money") or (token_at(tokens, at + 1).text == "with" and token_at(tokens, at + 2).has("chance")):
        return False
    return not value.is_number or bool(value <= 1) or not value.is_Integer


def _parallel(tokens: Sequence[Token], at: int, value: sympy.Expr, found: list[Amount]) -> Amount | None:
    """The earlier amount of the sentence whose role a number without a cue shares."""
    start = clause(tokens, at, 5).start
    earlier = [each for each in found[-40:] if each.at >= start and each.role in ("chance", "reward", "worth")]
    could_be_chance = _can_be_chance(tokens, at, value) and (not value.is_number or 0 <= value <= 1)
    if earlier and is_listed(tokens, earlier[-1].at, at):
        is_pair = len(earlier) > 1 and not is_listed(tokens, earlier[-2].at, earlier[-1].at) and value.is_Integer
        if (earlier[-1].role != "chance" and _by_form(tokens, at, value, []) != "chance") or (earlier[-1].role == "chance" and could_be_chance and not is_pair):
            return earlier[-1]
    others = [each for each in earlier if each.role != "chance"]
    if could_be_chance and not value.is_Integer and earlier and (not others or _by_form(tokens, at, value, []) == "chance"):
        return Amount("chance", value, at)
    return others[-1] if others else None


def _by_form(tokens: Sequence[Token], at: int, value: sympy.Expr, found: list[Amount]) -> str | None:
    token, after = tokens[at], token_at(tokens, at + 1)
    has_chance = (after.text in ("with", "(") and token_at(tokens, at + 2).has("chance")) or after.has("chance", "rest")
    if token.has("signed", "money") or after.has("currency", "at-once", "forever") or has_chance:
        return "reward"
    if not value.is_number or 0 < value < 1:
        is_led = after.is_mark("→:") or after.text == "to" or after.has("state")
        return "chance" if is_led or token_at(tokens, at - 1).text in ("with", "(") else None
    start = clause(tokens, at, 5).start
    return "reward" if any(each.at >= start and each.role != "count" for each in found[-3:]) else None


def _cost_words(tokens: Sequence[Token], at: int, cue: Token | None) -> list[Token]:
    """The words that make an unsigned reward negative: "costs 2", "a toll of 2", "you pay 2"."""
    if cue is None:
        return []
    if cue.has("cost"):
        return [cue]
    before = [token for token in tokens[max(at - 4, 0) : at] if token.start < cue.start]
    is_paying = cue.text in ("pay", "pays") and bool(before) and before[-1].has("payer")
    return [cue] if is_paying and not tokens[at].has("signed") else []
