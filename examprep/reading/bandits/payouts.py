"""What rewards mean and how they are drawn: "1 for a click, else 0", "10 with probability 0.3"."""

from collections.abc import Iterator

from examprep.problem.bandit import Payout
from examprep.reading.amounts import token_at
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.prose import named_in
from examprep.reading.bandits.wording import clauses, is_whole
from examprep.reading.chances import lottery
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take


def take_scale(sentence: Sentence) -> None:
    """Take the 0 and 1 that only say what a reward can be."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.kind == "group" and token.names in (["0", "1"], ["1", "0"]) and token.use is None:
            before = tokens[max(at - 3, 0) : at]
            if token.text[0] == "{" or any(t.is_mark("∈") or t.text in ("in", "to", "within", "range", "interval") for t in before[-2:]):
                take([token, *(t for t in before if t.has("danger") and t.text.startswith(("scaled", "normal", "rescaled")))], "the range of rewards")
    binary = [at for at, t in enumerate(tokens) if (is_whole(t) or t.has("money")) and t.kind == "number" and t.value in (0, 1) and not t.has("outcome", "times")]
    if len(binary) > 3:
        binary = [at for at in binary if token_at(tokens, at + 1).text in ("with", "=", "if", "otherwise", "w.p.")]
    is_key = sorted(tokens[at].value for at in binary) == [0, 1] and (sentence.has("success", "failure") or tokens[0].text in ("A", "An") and not tokens[1].has("arm", "pay")) and not sentence.has("afterwards")
    is_key = is_key and binary[1] - binary[0] > 2 and not any(t.kind == "label" or token_at(tokens, at + 1).has("unit") and at in binary for at, t in enumerate(tokens)) and sentence.has("pay", "prize", "level")
    numbers = clauses(tokens)
    is_lottery = sum(t.kind == "number" and t.value not in (0, 1) and (t.value.is_Integer or not 0 < t.value < 1) and token_at(tokens, at + 1).text in ("with", "w.p.", "or") for at, t in enumerate(tokens))
    for at in binary if not is_lottery else []:
        if is_key or _defines(tokens, at):
            words = [t for t, number in zip(tokens, numbers, strict=True) if number == numbers[at]]
            meaning = min((t for t in words if t.has("success", "failure")), key=lambda t: abs(t.start - tokens[at].start), default=None)
            if meaning and meaning.has("failure") and tokens[at].value == 1:
                raise Doubt(f"Here 1 stands for “{meaning.text}”, so it is not clear what counts as a reward.")
            take([tokens[at], *(t for t in tokens if t.has("failure", "success") or t.text == "not" or t.kind == "ordinal")], "what a reward of 0 or 1 means")


def _defines(tokens: list[Token], at: int) -> bool:
    before, after, beyond = token_at(tokens, at - 1), token_at(tokens, at + 1), token_at(tokens, at + 2)
    if after.has("currency"):
        after, beyond = beyond, token_at(tokens, at + 3)
    if any(sign.text in ("or", "/", "-") and other.kind == "number" and other.value == 1 - tokens[at].value for sign, other in ((after, beyond), (before, token_at(tokens, at - 2)))):
        return True
    if after.text == "and" and beyond.value == 1 and before.text == "between" or before.text == "and" and token_at(tokens, at - 3).text == "between":
        return True
    if after.is_mark("=") or after.text in ("if", "when", "whenever", "otherwise", "means", "denotes", "indicates", "marks", "meaning") or before.has("rest"):
        return True
    if after.text in ("with", "w.p.") and (beyond.has("chance") or after.has("chance")):
        return True
    if after.text in ("for", "on", "per") or (after.is_mark("(") and {0, 1} <= {t.value for t in tokens}) or (after.has("equals") and not before.has("arm")):
        return any(t.has("success", "failure") for t in tokens[at + 2 : at + 4])
    subjects = [t for t in tokens[max(at - 4, 0) : at] if t.has("success", "failure") and not t.text.endswith("ed")]
    if any(t.text in ("counts as", "count as", "is worth") for t in tokens[max(at - 4, 0) : at]) or subjects and any(t.has("each") for t in tokens[max(at - 6, 0) : at]):
        return True
    subjects = subjects or [t for t in tokens[max(at - 7, 0) : at] if t.has("success") and token_at(tokens, 0).has("each")]
    is_worth = before.is_mark("=") or before.has("level") or before.text in ("as", "earns", "gives", "pays", "scores", "counts")
    return bool(subjects) and is_worth and not after.has("unit") and not (before.is_mark("=") and subjects[0].text.endswith(("ses", "res", "ins", "cks")))


def lotteries(passage: Passage, names: Names) -> Iterator[Fact]:
    for sentence in passage.sentences:
        if not sentence.has("chance", "even", "of-the-time", "sure", "rest") or sentence.has("explore", "epsilon-greedy") and not sentence.has("pay"):
            continue
        for arm, tokens in _by_arm(sentence, names):
            free = [t for t in tokens if t.is_value and t.use is None and t.value is not None]
            has_prize = any(not t.value.is_number or t.value > 1 or t.value < 0 for t in free if not token_at(tokens, tokens.index(t) + 1).has("unit", "arm") or token_at(tokens, tokens.index(t) + 1).has("currency"))
            if any(t.is_value and (t.has("distribution") or t.subject and t.subject.means("estimate", "pulls", "average")) for t in tokens):
                continue
            if any(t.has("chance", "even", "of-the-time") for t in tokens) and has_prize and any(t.has("pay", "prize") for t in sentence.tokens) and not any(t.has("average", "expected", "estimate", "count") for t in tokens[: tokens.index(free[0])]) and not any(t.has("select") and t.has("pull") and t.text.endswith("s") for t in tokens):
                if outcomes := lottery(tokens):
                    pays = [Payout(reward=reward, chance=chance) for chance, reward in outcomes]
                    yield Fact("pays", pays, free, passage, arm)
            elif len(free) == 1 and any(t.has("sure") for t in tokens) and any(t.has("pay", "prize") for t in tokens):
                yield Fact("mean", free[0].value, free, passage, arm)


def _by_arm(sentence: Sentence, names: Names) -> Iterator[tuple[str | None, list[Token]]]:
    named, numbers = named_in(sentence, names), clauses(sentence.tokens)
    starts = {numbers.index(numbers[at]): name for at, name in reversed(named.items())}
    places = sorted(starts)
    if not places:
        yield None, sentence.tokens
    for start, end in zip(places, [*places[1:], len(numbers)], strict=False):
        yield starts[start], sentence.tokens[start if start != places[0] or len(places) > 1 else 0 : end]
