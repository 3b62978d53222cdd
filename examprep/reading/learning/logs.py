"""Experience in a table, with a step or an episode in each row or each column."""

import re
from itertools import groupby

from examprep.reading.candidates import cell_value, vector
from examprep.reading.learning.experience import spread
from examprep.reading.learning.facts import END, Facts, Step
from examprep.reading.learning.layouts import FIELDS, chained
from examprep.reading.learning.sequences import slot_of
from examprep.reading.paper import Sentence, Sheet
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import entry, is_for_actions, kind_of
from examprep.reading.values.names import Names, name_of

NUMBERS = {"r": "reward", "alpha": "alpha", "policy": "target", "behaviour": "behaviour", "ratio": "ratio"}
SHORT = re.compile(r"(?i)(?P<letter>[sar])_?\{?(?:(?P<next>t\+1|'|0)|t)?\}?")  # as extraction leaves s_t, s_{t+1} and s'
TRUE = ("true", "yes", "1", "y")


def role_of(header: Sentence) -> str | None:
    """A letter of a layout, or the tag of a column of numbers."""
    tokens = header.tokens
    if short := SHORT.fullmatch(header.text.replace(" ", "")):
        letter = short["letter"].casefold()
        return {"s": "n", "a": "b"}.get(letter, letter) if short["next"] else letter
    if tokens and tokens[0].kind == "call" and tokens[0].means("model"):
        return "model"
    if header.has("ratio") or any(token.kind == "formula" and "/" in token.text for token in tokens):
        return "ratio"
    if header.has("return") or (tokens and tokens[0].base == "G" and not tokens[0].sup):
        return "return"
    if header.has("alpha"):
        return "alpha"
    if header.has("target") and not header.has("td-error"):
        return "policy"
    if (kind := kind_of(tokens)) and (len(header.text) > 1 or header.text in "VQπbμ"):
        return kind
    if header.has("episode") and not header.has("reward", "state", "action"):
        return "episode"
    if len(tokens) == 1 and tokens[0].has("from", "to"):
        return "s" if tokens[0].has("from") else "n"
    words = [token for token in tokens if token.kind != "mark" or token.text == "#"]
    return slot_of(words) or slot_of(words[:1]) or ("t" if header.has("step", "update") else None)


def read_log(sheet: Sheet, facts: Facts, names: Names) -> None:
    side = max(sheet, sheet.transposed, key=lambda side: len({role_of(cell) for cell in side.rows[0]} - {None}))
    header, *rows = side.rows
    roles = [role_of(cell) for cell in header]
    if not rows or "model" in roles or any(cell.has("tally") and not cell.has("time") or cell.text.casefold() == "times" for cell in header) or header[0].text.isupper() and set(roles) <= {"s", "a", "r", None} and roles.count(None) or any(token.use for row in rows for cell in row for token in cell.tokens):
        return
    if roles[:3] == ["s", "s", "n"]:
        roles[1] = "a"
    if roles.count("s") == 2 and "n" not in roles:
        roles[len(roles) - 1 - roles[::-1].index("s")] = "n"
    roles = [None if role == "episode" and role in roles[:at] else role for at, role in enumerate(roles)]
    columns = {role: [row[at] for row in rows] for at, role in enumerate(roles) if role and roles.count(role) == 1}
    has_chances = {"policy", "behaviour"} <= set(columns) and "t" in columns
    if "r" in columns and any(len(_entries(cell)) > 1 for cell in columns["r"]) and set(columns) <= {"episode", "s", "a", "r"}:
        _read_episodes(columns, facts, names)
    elif ("r" in columns and _are_numbers(columns["r"])) or {"s", "n"} <= set(columns) or has_chances or {"t", "s"} <= set(columns):
        _read_steps(columns, facts, names, header[roles.index("value")] if "value" in columns else None)
    elif "return" in columns and _are_numbers(columns["return"]) and "s" not in columns:
        for role in ("return", "ratio"):
            values = [value for cell in columns.get(role, []) if (value := cell_value(cell))]
            facts.columns |= {role: take(values, role)} if len(values) == len(rows) else {}
    elif "episode" not in columns:
        return
    else:
        header = []
    take((token for role in ("t", "episode") for cell in columns.get(role, []) if len(cell.tokens) < 3 for token in cell.tokens), "a label")
    take((token for cell, role in zip(header, roles, strict=False) if role in columns for token in cell.tokens), "a header")


def _entries(cell: Sentence) -> list[Token]:
    return [each for token in cell.tokens for each in vector(token) or [token] if each.kind != "mark"]


def _read_episodes(columns: dict[str, list[Sentence]], facts: Facts, names: Names) -> None:
    """Each row lists one episode's states, actions and rewards."""
    for at, cell in enumerate(columns["r"]):
        states = _entries(columns["s"][at]) if "s" in columns else []
        episodes = [chained([Step(names.add("state", state.name)) for state in states])] if states else []
        episodes = spread(episodes, "reward", list(take((t for t in _entries(cell) if t.kind == "number"), "reward")))
        actions = _entries(columns["a"][at]) if "a" in columns else []
        facts.episodes += spread(episodes, "action", [names.add("action", each.name) for each in actions]) if actions else episodes
        take(states + actions, "a name")


def _are_numbers(cells: list[Sentence]) -> bool:
    return all(cell_value(cell) or not any(token.kind != "mark" for token in cell.tokens) for cell in cells)


def _read_steps(columns: dict[str, list[Sentence]], facts: Facts, names: Names, values: Sentence | None) -> None:
    count = len(next(iter(columns.values())))
    steps = [_step({role: cells[at] for role, cells in columns.items()}, facts, names, values) for at in range(count)]
    times = [value.value for cell in columns.get("t", [])[:1] if (value := cell_value(cell))]
    facts.first_time = int(times[0]) if times and times[0].is_Integer else None
    labels, label = [], ""
    for at in range(count):
        label = (columns["episode"][at].text or label) if "episode" in columns else ""
        labels.append(label)
    for _, group in groupby(zip(labels, steps, strict=True), key=lambda pair: pair[0]):
        episode = [step for _, step in group]
        if episode[0].reward is None and episode[-1].reward is not None:  # each reward stands beside its arrival
            for step, after in zip(episode, [*episode[1:], Step()], strict=True):
                step.reward = after.reward
        facts.episodes.append(episode if "n" in columns else chained(episode))


def _step(cells: dict[str, Sentence], facts: Facts, names: Names, values: Sentence | None) -> Step:
    step = Step()
    for role, cell in cells.items():
        words = [token for token in cell.tokens if token.kind != "mark" or token.is_mark("↑↓←→")]
        if role in FIELDS and words:
            ending = words.pop() if len(words) > 1 and words[-1].has("terminal") else None
            name = names.add("state" if role in "sn" else "action", name_of(words))
            setattr(step, FIELDS[role], name)
            facts.terminal += [name] if ending else []
            take(cell.tokens, FIELDS[role].replace("_", " "))
        elif role in NUMBERS and (value := cell_value(cell)):
            setattr(step, NUMBERS[role], value.take(NUMBERS[role]))
    if "d" in cells:
        take(cells["d"].tokens, "whether it ends")
        step.next = END if cells["d"].text.casefold() in TRUE else step.next
    if values and step.state and (value := cell_value(cells["value"])) and not any(t.sup == "'" or "'" in t.text or "+1" in t.text or t.has("onward", "next-state") for t in values.tokens):
        action = step.action if any(map(is_for_actions, values.tokens)) else None
        facts.entries.append(entry("value", step.state, action, value))
    return step
