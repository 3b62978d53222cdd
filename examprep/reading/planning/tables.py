"""Tables with a heading for each column: one outcome, action or step to a row."""

from dataclasses import replace

import sympy

from examprep.reading.planning.compass import Grid
from examprep.reading.planning.facts import ANY, END, SAME, Facts, Row
from examprep.reading.planning.headings import heading_role, is_to_fill, number_in, unprefixed
from examprep.reading.planning.matrices import Matrix
from examprep.reading.planning.names import Names
from examprep.reading.planning.schedules import Progress, Schedule, progress, schedule
from examprep.reading.planning.symbols import USES, Entry, entry, letter_of, record, sweep_of
from examprep.reading.planning.syntax import ACTION, STATE, is_content
from examprep.reading.sentences.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, descend, take

NAMED = ("state", "action", "next")
Roles = list[str | None]
Cells = dict[tuple[str | None, ...], dict[str, sympy.Expr]]  # by state, action and landing, then by letter


def table(sheet: Sheet, passage: Passage, names: Names) -> "Table":
    """The table, turned so that its headings run along the top. Its names are known from now on."""
    if laid_out := Grid(sheet) if Grid.fits(sheet, passage) else progress(sheet, names):
        return laid_out
    columns = [column for column in sheet.transposed.rows if not all(map(is_to_fill, column[1:] or column))]
    sheet = Sheet(columns, sheet.previous).transposed if columns else sheet
    if found := schedule(sheet, names):
        return found
    upright = max(sheet, sheet.transposed, key=lambda side: len({*map(heading_role, side.rows[0])} - {None}))
    roles = _roles(upright)
    if None in roles or len(roles) < 2:
        return Matrix(sheet, passage, names)
    if roles[:3] == ["state", "R", "next"] and passage.has("on-entry"):
        raise Doubt("It is not clear whether a row's reward is paid on entering its own state, or the next.")
    if "next" in roles and "P" not in roles:
        upright, roles = _one_landing_to_a_row(upright, roles)
    return Listing(upright, roles, names)


def _one_landing_to_a_row(sheet: Sheet, roles: Roles) -> tuple[Sheet, Roles]:
    """Cells such as "high (0.4), low (0.6)" become a row for each landing, and a column of chances."""
    at = roles.index("next")
    cells = [_weighed_landings(row[at]) for row in sheet.rows[1:]]
    if not any(cells):
        return sheet, roles
    rows = [
        [*row[:at], landing, *row[at + 1 :], chance]
        for row, pairs in zip(sheet.rows[1:], cells, strict=True)
        for landing, chance in pairs or [(row[at], Sentence([]))]
    ]
    return Sheet([[*sheet.rows[0], Sentence([])], *rows], sheet.previous), [*roles, "P"]


def _weighed_landings(cell: Sentence) -> list[tuple[Sentence, Sentence]]:
    words = [token for token in cell.tokens if token.kind == "word" and not token.has("chance", "grammar")]
    chances = [token for token in cell.tokens if token.kind == "number"]
    chances *= len(words) if cell.has("every") else 1  # "A or B, 0.5 each"
    if len(words) != len(chances) or sum(chance.value for chance in chances) != 1:
        return []
    return [(Sentence([name]), Sentence([chance])) for name, chance in zip(words, chances, strict=True)]


