"""Tables, either way up: a row for each round, for each outcome of an arm, or for each arm."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from examprep.problem.bandit import Payout
from examprep.reading.bandits.cues import LEVELS
from examprep.reading.bandits.distributions import beta_of, pays_nothing_else, with_blanks
from examprep.reading.bandits.facts import MEANS, OF_AN_ARM, TALLIES, Fact
from examprep.reading.bandits.forms import is_counting, is_past, is_plural, is_whole
from examprep.reading.bandits.logs import Row, pulls, tuples_of
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import spots_in
from examprep.reading.bandits.sheets import are_named, header_role, names_in, values_in
from examprep.reading.facts.candidates import vector
from examprep.reading.sentences.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token, descend, take
from examprep.reading.sentences.vocabulary import is_listed

Column = list[Sentence]


def table_facts(sheet: Sheet, passage: Passage, names: Names) -> list[Fact]:
    if min(len(sheet.rows), len(sheet.transposed.rows)) < 2:
        return []
    take(sheet.rows[0][0].tagged("arm"), "a heading")
    sides = [_keys_first(sheet), _keys_first(sheet.transposed)]
    for side in sides:
        if payouts := _chances_by_arm(side, passage, names) or _payouts(side, passage, names):
            return payouts
    for side in sides:
        if arms := _arm_column(side):
            return list(pulls(_log(side, arms, names), passage))
    if not any(map(_has_rounds, sides)) and _fit(side := max(sides, key=_fit)):
        return list(_statistics(side, passage, names))
    side = max(sides, key=lambda each: (_has_rounds(each), are_named(each.rows[0][1:])))
    return list(_rewards_by_arm(side, passage, names))


def tuple_table(passage: Passage) -> list[Sheet]:
    """ "(pulls, mean): A (10, 0.6), B (5, 0.4)" and "(arm, Q): (A, 2), (B, 3)" as the tables that they are."""
    groups = tuples_of(passage)
    for header in groups:
        cells = [Sentence(item) for item in header.items]
        roles = [header_role(cell) for cell in cells]
        later = [group for group in groups if group.start > header.start and len(group.items) == len(cells)]
        is_one_arms = any(word.sub.isdecimal() for cell in cells for word in cell.tokens)
        if is_one_arms or any(map(values_in, cells)) or len(later) < 2:
            continue
        if len({*roles}) == len(roles) and all(role in (*OF_AN_ARM, "α", "β") for role in roles) and vector(later[0]):
            places = [here for here in spots_in(passage.sentences) if here.token in later and vector(here.token)]
            rows = [[_row_name(here, at), *map(Sentence, here.token.items)] for at, here in enumerate(places, 1)]
            cells.insert(0, Sentence([Token("word", "arm", header.start, header.start, tags=frozenset({"arm"}))]))
        elif {*roles[1:]} <= {*MEANS, *TALLIES, "chance"} and len({row.names[0] for row in later}) == len(later):
            rows = [list(map(Sentence, group.items)) for group in later if not vector(group)]
        else:
            continue
        if len(rows) > 1:
            header.take("a heading")
            return [Sheet([cells, *rows])]
    return []


def _row_name(here: Spot, number: int) -> Sentence:
    """The name before a tuple, after it with "for", or at the head of its line. Without one it has its number."""
    is_linked = here.previous.is_mark(":=→")
    name = here.near(-2) if is_linked else here.previous
    if here.following.text == "for" and here.near(2).kind == "word" and not here.near(2).has("arm", "determiner"):
        name = here.near(2)
    elif here.previous.is_mark("=") and here.near(-2).kind == "group" and here.near(-3).has("link"):
        name = here.near(-4)  # "oak has (Q, N) = (0.6, 3)"
    elif here.near(-2).kind == "group" and says(here.tokens[1:3], ":"):  # "oak: (4, 0.3), (9, 0.7)"
        name = here.tokens[0 if here.tokens[1].is_mark(":") else 1]
    is_name = name.kind == "word" and (not name.tags or name.has("namelike") or len(name.text) == 1)
    return Sentence([name if is_name or name.kind == "label" else Token("word", str(number), name.start, name.start)])


def _keys_first(sheet: Sheet) -> Sheet:
    """The table with its column of rounds, or else of arms, moved to the front."""
    keys = [at for at, column in enumerate(_columns(sheet)) if _counts_rounds(column)]
    if header_role(sheet.rows[0][0]):
        keys += [at for at, head in enumerate(sheet.rows[0]) if len(head.tokens) == 1 and head.has("arm-only")]
    key = next(iter(keys), 0)
    return Sheet([[row[key], *row[:key], *row[key + 1 :]] for row in sheet.rows]) if key else sheet


def _counts_rounds(column: Column) -> bool:
    head, *cells = column
    is_time = len(head.tokens) == 1 and (head.has("round") or says(head.tokens, "t", "pull", "play", "trial"))
    return is_time and not is_plural(head.tokens[0]) and is_counting([each for cell in cells for each in cell.tokens])


def _names_time(words: list[Token]) -> bool:
    return any(word.has("round") or "time" in word.symbol for word in words)


def _is_reward(header: Sentence) -> bool:
    return header_role(header) == "rewards" or (header.has("prize") and len(header.tokens) == 1)


def _is_chance(header: Sentence) -> bool:
    return header.has("chance") or (len(header.tokens) == 1 and header.tokens[0].base in ("p", "P", "Pr"))


def _chances_by_arm(sheet: Sheet, passage: Passage, names: Names) -> list[Fact]:
    """A row for each reward, and for each arm a column of chances."""
    (head, *prizes), *columns = _columns(sheet)
    values = [[token for cell in prizes for token in descend(cell.tokens) if token.kind in ("number", "label")]]
    values += [[value for cell in column[1:] for value in values_in(cell)] for column in columns]
    is_paid = _is_reward(head) or all(has(descend(cell.tokens), "prize", "success") for cell in prizes)
    is_full = len(columns) > 1 and all(len(own) == len(prizes) for own in values)
    is_full &= are_named([column[0] for column in columns])
    if not (is_full and is_paid and all(sum(each.value for each in own) == 1 for own in values[1:])):
        return []
    arms = zip(names_in([column[0] for column in columns], names), values[1:], strict=True)
    return [_lottery(list(zip(own, values[0], strict=True)), passage, arm) for arm, own in arms]


def _lottery(rows: Sequence[Sequence[Token]], passage: Passage, arm: str | None) -> Fact:
    payouts = [Payout(chance=chance.value, reward=reward.value) for chance, reward in rows]
    return Fact("pays", with_blanks(payouts, passage), [each for row in rows for each in row], passage, arm)


def _columns(sheet: Sheet) -> list[Column]:
    return sheet.transposed.rows


def _has_rounds(sheet: Sheet) -> bool:
    """Whether its first column counts the rounds."""
    head, *cells = _columns(sheet)[0]
    numbers = [cell.tokens[-1] for cell in cells if cell.tokens]
    if len(numbers) < len(cells) or not is_counting(numbers) or head.has("arm-only") or cells[0].has("arm"):
        return False
    words = head.tokens + cells[0].tokens
    is_time = _names_time(words) or has(words, "pull") or says(words, "#")
    is_list = [header_role(cell) for cell in sheet.rows[0][1:]] == ["rewards"] and len(cells) > 2
    has_blanks = any(not values_in(cell) for row in sheet.rows[1:] for cell in row[1:])
    return is_time or (is_list and not head.has("arm")) or (has_blanks and len(cells) > 3)


def _payouts(sheet: Sheet, passage: Passage, names: Names) -> list[Fact]:
    """A row for each outcome, with its reward and its probability, and perhaps its arm."""
    *others, chances, rewards = _columns(sheet)
    chances, rewards = (chances, rewards) if _is_chance(chances[0]) else (rewards, chances)
    if len(others) > 1 or not _is_chance(chances[0]) or chances[0].has("select") or not _is_reward(rewards[0]):
        return []
    if any(len(values_in(cell)) != 1 for cell in chances[1:] + rewards[1:]):
        return []
    is_whole_lottery = sum(values_in(cell)[0].value for cell in chances[1:]) == 1
    are_arms = others and (others[0][0].has("arm-only") or chances[0].has("success"))
    owners = others[0] if are_arms or (others and others[0][0].has("arm") and not is_whole_lottery) else []
    if owners and len({cell.text for cell in owners}) == len(owners) and not pays_nothing_else(passage):
        raise Doubt("The table gives one outcome for each arm, and not what happens otherwise.")
    arms: Sequence[str | None] = names_in(owners[1:], names) if owners else [None] * len(rewards[1:])
    rows: dict[str | None, list[list[Token]]] = {}
    for arm, chance, reward in zip(arms, chances[1:], rewards[1:], strict=True):
        rows.setdefault(arm, []).append(values_in(chance) + values_in(reward))
    return [_lottery(own, passage, arm) for arm, own in rows.items()]


def _arm_column(sheet: Sheet) -> Column | None:
    """A column of names in which one comes twice, or which stands beside the rounds."""
    for place, column in enumerate(_columns(sheet)):
        head, cells = column[0], column[1:]
        is_headed = any(word.has("arm", "select") or "played" in word.symbol for word in head.tokens)
        names_one = any(word.kind == "label" or word.sub.isdecimal() for word in head.tokens)
        is_headed &= not names_one and not head.has("prize", "count", "times")
        is_headed &= len(head.text) > 1 or any(header_role(cell) == "rewards" for cell in sheet.rows[0])
        is_between = place == 1 and [header_role(cell) for cell in sheet.rows[0][1:]] == ["", "rewards"]
        is_headed |= is_between and not names_one and all(is_whole(token) for cell in cells for token in cell.tokens)
        if place == 0:
            is_log = len({cell.text for cell in cells}) < len(cells)
        else:
            is_log = _has_rounds(sheet) and all(len(cell.tokens) < 3 for cell in cells)
        if is_log and all(cell.tokens for cell in cells) and (is_headed or are_named(cells)):
            return column
    return None


def _without_rounds(sheet: Sheet) -> list[Column]:
    if not _has_rounds(sheet):
        return _columns(sheet)
    take([token for cell in _columns(sheet)[0] for token in cell.tokens], "a round")
    return _columns(sheet)[1:]


def _log(sheet: Sheet, arms: Column, names: Names) -> Iterator[Row]:
    """Where every arm's reward is shown, only that of the arm played was seen."""
    others = [each for each in _without_rounds(sheet) if each is not arms and not each[0].has("sum", "cost")]
    paid = [each for each in others if header_role(each[0]) in ("rewards", "total", "average", "")]
    played = names_in(arms[1:], names)
    own = dict(zip(names_in([each[0] for each in paid], names), paid, strict=True)) if len(paid) > 1 else {}
    take([word for each in paid for word in each[0].tokens if _is_heading(word, "rewards")], "a heading")
    take([value for each in own.values() for cell in each for value in values_in(cell)], "a reward that was not seen")
    for row, arm in enumerate(played, 1):
        column = own.get(arm) if own else next(iter(paid), None)
        rewards = values_in(column[row]) if column else []
        yield arm, rewards[0] if len(rewards) == 1 else None, arms[row].tokens


