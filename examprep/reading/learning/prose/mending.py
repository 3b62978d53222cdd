"""Mending tokens before any is read: numbers that are labels, "step 0.25" for α, and calls from code."""

import re
from collections import defaultdict
from dataclasses import replace

import sympy

from examprep.reading.sentences.paper import MAX_LIST, Doubt, Paper, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, has_mark, is_plural, is_whole, says, spots
from examprep.reading.sentences.statements import link_subjects
from examprep.reading.sentences.tokens import Token, joined, stem
from examprep.reading.sentences.vocabulary import vocabulary

_DECAY = re.compile(r"(γ|gamma)[ *·×]*(λ|lambda)")
_SUM = re.compile(r"\w+ \+ [\d.]+")
_FUNCTION = re.compile(r"[A-Za-z_][A-Za-z_0-9]{3,}")
LETTERS = {"a": "alpha", "g": "gamma", "y": "gamma", "l": "lambda"}


def mend_numbers(paper: Paper) -> None:
    tokens = [token for passage in paper.passages for token in passage.tokens]
    has_policy = has(tokens, "expected-sarsa", "behaviour")
    is_weighted = has(tokens, "importance") and not has(tokens, "linear", "feature")  # where a weight is a ratio
    for line in (line for passage in paper.passages for line in passage.sentences):
        _mend_arrows(line)
        if has_policy:
            _join_odds(line)
    _sign_rewards([line for passage in paper.passages for line in passage.sentences if has_mark(line.tokens, "→")])
    names = {name for call in tokens if call.kind == "call" and call.means("value") for name in call.names}
    for token in (token for token in tokens if token.text in names or says(token, "mine", "mines", "mined", "mining")):
        token.tags -= {"minimise"}  # an action may be called `cheapest`, and the stem of "mine" is that of "min"
    everywhere = [spot for passage in paper.passages for line in passage.lines for spot in spots(line.tokens)]
    subjects = {subject for spot in everywhere for subject in spot.token.subjects}
    stated = {tag for subject in subjects for tag in subject.tags}
    is_for_traces = not any(token.means("value", "return", "td-error", "target") for token in tokens)
    for spot in everywhere:
        token = spot.token
        if token.subject and _is_false_subject(token.subject, spot):
            token.subject = None
        if token.kind == "word":
            _mend_word(spot, subjects)
            token.tags |= {"ratio", "data"} if is_weighted and says(token, "weight", "weights") else set()
        elif says(token, "1/n") and not token.subject and "alpha" not in stated and has(spot.before(20), "alpha"):
            token.subject = _alpha(token)  # "the step size for a pair is 1/n"
        if token.kind == "number" and token.use is None and 0 < token.value <= 1:
            _link(spot, stated, is_for_traces)


def _mend_word(spot: Spot, subjects: set[Token]) -> None:
    token = spot.token
    if token.sub.isdecimal():  # a state called end1 or floor2
        token.tags -= {"terminal", "cost", "earns", "danger", "twist"}
    is_second = token.text in ("s1", "a1", "s2", "a2") and token in subjects
    if is_second and any(other.text == "s" and other in subjects for other in spot.before(30)):
        token.sub, token.sup = "", "'"  # as in code: s, a, r, s2 = ...
    if token.base in ("V", "v") and re.fullmatch("[A-Z]|[sS]\\d", token.sub):
        token.kind, token.items = "call", [[Token("word", token.sub, token.start, token.end)]]  # V_A is V(A)
    if says(token, "halfway", "half way") and spot.following.has("to"):
        token.kind, token.value, token.subject = "number", sympy.S.Half, _alpha(token)


def _is_false_subject(subject: Token, value: Spot) -> bool:
    """As in "TD(0) with rate 0.25" and "the rewards after time t are 1, 0"."""
    is_of_others = says(value.previous, "are", "were", "has") or says(value.near(-3), "from")
    is_time = subject.text == "t" and is_of_others and value.previous.kind == "word"
    is_owner = subject.has("next-state") and says(value.before(4), "of") and has(value.before(5), "value")
    return value.token.is_value and (is_time or is_owner or (subject.has("method") and value.previous.kind == "word"))