def _roles(sheet: Sheet) -> Roles:
    roles = [heading_role(cell) for cell in sheet.rows[0]]
    for at, column in enumerate(zip(*sheet.rows[1:], strict=True)):
        if roles[at] == "action" and all(map(number_in, column)) and "R" in roles[:at]:
            raise Doubt(f"It is not clear what the column “{sheet.rows[0][at].text}” holds.")  # perhaps counts
    if "action" in roles and ("state" in roles or any(cell.text.startswith(("to ", "→")) for cell in sheet.rows[0])):
        chances = ["P" if cell.tokens else None for cell in sheet.rows[0]]  # the other columns are landings
        roles = [role or chance for role, chance in zip(roles, chances, strict=True)]
    if roles.count("state") == 2 and "next" not in roles:
        roles[roles.index("state", roles.index("state") + 1)] = "next"
    if roles[0] == "time" and "next" in roles and not any(number_in(row[0]) for row in sheet.rows[1:]):
        roles[0] = None  # the "stage" of a journey is a state
    if roles[0] is None and None not in roles[1:]:
        is_choice = "Q" in roles and ("π" in roles or roles.count("Q") == 1)
        is_choice |= "P" not in roles and _values_landings(sheet, roles)
        if "next" in roles:
            landings = {row[roles.index("next")].text for row in sheet.rows[1:]}
            is_choice = "action" not in roles and landings.isdisjoint(row[0].text for row in sheet.rows[1:])
        roles[0] = "next" if "P" in roles and "next" not in roles else "state"
        roles[0] = "action" if is_choice else roles[0]
    return roles


def _values_landings(sheet: Sheet, roles: Roles) -> bool:
    return "V" in roles and "state" not in roles and _is_of_landing(sheet.rows[0][roles.index("V")])


def _is_of_landing(top: Sentence) -> bool:
    is_primed = any(mark in top.text for mark in ("'", "next", "t+1", "s0", "there", "where"))
    return is_primed or top.has("sequel-column", "arrives")


