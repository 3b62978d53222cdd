"""The method that a passage names, and the choices that go with it."""

from dataclasses import dataclass, field

from examprep.reading.learning.formulas import read_formulas
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take

BASES = ("td", "sarsa", "expected-sarsa", "q-learning", "double-q", "mc", "importance", "model-based")
ON_ACTIONS = ("sarsa", "expected-sarsa", "q-learning", "double-q")
CHOICES = {
    "visits": ("first-visit", "every-visit"),
    "weighting": ("ordinary", "weighted"),
    "traces": ("accumulating", "replacing"),
    "updates": ("online", "offline"),
    "view": ("forward-view", "backward-view"),
    "batch": ("batch",),
    "order": ("backwards",),
    "off-policy": ("off-policy",),
}


@dataclass
class Named:
    """By topic (`method`, `n`, `lambda`, or one of CHOICES): what the requests name, and what the other sentences do."""

    asked: dict[str, list[str]] = field(default_factory=dict)
    told: dict[str, list[str]] = field(default_factory=dict)

    def add(self, topic: str, value: str, sentence: Sentence) -> None:
        values = (self.asked if sentence.is_request else self.told).setdefault(topic, [])
        values += [value] if value not in values else []

    def of(self, topic: str) -> list[str]:
        return self.asked.get(topic) or self.told.get(topic, [])


def read_methods(passage: Passage) -> Named:
    named = Named()
    for sentence in passage.lines:
        for topic, value in read_formulas(sentence):
            named.add(topic, value, Sentence([]))
        for at, token in enumerate(sentence.tokens):
            if token.use is None:
                _read_word(named, sentence, at)
    return named


def _read_word(named: Named, sentence: Sentence, at: int) -> None:
    tokens = sentence.tokens
    token = tokens[at]
    base = next((base for base in BASES if token.has(base)), None)
    choice = next(((topic, tag) for topic, tags in CHOICES.items() for tag in tags if token.has(tag)), None)
    if token.text.casefold() == "replacing":
        choice = "traces", "replacing"
    if token.text == "IS":
        base = "importance"
    if (base or choice) and at and tokens[at - 1].has("rather-than"):
        take(tokens[at - 1 : at + 1], "a method that is not meant")
    elif base:
        named.add("method", base, sentence)
        _read_argument(named, sentence, token)
    elif choice and _is_choice(choice[1], sentence, at):
        named.add(*choice, sentence)
        token.take("a convention")
    elif token.has("td-error", "target") and token.text.casefold().startswith(("td", "temporal")):
        named.add("hint", "td", sentence)
    elif token.has("lambda-return"):
        named.add("lambda", "return", sentence)
    elif steps := _horizons(tokens, at):
        for each in steps:
            named.add("n", str(each.take("the n of the n-step method")), sentence)


def _is_choice(tag: str, sentence: Sentence, at: int) -> bool:
    near = sentence.tokens[max(at - 3, 0) : at + 4]
    if tag in CHOICES["weighting"]:
        is_short = sentence.tokens[at].text.casefold() in ("ordinary", "weighted", "ois", "wis")
        is_sampling = any(token.has("importance") or token.text == "IS" for token in near)
        return is_sampling or (is_short and not any(token.has("method") for token in near))
    if tag in ("offline", "batch"):  # not "an offline evaluation" or "a batch of samples"
        is_bare = sentence.tokens[at].text.casefold() in ("offline", "off line", "batch")
        is_noun = any(token.text in ("=", "of") for token in sentence.tokens[at + 1 : at + 2])
        return not is_noun and (not is_bare or sentence.has("method", "update", "lambda-return", "forward-view"))
    if tag in CHOICES["visits"]:  # not "the rewards after the first visit to G"
        return not any(token.text in ("to", "of") for token in sentence.tokens[at + 1 : at + 2]) or sentence.has("only", "mc")
    return True


def _read_argument(named: Named, sentence: Sentence, token: Token) -> None:
    """The λ of TD(λ), TD(0) and SARSA(0.8)."""
    inside = [each for item in token.items for each in item]
    take([] if token.has("ratio") else [token], "the method")
    if token.text.casefold().endswith(("λ", "lambda")) or any(each.has("lambda") for each in inside):
        if not token.has("td", "sarsa"):
            raise Doubt(f"“{token.text}” is not a method that can be worked out.")
        named.add("lambda", inside[-1].text if inside and inside[-1].is_value else "λ", sentence)
    elif token.text.endswith("0") or token.text.endswith("zero") or [each.text for each in inside] == ["0"]:
        named.add("lambda", "0", sentence)
    elif len(inside) == 1 and inside[0].kind == "number" and 0 < inside[0].value <= 1:
        named.add("lambda", str(inside[0].value), sentence)
    elif inside:
        raise Doubt(f"It is not clear which method “{token.text}” is.")


def _horizons(tokens: list[Token], at: int) -> list[Token]:
    """The numbers of "n = 3", "3-step SARSA" and "the 1-, 2- and 3-step returns"."""
    token = tokens[at]
    if token.kind != "number" or not token.value.is_Integer or token.value < 1 or "." in token.text:
        return []
    if token.subject and token.subject.text == "n":
        is_steps = any(each.text == "n" and after.has("step") for each, after in zip(tokens, tokens[1:], strict=False))
        rest = tokens[at + 1 : at + 8] if is_steps or not any(each.has("visit") for each in tokens) else None
        return [] if rest is None else [token, *_listed(rest)]
    rest = tokens[at + 1 : at + 14]
    is_amount = at > 0 and (tokens[at - 1].has("equals", "reward", "earns") or tokens[at - 1].is_mark("=:"))
    listed = [] if is_amount else _listed(rest, "step")
    rest = rest[rest.index(listed[-1]) + 1 :] if listed else rest
    rest = rest[1:] if rest and rest[0].is_mark("-") else rest
    if not rest or rest[0].text.casefold() != "step":
        return []
    for word in rest[1:4]:
        if word.has("method", "return", "target", "td-error", "update", "lambda-return") or word.text in ("lookahead", "version"):
            return [token, *listed]
        if word.has("episode", "owner", "boundary") or word.kind == "mark":
            break
    return []


def _listed(tokens: list[Token], *between: str) -> list[Token]:
    found = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.kind == "number" and token.value.is_Integer and token.value > 0 and not token.subject and not (following and following.is_mark("=")):
            found.append(token)
        elif not (token.is_mark(",-") or token.has("and") or token.text in ("the", *between)):
            break
    return found