def open_calls(line: Sentence) -> None:
    """Code such as td_update(state="A", reward=1) reads as its words and its arguments."""
    for at, call in reversed(list(enumerate(line.tokens))):
        name = call.text.partition("(")[0]
        if call.kind == "call" and _FUNCTION.fullmatch(name) and (len(call.items) > 2 or name == "print"):
            words = [Token("word", word, call.start, call.end, base=word) for word in name.split("_") if word]
            line.tokens[at : at + 1] = [*vocabulary("learning").tag(words), *_arguments(call)]
            line.is_request |= name == "print"


def _arguments(call: Token) -> list[Token]:
    arguments = [token for item in call.items for token in (Token("mark", ",", item[0].start, item[0].start), *item)]
    link_subjects(arguments)
    return arguments


def _mend_arrows(line: Sentence) -> None:
    """In A =(3)=> B the first sign is the shaft of the arrow."""
    for spot in reversed(list(spots(line.tokens))):
        if spot.token.is_mark("=") and [spot.near(at).text for at in (1, 3, 4)] == ["(", ")", "→"]:
            spot.token.text, spot.near(2).subject = "-", None


def _sign_rewards(chains: list[Sentence]) -> None:
    """In X + 2 → Y - 3 → end the signs are those of the rewards. Without any plus, the dash may be an arrow's shaft."""
    before_arrows = [spot for line in chains for spot in spots(line.tokens) if spot.following.is_mark("→")]
    sums = {at.token: at.token.items[0][::2] for at in before_arrows if _SUM.fullmatch(at.token.text)}
    for spot in (spot for spot in before_arrows if spot.token.kind == "number" and spot.previous.is_mark("-")):
        if sums:
            spot.previous.text, spot.token.value = ",", -spot.token.value
        elif spot.token.spaced and spot.previous.spaced and spot.near(-2).kind == "word":
            raise Doubt(f"It is not clear whether the dash before {spot.token.text} is a minus sign.")
    for line in chains if sums else ():
        line.tokens[:] = [piece for token in line.tokens for piece in sums.get(token, [token])]


def _join_odds(line: Sentence) -> None:
    """As in "one time in four", "three times out of four" and "50/50"."""
    for spot in reversed(list(spots(line.tokens))):
        part, whole = spot.token, spot.near(3)
        is_odds = says(spot.following, "time", "times") and says(spot.near(2), "in", "out of")
        if is_odds and is_whole(part) and is_whole(whole) and part.value < whole.value:
            odds = joined([part, *spot.after(3)], "number")
            odds.value, odds.tags = part.value / whole.value, frozenset({"percent"})
            line.tokens[spot.at : spot.at + 4] = [odds]
        elif [token.text for token in (part, *spot.after(2))] == ["50", "/", "50"]:
            even = replace(joined([part, *spot.after(2)], "word"), tags=frozenset({"uniform"}))
            line.tokens[spot.at : spot.at + 3] = [even]


def _alpha(value: Token) -> Token:
    return Token("word", "α", value.start, value.end, tags=frozenset({"alpha"}))


def _link(spot: Spot, stated: set[str], is_for_traces: bool) -> None:
    value = spot.token
    is_part = value.has("percent", "fraction", "spelt") and says(spot.following, "of", "from", "of its")
    is_kept = says(spot.previous, "keeps", "keep", "retains", "retain") and has(spot.after(4), "present")
    word = spot.near(1 + spot.following.is_mark("-"))
    if word.text.startswith("greedy") and value.value < 1 and not value.subject:  # "0.2-greedy"
        word.tags, value.subject = frozenset({"epsilon-greedy", "epsilon"}), word
    elif is_part and is_kept and "alpha" not in stated:
        value.value, value.subject = 1 - value.value, _alpha(value)  # "keeps 80% of the old estimate"
    elif spot.following.has("alpha") and spot.following.text.startswith("of "):
        value.subject = spot.following  # "moves V(s) 20% of the way"
    elif _DECAY.fullmatch((product := spot.near(-2)).text) and is_for_traces and not stated & {"gamma", "lambda"}:
        product.tags, value.subject = frozenset({"lambda", "undiscounted"}), product  # all that a trace depends on
    word = value.subject or first(token for token in reversed(spot.before(2)) if not token.has("equals"))
    name = "alpha" if says(word, "step", "steps", "rate") else LETTERS.get(word.text) if value.subject else None
    if name and name not in stated and (name == "gamma" or not is_whole(value)):
        word.tags, value.subject = word.tags | {name}, word


