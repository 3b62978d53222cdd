"""One cell of a grid, whose neighbours are known by their directions: "the cell above is worth 4"."""

import sympy

from examprep.reading.facts.amounts import Amount, lists, of_role
from examprep.reading.facts.chances import CHANCES, completed
from examprep.reading.planning.facts import SAME, Facts, Row
from examprep.reading.planning.headings import number_in
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import ACTION
from examprep.reading.sentences.clauses import COMMA, STOP, Tokens, around, clause, is_divided, shares, tagged
from examprep.reading.sentences.paper import Doubt, Passage, Sheet
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, take

COMPASS = (
    ("up", "north", "above", "upper", "northern", "upward", "upwards"),
    ("right", "east", "eastern"),
    ("down", "south", "below", "lower", "southern", "beneath", "downward", "downwards"),
    ("left", "west", "western"),
)
BEARINGS = {word: bearing for bearing, words in enumerate(COMPASS) for word in words}
Slips = list[tuple[str, sympy.Expr]]  # `ahead`, `aside` or `still`


class Grid:
    """A table of three rows and three columns: the values around its middle cell."""

    def __init__(self, sheet: Sheet) -> None:
        self.cells = [row[1:] for row in sheet.rows[1:]]

    @staticmethod
    def fits(sheet: Sheet, passage: Passage) -> bool:
        if [len(row) for row in sheet.rows] != [4] * 4:
            return False
        sides = [cell.text.casefold() for cell in (sheet.rows[1][0], sheet.rows[0][3])]
        are_placed = sides[0].startswith(("top", "row 1")) and sides[1].startswith(("right", "col 3", "column 3"))
        is_centred = not number_in(sheet.rows[2][2]) or passage.has("centre")
        return are_placed and is_centred and passage.has("worth", "return")

    def read(self, facts: Facts) -> None:
        take(filter(None, (number_in(cell) for row in self.cells for cell in row)), "a state's value")
        for bearing, (row, column) in enumerate([(0, 1), (1, 2), (2, 1), (1, 0)]):
            if number := number_in(self.cells[row][column]):
                facts.set_value(COMPASS[bearing][0], number.value)


def read_compass(tokens: list[Token], told: list[Amount], names: Names, facts: Facts, asked: list[str]) -> None:
    """The neighbours' values and the moves to them, whose amounts are removed from `told`."""
    listed = _listed_neighbours(facts)
    valued, rewards = listed or _neighbours(tokens, told), of_role(told, "reward")
    remarks = [around(tokens, each.at, STOP) for each in of_role(told, "source") if each.value.casefold() in BEARINGS]
    if listed and (len(rewards) != 1 or not all(tagged(words, "noise", "succeeds", "even") for words in remarks)):
        raise Doubt("It is not clear what each move in the grid does and pays.")
    if len(asked) == 1 and asked[0].casefold() in BEARINGS and _has_own_chances(tokens, told):
        spoken = {at for each in of_role(told, "worth", "chance") for at in clause(tokens, each.at, STOP)}
        told[:] = [each for each in told if each.at not in spoken or each.role not in ("action", "source", "next")]
        take((tokens[at] for at in spoken if tokens[at].has("noise")), "how a move can slip")
        return
    if len(rewards) != 1 or not (len(valued) > 1 or (valued and asked and tagged(tokens, "succeeds"))):
        return
    cells: dict[int | None, str] = {None: SAME}
    cells |= {bearing: f"the cell {words[0]}" for bearing, words in enumerate(COMPASS)}
    for bearing, worth in valued.items():
        facts.set_value(cells[bearing], worth.take())
    noisy = {at for at, token in enumerate(tokens) if token.has("noise", "succeeds") for at in clause(tokens, at, STOP)}
    chances = [each for each in of_role(told, *CHANCES) if each.at in noisy]
    slips = _slips(tokens, chances)
    if asked and not slips and of_role(told, "chance") and not tagged(tokens, "policy", "choose"):
        raise Doubt("It is not clear whether the probabilities are those of a policy or of slipping.")
    named = {BEARINGS[name.casefold()]: name for name in names.actions if name.casefold() in BEARINGS}
    moves = [BEARINGS[name.casefold()] for name in asked if name.casefold() in BEARINGS]
    for move in moves or (range(4) if slips or len(valued) > 2 else valued):
        action = named.get(move) or names.add(ACTION, COMPASS[move][0])
        for way, chance in _landings(move, slips):
            facts.rows.append(Row(None, action, cells[way], chance, rewards[0].take()))
    take((tokens[at] for at in noisy if slips and tokens[at].has("noise")), "how a move can slip")
    beside = rewards if listed else valued.values()
    spoken = noisy.union(*(clause(tokens, each.at, STOP) for each in beside))
    directions = [each for each in of_role(told, "action", "source") if each.at in spoken]
    done = {*valued.values(), *chances, *rewards, *directions, *of_role(told, "all", "next")}
    told[:] = [each for each in told if each not in done]


