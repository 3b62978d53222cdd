"""The method that a passage names, and the choices that go with it."""

from dataclasses import dataclass, field
from itertools import chain

from examprep.reading.learning.notation.formulas import read_formulas
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, take
from examprep.solving.learning.targets import ONE_STEP

ON_ACTIONS = (*(name for name, method in ONE_STEP.items() if method.learns == "Q"), "double-q")
BASES = ("td", *ON_ACTIONS, "mc", "importance", "model-based")
CHOICES = {
    "visits": ("first-visit", "every-visit"),
    "weighting": ("ordinary", "weighted"),
    "traces": ("accumulating", "replacing"),
    "updates": ("online", "offline"),
    "view": ("forward-view", "backward-view"),
    "batch": ("batch",),
    "order": ("backwards",),
    "ratio-on": (),  # which only a stated rule shows
}
TELLING = frozenset((*BASES, *chain(*CHOICES.values()), "step", "lambda-return", "td-error", "target"))
WITH_TRACES, LAMBDA_RETURN = "λ", "return"  # under the topic `lambda`, beside a number


@dataclass
class Named:
    """What the requests name, and what the other sentences do: by `method`, `n`, `lambda`, a choice or a parameter."""

    asked: dict[str, list[str]] = field(default_factory=dict)
    told: dict[str, list[str]] = field(default_factory=dict)

    def add(self, topic: str, value: str, is_asked: bool) -> None:
        values = (self.asked if is_asked else self.told).setdefault(topic, [])
        values += [] if value in values else [value]

    def of(self, topic: str) -> list[str]:
        return self.asked.get(topic) or self.told.get(topic, [])

    def has(self, *topics: str) -> bool:
        return any(map(self.of, topics))


def read_methods(passage: Passage) -> Named:
    named = Named()
    for sentence in passage.lines:
        for topic, value in read_formulas(sentence):
            named.add(topic, value, is_asked=False)
        opened = (t.items[0] if t.kind == "group" and len(t.items) == 1 else [t] for t in sentence.tokens)
        for spot in spots(list(chain.from_iterable(opened))):
            for topic, value in _read_word(spot, sentence) if spot.token.use is None and _may_tell(spot.token) else ():
                named.add(topic, value, sentence.is_request)
    return named


def _may_tell(token: Token) -> bool:
    is_spelt = token.text == "IS" or says(token, "replacing")
    return token.kind == "number" or is_spelt or not token.tags.isdisjoint(TELLING)


def _read_word(spot: Spot, sentence: Sentence) -> list[tuple[str, str]]:
    token = spot.token
    base = "importance" if token.text == "IS" else next((base for base in BASES if token.has(base)), None)
    choices = [(topic, tag) for topic, tags in CHOICES.items() for tag in tags if token.has(tag) or says(token, tag)]
    if (base or choices) and (spot.previous.has("rather-than") or (choices and says(spot.previous, "no"))):
        take([spot.previous, token], "a method that is not meant")
        return []
    if base:
        take([] if token.has("ratio") else [token], "the method")
        return [("method", base), *(("lambda", value) for value in _argument(token))]
    if choices and _is_choice(choices[0][0], spot, sentence):
        take([] if token.has("replacing") and says(spot.previous, "the") else [token], "a convention")
        return choices[:1]
    is_n_step = says(token, "step") and says(spot.previous, "n", "k", "-", "multi")
    if is_n_step and spot.following.has("method", "return", "target"):
        return [("some-n", "")]
    if token.has("lambda-return"):
        return [("lambda", LAMBDA_RETURN)]
    if token.has("td-error", "target") and token.text.casefold().startswith(("td", "temporal")):
        return [("hint", "td")]
    numbers = _horizons(spot, sentence)
    if numbers and says(spot.previous, "by"):  # "update V(A) by 2-step TD" gives no value of A
        token.subject = None
    return [("n", str(number)) for number in take(numbers, "the n of the n-step method")]


def _is_choice(topic: str, spot: Spot, sentence: Sentence) -> bool:
    """Not in "plain SARSA", "already weighted", "a batch of samples" or "after the first visit to G"."""
    token, following, near = spot.token, spot.following, spot.before(3) + spot.after(3)
    if topic == "weighting":
        is_of_data = token.hyphenated or spot.previous.has("earlier") or says(following, "returns", "values")
        is_plain = says(token, "ordinary", "weighted", "ois", "wis") and not (has(near, "method") or is_of_data)
        return is_plain or any(word.has("importance") or word.text == "IS" for word in near)
    if says(token, "offline", "off line", "batch"):
        return not says(following, "=", "of") and sentence.has("method", "update", "lambda-return", "forward-view")
    if topic == "order":
        is_of_action = says(token, "backward") and (sentence.is_title or sentence.has("chance") or following.has("td"))
        return not (is_of_action or says(sentence.tokens, "listed", "list", "given", "written"))
    if topic == "visits":
        return not says(following, "to", "of") or sentence.has("only", "mc")
    return topic != "traces" or not (says(following, "the", "its", "it") or spot.previous.has("reward"))


def _argument(method: Token) -> list[str]:
    """The λ of TD(λ), TD(0) and SARSA(0.8)."""
    inside = [token for item in method.items for token in item if not says(token, "o")]  # a scan's TD(O)
    number = inside[-1] if inside and inside[-1].kind == "number" and 0 <= inside[-1].value <= 1 else None
    has_lambda = method.text.casefold().endswith(("λ", "lambda")) or has(inside, "lambda")
    if not (method.has("td", "sarsa") if has_lambda else inside in ([], [number])):
        raise Doubt(f"“{method.text}” is not a method that can be worked out.")
    if number is not None or method.text.endswith(("0", "zero")):
        return [str(number.value) if number else "0"]
    return [WITH_TRACES] * has_lambda


def _horizons(spot: Spot, sentence: Sentence) -> list[Token]:
    """The numbers of "n = 3", "3-step SARSA" and "the 1-, 2- and 3-step returns"."""
    token = spot.token
    if not is_whole(token) or token.value < 1:
        return []
    is_amount = spot.previous.has("equals", "reward", "earns") or spot.previous.is_mark("=:")
    numbers, at = [token], 1
    while (word := spot.near(at)).is_mark(",-") or word.has("and") or says(word, "the", "step") or _is_bare(spot, at):
        numbers += [word] * is_whole(word)
        at += 1
    if (token.subject or EDGE).text == "n":
        return numbers if says(sentence.tokens, "step") or not sentence.has("visit") else []
    if says(spot.near(at - 2), "step") and spot.near(at).has("full"):
        return numbers  # "the one-step, two-step and full returns"
    is_after_noun = says(spot.previous, "of", "with", "over") and spot.near(-2).has("return", "td", "sarsa")
    if is_after_noun and says(spot.following, "step", "steps") and not spot.near(2).has("unit", "method"):
        return [token]  # "the return of 3 steps"
    if (is_amount and len(numbers) > 1) or not says(spot.near(at - 1), "step"):
        return []
    if len(sentence.tokens) == at == 2:  # a part that says only "2-step"
        return numbers
    for word in (spot.near(at + offset) for offset in range(3)):
        if word.has("method", "return", "target", "td-error", "update", "lambda-return", "version", "lookahead"):
            return numbers
        if word.has("episode", "owner", "boundary") or word.kind == "mark":
            break
    return []


def _is_bare(spot: Spot, offset: int) -> bool:
    number = spot.near(offset)
    return offset < 20 and is_whole(number) and not number.subject and not spot.near(offset + 1).is_mark("=")