def mend_labels(paper: Paper) -> None:
    lines = [line for passage in paper.passages for line in passage.sentences]
    if any(line.has("return", "lambda-return") for line in lines):
        told = [line for line in lines if not line.is_request]
        _mark_steps_ahead([line for line in told if any(token.means("value") for token in line.tokens)])
    nouns = _listing_nouns(lines)
    for spot in (spot for line in lines for spot in spots(line.tokens) if spot.token.value is not None):
        token = spot.token
        if token.kind == "label" and not token.has("ahead") and _names_nothing(spot):
            token.kind, token.tags = "number", frozenset()
        elif is_whole(token) and (unit := nouns.get(stem(spot.previous.text))):
            token.kind, token.tags = "label", frozenset({unit, "unit"})
        elif says(token, "one") and is_plural(spot.following) and not spot.following.has("equals"):  # "one applies"
            token.kind, token.value, token.tags = "word", None, frozenset({"pronoun"})
        elif _is_marks(spot):
            token.take("marks")


def heading_of(line: Sentence) -> Sentence | None:
    """The sentence before a list of lines such as "left: 3, 9", whether or not it ends with a colon."""
    above: Sentence | None = line
    for _ in range(MAX_LIST):
        if above is None or not has_mark(above.tokens[:3], ":") or above.has("reward", "return", "value"):
            break
        above = above.previous
    return line.heading or (None if above is line else above)


def _mark_steps_ahead(lines: list[Sentence]) -> None:
    """The numbers that say which state a value is of: "4 after one step, 10 after the second, 2 after week three"."""
    for spot in (spot for line in lines for spot in spots(line.tokens) if spot.token.value is not None):
        is_place = spot.token.kind in ("ordinal", "label") or (spot.token.has("spelt") and is_whole(spot.token))
        lead = [token for token in spot.before(3) if not says(token, "the")][-2:]
        is_after = any(token.text.casefold().endswith("after") for token in lead) and not lead[-1].value
        nouns = [word for word in (spot.following, *lead) if not word.has("step-or-episode")]
        if is_place and is_after and not has(nouns, "episode", "update", "visit", "return"):
            spot.token.kind, spot.token.tags = "label", frozenset({"ahead"})


def _listing_nouns(lines: list[Sentence]) -> dict[str, str]:
    """The noun of "Drive 1: ..." and "Drive 2: ...", and whether each such line holds an episode or a step."""
    items = defaultdict(list)
    for line in lines:
        noun, number, colon, *_ = *line.tokens[:3], EDGE, EDGE
        if colon.is_mark(":→") and is_whole(number) and len(noun.base) > 1 and not noun.has("data", "state", "action"):
            items[stem(noun.text)].append(sum(token.is_value for token in line.tokens[3:]) > 1 or line.has("return"))
    return {noun: "episode" if any(are_long) else "step" for noun, are_long in items.items() if len(are_long) > 1}


def _names_nothing(label: Spot) -> bool:
    """The numbers of "is handed 3" and "sees this transition 3 times" only look like that of "episode 3"."""
    is_counted = (is_plural(label.following) and label.following.has("unit")) or label.following.has("currency")
    is_counted |= label.token.has("next-state") and has(label.lead, "best") and not label.tail  # "next state 20"
    is_after_verb = label.previous.text.endswith(("ed", "ing")) or label.previous.hyphenated
    return (is_counted or is_after_verb) and not label.token.has("reference")


def _is_marks(number: Spot) -> bool:
    """A heading's "(30 points)" is no reward."""
    is_closing = number.following.text == "points" and number.near(2).is_mark(")") and number.near(3) is EDGE
    return is_closing and not any(t.has("to", "does", "earns", "reward") and not t.has("step") for t in number.tokens)
