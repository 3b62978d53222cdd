"""Tables with names along both sides: chances from state to state, or values by state and action."""

from examprep.reading.planning.facts import Facts
from examprep.reading.planning.headings import heading_role, is_blank, number_in, unprefixed
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import USES, Entry, letter_of, record
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Passage, Sentence, Sheet
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import descend, take


class Matrix:
    """A square one has the same states along both sides, perhaps with further columns such as the reward."""

    def __init__(self, sheet: Sheet, passage: Passage, names: Names) -> None:
        self.sheet, self.passage, self.names = sheet, passage, names
        self.caption = sheet.previous.tokens if sheet.previous else []
        side = [_label(row[0]) for row in sheet.rows[1:]]
        for cell in sheet.rows[0][1:]:
            _bare_landing(cell, side)
        top = [_label(cell) for cell in sheet.rows[0][1:]]
        self.is_square = bool(side) and "" not in side and set(side) <= set(top)
        if self.is_square:
            names.declared = [names.add(STATE, unprefixed(row[0])) for row in sheet.rows[1:]]
            for cell in (cell for cell in sheet.rows[0][1:] if cell.tokens and not heading_role(cell)):
                names.add(STATE, unprefixed(cell))

    def read(self, facts: Facts) -> None:
        letter = self._letter()
        (corner, *top), *rows = self.sheet.transposed.rows if self._has_actions_down() else self.sheet.rows
        are_named = all(cell.tokens for cell in [*top, *(row[0] for row in rows)])
        is_tally = not top[1:] and all(number_in(row[0]) for row in rows)  # "reward | count"
        are_numbers = all(number_in(cell) or is_blank(cell) for row in rows for cell in row[1:])
        if is_tally or not (letter and are_named and are_numbers):
            return
        action = next(map(self.names, tagged([*corner.tokens, *self.caption], ACTION)), None)
        for first, *cells in rows:
            state = self.names.add(STATE, unprefixed(first))
            for heading, cell in zip(top, cells, strict=True):
                found = self._entry(letter, state, action, heading)
                number = number_in(cell)
                if number and (number.take(USES.get(found.letter, "")) != 0 or found.letter != "P"):
                    record(found, number.value, facts)
        take(descend(corner.tokens), USES[letter])

    def _entry(self, letter: str, state: str, action: str | None, heading: Sentence) -> Entry:
        if not self.is_square:
            return Entry(letter, state, self.names.add(ACTION, heading.tokens))
        if self.names.kind(heading.tokens[-1]) != STATE and (role := heading_role(heading)):
            return Entry(role, state, action if role == "R" else None)
        return Entry(letter, state, action, self.names.add(STATE, unprefixed(heading)))

    def _letter(self) -> str | None:
        """What the cells hold, by the corner, the words above, or a sentence about "the table"."""
        about = [token for each in self.passage.sentences if says(each.tokens, "table") for token in each.tokens]
        letters = [letter_of(t) for t in [*self.sheet.rows[0][0].tokens, *self.caption[::-1], *about] if not t.subject]
        if not self.is_square:
            told = next((letter for letter in letters if letter in ("R", "π")), None)
            is_mentioned = self.passage.has("q-value") and len(self.passage.sheets) == 1
            return "Q" if "Q" in letters or (is_mentioned and not told) else told
        places = [at for at, cell in enumerate(self.sheet.rows[0]) if at and not heading_role(cell)]
        totals = {sum(token.value for at in places if (token := number_in(row[at]))) for row in self.sheet.rows[1:]}
        return "P" if totals == {1} else next((letter for letter in letters if letter in ("P", "R")), "P")

    def _has_actions_down(self) -> bool:
        corner, *top = self.sheet.rows[0]
        told = [each for each in self.passage.sentences if says(each.tokens, "column", "columns")]
        is_plain = len(told) == 1 and not says(told[0].tokens, "row", "rows")
        if is_plain and told[0].has("state-noun") != told[0].has("action-noun"):
            return not self.is_square and told[0].has("state-noun")  # "each column is a state"
        down = self._leaning([row[0] for row in self.sheet.rows[1:]]) - self._leaning(top)
        return not self.is_square and (down > 0 or (down == 0 and bool(tagged(corner.tokens[:1], "action-noun"))))

    def _leaning(self, cells: list[Sentence]) -> int:
        """1 if the names look like actions, and -1 if like states."""
        tokens = [token for cell in cells for token in cell.tokens]
        kinds = set(map(self.names.kind, tokens)) | {token.base for token in tokens}
        are_actions = bool(kinds & {ACTION, "a"} or tagged(tokens, "direction", "action-noun"))
        return are_actions - bool(kinds & {STATE, "s"} or tagged(tokens, "state-noun"))


def _label(cell: Sentence) -> str:
    return Sentence(unprefixed(cell)).text.casefold()


def _bare_landing(cell: Sentence, states: list[str]) -> None:
    """Keep only the name of a heading such as "P(→ Low)" or "ice tomorrow"."""
    tokens = [token for token in descend(cell.tokens) if token.kind == "word"]
    named = [token for token in tokens if token.text.casefold() in states]
    is_landing = all(token.means("chance", "sequel", "arrives", "owner") for token in tokens if token not in named)
    if len(named) == 1 and is_landing:
        is_other = any(token.kind == "call" and not token.means("chance") for token in cell.tokens)
        cell.tokens[:] = cell.tokens if is_other else named
