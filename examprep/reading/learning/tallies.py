"""Experience told by its counts: "push was tried ten times in dock: seven led to aisle, and three to ramp"."""

from dataclasses import replace

from examprep.reading.candidates import cell_value
from examprep.reading.learning.facts import Facts, Step
from examprep.reading.learning.logs import role_of
from examprep.reading.learning.requests import model_key
from examprep.reading.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.tokens import Token, take
from examprep.reading.values.names import Names, name_of

MAX_COUNT = 2000


def read_tallies(passage: Passage, facts: Facts, names: Names) -> None:
    """For an estimated model, where the order of the steps does not matter."""
    source = Step()
    steps: list[Step] = []
    totals: list[tuple[Token, Step]] = []
    for item in passage.items:
        if isinstance(item, Sheet):
            steps += _from_table(item, source, names)
        elif not item.is_request and not facts.episodes:
            steps += _from_symbols(item, names) or _from_sentence(item, source, names, totals)
    for number, owner in totals if steps else ():
        if number.value != sum(owner.fits(step) for step in steps):
            raise Doubt(f"The outcomes that are listed do not come to {number.text}.")
        number.take("how often it was tried")
    if steps:
        facts.episodes.append(steps)
        facts.is_tally = True


def _is_count(token: Token) -> bool:
    return token.kind == "number" and token.use is None and token.value.is_Integer and 0 <= token.value <= MAX_COUNT and not token.has("signed")


def _from_symbols(sentence: Sentence, names: Names) -> list[Step]:
    """As in N(s, a, t) = 7."""
    steps = []
    for count in sentence.tokens:
        if count.subject and count.subject.base in ("N", "n") and len(count.subject.items) == 3 and _is_count(count) and (key := model_key(count.subject, names)):
            steps += [Step(key[0], key[1], next=key[2]) for _ in range(count.take("how often"))]
    return steps


def _from_table(sheet: Sheet, source: Step, names: Names) -> list[Step]:
    for header, *rows in (sheet.rows, sheet.transposed.rows):
        roles = ["count" if cell.has("tally") or cell.text in ("n", "N") else role_of(cell) for cell in header]
        if "count" not in roles or not {"n", "r"} & set(roles) or not set(roles) <= {"count", "s", "a", "n", "r"}:
            continue
        steps = []
        for cells in (dict(zip(roles, row, strict=True)) for row in rows):
            count, reward = cell_value(cells["count"]), cell_value(cells["r"]) if "r" in cells else None
            if count is None or not _is_count(count):
                return []
            step = replace(source, reward=reward.take("reward") if reward else None)
            for role, field in (("s", "state"), ("a", "action"), ("n", "next")):
                if role in cells and cells[role].tokens:
                    setattr(step, field, names.add("action" if role == "a" else "state", name_of(cells[role].tokens)))
                    take(cells[role].tokens, field)
            steps += [replace(step) for _ in range(count.take("how often"))]
        return steps
    return []


def _from_sentence(sentence: Sentence, source: Step, names: Names, totals: list[tuple[Token, Step]]) -> list[Step]:
    """Each arrival opens an outcome, or joins the count before it. `source` is kept up to date."""
    outcomes: list[tuple[Step, list[Token]]] = []
    loose: list[Token] = []
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        near = [each for each in tokens[max(at - 3, 0) : at] if not each.has("state", "determiner") or each.has("next-state")]
        state = names.state(token)
        is_arrival = bool(near) and (near[-1].has("to", "next-state") or near[-1].is_mark("→") or any(each.has("loop") for each in near[-2:]))
        is_listed = bool(outcomes and near) and (near[-1].is_mark(",") or near[-1].has("and", "at")) and not any(map(names.action, tokens[max(at - 3, 0) : at + 3]))
        if (state and (is_arrival or is_listed)) or (token.has("loop") and not names.action(token) and not any(map(names.state, tokens[at : at + 4])) and token.text != "itself"):
            outcomes.append((replace(source, next=state or source.state), []))
            token.take("next state")
        elif state or names.action(token):
            setattr(source, "state" if state else "action", state or names.action(token))
            token.take("a name")
        elif token.kind == "number" and token.use is None and any(each.has("reward", "earns") for each in tokens[max(at - 2, 0) : at]) and not any(each.has("tally") for each in tokens[at + 1 : at + 2]) and not token.has("times"):
            if not outcomes or outcomes[-1][0].reward is not None:
                return []
            outcomes[-1][0].reward = token.value
            outcomes[-1][1].append(token)
        elif _is_count(token):
            loose.append(token)
    if len(loose) > len(outcomes):
        totals += [(loose.pop(0), replace(outcomes[0][0] if outcomes else source, next=None))] if source.action and sentence.has("tally", "times", "step") else []
    if len(loose) != len(outcomes) or not sentence.has("tally", "times", "step", "episode") and len(outcomes) < 2:
        return []
    take((token for _, rewards in outcomes for token in rewards), "reward")
    return [replace(step) for (step, _), count in zip(outcomes, loose, strict=True) for _ in range(count.take("how often"))]
