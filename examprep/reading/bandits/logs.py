"""Pulls listed one by one: A1 = 2, R1 = 3; (B, 1), (A, 0); "B, B, A"; and the rounds of a flattened table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from examprep.problem.bandit import Pull
from examprep.reading.bandits.cues import LEVELS
from examprep.reading.bandits.facts import OUTCOMES, Fact
from examprep.reading.bandits.forms import is_plural, is_whole
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import STOPS, kind_spots, numbers_in
from examprep.reading.facts.candidates import Mention, mentions
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, says
from examprep.reading.sentences.tokens import Token, descend, take

SERIAL = ("trial", "pull", "play", "no.", "patient", "customer", "user", "visitor")  # numbered as rounds are
LINKS = (",", "-", "→", ">", "the")  # between the arms of a list
Row = tuple[str, Token | None, Sequence[Token]]  # the arm, its reward, and the other tokens that tell the pull


def pulls(rows: Iterable[Row], passage: Passage) -> Iterator[Fact]:
    """They keep this order, wherever their tokens stand."""
    start = -1
    for arm, reward, others in rows:
        pull = Pull(arm=arm, reward=reward.value if reward else None)
        fact = Fact("pull", pull, [*others, *filter(None, [reward])], passage, start=start)
        start = fact.start
        yield fact


def indexed_pulls(passage: Passage, names: Names) -> Iterator[Row]:
    arms: dict[int, Token] = {}
    rewards: dict[int, Token] = {}
    for token in (token for line in passage.sentences for token in descend(line.tokens) if token.use is None):
        subject = token.subject
        if subject and subject.kind == "word" and subject.sub.isdecimal():
            found = arms if "played" in subject.symbol else rewards if "reward" in subject.symbol else {}
            if found.setdefault(int(subject.sub), token).text != token.text:
                raise Doubt(f"{subject.text} is given twice.")
    if not (arms and rewards):
        return
    shift = min(rewards) - min(arms) if len(rewards) == len(arms) else 0
    if len(arms) != max(arms) - min(arms) + 1 or not {step - shift for step in rewards} <= arms.keys():
        raise Doubt("A step is missing from the list of actions and rewards.")
    for step, arm in sorted(arms.items()):
        reward = rewards.get(step + shift)
        take([each.subject for each in (arm, reward) if each and each.subject], "a pull")
        yield names.add(arm.name), reward, [arm]


def tuples_of(passage: Passage) -> list[Token]:
    tokens = (token for line in passage.sentences for token in line.tokens)
    return [token for token in tokens if token.kind == "group" and token.use is None and len(token.items) > 1]


def paired_pulls(passage: Passage, names: Names) -> Iterator[Row]:
    """Tuples of an arm, a reward and perhaps a round, in the order that a header or the names show."""
    groups = [group for group in tuples_of(passage) if len(group.items) < 4]
    header = next((group for group in groups if {"arm", "reward"} <= {*map(_column, group.items)}), None)
    rows = [group for group in groups if any(item[-1].is_value for item in group.items)]
    rows = [row for row in rows if not (row.subject and row.subject.symbol) and row.text[0] != "{"]
    rows = [row for row in rows if not any(word.use for item in row.items for word in item)]
    rows = [row for row in rows if len(row.items) == len((header or rows[-1]).items)]
    is_statistic = any(line.has(*LEVELS, "preference") for line in passage.sentences if rows and rows[0] in line.tokens)
    if is_statistic and len({row.names[0] for row in rows}) == len(rows):
        return  # "Estimates: (A, 0.4), (B, 0.9)" is no log
    order = list(map(_column, header.items)) if header else _order(rows) if len(rows) > 1 else []
    for group in groups if order and rows else []:
        is_stray = group not in rows and rows[0].start < group.start < rows[-1].end + 5
        if is_stray or (group in rows and not group.items[order.index("reward")][-1].is_value):
            raise Doubt(f"It is not clear which is the arm and which the reward in {group.text}.")
        if group in rows:
            yield names.add(group.items[order.index("arm")][-1].name), group.items[order.index("reward")][-1], [group]


def _column(item: Sequence[Token]) -> str:
    word = item[-1]
    if any(token.is_value or token.kind == "label" for token in item):
        return ""
    if has(item, "prize", "success") or "reward" in word.symbol:
        return "reward"
    if has(item, "arm") or "played" in word.symbol:
        return "arm"
    return "round" if word.has("round") or "time" in word.symbol else ""


def _order(rows: list[Token]) -> list[str]:
    columns = [[item[-1] for item in column] for column in zip(*(row.items for row in rows), strict=True)]
    order = ["reward" if all(token.is_value for token in column) else "arm" for column in columns]
    return order if order.count("arm") == order.count("reward") == 1 else []


def alternating_pulls(passage: Passage, names: Names) -> Iterator[Row]:
    """ "a, 1, b, 0, a, 3", with nothing to say which reward goes with which arm but that the arm comes first."""
    for line in passage.sentences:
        places = [here for here in numbers_in([line]) if here.previous.is_mark(",") and not here.token.use]
        rows = [here for here in places if len(here.near(-2).text) == 1 and here.near(-2).text.isalpha()]
        is_run = len(rows) > 2 and all(other.at - one.at == 4 for one, other in pairwise(rows))
        if is_run and not rows[0].near(-4).is_value and rows[-1].following is EDGE and line.has("prize"):
            yield from ((names.add(here.near(-2).name), here.token, [here.near(-2)]) for here in rows)


def flattened_rounds(passage: Passage) -> Iterator[Fact]:
    """The "t 1 2 3 4" that opens a table whose lines have run together."""
    for here in (here for here in numbers_in(passage.sentences) if here.token.text == "1"):
        head = here.near(-2) if here.previous.is_mark(":|=") else here.previous
        if not here.token.use and (head.means("round") or "time" in head.symbol or says(head, *SERIAL)):
            if here.following.is_mark(",") and here.near(2).is_mark("…") and is_whole(here.near(4)):  # "t = 1, …, 6"
                yield Fact("horizon", here.near(4).value, [here.token, here.near(4)], passage)
            following = (token for token in here.after(len(here.tokens)) if not token.is_mark(",|"))
            run = [here.token, *_while_counting(following)]
            if len(run) > 2:
                yield Fact("horizon", run[-1].value, run, passage)


def _while_counting(tokens: Iterable[Token]) -> Iterator[Token]:
    for number, token in enumerate(tokens, 2):
        if token.text != str(number):
            return
        yield token


def listed_pulls(passage: Passage, names: Names) -> Iterator[Row]:
    """Arms in the order played, with their rewards if a list as long is near."""
    seen = Counter(word.text for line in passage.sentences for word in line.tokens)
    for at, line in enumerate(passage.sentences):
        for run in _played(line, seen):
            take(run, "a pull")
            if says([word for word in line.tokens if word.start > run[-1].start][:2], "…"):
                raise Doubt(f"It is not clear how the pulls go on after “{run[-1].text}, …”.")
            near = (mention for other in passage.sentences[max(at - 1, 0) : at + 2] for mention in mentions(other))
            paid = [mention for mention in near if len(mention.values) == len(run) and _is_paid(mention)]
            for place, arm in enumerate(run):
                yield names.add(arm.name), paid[0].values[place] if len(paid) == 1 else None, [arm]


def _is_paid(mention: Mention) -> bool:
    is_reward = any(word.has("prize", "pay") or "reward" in word.symbol for word in mention.before)
    return mention.values[0].has("outcome") or (is_reward and not has(mention.before, "average", "expected", "true"))


def _played(line: Sentence, seen: Counter[str]) -> Iterator[list[Token]]:
    """Runs of names in which one comes twice."""
    lists = {token: [item[-1] for item in token.items] for token in line.tokens if token.kind == "group"}
    tokens = [each for token in line.tokens for each in ([token] if token.use else lists.get(token, [token]))]
    labels = kind_spots(tokens, "label")
    nouns = {here.previous for here in labels if here.previous.kind == "word" and here.near(-2).is_mark(",")}
    kept = [token for token in tokens if not (says(token, *LINKS) or token.has("and") or token in nouns)]
    items = {here.token for here in kind_spots(tokens, "word") if _is_item(here) and seen[here.token.text] > 1}
    end = 0
    for shape, group in groupby(kept, key=lambda token: _shape(token) or ("word" if token in items else "")):
        run = list(group)
        start, end = end, end + len(run)
        is_mixed = 1 < sum(token.kind == "label" for token in run) < len(run)  # "arm 2 → 6, arm 1 → 3"
        if shape and not is_mixed and len(run) > 2 and len({token.name for token in run}) < len(run):
            before = kept[max(start - 5, 0) : start] or (line.previous.tokens[-5:] if line.previous else [])
            are_counts = has(filter(is_plural, kept[end : end + 1]), "unit")
            if shape != "number" or (_are_arms(run, before) and not are_counts):
                yield run


def _is_item(here: Spot) -> bool:
    """A word of ours that stands in a list as a name would."""
    is_listed = here.following.is_mark(STOPS) or here.following.has("and")
    return is_listed and not here.token.use and not here.token.has(*OUTCOMES, "grammar", "times", "arm-only", "prize")


def _are_arms(run: list[Token], before: Sequence[Token]) -> bool:
    """Whether whole numbers are the arms played, and not their rewards or how often each was."""
    telling = ("arm", "select", "pay", "average", "estimate", "level", "count", "expected", "preference")
    cues = [word for word in before if word.has(*telling) or (word.symbol and word.text not in "AaI")]
    highest = max(token.value for token in run)
    if not cues:
        return has(before[-1:], "sequence") and has(before, "regret")
    are_rewards = highest > len(run) or (highest < 2 and says(cues[-1], "arm"))
    if are_rewards or cues[-1].sub.isdecimal() or has(before, "count", "preference"):
        return False
    if cues[-1].has("arm") or "played" in cues[-1].symbol:
        return is_plural(cues[-1]) or cues[-1] is before[-1] or has(before, "sequence") or bool(cues[-1].symbol)
    return cues[-1].has("select") and len(run) > highest + 1 and min(token.value for token in run) > 0


def _shape(token: Token) -> str:
    if token.use:
        return ""
    if is_whole(token) and not token.has("outcome") and (token.kind == "number" or token.has("arm")):
        return "number"
    if token.kind != "word":
        return ""
    if len(token.text) == 1 and token.text.isalpha():
        return "capital" if token.text.isupper() else "letter"
    return "indexed" if token.sub.isdecimal() else "word" if not token.tags or token.has("namelike") else ""
