"""Tables of a model: one outcome a row, a matrix of chances, or values by state and action."""

from dataclasses import dataclass, replace

import sympy

from examprep.problem.model import Plan
from examprep.reading.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.planning.facts import ANY, END, SAME, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import USES, Entry, entry, letter_of, record, sweep_of
from examprep.reading.planning.syntax import ACTION, STATE, is_content
from examprep.reading.tokens import Token, descend, take

NAMED = ("state", "action", "next")


def heading_role(cell: Sentence) -> str | None:
    """What a column holds: `state`, `action`, `next`, `time`, `cost`, or the letter of a quantity."""
    tokens = cell.tokens
    words = {token.text.casefold() for token in tokens}
    if letter := next((letter_of(token) for token in tokens if token.kind == "call"), None):
        return letter
    for tag, role in (
        ("q-value", "Q"),
        ("chance", "P"),
        ("cost", "cost"),
        ("pay", "R"),
        ("worth", "V"),
        ("policy", "π"),
    ):
        if cell.has(tag):
            return "π" if role == "P" and cell.has("policy", "choose") else role
    is_primed = any(token.base in ("s", "S") and (token.sup or token.sub in ("t+1", "next", "0")) for token in tokens)
    if cell.has("how-often"):
        return "P"
    if is_primed or (cell.has("arrives", "moves") and not cell.has("step", "action-noun")) or cell.has("sequel-column"):
        return "next"
    if cell.has("state-noun", "leaves") or (words & {"s", "s_t"} and len(tokens) == 1 and tokens[0].text != "S"):
        return "state"
    if cell.has("action-noun", "way-noun") or (words & {"a", "a_t"} and len(tokens) == 1 and tokens[0].text != "A"):
        return "action"
    if cell.has("step") or (words & {"t", "k"} and tokens[0].text != "T"):
        return "time"
    return letter_of(tokens[0]) if all(token.has("function") for token in tokens[1:]) else None


def _number(cell: Sentence) -> Token | None:
    values = [token for token in cell.tokens if token.value is not None and token.kind != "label"]
    is_letter = len(cell.tokens) == 1 and cell.tokens[0].text in ("p", "q", "x")
    if is_letter:
        cell.tokens[0].value = sympy.Symbol(cell.tokens[0].text)
    return cell.tokens[0] if is_letter else values[0] if len(values) == 1 and len(cell.tokens) < 3 else None


def _is_blank(cell: Sentence) -> bool:
    return all(token.is_mark('-—"?_…') or token.text.casefold() in ("n/a", "na") for token in cell.tokens)


