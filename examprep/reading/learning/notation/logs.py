"""Experience in a table, with a step or an episode in each row or each column."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from examprep.reading.facts.candidates import cell_value, vector
from examprep.reading.facts.values.entries import entry, is_for_actions, kind_of
from examprep.reading.facts.values.names import Names, name_of
from examprep.reading.learning.facts import END, Facts, Step, chained, check_order, spread
from examprep.reading.learning.notation.layouts import FIELDS, SORT_OF, TRUE, USES, is_former, slot_of
from examprep.reading.sentences.paper import Doubt, Sentence, Sheet
from examprep.reading.sentences.spots import first, is_strange, is_whole, says
from examprep.reading.sentences.tokens import Token, descend, take

NUMBERS = {"r": "reward", "alpha": "alpha", "policy": "target", "behaviour": "behaviour", "ratio": "ratio"}
_SHORT = re.compile(r"(?i)(?P<letter>[sar])_?\{?(?:(?P<next>t\+1|'|0)|t)?\}?")  # s_t, s_{t+1} and s' as PDFs leave them
STEP_ROLES = ("sn", "ts", ("t", "policy", "behaviour"))  # columns that make steps without a reward
Columns = dict[str, list[Sentence]]


def role_of(header: Sentence) -> str | None:
    """A letter of a layout, or the tag of another kind of column. "r = 4" and "reward so far" have neither."""
    tokens, word = header.tokens, first(header.tokens)
    if short := _SHORT.fullmatch(header.text.replace(" ", "")):
        letter = short["letter"].casefold()
        return {"s": "n", "a": "b"}.get(letter, letter) if short["next"] else letter
    if word.means("reward") and any(token.subject is word or says(token, "so far") for token in tokens):
        return None
    tests = {
        "model": word.kind == "call" and word.means("model"),
        "count": (header.has("tally") and not header.has("time")) or says(tokens, "times") or header.text in ("n", "N"),
        "ratio": header.has("ratio") or (word.kind == "formula" and "/" in word.text),
        "return": header.has("return") or (word.base == "G" and not word.sup),
        "alpha": header.has("alpha"),
        "policy": header.has("target"),
        kind_of(tokens) or "": len(header.text) > 1 or header.text in ("V", "Q", "π", "b", "μ"),
        "episode": header.has("episode") and not header.has("reward", "state", "action"),
        "s": len(tokens) == 1 and (word.has("from") or says(word, "start")),
        "r": len(tokens) == 1 and word.has("currency"),
        "n": says(tokens, "end state", "final state", "end") or (len(tokens) == 1 and word.has("to")),
    }
    words = [token for token in tokens if token.kind != "mark" or token.text == "#"]
    named = next((role for role, holds in tests.items() if role and holds), None)
    slot = slot_of(words) or slot_of(words[:1]) or slot_of(words[-1:])
    return named or slot or ("t" if header.has("step", "update") else None)


def read_log(sheet: Sheet, facts: Facts, names: Names) -> None:
    side = max(sheet, sheet.transposed, key=lambda side: len({role_of(cell) for cell in side.rows[0]} - {None}))
    header, *rows = side.rows
    roles = _distinct(roles_of(side))
    if "n" in roles and is_former(first(header[roles.index("n")].tokens)):
        roles = [{"s": "n", "n": "s"}.get(role or "", role) for role in roles]
    is_matrix = None in roles and all(len(cell.text) == 1 and cell.text.isupper() for cell in header[1:])
    if header[0].text == "n" and roles[1:] == ["return"] and all(cell_value(row[1]) for row in rows):
        _read_n_step_returns(rows, facts)
    is_read = any(token.use for row in rows for cell in row for token in cell.tokens)
    is_model = {"model", "count"} & set(roles) or ({"n", "policy"} <= set(roles) and "behaviour" not in roles)
    if not rows or is_matrix or is_read or is_model:
        return
    columns = {role: [row[at] for row in rows] for at, role in enumerate(roles) if role}
    rewards, returns = columns.get("r", []), [each for cell in columns.get("return", []) for each in _listed(cell)]
    if {"t", "r", "value"} <= set(columns) and "s" not in columns:  # each state is known only by its time
        columns["s"] = [Sentence([Token("word", f"S{cell.text}", 0, 0)]) for cell in columns["t"]]
    if any(len(_listed(cell)) > 1 for cell in rewards) and set(columns) <= {"episode", "t", "s", "a", "r"}:
        _read_episodes(columns, facts, names)
    elif _are_numbers(rewards) or ("return" not in columns and any(set(roles) <= set(columns) for roles in STEP_ROLES)):
        _read_steps(columns, facts, names)
        _read_values(columns, header[roles.index("value")] if "value" in columns else None, facts, names)
    elif returns and all(t.kind == "number" for t in returns) and {"s", "a"} & set(columns) and "ratio" not in columns:
        above = [token for line in (*header, sheet.previous) if line for token in line.tokens]
        _read_returns(columns, above, facts, names)
    elif _are_numbers(columns.get("return", [])) and not {"s", "a"} & set(columns):
        for role in {"return", "ratio"} & set(columns):
            values = [value for cell in columns[role] if (value := cell_value(cell))]
            facts.columns |= {role: take(values, role)} if len(values) == len(rows) else {}
    elif "episode" not in columns and not (roles == ["t", None] and all(len(row[1].tokens) > 2 for row in rows)):
        return
    for known, column in zip(roles, side.transposed.rows, strict=True):
        if known is None and any(len(cell.tokens) == 1 and names.either(cell.tokens[0]) for cell in column[1:]):
            raise Doubt(f"It is not clear what the column “{column[0].text}” holds.")
    labels = [cell for role in ("t", "episode") for cell in columns.get(role, []) if len(cell.tokens) < 3]
    take((token for cell in labels for token in cell.tokens), "a label")
    check_order([cell.tokens[-1] for cell in labels if cell.tokens])
    headers = [token for cell, role in zip(header, roles, strict=True) if role for token in cell.tokens]
    take((token for token in headers if not token.has("danger", "twist", "signed")), "a header")


def _read_n_step_returns(rows: list[list[Sentence]], facts: Facts) -> None:
    if [first(label.tokens).value for label, _ in rows] == list(range(1, len(rows) + 1)):
        take((label.tokens[0] for label, _ in rows), "the n of an n-step return")
        facts.columns["n-step"] = take((value for _, cell in rows if (value := cell_value(cell))), "return")


def roles_of(sheet: Sheet) -> list[str | None]:
    return ["t" if _counts_up(column) else role_of(column[0]) for column in sheet.transposed.rows]


def _counts_up(column: list[Sentence]) -> bool:
    """A column "Move" or "Fare" with 1, 2, 3 only numbers the rows."""
    is_numbered = [cell.text for cell in column[1:]] == list(map(str, range(1, len(column))))
    return is_numbered and (column[0].has("numbers-rows") or role_of(column[0]) is None)


def _distinct(roles: list[str | None]) -> list[str | None]:
    """A second column of states holds the next ones, or the actions if those have their own."""
    found: list[str | None] = []
    for role in roles:
        second = ("a" if "n" in roles else "n") if role == "s" else None
        found.append(role if role not in found else second if second not in (*found, *roles) else None)
    return found


def _are_numbers(cells: list[Sentence]) -> bool:
    return any(map(cell_value, cells)) and all(cell_value(cell) or not _listed(cell) for cell in cells)


def _listed(cell: Sentence) -> list[Token]:
    return [each for token in cell.tokens for each in vector(token) or [token] if each.kind != "mark"]


def _read_episodes(columns: Columns, facts: Facts, names: Names) -> None:
    """Each row lists one episode's states, actions and rewards."""
    for at, cell in enumerate(columns["r"]):
        states, actions = (_listed(columns[role][at]) if role in columns else [] for role in "sa")
        episodes = [chained([Step(names.add("state", state.name)) for state in states])] if states else []
        episodes = spread(episodes, "reward", take((t for t in _listed(cell) if t.kind == "number"), "reward"))
        taken = [names.add("action", action.name) for action in actions]
        facts.episodes += spread(episodes, "action", taken) if taken else episodes
        take(states + actions, "a name")