def _rewards_by_arm(sheet: Sheet, passage: Passage, names: Names) -> Iterator[Fact]:
    """A column for each arm, blank where it was not played."""
    columns = _without_rounds(sheet)
    heads = [column[0] for column in columns]
    has_words = any(are_named([cell]) and not values_in(cell) and len(cell.text) > 3 for cell in columns[0][1:])
    above = sheet.previous  # which may be a header that could not be cut into columns
    has_words |= bool(above and above.end == "\n" and above.has(*LEVELS, "count") and above.tokens[-1].kind == "word")
    if has_words or not are_named(heads) or any(head.has("average", "count", "estimate") for head in heads):
        return
    is_lone = list(map(header_role, heads)) == ["rewards"]
    arms: Sequence[str | None] = [None] if is_lone else names_in(heads, names)
    _, *body = zip(*columns, strict=True)
    rows = [[(arm, value) for arm, cell in zip(arms, row, strict=True) for value in values_in(cell)] for row in body]
    is_log = _has_rounds(sheet) and not is_lone
    if is_log and all(len(row) == 1 for row in rows):
        yield from pulls(((arm or "", reward, []) for [(arm, reward)] in rows), passage)
    elif is_log and _names_time(sheet.rows[0][0].tokens):
        raise Doubt("The table does not show one reward in each round, so it is not clear which arm was played.")
    else:
        for arm in arms:
            if values := [value for row in rows for owner, value in row if owner == arm]:
                yield Fact("rewards", [value.value for value in values], values, passage, arm)


