"""States in a row, along which the moves are left and right."""

from dataclasses import replace

import sympy

from examprep.reading.facts.amounts import Amount, of_role
from examprep.reading.facts.chances import CHANCES
from examprep.reading.planning.compass import BEARINGS
from examprep.reading.planning.facts import ANY, END, SAME, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.policies import by_chance
from examprep.reading.planning.syntax import ACTION, STATE, is_arrival
from examprep.reading.sentences.clauses import SEMICOLON, STOP, Tokens, around, clause, quoted, shares, tagged
from examprep.reading.sentences.paper import Doubt, Passage
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, descend, take

LINKS = "-—|↔⇄←→<>"
_KNOWN_NEWS = ("in-a-row", "ending", "pay", "cost", "initial", "sweep", "chance", "sure", "stays", "puts")
_EVENTS = ("barrier", "stays", "ending", "last")
STEPS = {BEARINGS["left"]: -1, BEARINGS["right"]: 1}


def drawn_row(passage: Passage, names: Names) -> list[str]:
    """The states of "[exit] - A - B - [exit]", of "in a row: a b c", or of a table with a single row."""
    if not any(map(_step, passage.tokens)):
        return []
    strips = [sheet.rows[0] for sheet in passage.sheets if not sheet.rows[1:]]
    rows = [[token for cell in strip for token in cell.tokens] for strip in strips]
    is_said = passage.has("in-a-row")
    for tokens in (sentence.tokens for sentence in passage.sentences):
        rows += [_drawing(tokens[at : at + 40], is_said) for at in range(min(len(tokens), 12))]
    cells = next((row for row in rows if row[2:] and not any(cell.is_value for cell in row)), [])
    return [_name(cell, cells, names) for cell in cells]


def _drawing(tokens: Tokens, may_be_bare: bool) -> list[Token]:
    """The opening names, for as long as they have links between them or are letters side by side."""
    end = 0
    for at, token in enumerate(tokens):
        is_name = token.kind == "word" or (token.kind == "group" and len(token.items) == 1)
        is_short = may_be_bare and all(len(each.base) == 1 for each in (token, tokens[at - 1]))
        if is_name and (at == 0 or at > end or is_short):
            end = at + 1
        elif not token.is_mark(LINKS):
            break
    is_chain = {token.text for token in tokens[:end] if token.kind == "mark"} == {"→"}
    return [] if is_chain else [token for token in tokens[:end] if token.kind != "mark"]


def _name(cell: Token, cells: list[Token], names: Names) -> str:
    words = cell.items[0] if cell.items else [cell]
    if sum(other.text == cell.text for other in cells) == 1 and not tagged(words, "ending", "quits"):
        return names.add(STATE, words)
    take(descend([cell]), "a terminal state")
    return END


def whole_row(passage: Passage, names: Names) -> list[str]:
    """Those that are drawn or said to lie in a row, and the last of "and then the exit" or "a goal to the right"."""
    row = names.row or (names.declared if passage.has("in-a-row") and any(map(_step, passage.tokens)) else [])
    for tokens in (sentence.tokens for sentence in passage.sentences if row and sentence.has("in-a-row")):
        for at, token in enumerate(tokens):
            is_placed = says(tokens[:at][-3:], "then", "and then") or says(tokens[at + 3 : at + 7], "right")
            name = names(token) if token.has(STATE) else END
            if is_placed and token.has(STATE, "exit-noun") and name not in row:
                return [*row, name]
    return row


def _step(token: Token) -> int:
    """-1 for left, 1 for right, and 0 for any other word."""
    return STEPS.get(BEARINGS.get(token.text.casefold(), -1), 0)


def _unclear(sentence: Tokens) -> Doubt:
    return Doubt(f"It is not clear how {quoted(sentence)} changes the moves along the row.")


def is_corridor(told: list[Amount], names: Names) -> bool:
    """Unlike a row that has other actions too, or whose moves are told one by one."""
    is_told = len({each.value for each in of_role(told, "next")} & set(names.row[1:-1])) > 1
    return bool(names.row) and not is_told and all(action.casefold() in BEARINGS for action in names.offered)


