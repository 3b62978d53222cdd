"""Tables: statistics with a row for each arm, or a log with a row for each round; either way up."""

from collections import Counter
from collections.abc import Iterator, Sequence

from examprep.problem.bandit import Payout
from examprep.reading.bandits.beliefs import beta_of
from examprep.reading.bandits.facts import OF_AN_ARM, Fact
from examprep.reading.bandits.logs import is_counting, pull
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.roles import role_of_symbol, role_of_words
from examprep.reading.bandits.wording import is_whole
from examprep.reading.candidates import vector
from examprep.reading.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.tokens import Token, stem, take

Column = list[Sentence]


def table_facts(sheet: Sheet, passage: Passage, names: Names) -> list[Fact]:
    sides = [sheet, sheet.transposed]
    for side in sides:
        if _is_log(side):
            return list(_log(side, passage, names))
    for side in sides:
        if payouts := _payouts(side, passage, names):
            return payouts
    side = max(sides, key=_fit)
    if _fit(side) > 0 and not _has_rounds(max(sides, key=_has_rounds)):
        return list(_statistics(side, passage, names))
    side = max(sides, key=lambda each: (_has_rounds(each), not _has_rounds(each.transposed), _is_named(each.rows[0][1:])))
    return list(_rewards_by_arm(side, passage, names))


def _payouts(sheet: Sheet, passage: Passage, names: Names) -> list[Fact]:
    """A row for each outcome, with its reward and its probability, and perhaps its arm."""
    *others, first, second = [[], *_columns(sheet)]
    chances, rewards = (first, second) if first and first[0].has("chance") else (second, first)
    if not (chances and rewards and len(others) < 3 and chances[0].has("chance") and _header_role(rewards[0]) == "rewards"):
        return []
    if chances[0].has("select", "policy") or not all(len(_values(cell)) == 1 for cell in chances[1:] + rewards[1:]):
        return []
    is_named = bool(others[-1]) and others[-1][0].has("arm") and len({cell.text for cell in others[-1]}) < len(rewards)
    arms: Sequence[str | None] = _names(others[-1][1:], names) if is_named else [None] * len(rewards[1:])
    if others[-1] and others[-1][0].has("arm") and not is_named:
        raise Doubt("The table gives one outcome for each arm, and not what happens otherwise.")
    rows = [(arm, _values(chance)[0], _values(reward)[0]) for arm, chance, reward in zip(arms, chances[1:], rewards[1:], strict=True)]
    return [
        Fact("pays", [Payout(reward=r.value, chance=p.value) for a, p, r in rows if a == arm], [t for a, *pair in rows if a == arm for t in pair], passage, arm)
        for arm in dict.fromkeys(arms)
    ]


def _columns(sheet: Sheet) -> list[Column]:
    return sheet.transposed.rows


def _values(cell: Sentence) -> list[Token]:
    return [each for token in cell.tokens for each in ([token] if token.is_value else vector(token))]


def _header_role(cell: Sentence) -> str:
    words = [token for token in cell.tokens if token.kind in ("word", "call") or token.text in "#%"]
    if any(word.base in ("α", "β") for word in words) and not any(word.has("estimate") for word in words):
        shapes = [word.base for word in words if word.base in ("α", "β")]
        if len(shapes) == 1 and not any(word.text.casefold() == "beta" and len(words) > 1 and word is words[0] for word in words):
            return shapes[0]
    if cell.has("prior", "posterior") and not cell.has("draw", "average") or any(t.names == ["α", "β"] for t in cell.tokens):
        return "beta"
    by_word = role_of_words(word for word in words if len(word.base) != 1)
    by_symbol = next(filter(None, (role_of_symbol(word) for word in words if word.text not in ("a", "k", "t") and (len(words) == 1 or not word.text.isupper() or word.text in "QNH"))), "")
    if by_word in ("average", "") and by_symbol in OF_AN_ARM:
        return "mean" if cell.has("true") else "estimate" if cell.has("observed") else by_symbol
    if by_word == "rewards" and cell.has("true", "observed"):
        return "mean" if cell.has("true") else by_word
    return by_word or ("pulls" if cell.has("round") and cell.text.endswith("s") else "")


def _fit(sheet: Sheet) -> int:
    """How many headers name a statistic, less those that name arms by it, as "Reward from a1" does."""
    roles = [_header_role(cell) for cell in sheet.rows[0][1:]]
    is_by_arm = sheet.rows[0][0].has("arm") and not any(cell.has("pay", "average", "count", "pull") for cell in _columns(sheet)[0][1:])
    return (len({role for role in roles if role}) * (len({*roles}) > 1 or len(roles) == 1)) or int(is_by_arm and len(roles) == 2 and not _has_rounds(sheet.transposed))