def _fit(sheet: Sheet) -> int:
    """How many statistics its headers name. "Reward from a1, reward from a2" name arms."""
    others = sheet.rows[0][1:]
    roles = list(map(header_role, others))
    if len(others) > 1 and "".join(cell.text for cell in others) in ascii_uppercase:
        return 0  # P, Q and R
    return len({*roles} - {""}) if len({*roles}) > 1 or len(roles) == 1 else 0


def _statistics(sheet: Sheet, passage: Passage, names: Names) -> Iterator[Fact]:
    head, *body = sheet.rows
    sums = [row for row in body if row[0].has("sum") and len(row[0].tokens) == 1]
    rows = [row for row in body if row not in sums]
    labels, roles = [row[0] for row in rows], list(map(header_role, head))
    is_anonymous = roles[0] in OF_AN_ARM and not head[0].has("arm") and not are_named(labels)
    is_anonymous &= not is_counting([token for cell in labels for token in cell.tokens])
    arms = [names.add(str(at + 1)) for at in range(len(rows))] if is_anonymous else names_in(labels, names)
    for cell in (cell for cell in head if any(is_listed(word.text, "scales") for word in descend(cell.tokens))):
        raise Doubt(f"It is not clear in what units “{cell.text}” is given.")
    for place in range(not is_anonymous, len(head)):
        cells = [row[place] for row in rows]
        if roles[place] == "α" and "β" in roles[place:]:
            cells = [Sentence(row[place].tokens + row[roles.index("β", place)].tokens) for row in rows]
        role = "beta" if roles[place] == "α" else _column_role(roles[place], head[place], cells)
        is_counted = any(is_plural(word) or is_past(word) or word.has("unit") for word in head[place].tokens)
        role = "" if role == "count" and not is_counted and {*roles} & {*MEANS} else role  # such as a rank
        for arm, cell in zip(arms, cells, strict=True):
            told = _cell_facts(role, head[place], cell)
            yield from (Fact(*each, passage, arm, is_later=role == "news") for each in told)
        counts = filter(is_whole, values_in(head[place]) if role == "chance" else [])  # "share of 500 rounds"
        yield from (Fact("horizon", count.value, [count], passage) for count in counts)
        take([word for word in head[place].tokens if _is_heading(word, role)], "a heading")
        above = sum(value.value for cell in cells for value in values_in(cell))
        take([value for row in sums for value in values_in(row[place]) if value.value == above], "a column's total")


