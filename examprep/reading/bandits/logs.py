"""Pulls listed one by one: A1 = 2, R1 = 3; (B, 1), (A, 0); "B, B, A"; or a table flattened into one line."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from examprep.problem.bandit import Pull
from examprep.reading.amounts import token_at
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.wording import is_whole
from examprep.reading.candidates import mentions
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take


def pull(passage: Passage, arm: str | None, reward: Token | None, *others: Token) -> Fact:
    tokens = [*others, *([reward] if reward else [])]
    return Fact("pull", Pull(arm=arm, reward=reward.value if reward else None), sorted(tokens, key=lambda t: t.start), passage)


def is_counting(tokens: Sequence[Token]) -> bool:
    """Whether they are 1, 2, 3, ... or the same from another start."""
    values = [token.value for token in tokens if is_whole(token)]
    return len(values) == len(tokens) > 1 and all(b - a == 1 for a, b in zip(values, values[1:], strict=False))


def indexed_pulls(passage: Passage, names: Names) -> Iterator[Fact]:
    arms: dict[int, Token] = {}
    rewards: dict[int, Token] = {}
    for token in (token for line in passage.sentences for token in line.tokens):
        subject = token.subject
        if subject and subject.kind == "word" and subject.sub.isdecimal() and token.use is None:
            found = arms if "played" in subject.symbol else rewards if "reward" in subject.symbol else {}
            if found.setdefault(int(subject.sub), token).text != token.text:
                raise Doubt(f"{subject.text} is given twice.")
    if not (arms and rewards) or len(arms) + len(rewards) < 2:
        return
    if sorted(arms) != list(range(min(arms), max(arms) + 1)) or not rewards.keys() <= arms.keys() | {max(arms) + 1}:
        raise Doubt("A step is missing from the list of actions and rewards.")
    shift = min(rewards) - min(arms) if len(rewards) == len(arms) else 0
    for step, arm in sorted(arms.items()):
        reward = rewards.get(step + shift)
        take([each.subject for each in (arm, reward) if each and each.subject], "a pull")
        fact = pull(passage, names.add(arm.name), reward, arm)
        fact.start = arms[min(arms)].start
        yield fact


def paired_pulls(passage: Passage, names: Names) -> Iterator[Fact]:
    """Tuples of an arm, a reward and perhaps a round, in the order that a header or the names show."""
    groups = [t for line in passage.sentences for t in line.tokens if t.kind == "group" and t.use is None and len(t.items) in (2, 3)]
    header = next((group for group in groups if sorted(map(_column, group.items)) in (["arm", "reward"], ["arm", "reward", "round"])), None)
    rows = [group for group in groups if group is not header and any(item[-1].is_value for item in group.items) and not (group.subject and group.subject.symbol)]
    rows = [row for row in rows if len(row.items) == len((header or rows[-1]).items)]
    order = list(map(_column, header.items)) if header else _order(rows, passage)
    if not order or (len(rows) < 2 and not header):
        return
    if strays := [group for group in groups if group not in (header, *rows) and rows and rows[0].start - 30 < group.start < rows[-1].end + 30 and len(group.items) == len(order) and not group.subject]:
        raise Doubt(f"It is not clear what reward {strays[0].text} tells.")
    for row in rows:
        arm, reward = row.items[order.index("arm")][-1], row.items[order.index("reward")][-1]
        if not reward.is_value:
            raise Doubt(f"It is not clear which is the arm and which the reward in {row.text}.")
        yield pull(passage, names.add(arm.name), reward, row)


def _column(item: list[Token]) -> str:
    word = item[-1]
    if any(token.is_value or token.kind == "label" for token in item):
        return ""
    if any(token.has("prize", "success") for token in item) or "reward" in word.symbol:
        return "reward"
    if any(token.has("arm") for token in item) or "played" in word.symbol:
        return "arm"
    return "round" if word.has("round") or "time" in word.symbol else ""


def _order(rows: list[Token], passage: Passage) -> list[str]:
    columns = [[item[-1] for item in column] for column in zip(*(row.items for row in rows), strict=True)]
    order = ["reward" if all(token.is_value for token in column) else "arm" for column in columns]
    if len(order) == 3 and is_counting(columns[0]):
        order[0] = "round"
    if order == ["reward", "reward"]:  # "action-reward pairs"
        words = [t for line in passage.sentences for t in line.tokens if t.start < rows[0].start and t.kind == "word"][-8:]
        told = list(dict.fromkeys(filter(None, (_column([word]) for word in words if not word.symbol))))
        order = told if sorted(told) == ["arm", "reward"] and all(map(is_whole, columns[told.index("arm")])) else []
    return order if order.count("arm") == order.count("reward") == 1 else []


def flattened_rounds(passage: Passage) -> Iterator[Fact]:
    """The "t 1 2 3 4" that opens a table whose lines have run together."""
    for line in passage.sentences:
        for mention in mentions(line):
            head = mention.before[-1:] if mention.before and not mention.before[-1].is_mark(":|") else mention.before[-2:-1]
            if head and (head[0].has("round") or "time" in head[0].symbol) and len(mention.values) > 2:
                if is_counting(mention.values) and mention.values[0].value == 1:
                    yield Fact("horizon", mention.values[-1].value, mention.values, passage)
        for at, token in enumerate(line.tokens):  # "round 1 2 3" begins with a label
            run = [token, *_numbers_from(line.tokens, at + 1)] if token.kind == "label" and token.has("round") else []
            if len(run) > 2 and is_counting(run) and token.value == 1:
                yield Fact("horizon", run[-1].value, run, passage)


def _numbers_from(tokens: list[Token], at: int) -> list[Token]:
    end = next((p for p in range(at, len(tokens)) if tokens[p].kind != "number"), len(tokens))
    return tokens[at:end]


def listed_pulls(passage: Passage, names: Names) -> Iterator[Fact]:
    """Arms in the order played, with the list of their rewards if one as long is near."""
    for number, line in enumerate(passage.sentences):
        for run in _played(line):
            nearby = passage.sentences[max(number - 1, 0) : number + 2]
            take(run, "a pull")
            lists = [m for each in nearby for m in mentions(each) if len(m.values) == len(run)]
            paid = [m for m in lists if any(t.has("prize", "pay") or "reward" in t.symbol for t in m.before) and not any(t.has("average", "expected", "true") for t in m.before) or m.values[0].has("outcome")]
            rewards: Sequence[Token | None] = paid[0].values if len(paid) == 1 else [None] * len(run)
            for arm, reward in zip(run, rewards, strict=True):
                fact = pull(passage, names.add(arm.name), reward, arm)
                fact.start = run[0].start
                yield fact


def _played(line: Sentence) -> Iterator[list[Token]]:
    """Runs of names in which one comes twice."""
    tokens = [each for t in line.tokens for each in ([i[-1] for i in t.items] if t.kind == "group" and t.use is None else [t])]
    kept = [t for at, t in enumerate(tokens) if not (t.is_mark(",-→") or t.has("and") or t.has("arm") and token_at(tokens, at + 1).kind == "label" and t.kind == "word" and at and tokens[at - 1].is_mark(","))]
    place = 0
    for shape, group in groupby(kept, key=_shape):
        run = list(group)
        before = [t for t in kept[max(place - 5, 0) : place] if t.kind == "word"]
        before = before or [t for t in (line.previous.tokens if line.previous else []) if t.kind == "word"][-5:]
        place += len(run)
        if shape and len(run) > 2 and len({t.name for t in run}) < len(run):
            cue = next((t for t in reversed(before) if t.has("arm", "select", "prize", "pay", "average", "count", "expected") or t.symbol), None)
            is_arms = cue is not None and (cue.has("arm") and is_plural_or_sequence(cue, before) or cue.text in ("chose", "chosen", "picked", "selected", "A_t", "choices") or cue.has("select") and any(t.has("arm", "common") and t.text in ("arms", "actions", "sequence", "order") for t in before))
            is_arms |= cue is not None and cue.has("select") and not any(t.has("count") for t in before) and len(run) > max((t.value or 0 for t in run if shape == "number"), default=0) + 1 and 0 < min(t.value or 0 for t in run)
            following = token_at(kept, place)
            if shape != "number" or (is_arms and not following.has("times", "unit") and max(t.value for t in run) <= len(run)):
                yield run


def is_plural_or_sequence(cue: Token, before: list[Token]) -> bool:
    return cue.text.casefold().endswith("s") or any(t.text == "sequence" for t in before) or cue is before[-1]


def _shape(token: Token) -> str:
    if token.use:
        return ""
    if token.kind == "label" and token.has("arm") or (is_whole(token) and token.kind == "number" and not token.has("outcome")):
        return "number"
    if token.kind != "word":
        return ""
    if len(token.text) == 1 and token.text.isupper():
        return "letter"
    return "indexed" if token.sub.isdecimal() else "word" if not token.tags or token.has("namelike") else ""