def _has_rounds(sheet: Sheet) -> bool:
    """Whether its first column counts the rounds."""
    head, *cells = _columns(sheet)[0]
    numbers = [cell.tokens[-1] for cell in cells if cell.tokens]
    is_time = any(t.has("round", "pull") or "time" in t.symbol or t.text == "#" for cell in (head, cells[0]) for t in cell.tokens) if cells else False
    is_gappy = any(not _values(cell) for row in sheet.rows[1:] for cell in row[1:]) and len(cells) > 3
    return len(numbers) == len(cells) and is_counting(numbers) and (is_time or is_gappy) and not head.has("arm-only") and not cells[0].has("arm")


def _is_named(cells: list[Sentence]) -> bool:
    return all(any(token.kind in ("word", "label") for token in cell.tokens) for cell in cells)


def _arm_column(sheet: Sheet) -> Column | None:
    """A column of names in which one comes twice, or which stands beside the rounds."""
    for place, column in enumerate(_columns(sheet)):
        head, cells = column[0], [cell.text for cell in column[1:]]
        is_headed = (head.has("arm", "select") or any("played" in t.symbol for t in head.tokens)) and not head.has("prize", "count", "times") and not any(t.kind == "label" or t.sub.isdecimal() or (len(t.text) == 1 and t is not head.tokens[0] and t.text.isupper() and t.text != "A") for t in head.tokens)
        is_names = _is_named(column[1:])
        is_repeated = len({*cells}) < len(cells)
        if all(cells) and (is_headed or is_names) and ((place == 0 and is_repeated) or (place > 0 and _has_rounds(sheet) and all(len(c.tokens) < 3 for c in column[1:]))):
            return column
    return None


def _is_log(sheet: Sheet) -> bool:
    return len(sheet.rows) > 1 and _arm_column(sheet) is not None


def _log(sheet: Sheet, passage: Passage, names: Names) -> Iterator[Fact]:
    arms = _arm_column(sheet) or []
    columns = [column for column in _columns(sheet) if column is not arms]
    if _has_rounds(sheet):
        _take_rounds(columns.pop(0))
    paid = [column for column in columns if _header_role(column[0]) in ("rewards", "total", "")]
    named = _names(arms[1:], names)
    own = dict(zip(_names([column[0] for column in paid], names), paid, strict=True)) if len(paid) > 1 else {}
    for row, arm in enumerate(named, 1):
        column = own.get(arm) if own else paid[0] if paid else None
        rewards = _values(column[row]) if column else []
        take([value for other in own.values() for value in _values(other[row])], "a reward that was not seen")
        if len(rewards) < 2:
            yield pull(passage, arm, rewards[0] if rewards else None, *arms[row].tokens)
    for column in paid:
        take(column[0].tokens, "a heading")


def _take_rounds(column: Column) -> None:
    take([token for cell in column for token in cell.tokens], "a round")


def _rewards_by_arm(sheet: Sheet, passage: Passage, names: Names) -> Iterator[Fact]:
    """A column for each arm, blank where it was not played."""
    columns = _columns(sheet)
    has_rounds = _has_rounds(sheet)
    if has_rounds:
        _take_rounds(columns[0])
    columns = columns[has_rounds:]
    if not _is_named([column[0] for column in columns]):
        return
    arms = _names([column[0] for column in columns], names)
    rows = [[(arm, value) for arm, column in zip(arms, columns, strict=True) for value in _values(column[row])] for row in range(1, len(sheet.rows))]
    if has_rounds and all(len(row) == 1 for row in rows):
        first = rows[0][0][1].start
        yield from (changed_place(pull(passage, *row[0]), first) for row in rows)
    elif has_rounds and any(token.has("round") or "time" in token.symbol for token in sheet.rows[0][0].tokens):
        raise Doubt("The table does not show exactly one reward in each round, so it is not clear which arm was played.")
    else:
        for arm in arms:
            values = [value for row in rows for owner, value in row if owner == arm]
            if values:
                yield Fact("rewards", [value.value for value in values], values, passage, arm)


def changed_place(fact: Fact, start: int) -> Fact:
    fact.start = start
    return fact


