"""Distributions that a sentence gives: Beta beliefs, and how the arms' rewards are truly drawn."""

from collections.abc import Iterator

import sympy

from examprep.problem.bandit import Payout
from examprep.reading.bandits.facts import OUTCOMES, Fact
from examprep.reading.bandits.forms import as_number, is_plural
from examprep.reading.bandits.names import EVERY, Names
from examprep.reading.bandits.places import Clauses, kind_spots, numbers_in
from examprep.reading.facts.candidates import vector
from examprep.reading.facts.chances import lottery
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take

NORMAL = ("n", "𝒩", "normal", "gaussian", "norm")
UNIFORM = ("u", "uniform", "unif", "𝒰")
BERNOULLI = ("bernoulli", "bern", "ber", "be")


def _arguments(token: Token) -> list[sympy.Expr]:
    values = [item[-1] for item in token.items] if token.kind == "call" else vector(token)
    return [each.value for each in values] if all(each.is_value and each.value is not None for each in values) else []


def beta_of(token: Token) -> sympy.Tuple | None:
    values = _arguments(token) if token.kind == "call" and token.base in ("β", "B", "Be") else []
    return sympy.Tuple(*values) if len(values) == 2 else None


def as_numbers(sentence: Sentence, has_beliefs: bool) -> dict[Token, str]:
    """Make each distribution one number, its parameters or its mean, so that it gets an owner. Returns the roles."""
    roles = {}
    for here in (here for here in spots(sentence.tokens) if here.token.kind != "word" or here.token.has("jeffreys")):
        beta = None if here.token.use else _beta(here, has_beliefs)
        mean = None if here.token.use or beta else _mean(here, sentence)
        if beta or mean is not None:
            roles[here.token] = _kind(here, sentence) if beta else "mean"
            as_number(here.token, 0, "drawn")
            here.token.value, here.token.items = beta or mean, []
    return roles


def _beta(here: Spot, has_beliefs: bool) -> sympy.Tuple | None:
    """From Beta(2, 3), "prior (2, 3)", "α = 2, β = 3" or Jeffreys' name."""
    token = here.token
    if token.has("jeffreys") and not any(map(beta_of, here.tokens)):
        return sympy.Tuple(sympy.S.Half, sympy.S.Half)
    if token.kind == "group" and has_beliefs and len(values := _arguments(token)) == 2:
        is_named = [value.subject.base for value in vector(token) if value.subject] == ["α", "β"]
        is_named |= has([*here.before(3), *token.subjects], "prior", "posterior")
        return sympy.Tuple(*values) if is_named else None
    if token.kind != "number" or not token.subject or token.subjects[0].base != "α":
        return beta_of(token)
    other = next((each for each in [token, *here.after(5)] if each.subject and each.subject.base == "β"), token)
    if other.subject is None or other.subject.base != "β" or other.subject.sub != token.subject.sub:
        return None
    take([*token.subjects, other.subject, *({other} - {token})], "Beta parameters")
    return sympy.Tuple(token.value, other.value)


def _mean(here: Spot, sentence: Sentence) -> sympy.Expr | None:
    """From N(5, 1), Bernoulli(0.3) or "uniform on [1, 5]"."""
    token, values = here.token, _arguments(here.token)
    name = token.base.casefold() if token.kind == "call" else ""
    if name in NORMAL and len(token.items) == 2 and token.items[0][-1].kind == "number":
        return token.items[0][-1].value
    if name in BERNOULLI and len(values) == 1:
        return values[0]
    is_interval = token.kind == "group" and any(word.text.startswith("uniform") for word in here.before(5))
    is_uniform = name in UNIFORM or (is_interval and not sentence.has("prior", "flat"))
    return (values[0] + values[1]) / 2 if is_uniform and len(values) == 2 else None


def _kind(here: Spot, sentence: Sentence) -> str:
    """Prior or posterior, by the nearest word that says; `beta` where none does."""
    if sentence.has("included"):
        return "posterior"
    if sentence.is_request and says(here.previous, "from") and not sentence.has("draw"):
        return "prior"
    heading = spots(sentence.heading.tokens if sentence.heading else [])
    after = [] if here.near(2).kind == "call" else [Spot(here.tokens, here.at + 1)]
    for place in [here, *after, *reversed(list(spots(here.tokens))[: here.at]), *reversed(list(heading))]:
        word = place.token
        if word.has("prior", "start", "flat"):
            take({word} - {here.token}, "the prior")
            return "prior"
        if says(word, "now", "currently") and place not in after:
            break
        if word.has("posterior"):
            word.take("a posterior")
            return "posterior" if "posterior" in word.text.casefold() else "beta"
    return "beta"