class Listing:
    def __init__(self, sheet: Sheet, roles: Roles, names: Names) -> None:
        self.sheet, self.roles, self.names = sheet, roles, names
        self.records = [] if "time" in roles else self._named_cells()
        names.are_tabled |= {"next", "R"} <= set(roles) or {"state", "action", "P", "R"} <= set(roles)

    def _name(self, role: str, cell: Sentence) -> str:
        tokens = [token for token in cell.tokens if not (token.is_mark("()\"'→") or token.has("sure"))] or cell.tokens
        if not tokens or any(token.is_value and not token.text.lstrip("+-").isalnum() for token in tokens):
            raise Doubt(f"“{cell.text}” stands in the table where a name should.")
        if role == "next":
            return self._landing(cell, tokens)
        if cell.has("every"):
            return ANY if role == "state" else ""
        return self.names.add(ACTION, tokens) if role == "action" else self._state(tokens)

    def _landing(self, cell: Sentence, tokens: list[Token]) -> str:
        """A name, or words such as "stays in A", "same state" and "episode ends"."""
        if tokens[0].text.islower() and tokens[0].has("stays", *(("moves", "arrives") if tokens[1:] else ())):
            tokens = [token for token in tokens[1:] if not token.has("grammar", "filler")]
        if not tokens or all(map(_says_end, tokens)):
            return SAME if cell.has("stays") else END
        return self._state(tokens)

    def _state(self, tokens: list[Token]) -> str:
        words = [token for token in tokens if not _says_end(token)] or tokens
        name = self.names.add(STATE, words)
        self.names.terminal += [name] if len(words) < len(tokens) or name == "End" else []  # "T (terminal)"
        return name

    def _named_cells(self) -> list[dict[str, str]]:
        """Each row's names. A blank state or action is that of the row above."""
        records: list[dict[str, str]] = []
        for row in self.sheet.rows[1:]:
            found = {role: name for role, name in (records[-1] if records else {}).items() if role != "next"}
            for role, cell in zip(self.roles, row, strict=True):
                if role in NAMED and not is_to_fill(cell):
                    found[role] = self._name(role, cell)
                elif role == "π" and not is_to_fill(cell) and not number_in(cell):
                    found["π"] = self.names.add(ACTION, cell.tokens)
            records.append(found)
        return records

    def _column(self, role: str, top: Sentence) -> Entry:
        """What a column of numbers holds, with any names in its header: P(Good), Q(lobby, a), "to B"."""
        is_one_outcome = role == "P" and top.has("succeeds", "fails") and "next" not in self.roles
        if is_one_outcome or says(top.tokens, "discounted", "cumulative", "weighted", "running", "accumulated"):
            raise Doubt(f"It is not clear what the column “{top.text}” holds.")
        column = Entry("R" if role == "cost" else role)
        call = next((token for token in top.tokens if token.kind == "call" and letter_of(token)), None)
        if call and role == "P":
            call.items[0] = [token for token in call.items[0] if token.text not in ("next", "is")] or call.items[0]
        is_lone = call and len(call.items) == len(call.items[0]) == 1 and not self._is_placeholder(call.items[0])
        if call and is_lone and role in ("π", "Q") and self.roles[0] == "state" and "action" not in self.roles:
            column.action = self.names.add(ACTION, call.items[0])
        elif call:
            column = replace(entry(call, self.names, skips=self._is_placeholder), letter=column.letter)
        elif top.tokens and not heading_role(top) and is_content(top.tokens[-1]) and not top.has("how-often", "wh"):
            column.next = self.names.add(STATE, unprefixed(top))
        for token in (token for token in top.tokens if token.use is None and is_content(token)):
            if kind := self.names.kind(token):
                setattr(column, "next" if kind == STATE and role == "P" else kind, self.names.add(kind, [token]))
        take(descend(top.tokens), USES.get(column.letter, ""))
        return column

    def _is_placeholder(self, item: list[Token]) -> bool:
        """Whether an argument in a header stands for the names in the rows."""
        word = item[-1]
        if word.text in ("s", "s'", "S'", "r", "s_next", "next_state") or (word.text == "s0" and "next" in self.roles):
            return True
        is_word = word.text.isalpha() and len(word.text) > 2 and not word.has("state-noun", "action-noun", "arrives")
        is_name = is_content(word) or (is_word and (self.names.kind(word) or not word.has("function")))
        return len(item) > 2 or not is_name

    def read(self, facts: Facts) -> None:
        header = self.sheet.rows[0]
        places = [at for at, role in enumerate(self.roles) if role in (*USES, "cost") and self.records]
        columns = {at: self._column(str(self.roles[at]), header[at]) for at in places}
        for found, row in zip(self.records, self.sheet.rows[1:], strict=False):
            cells: Cells = {}
            for at, column in columns.items():
                if number := number_in(row[at]):
                    key = tuple(found.get(role) or getattr(column, role) for role in NAMED)
                    if column.letter == "V" and {"state", "next"} <= set(found) and not _is_of_landing(header[at]):
                        key = found["state"], None, None
                    if column.letter in cells.setdefault(key, {}):
                        raise Doubt(f"It is not clear what the column “{header[at].text}” holds.")
                    value = number.take(USES[column.letter])
                    cells[key][column.letter] = -abs(value) if self.roles[at] == "cost" else value
                    facts.sweep = (sweep_of(header[at].tokens[0]) or 0) if column.letter == "V" else facts.sweep
            for key, numbers in (cells or {tuple(found.get(role) or None for role in NAMED): {}}).items():
                self._record(key, numbers, facts)
            if "π" in found:
                facts.set_conduct(found.get("state", ANY), found["π"])

    def _record(self, key: tuple[str | None, ...], numbers: dict[str, sympy.Expr], facts: Facts) -> None:
        state, action, landing = key
        if landing is None and {"P", "V"} <= set(numbers) and "state" in self.roles:
            state, landing = None, state
        if landing is None and "V" in numbers and ("P" in numbers or action):
            is_sure = "P" not in numbers and _values_landings(self.sheet, self.roles)
            if is_sure or "R" in numbers or "action" not in self.roles:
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


Table = Listing | Matrix | Schedule | Progress | Grid


def _says_end(token: Token) -> bool:
    return token.has("ending") and (not token.text.istitle() or token.text == "Terminal")