def _read_returns(columns: Columns, above: list[Token], facts: Facts, names: Names) -> None:
    """Each return from a state or an action is an episode of one step. The words above may name the state."""
    state = next(filter(None, map(names.state, above)), None)
    for cells in zip(*columns.values(), strict=True):
        row = dict(zip(columns, cells, strict=True))
        step = _step(row, facts, names)
        for value in take(_listed(row["return"]), "return"):
            facts.episodes.append([replace(step, state=step.state or state, reward=value, next=END)])
    facts.are_returns = True


def _read_steps(columns: Columns, facts: Facts, names: Names) -> None:
    steps = [_step(dict(zip(columns, row, strict=True)), facts, names) for row in zip(*columns.values(), strict=True)]
    time = first(first_cell.tokens[-1] for first_cell in columns.get("t", [])[:1] if first_cell.tokens)
    facts.first_time = int(time.value) if is_whole(time) or time.kind == "label" else None
    times = [int(cell.text) for cell in columns.get("t", []) if cell.text.isdecimal()]
    if "n" not in columns and any(later > time + 1 for time, later in pairwise(times)):
        raise Doubt("The table skips some times, so a row need not lead to the one below it.")
    labels = [cell.text for cell in columns["episode"]] if "episode" in columns else [""] * len(steps)
    for at in range(1, len(labels)):
        labels[at] = labels[at] or labels[at - 1]
    for _, group in groupby(zip(labels, steps, strict=True), key=lambda pair: pair[0]):
        episode = [step for _, step in group]
        if episode[0].reward is None and episode[-1].reward is not None:  # each reward stands beside its arrival
            for step, after in zip(episode, [*episode[1:], Step()], strict=True):
                step.reward = after.reward
        facts.episodes.append(episode if "n" in columns else chained(episode))