def _listed_neighbours(facts: Facts) -> dict[int, Amount]:
    """Those of a table, or of "V(north) = 4", if all four are there. They are removed from the states."""
    names = {BEARINGS[name.casefold()]: name for name in facts.V if name.casefold() in BEARINGS}
    is_whole = len(names) == len(COMPASS) and not facts.rows
    return {bearing: Amount("worth", facts.V.pop(name), 0) for bearing, name in names.items() if is_whole}


def _has_own_chances(tokens: Tokens, told: list[Amount]) -> bool:
    """In "north (value 12) with probability 0.8, else east (value 7)" the directions only describe the outcomes."""
    worths, chances = of_role(told, "worth"), of_role(told, *CHANCES)
    are_directions = all(each.value.casefold() in BEARINGS for each in of_role(told, "action"))
    if not (worths[1:] and are_directions) or tagged(tokens, "policy", "q-value"):
        return False
    if len(chances) == 1:
        return chances[0].role == "chance" and bool(chances[0].value * len(worths) == 1)  # "1/3 each"
    pairs = zip(worths, chances, strict=False)
    return len(worths) == len(chances) and not any(is_divided(tokens, a.at, b.at, STOP) for a, b in pairs)


def _neighbours(tokens: list[Token], told: list[Amount]) -> dict[int, Amount]:
    """Nothing if the values are those of actions, or of landings with names of their own."""
    worths = of_role(told, "worth")
    spoken = {at for worth in worths for at in clause(tokens, worth.at)}
    are_named = any(each.at in spoken for each in of_role(told, "next"))
    if not worths or are_named or tagged(tokens[: worths[-1].at], "q-value"):
        return {}
    return _valued_bearings(tokens, worths) if tagged(tokens, "state-noun", "state-like", "noise", "succeeds") else {}


def _valued_bearings(tokens: list[Token], worths: list[Amount]) -> dict[int, Amount]:
    """Each worth by its direction; nothing unless all have one."""
    runs = lists(tokens, worths)
    found: dict[int, Amount] = {}
    for run, share in zip(runs, shares(tokens, [(run[0].at, run[-1].at) for run in runs]), strict=True):
        words = clause(tokens, run[0].at, STOP if run[1:] else COMMA)
        places = [at for at in words if at in share and tokens[at].text.casefold() in BEARINGS]
        if not places and says(tokens[run[-1].at : words.stop], "respectively"):
            places = [at for at in range(run[0].at) if tokens[at].text.casefold() in BEARINGS]
        if len(places) != len(run):
            return {}
        found |= {BEARINGS[tokens[at].text.casefold()]: worth for at, worth in zip(places, run, strict=True)}
    return found if len(found) == len(worths) else {}


def _slips(tokens: list[Token], chances: list[Amount]) -> Slips:
    stated = of_role(chances, "chance", "rest")
    slips: Slips = []
    for chance, share in zip(stated, shares(tokens, [(each.at, each.at) for each in stated]), strict=True):
        words = [tokens[at] for at in clause(tokens, chance.at, STOP) if at in share]
        slips.append((_way(words, is_first=not slips), chance.value))
    for each in chances:
        each.take()
    return slips


def _way(words: list[Token], is_first: bool) -> str:
    bearings = {BEARINGS[token.text.casefold()] for token in words if token.text.casefold() in BEARINGS}
    is_slip = any(token.has("noise") and token.text != "noise" for token in words)
    if tagged(words, "succeeds") or (is_first and not is_slip):
        return "ahead"
    if any(token.has("stays") for token in words):
        return "still"
    if bearings in ({0, 2}, {1, 3}) or (not bearings and any(token.has("aside") for token in words)):
        return "aside"
    raise Doubt("It is not clear where a move can slip to.")


def _landings(move: int, slips: Slips) -> list[tuple[int | None, sympy.Expr]]:
    """The chance of going aside is that of each side or of both together, whichever makes the total 1."""
    chances = completed([chance for _, chance in slips]) if slips else []
    found: list[tuple[int | None, sympy.Expr]] = []
    for (way, _), chance in zip(slips, chances, strict=True):
        if way == "aside":
            found += [((move + turn) % 4, chance / 2 if sum(chances) == 1 else chance) for turn in (3, 1)]
        else:
            found.append((move if way == "ahead" else None, chance))
    return found or [(move, None)]