@dataclass
class Table:
    """A table read as far as is possible before the names in the sentences are known."""

    sheet: Sheet
    names: Names

    def __post_init__(self) -> None:
        columns = [column for column in self.sheet.transposed.rows if not all(map(_is_blank, column[1:] or column))]
        self.sheet = Sheet(columns, self.sheet.previous).transposed if columns else self.sheet
        sides = (self.sheet, self.sheet.transposed)
        self.upright = max(sides, key=lambda side: len({*map(_plain_role, side.rows[0])} - {None}))
        self.roles = [_plain_role(cell) for cell in self.upright.rows[0]]
        self._guess_roles()
        are_landings = "action" in self.roles and any(cell.text.startswith("to ") for cell in self.upright.rows[0])
        if are_landings or {"state", "action"} <= set(self.roles):  # the other columns are landings
            self.roles = [role or "P" for role in self.roles]
        self.is_listing = None not in self.roles[1:] and len(self.roles) > 1
        if self.roles.count("state") == 2 and "next" not in self.roles:
            self.roles[len(self.roles) - 1 - self.roles[::-1].index("state")] = "next"
        if self.is_listing and self.roles[0] is None:
            self.roles[0] = "action" if "Q" in self.roles else "next" if "P" in self.roles else "state"
        self.records = self._named_cells() if self.is_listing and "time" not in self.roles else []
        self.names.are_tabled |= self.is_listing and {"next", "R"} <= set(self.roles)
        if not self.is_listing:
            self._name_sides()

    def _guess_roles(self) -> None:
        """Beside a column of rewards or values, one whose numbers sum to 1 holds the chances, whatever its heading."""
        for at, column in enumerate(zip(*self.upright.rows[1:], strict=True)):
            numbers = [_number(cell) for cell in column]
            is_whole = all(numbers) and sum(token.value for token in numbers if token) == 1
            if self.roles[at] is None and is_whole and {"R", "V", "Q"} & set(self.roles) and "P" not in self.roles:
                self.roles[at] = "P"

    def _named_cells(self) -> list[dict[str, str]]:
        """Each row's names. A blank state or action is that of the row above."""
        records: list[dict[str, str]] = []
        for row in self.upright.rows[1:]:
            found = {role: name for role, name in (records[-1] if records else {}).items() if role != "next"}
            for role, cell in zip(self.roles, row, strict=True):
                if role in NAMED and not _is_blank(cell):
                    found[role] = self._name(role, cell)
                elif role == "π" and not _is_blank(cell) and not _number(cell):
                    found["π"] = self.names.add(ACTION, cell.tokens)
            records.append(found)
        return records

    def _name(self, role: str, cell: Sentence) -> str:
        tokens = [token for token in cell.tokens if not token.is_mark("()\"'→")]
        if not tokens or any(token.is_value and not token.text.lstrip("+-").isdecimal() for token in tokens):
            raise Doubt(f"“{cell.text}” stands in the table where a name should.")
        words = [
            token for token in tokens if not token.has("ending") or (token.text.istitle() and token.text != "Terminal")
        ]
        if role == "next" and tokens[1:] and tokens[0].text.islower() and tokens[0].has("moves", "stays", "arrives"):
            words = [token for token in words[1:] if not token.has("grammar", "filler")]  # "stays in Mine"
        if (
            role == "next"
            and cell.has("stays")
            and not (words and is_content(words[-1]) and (tokens[1:] or words[0].text.istitle()))
        ):
            return SAME
        if role == "next" and not words:
            return END
        if cell.has("every") and role != "next":
            return ANY if role == "state" else ""
        name = self.names.add(ACTION if role == "action" else STATE, words or tokens)
        self.names.terminal += [name] if cell.has("ending") and words and len(words) < len(tokens) else []
        return name

    def _name_sides(self) -> None:
        """A matrix has the same states along both sides, perhaps with further columns such as the reward."""
        top = [cell.text.casefold().removeprefix("to ") for cell in self.sheet.rows[0][1:]]
        side = [row[0].text.casefold().removeprefix("from ") for row in self.sheet.rows[1:]]
        self.is_matrix = bool(side) and set(side) <= set(top)
        for cell in (cell for cell in self.sheet.rows[0][1:] if self.is_matrix and not _plain_role(cell)):
            self.names.add(STATE, _unprefixed(cell))
        if self.is_matrix:
            self.names.declared = [self.names.add(STATE, _unprefixed(row[0])) for row in self.sheet.rows[1:]]

    def read(self, facts: Facts, passage: Passage) -> None:
        self.passage = passage
        if self.is_listing and sorted(self.roles, key=str) in (["R", "time"], ["cost", "time"]):
            self._read_stream(facts)
        elif self.is_listing:
            self._read_listing(facts)
        elif len(self.sheet.rows) > 1 and len(self.sheet.rows[0]) > 1:
            self._read_crossed(facts)

    def _read_stream(self, facts: Facts) -> None:
        """Rewards by time. R_{t+1} beside t = 0 is the first reward, as R_t beside t = 1 is."""
        header, *rows = self.upright.rows
        clock = self.roles.index("time")
        rows = [row for row in rows if not _is_blank(row[1 - clock])]
        times, rewards = (
            [cell.tokens[-1] for cell in column]
            for column in ((row[clock] for row in rows), (row[1 - clock] for row in rows))
        )
        first = times[0].value if times else None
        if (
            first not in (0, 1)
            or [token.value for token in times] != list(range(first, first + len(times)))
            or not all(_number(row[1 - clock]) for row in rows)
        ):
            raise Doubt("The table's times do not run on from 0 or 1, with a reward for each.")
        take(descend(token for cell in header for token in cell.tokens), "a heading")
        take((token for row in self.upright.rows for token in row[clock].tokens), "the time")
        values = take(rewards, "a reward")
        facts.plans[None, None] = Plan(rewards=[-abs(value) for value in values] if "cost" in self.roles else values)
        facts.first_time = int(first) if any(token.sub == "t+1" for token in header[1 - clock].tokens) else 0

    def _column(self, role: str, top: Sentence) -> Entry:
        """What a column of numbers holds, with any names in its header: P(Good), Q(lobby, a), "to B"."""
        column = Entry("R" if role == "cost" else role)
        call = next((token for token in top.tokens if token.kind == "call" and letter_of(token)), None)
        if call:
            column = replace(
                entry(call, self.names, skips=lambda item: _is_placeholder(item, has_prime="next" in self.roles)),
                letter=column.letter,
            )
        elif not _plain_role(top) and is_content(top.tokens[-1]) and not top.has("how-often", "wh"):
            column.next = self.names.add(STATE, _unprefixed(top))
        for token in (token for token in top.tokens if token.use is None and is_content(token)):
            if kind := self.names.kind(token):
                setattr(column, "next" if kind == STATE and role == "P" else kind, self.names.add(kind, [token]))
        take(descend(top.tokens), USES.get(column.letter, ""))
        return column

    def _read_listing(self, facts: Facts) -> None:
        header = self.upright.rows[0]
        places = [at for at, role in enumerate(self.roles) if role in (*USES, "cost") and self.records]
        columns = {at: self._column(str(self.roles[at]), header[at]) for at in places}
        for found, row in zip(self.records, self.upright.rows[1:], strict=False):
            cells: dict[tuple[str | None, ...], dict[str, sympy.Expr]] = {}
            for at, column in columns.items():
                if number := _number(row[at]):
                    key = tuple(found.get(role) or getattr(column, role) for role in NAMED)
                    if column.letter in cells.setdefault(key, {}):
                        raise Doubt(f"It is not clear what the column “{header[at].text}” holds.")
                    value = number.take(USES[column.letter])
                    cells[key][column.letter] = -abs(value) if self.roles[at] == "cost" else value
                    facts.sweep = (sweep_of(header[at].tokens[0]) or 0) if column.letter == "V" else facts.sweep
            for key, numbers in (cells or {tuple(found.get(role) or None for role in NAMED): {}}).items():
                self._record(*key, numbers=numbers, facts=facts)
            if "π" in found:
                facts.set_conduct(found.get("state", ANY), found["π"])

    def _record(
        self,
        state: str | None,
        action: str | None,
        landing: str | None,
        *,
        numbers: dict[str, sympy.Expr],
        facts: Facts,
    ) -> None:
        if landing is None and {"P", "V"} <= set(numbers) and "state" in self.roles:
            state, landing = None, state
        if landing is None and "V" in numbers and ("P" in numbers or action):
            if "R" in numbers or "action" not in self.roles:
                landing = self.names.invented()
            else:
                numbers["Q"] = numbers.pop("V")
        if "Q" in numbers and "P" in numbers:
            numbers["π"] = numbers.pop("P")
        for letter in ("V", "Q", "π"):
            if letter in numbers:
                record(Entry(letter, (landing or state) if letter == "V" else state, action), numbers[letter], facts)
        if (landing or "P" in numbers or "R" in numbers) and numbers.get("P") != 0:
            facts.rows.append(Row(state, action, landing, numbers.get("P"), numbers.get("R")))

    def _read_crossed(self, facts: Facts) -> None:
        """Names along both sides, and the corner or the words above say what the cells are."""
        rows = self.sheet.rows
        letter = self._letter()
        if letter is None or not all(_number(cell) or _is_blank(cell) for row in rows[1:] for cell in row[1:]):
            return
        if not self.is_matrix and self._has_actions_down():
            rows = self.sheet.transposed.rows
        caption = self.sheet.previous.tokens if self.sheet.previous else []
        actions = [self.names(token) for token in [*rows[0][0].tokens, *caption] if token.has(ACTION)][:1]
        for row in rows[1:]:
            state = self.names.add(STATE, _unprefixed(row[0]))
            for top, cell in zip(rows[0][1:], row[1:], strict=True):
                if (number := _number(cell)) is None:
                    continue
                if self.is_matrix and (role := _plain_role(top)):
                    found = Entry(role, state, actions[0] if actions and role == "R" else None)
                elif self.is_matrix:
                    found = Entry(
                        letter, state, actions[0] if actions else None, self.names.add(STATE, _unprefixed(top))
                    )
                else:
                    found = Entry(letter, state, self.names.add(ACTION, top.tokens))
                if number.take(USES.get(found.letter, "")) != 0 or found.letter != "P":
                    record(found, number.value, facts)
        take(descend(rows[0][0].tokens), USES[letter])

    def _letter(self) -> str | None:
        caption = self.sheet.previous.tokens[::-1] if self.sheet.previous else []
        caption += [
            token
            for each in self.passage.sentences
            if any(t.text == "table" for t in each.tokens)
            for token in each.tokens
        ]
        allowed = ("P", "R") if self.is_matrix else ("Q", "R", "π")
        letters = [letter_of(token) for token in [*self.sheet.rows[0][0].tokens, *caption] if not token.subject]
        if self.is_matrix:
            rows = [
                [
                    _number(cell)
                    for top, cell in zip(self.sheet.rows[0][1:], row[1:], strict=True)
                    if not _plain_role(top)
                ]
                for row in self.sheet.rows[1:]
            ]
            if all(sum(token.value for token in row if token) == 1 for row in rows):
                return "P"
        elif "Q" in letters and "π" in letters:
            return "Q"
        return next((letter for letter in letters if letter in allowed), "P" if self.is_matrix else None)

    def _has_actions_down(self) -> bool:
        def leaning(cells: list[Sentence]) -> int:
            tokens = [token for cell in cells for token in cell.tokens]
            are_actions = (
                self.names.kind(t) == ACTION or t.has("direction", "action-noun") or t.base == "a" for t in tokens
            )
            are_states = (self.names.kind(t) == STATE or t.has("state-noun") or t.base == "s" for t in tokens)
            return any(are_actions) - any(are_states)

        top, corner = self.sheet.rows[0][1:], self.sheet.rows[0][0].tokens[:1]
        down = leaning([row[0] for row in self.sheet.rows[1:]]) - leaning(top)
        return down > 0 or (down == 0 and any(token.has("action-noun") for token in corner))


def _plain_role(cell: Sentence) -> str | None:
    """No role for a cell that is a name, as "state 1" and "to B" are."""
    tokens = cell.tokens
    is_name = len(tokens) == 2 and (
        tokens[1].kind == "label" or (is_content(tokens[1]) and tokens[1].text[0].isupper() and len(tokens[1].text) < 3)
    )
    is_name |= len(tokens) == 2 and tokens[0].text.casefold() in ("to", "→") and is_content(tokens[1])
    return heading_role(cell) if tokens and not is_name else None


def _unprefixed(cell: Sentence) -> list[Token]:
    return cell.tokens[1:] if cell.tokens[1:] and cell.tokens[0].text.casefold() in ("to", "from", "→") else cell.tokens


def _is_placeholder(item: list[Token], has_prime: bool) -> bool:
    """Whether an argument in a header stands for the names in the rows."""
    return (
        not is_content(item[-1])
        or item[-1].text in ("s", "s'", "S'", "r", "s_next")
        or (item[-1].text == "s0" and has_prime)
        or len(item) > 2
    )
