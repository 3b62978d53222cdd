"""Tables by time: the rewards of one sequence or of each plan, or the values after each sweep."""

from examprep.problem.model import Plan
from examprep.reading.planning.facts import Facts
from examprep.reading.planning.headings import heading_role, is_blank, number_in, unprefixed
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import letter_of, sweep_of
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.sentences.paper import Sentence, Sheet
from examprep.reading.sentences.tokens import descend, take

Line = list[Sentence]


class Schedule:
    """Its columns are the rewards in turn: "R_1, R_2, R_3", "step 1, step 2" or "now, one step later"."""

    def __init__(self, top: Line, rows: list[Line], times: list[int | None], names: Names) -> None:
        self.top, self.count, self.heading = top, len(times), rows[0][0]
        self.rows = {names.add(ACTION, row[0].tokens) if rows[1:] else None: row[-len(times) :] for row in rows}
        self.first_time = (times[0] or 0) if any(token.sub == "t+1" for token in self.heading.tokens) else 0

    def read(self, facts: Facts) -> None:
        take(descend(token for cell in self.top for token in cell.tokens), "when a reward comes")
        facts.first_time = self.first_time
        for action, cells in self.rows.items():
            rewards = take(filter(None, map(number_in, cells)), "a reward")
            if action is None and take(self.heading.tagged("cost"), "costs"):
                rewards = [-abs(reward) for reward in rewards]
            count = self.count - _goes_on(self.top[-1])
            facts.plans[None, action] = Plan(rewards=rewards[:count], forever=rewards[count:])
        take(descend(self.heading.tokens), "the rewards")


def schedule(sheet: Sheet, names: Names) -> Schedule | None:
    """The table as one, whichever way round it lies, without a column of mere words."""
    sides = [sheet.rows, sheet.transposed.rows]
    sides = [[top, *(row for row in rows if any(map(_matters, row)))] for top, *rows in sides]
    for top, *rows in [*sides, *(side[::-1] for side in sides if len(side) == 2)]:
        if rows and (times := _times(top, rows, sheet.previous)):
            return Schedule(top, rows, times, names)
    return None


def _matters(cell: Sentence) -> bool:
    return bool(number_in(cell)) or cell.has("wears-out", "unavailable")


def _times(top: Line, rows: list[Line], caption: Sentence | None) -> list[int | None]:
    """The time of each column, if they run on from 0 or 1 and hold rewards. R_t may be blank at t = 0."""
    is_named = not number_in(rows[0][0])
    roles = [heading_role(row[0]) for row in rows if is_named]
    if roles in (["R"], ["cost"]):
        start, is_rewarded = 1 + (len(top) > 1 and is_blank(rows[0][1])), True
    else:
        start = int(is_named)
        is_rewarded = any(token.means("prize") for cell in [*top, *filter(None, [caption])] for token in cell.tokens)
        is_rewarded &= not any(roles) and (is_named or not rows[1:])
    is_clocked = (
        is_named and heading_role(top[0]) in ("time", None) and bool(top[0].tokens) and not top[0].has("no-clock")
    )
    times: list[int | None] = []
    for cell in top[start:]:
        time = _time(cell, is_clocked)
        times.append((times[-1] or 0) + 1 if time is None and times and _goes_on(cell) else time)
    in_turn = times in (list(range(len(times))), list(range(1, len(times) + 1)))
    is_full = all(number_in(cell) for row in rows for cell in row[start:]) and not top[0].has("state-noun")
    return times if times[1:] and in_turn and is_rewarded and is_full else []


def _time(cell: Sentence, is_clocked: bool) -> int | None:
    if cell.has("cost", "chance", "worth", "return", "state-noun", "action-noun"):
        return None
    for token in cell.tokens:
        if token.means("prize") and token.sub.isdecimal():
            return int(token.sub)
        if token.kind == "ordinal":
            return int(token.value) - 1
        if token.value is not None and token.value.is_Integer and (is_clocked or cell.has("step") or token.subject):
            return int(token.value)
    return 0 if cell.has("at-once") else None


def _goes_on(cell: Sentence) -> bool:
    return cell.has("forever", "onward") or (cell.has("every") and cell.has("later"))


class Progress:
    """A row for each sweep, V_0, V_1, V_2. The last full one is given, and the last of all is asked for."""

    def __init__(self, top: Line, rows: dict[int, Line], names: Names) -> None:
        self.states = [names.add(STATE, (cell.tokens[0].items or [unprefixed(cell)])[0]) for cell in top]
        self.rows, self.given = rows, [count for count, row in rows.items() if all(map(number_in, row[1:]))][-1:]
        self.asked = max(rows) if self.given != [max(rows)] else 0

    def read(self, facts: Facts) -> None:
        take(descend(token for row in self.rows.values() for cell in row for token in cell.tokens), "a state's value")
        for count in self.given:
            values = take(filter(None, map(number_in, self.rows[count][1:])), "a state's value")
            facts.sweep, facts.V = count, facts.V | dict(zip(self.states, values, strict=True))


def progress(sheet: Sheet, names: Names) -> Progress | None:
    for (corner, *top), *rows in (sheet.rows, sheet.transposed.rows):
        labels = [row[0].tokens[0] for row in rows if len(row[0].tokens) == 1]
        counts = [sweep_of(each) for each in labels if letter_of(each) == "V"]
        counts = counts or [each.value for each in labels if corner.has("sweep") or corner.text == "k"]
        are_states = all(cell.tokens and heading_role(cell) in (None, "V") for cell in top)
        first = int(counts[:1] != [0])
        if rows[1:] and are_states and counts == list(range(first, first + len(rows))):
            return Progress(top, dict(enumerate(rows, first)), names)
    return None
