"""Tables of rewards by time: one sequence, or a row for each plan."""

from examprep.problem.model import Plan
from examprep.reading.clauses import token_at
from examprep.reading.paper import Doubt, Sentence, Sheet
from examprep.reading.planning.facts import Facts
from examprep.reading.planning.headings import heading_role, is_blank, number_in
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import ACTION
from examprep.reading.tokens import descend, take


class Timeline:
    """Rewards by time. R_{t+1} beside t = 0 is the first reward, as R_t beside t = 1 is."""

    def __init__(self, sheet: Sheet, roles: list[str | None]) -> None:
        self.rows = [row if roles[0] == "time" else row[::-1] for row in sheet.rows]
        self.are_costs = "cost" in roles

    def read(self, facts: Facts) -> None:
        header, *rows = self.rows
        paid = [(token_at(time.tokens[::-1], 0), number_in(cell)) for time, cell in rows if not is_blank(cell)]
        times, rewards = [time.value for time, _ in paid], [reward for _, reward in paid if reward]
        if not paid or times not in (list(range(len(rewards))), list(range(1, len(rewards) + 1))):
            raise Doubt("The table's times do not run on from 0 or 1, with a reward for each.")
        take(descend(token for cell in [*header, *(row[0] for row in rows)] for token in cell.tokens), "the time")
        values = take(rewards, "a reward")
        facts.plans[None, None] = Plan(rewards=[-abs(value) for value in values] if self.are_costs else values)
        facts.first_time = int(times[0]) if any(token.sub == "t+1" for token in header[1].tokens) else 0


def is_schedule(sheet: Sheet) -> bool:
    """Whether its columns are the rewards in turn: "R_1, R_2, R_3", "step 1, step 2" or "now, one step later"."""
    top, *rows = sheet.rows
    timed = top[int(bool(rows) and not number_in(rows[0][0])) :]
    times = [_time(cell, at, is_clocked=top[0].has("step")) for at, cell in enumerate(timed)]
    is_rewarded = any(token.means("prize") for cell in [*top, *filter(None, [sheet.previous])] for token in cell.tokens)
    is_rewarded &= not any(heading_role(row[0]) for row in rows if not number_in(row[0]))
    is_full = all(number_in(cell) for row in rows for cell in row[-len(timed) :])
    is_named = len(timed) < len(top) and len(rows) > 1 and not top[0].has("state-noun")
    in_turn = times in (list(range(len(times))), list(range(1, len(times) + 1)))
    return len(times) > 1 and in_turn and is_rewarded and is_full and (is_named or (len(rows) == 1 and timed == top))


def _time(cell: Sentence, place: int, is_clocked: bool) -> int | None:
    if cell.has("cost", "chance", "worth", "return", "state-noun", "action-noun"):
        return None
    for token in cell.tokens:
        if token.means("prize") and token.sub.isdecimal():
            return int(token.sub)
        if token.kind == "ordinal":
            return int(token.value) - 1
        if token.value is not None and token.value.is_Integer and (is_clocked or cell.has("step")):
            return int(token.value)
    if cell.has("at-once"):
        return 0
    return place if _goes_on(cell) else None


def _goes_on(cell: Sentence) -> bool:
    return cell.has("forever", "every") and cell.has("later")


class Schedule:
    def __init__(self, sheet: Sheet, names: Names) -> None:
        self.top, *rows = sheet.rows
        self.rows: dict[str | None, list[Sentence]] = {None: rows[0]}
        if rows[1:]:
            self.rows = {names.add(ACTION, row[0].tokens): row[1:] for row in rows}

    def read(self, facts: Facts) -> None:
        take(descend(token for cell in self.top for token in cell.tokens), "when a reward comes")
        for action, cells in self.rows.items():
            rewards = take(filter(None, map(number_in, cells)), "a reward")
            count = len(rewards) - _goes_on(self.top[-1])
            facts.plans[None, action] = Plan(rewards=rewards[:count], forever=rewards[count:])