def lotteries(passage: Passage, names: Names) -> Iterator[Fact]:
    """ "10 with probability 0.3, otherwise 0", and "3 for sure"."""
    yield from _stated_chances(passage, names)
    for sentence in passage.sentences:
        is_row = any(word.is_mark(":→⇒") for word in sentence.tokens[1:3]) and bool(names.among(sentence.tokens[:3]))
        words = sentence.tokens[sentence.is_request :]  # without the "give" of an order
        is_paid = (is_row or has(words, "pay", "prize", "currency", "level")) and not says(sentence.tokens, "times")
        if is_paid and sentence.has("chance", "even", "of-the-time", "sure"):
            for arm, tokens in _by_arm(sentence, names):
                yield from _payouts(tokens, passage, arm)


def _stated_chances(passage: Passage, names: Names) -> Iterator[Fact]:
    """ "P(R = 4) = 0.3 and P(R = 0) = 0.7", for a lone arm."""
    chances = [here.token for here in numbers_in(passage.sentences) if here.token.subject and here.token.subject.items]
    events = [(each, each.subject.items[0]) for each in chances if each.subject and each.subject.base in ("P", "Pr")]
    rows = [(each, event[-1]) for each, event in events if len(event) == 3 and event[0].means("reward")]
    rows = [(chance, reward) for chance, reward in rows if reward.is_value]
    if len(names.all) < 2 and len(rows) == len(events) > 1 and sum(each.value for each, _ in rows) == 1:
        payouts = [Payout(reward=reward.value, chance=each.value) for each, reward in rows]
        yield Fact("pays", payouts, [token for row in rows for token in row], passage)


def _payouts(tokens: list[Token], passage: Passage, arm: str | None) -> Iterator[Fact]:
    free = [here for here in kind_spots(tokens, "number", "formula") if not here.token.use]
    free = [here for here in free if here.token.value is not None]
    free = [here for here in free if not (has(here.token.subjects, "start", "alpha"))]
    numbers = [here.token for here in free]
    if not free or not _tells_payouts(tokens, free):
        return
    if has(tokens, "chance", "even", "of-the-time") and any(map(_is_prize, free)) and (outcomes := lottery(tokens)):
        payouts = [Payout(reward=reward, chance=chance) for chance, reward in outcomes if chance != 0]
        yield Fact("pays", with_blanks(payouts, passage), numbers, passage, arm)
    elif len(free) == 1 and has(tokens, "sure") and arm is None and passage.has("alpha") and not has(tokens, *OUTCOMES):
        yield Fact("rewards", [numbers[0].value], numbers, passage, EVERY)
    elif len(free) == 1 and has(tokens, "sure"):
        yield Fact("mean", numbers[0].value, numbers, passage, arm)


def pays_nothing_else(passage: Passage) -> bool:
    """Whether a sentence says so of all the arms, and says no more: "Each pays nothing otherwise"."""
    for line in passage.sentences:
        words = [word for word in line.tokens if word.kind != "mark" and not word.has("pay", "arm")]
        blanks = [word for word in words if word.has("nothing") or word.value == 0]
        is_shared = says(words, "each", "every", "all", "both", "they") and says(words, "otherwise", "else")
        if is_shared and len(words) == 3 and blanks and line.has("pay"):
            take(words, "what pays nothing")
            return True
    return False


def with_blanks(payouts: list[Payout], passage: Passage) -> list[Payout]:
    """With the chance that is left as one of no reward, where the text says so."""
    rest = sympy.S.One - sum(each.chance for each in payouts)
    is_blank = rest.is_positive and pays_nothing_else(passage)
    return [*payouts, Payout(reward=sympy.S.Zero, chance=rest)] if is_blank else payouts


def _tells_payouts(tokens: list[Token], free: list[Spot]) -> bool:
    subjects = [subject for here in free for subject in here.token.subjects]
    is_stated = has(tokens, "drawn") or any(each.means("estimate", "pulls", "average") for each in subjects)
    is_choosing = any(word.has("select") and word.has("pull") and word.text.endswith("s") for word in tokens)
    is_choosing |= has(tokens, "split", "greedy", "in-turn") and not has(tokens, "chance")
    is_stated |= says(tokens, "same probability", "same chance") and has(tokens, "rest")  # as another arm's
    lead = tokens[: next(filter(_is_prize, free), free[0]).at]
    return not (is_stated or is_choosing or has(lead, "average", "expected", "estimate", "count"))


def _is_prize(here: Spot) -> bool:
    """A number that is neither a chance nor a count."""
    value = here.token.value
    is_count = here.following.has("unit", "arm") or (here.token.has("spelt") and is_plural(here.following))
    is_count &= not has(here.after(3), "chance")
    return (here.following.has("currency") or not is_count) and not (value.is_number and 0 <= value <= 1)


def _by_arm(sentence: Sentence, names: Names) -> Iterator[tuple[str | None, list[Token]]]:
    """The sentence cut where a clause names another arm."""
    numbers = Clauses(sentence.tokens).numbers
    starts = {numbers.index(numbers[at]): name for at, name in reversed(names.among(sentence.tokens).items())}
    places = sorted(starts)
    if len(places) < 2:
        yield next(iter(starts.values()), None), sentence.tokens
        return
    for start, end in zip(places, [*places[1:], len(numbers)], strict=True):
        yield starts[start], sentence.tokens[start:end]