def _names(cells: list[Sentence], names: Names) -> list[str]:
    """Each cell as a name, without the words that all share: the a1 of "Reward from a1"."""
    distinct = {cell.text: cell for cell in cells}.values()
    spread = Counter(word for cell in distinct for word in {stem(token.text) for token in cell.tokens})
    found = []
    for cell in cells:
        words = [token for token in cell.tokens if token.kind != "mark"]
        own = [word for word in words if spread[stem(word.text)] < max(len(distinct), 2)] or words
        own = own[1:] if len(own) > 1 and own[0].has("arm") else own
        if not own:
            raise Doubt("A row of the table has no name.")
        is_glossed = len(own) > 1 and any(token.is_mark("(:") for token in cell.tokens)
        printed = own[0].names[0] if own[0].kind == "call" else own[0].sub if own[0].base in ("r", "R") and own[0].sub else own[0].name
        name = names.add(printed if is_glossed or len(own) == 1 else " ".join(word.name for word in own))
        for word in own if len(own) > 1 else []:
            if spread[stem(word.text)] == 1 and word.kind == "word":
                names.alias(word.name, name)
        take(cell.tokens, f"the arm {name}")
        found.append(name)
    return found


def _statistics(sheet: Sheet, passage: Passage, names: Names) -> Iterator[Fact]:
    rows = [row for row in sheet.rows[1:] if not (row[0].has("sum") and len(row[0].tokens) == 1)]
    head = sheet.rows[0]
    is_anonymous = _header_role(head[0]) in OF_AN_ARM and not head[0].has("arm") and not _is_named([row[0] for row in rows]) and not is_counting([t for row in rows for t in row[0].tokens])
    arms = [names.add(str(n + 1)) for n in range(len(rows))] if is_anonymous else _names([row[0] for row in rows], names)
    roles = [_header_role(cell) for cell in head]
    for place in range(not is_anonymous, len(head)):
        cells = [row[place] for row in rows]
        if roles[place] == "α" and "β" in roles[place:]:
            for arm, row in zip(arms, rows, strict=True):
                pair = _values(row[place]) + _values(row[roles.index("β", place)])
                if len(pair) == 2:
                    yield Fact(_belief(head[place]), tuple(each.value for each in pair), pair, passage, arm)
        elif roles[place] != "β":
            yield from _column_facts(roles[place], head[place], dict(zip(arms, cells, strict=True)), passage)
        take([token for token in head[place].tokens if not token.has("cost") or token.has("failure") and roles[place] == "failures"], "a heading")
    for row in (row for row in sheet.rows[1:] if row not in rows):
        for place, cell in enumerate(row):
            above = [value.value for other in rows for value in _values(other[place])]
            take([value for value in _values(cell) if value.value == sum(above)], "a column's total")


def _belief(header: Sentence) -> str:
    return "prior" if header.has("prior", "start") else "posterior" if header.has("posterior") else "beta"


def _column_facts(role: str, header: Sentence, cells: dict[str, Sentence], passage: Passage) -> Iterator[Fact]:
    values = [value for cell in cells.values() for value in _values(cell)]
    are_whole = all(map(is_whole, values))
    are_lists = any(len(_values(cell)) > 1 for cell in cells.values())
    is_percent = any(token.text == "%" for token in header.tokens)
    if is_percent or (role in ("total", "") and not are_whole and not header.has("sum") and all(v.has("percent") for v in values)):
        role = role if role in ("mean", "estimate") else "failure-rate" if header.has("failure") else "average"
    if role == "draw" and are_whole:
        role = "pulls"
    if are_lists and role in ("", "total", "pulls", "estimate") and not any(t.is_mark("/") for c in cells.values() for t in c.tokens):
        role = "rewards"
    elif role == "rewards" and not are_lists:
        role = "payoff"
    for arm, cell in cells.items():
        own = _values(cell)
        beta = next(filter(None, map(beta_of, cell.tokens)), None)
        scale = 100 if is_percent and own and not own[0].has("percent") else 1
        if beta or (role == "beta" and len(own) == 2):
            yield Fact(_belief(header), beta or tuple(each.value for each in own), cell.tokens, passage, arm)
        elif role == "rewards" and own:
            yield Fact(role, [each.value for each in own], own, passage, arm)
        elif len(own) == 1 and role == "failure-rate":
            yield Fact("average", 1 - own[0].value / scale, own, passage, arm)
        elif len(own) == 1 and (role in OF_AN_ARM or not role):
            yield Fact(role or ("count" if are_whole else "level"), own[0].value / scale, own, passage, arm)