class Corridor:
    """Reads the exits, the walls, the policy and the rewards. It has no place for moves that slip."""

    def __init__(self, row: list[str], tokens: Tokens, told: list[Amount], names: Names, facts: Facts) -> None:
        self.row, self.tokens, self.told, self.names, self.facts = row, tokens, told, names, facts
        self.edges = {-1: row[0], 1: row[-1]}
        self.actions = {-1: "left", 1: "right"}
        self.actions |= {_step(token): names(token) for token in tagged(tokens, ACTION) if _step(token)}
        self.beyond: dict[int, str] = {}  # where a move off either end leads

    def read(self) -> None:
        """A move off the end that the text leaves open matters only to a random policy or to value iteration."""
        for landing in of_role(self.told, "next"):
            self._read_landing(landing)
        for sentence in (around(self.tokens, each.at, STOP) for each in of_role(self.told, "source")):
            if not (tagged(sentence, *_KNOWN_NEWS) or any(word.use for word in sentence)):
                raise _unclear(sentence)
        if slips := tagged(self.tokens, "fails", "noise"):
            raise _unclear(slips[:1])
        self._read_policy()
        for action in self.actions.values():
            self.names.add(ACTION, action)
        for link, count, noun in zip(self.tokens, self.tokens[1:], self.tokens[2:], strict=False):
            is_stride = link.has("moves", "object", "direction", ACTION) or link.text == "by"
            if is_stride and count.is_value and noun.has("state-noun") and count.take("a move's length") != 1:
                raise _unclear([link, count, noun])
        are_all_tried = self.names.is_every_move_tried or of_role(self.told, *CHANCES)
        self.facts.rows += self._paid([move for move in self._moves() if move.next or are_all_tried])

    def _read_landing(self, landing: Amount) -> None:
        """As in "entering D ends the episode", "left from A stays put" and "falling off the right end ends it"."""
        sentence = around(self.tokens, landing.at, STOP)
        lead = self.tokens[max(clause(self.tokens, landing.at, SEMICOLON).start, landing.at - 10) : landing.at]
        ways = [step for step, edge in self.edges.items() if {edge} == self._cells(lead)]
        step = next(filter(None, [*map(_step, reversed(lead)), *ways]), 0)
        edge = self.edges.get(step)
        is_at_edge = edge not in (None, END, *self.facts.terminal) and self._cells(lead) <= {edge}
        is_wall = landing.value == SAME or (landing.value == edge and self._cells(lead) == {edge})
        if is_at_edge and (is_wall or landing.value == END):
            self.beyond[step] = SAME if is_wall else END
            take([*landing.tokens, *tagged(lead, "barrier")], "a move off the end")
        elif landing.value in self.edges.values() and tagged(sentence, "ending"):
            self.facts.terminal += [] if landing.value == END else [landing.value]
        elif landing.value not in (END, *self.facts.terminal) and not tagged(sentence, "pay"):
            raise _unclear(sentence)

    def _cells(self, words: Tokens) -> set[str]:
        named = {self.names(word) for word in tagged(words, STATE)}
        return named | ({END} if END in self.row and tagged(words, "exit-noun") else set())

    def _read_policy(self) -> None:
        """From "left or right, 50/50" or "always moves right"."""
        tokens = self.tokens
        chances = [each for each in of_role(self.told, *CHANCES) if not tokens[each.at + 1].is_value]
        for at in [each.at for each in chances[:1]] or [at for at, word in enumerate(tokens) if word.text == "always"]:
            start, stop = clause(tokens, at, SEMICOLON).start, clause(tokens, at, SEMICOLON).stop
            stop = min([stop, *(each.at for each in of_role(self.told, "all", "reward") if each.at > at)])
            words = tokens[start:stop]
            steps = enumerate(map(_step, words), start)
            named = [Amount("action", self.actions[step], place) for place, step in steps if step]
            is_plain = not tagged(words, "succeeds", "stays", "negation", "best", "vague")
            if chances and not (is_plain and len(named) != 1 and all(each.at < stop for each in chances)):
                raise Doubt(f"It is not clear what the probabilities of {quoted(words)} are for.")
            if chances:
                self.facts.set_conduct(ANY, by_chance(tokens, named + chances, words, list(self.actions.values())))
            elif is_plain and len(named) == 1 and not tagged(words, STATE, "pay", "cost"):
                self.facts.set_conduct(ANY, named[0].value)

    def _moves(self) -> list[Row]:
        moves = []
        for at, state in enumerate(self.row):
            for step, action in self.actions.items() if state not in (END, *self.facts.terminal) else ():
                landing = self.row[at + step] if 0 <= at + step < len(self.row) else self.beyond.get(step)
                moves.append(Row(state, action, landing))
        return moves

    def _paid(self, moves: list[Row]) -> list[Row]:
        """Each move with its own reward, or else with that of every move or of all the others."""
        rewards = of_role(self.told, "reward")
        own: dict[Row, sympy.Expr] = {}
        general = set()
        for reward, share in zip(rewards, shares(self.tokens, [(each.at, each.at) for each in rewards]), strict=True):
            places = [at for at in clause(self.tokens, reward.at, STOP) if at in share]
            if self._is_general(reward.at):
                general.add(reward.take())
            elif (paid := self._meant(moves, places)) and not own.keys() & paid:
                own |= dict.fromkeys(paid, reward.take())
            else:
                raise Doubt(f"It is not clear which moves pay {reward.value}.")
        exceptions = [word for word in self.tokens if word.has("others") or says(word, "instead")]
        is_covered = general or all(move in own for move in moves if move.next)
        if (general - {0} and own and not exceptions) or len(general) > 1 or not is_covered:
            raise Doubt("It is not clear what an ordinary move along the row pays.")
        take(exceptions if own else [], "an exception")
        return [replace(move, reward=own.get(move, min(general, default=None))) for move in moves]

    def _is_general(self, reward: int) -> bool:
        """As "every move pays" is, and "all other steps pay"."""
        lead = self.tokens[clause(self.tokens, reward, SEMICOLON).start : reward]
        words = around(self.tokens, reward)
        is_particular = self._cells(words) or any(map(_step, words)) or tagged(words, *_EVENTS)
        return bool(tagged(words, "general", "every") or tagged(lead[-1:], "rest")) and not is_particular

    def _meant(self, moves: list[Row], places: list[int]) -> list[Row]:
        """The moves that fit all that is said of where they start, where they lead, and which way."""
        words, ends = [self.tokens[at] for at in places], {END, *self.facts.terminal}
        named = [at for at in places if self.tokens[at].has(STATE)]
        landings = {self.names(self.tokens[at]) for at in named if is_arrival(self.tokens, at)}
        sources, steps = self._cells(words) - landings - ends, set(map(_step, words)) - {0}
        landings |= self._cells(words) & ends
        is_off = not landings and (tagged(words, "ending", "exit-noun") or says(words, "off"))
        is_sent = bool(landings - ends and landings & ends) or tagged(words, "barrier", "stays")
        if is_sent or not (landings or is_off or (sources and tagged(words, "leaves"))):
            return []
        moves = [move for move in moves if move.next in (landings or ends) or not (landings or is_off)]
        moves = [move for move in moves if move.state in (sources or self.row)]
        return [move for move in moves if not steps or {move.action} == {self.actions[step] for step in steps}]