def _step(cells: dict[str, Sentence], facts: Facts, names: Names) -> Step:
    step = Step()
    for role, cell in cells.items():
        words = [token for token in cell.tokens if token.kind != "mark" or token.is_mark("↑↓←→")]
        if role in FIELDS and words:
            is_terminal = len(words) > 1 and words[-1].has("terminal")
            name = names.add(SORT_OF[role], name_of(words[: len(words) - is_terminal]))
            setattr(step, FIELDS[role], name)
            facts.terminal += [name] * is_terminal
            take(cell.tokens, USES[role])
        elif role in NUMBERS and (value := cell_value(cell)):
            setattr(step, NUMBERS[role], value.take(NUMBERS[role]))
    if "d" in cells:
        take(cells["d"].tokens, USES["d"])
        step.next = END if says(cells["d"].tokens, *TRUE, "1", "y") else step.next
    return step


def _read_values(columns: Columns, header: Sentence | None, facts: Facts, names: Names) -> None:
    """A column with the value of each row's own state."""
    words = list(descend(header.tokens)) if header else []
    is_other = any(word.has("onward", "next-state", "to") or is_strange(word) for word in words)
    if header is None or is_other or "s" not in columns or re.search(r"'|\+ ?1", header.text):
        return
    for at, cell in enumerate(columns["value"]):
        state, value = columns["s"][at].tokens, cell_value(cell)
        has_action = "a" in columns and any(map(is_for_actions, header.tokens))
        if state and value:
            action = names.add("action", name_of(columns["a"][at].tokens)) if has_action else None
            facts.entries.append(entry("value", names.add("state", name_of(state)), action, value))