def _is_heading(word: Token, role: str) -> bool:
    """What names the column's statistic. Anything else in its header is left to the audit."""
    is_outcome = word.has("failure", "denial") and role in ("failures", "failure-rate")
    is_outcome |= (word.has("recent") and role == "news") or (word.text == "1" and role == "total")
    return is_outcome or (word.kind in ("word", "call", "group", "ordinal") and not word.has("danger", "twist", "cost"))


def _column_role(role: str, header: Sentence, cells: Column) -> str:
    """The header's role, or the one next to it that the values allow."""
    values = [value for cell in cells for value in values_in(cell)]
    are_whole, are_lists = all(map(is_whole, values)), any(len(values_in(cell)) > 1 for cell in cells)
    if not role and any(map(_tells_of_mishap, header.tokens)):
        return ""
    if "%" in header.text or (role in ("total", "") and all(value.has("percent") for value in values)):
        rate = "failure-rate" if header.has("failure") else "average"
        return role if role in ("mean", "estimate", "chance") else rate
    if are_lists:
        is_listed = role in ("", "total", "pulls") and not any("/" in cell.text or cell.has("out-of") for cell in cells)
        return "rewards" if is_listed else role
    if role in ("rewards", "pulls") and header.has("best", "worse", "lowest", "recent"):
        return ""  # only one of them
    return "payoff" if role == "rewards" else role or ("count" if are_whole else "level")


def _tells_of_mishap(word: Token) -> bool:
    return is_listed(word.text, "failure") or (is_past(word) and word.text.casefold().startswith(("mis", "un", "dis")))


def _cell_facts(role: str, header: Sentence, cell: Sentence) -> Iterator[tuple[str, object, list[Token]]]:
    values, beta = values_in(cell), next(filter(None, map(beta_of, cell.tokens)), None)
    if beta or (role == "beta" and len(values) == 2):
        kind = "prior" if header.has("prior", "start") else "posterior" if header.has("posterior") else "beta"
        yield kind, beta or tuple(value.value for value in values), cell.tokens
    elif role in ("rewards", "news") and values:
        yield "rewards", [value.value for value in values], values
    elif len(values) == 2 and role in (*TALLIES, "") and cell.has("out-of"):
        yield "failures" if role == "failures" else "total", values[0].value, values[:1]
        yield "pulls", values[1].value, values[1:]
    elif len(values) == 1:
        value = values[0].value / (100 if "%" in header.text and not values[0].has("percent") else 1)
        if role == "failure-rate":
            yield "average", 1 - value, values
        elif role in OF_AN_ARM and role != "beta":
            yield role, value, values
