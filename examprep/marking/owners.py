"""Whose a value is, where a name stands beside it with no sign between them: `a2 Beta(3, 3)`, `1.97 with SARSA`."""

import re
from dataclasses import dataclass, replace

from examprep.marking.statements import NUMBER, Statement

_BETA = r"(?i:beta|be?|β) ?\([^()]*\)|\([\d.]+[,;] ?[\d.]+\)"
_PREPOSITION = r"(?i:for|with|in|of|by|using|under|at|on|from)\b"
_FILLER = (
    rf"{_PREPOSITION}|(?i:the|an?|and|i|we|it|its|is|are|ha(?:s|ve)|g[eo]ts?|gives?|yields?|becomes?|about|now|new"
    r"|that|then|beats|both|all|each|still|remains?|stays|scores|vs|versus|against"
    r"|posteriors?|index|indices|values?|ucb1?|resp(?:ectively|\.)?)\b|'s|[\s:=≈~→,/()\[\]|.-]"
)
_FIGURE = re.compile(r"(?<![\w.])\.?\d")
_SHARED = re.compile("NN+V(?!V)|VNN+")
_BY_TURNS = re.compile("^(?:NV)+|^(?:VN)+")
_ALL = re.compile(r"\b(?:both|all|each)\b")
_MOST_PIECES = 60


@dataclass(slots=True)
class _Piece:
    kind: str  # N for a name, V for a value, X for anything else
    text: str
    source: Statement


class Owners:
    def __init__(self, mention: str, has_choice: bool, has_betas: bool) -> None:
        """`mention` matches whatever tells one of the part's values from another: an arm, a state, a method."""
        self.has_choice = has_choice
        self.free = re.compile(rf"(?<![\w(,|])(?:{mention})(?![,|]\S)(?![^()]*\))|(?<=\s\()(?:{mention})(?=\))")
        self.setting = re.compile(rf"(?:(?i:{_PREPOSITION}|when|if) )?({mention})[:, ]+(?:this |it )?(?=\S)")
        label = rf"[A-Za-z]{{1,30}}\*?\((?:\w+, ?)?(?:{mention})(?:, ?\w+)?\)"
        value = rf"(?<![\w.]){NUMBER}" + f"|{_BETA}" * has_betas
        self.token = re.compile(rf"(?P<N>{label}|{mention})|(?P<V>{value})|{_FILLER}|(?P<X>.)")

    def named(self, statements: list[Statement]) -> list[Statement]:
        """The statements, with the `owner` of each value that has one."""
        pieces = [piece for statement in statements for piece in self._pieces(statement)]
        found: list[Statement] = []
        at = 0
        while at < len(pieces):
            ahead = pieces[at : at + _MOST_PIECES]
            own = [piece for piece in ahead if piece.source is ahead[0].source]
            length, paired = self._shared(ahead) or _paired(ahead)
            ends_a_list = at > 0 and _kinds([pieces[at - 1], *ahead]) == "VVN"
            found += paired or self._alone(own, ends_a_list)
            at += length or len(own)
        return found if self.has_choice else self._in_sections(found)

    def _in_sections(self, statements: list[Statement]) -> list[Statement]:
        """Where several names are each brought up in words, the figures that follow each are its own."""
        sections: dict[str, list[Statement]] = {}
        figures: list[Statement] = []
        for statement in statements:
            names = self.free.findall(statement.text)
            if _FIGURE.search(self.free.sub("", statement.text)):
                figures += [] if statement.owner else [statement]
            elif len(names) == 1 and not statement.is_reason:
                figures = sections.setdefault(names[0], [])
        for name, figures in sections.items() if sum(map(bool, sections.values())) > 1 else ():
            for statement in figures:
                statement.owner = name
        return statements

    def _pieces(self, statement: Statement) -> list[_Piece]:
        tokens = [token for token in self.token.finditer(statement.text) if token.lastgroup]
        is_aside = statement.is_reason and {token.lastgroup for token in tokens} != {"N", "V"}
        if is_aside or not 0 < len(tokens) <= _MOST_PIECES:
            return [_Piece("X", statement.text, statement)]
        if all(token.lastgroup != "X" for token in tokens):
            return [_Piece(token.lastgroup or "", token[0], statement) for token in tokens]
        is_named = tokens[0].lastgroup == "N" or self.free.search(statement.text)
        return [_Piece("V" if _FIGURE.search(statement.text) and not is_named else "X", statement.text, statement)]

    def _alone(self, pieces: list[_Piece], ends_a_list: bool) -> list[Statement]:
        statement = pieces[0].source
        names, values = ([piece.text for piece in pieces if piece.kind == kind] for kind in "NV")
        if self.has_choice and ends_a_list and statement.text.split() == " ".join(values + names).split():
            return [replace(statement, text=piece.text) for piece in pieces]  # "1.71, 1.51 a1" ends in its choice
        if (setting := self.setting.match(statement.text)) and "=" in setting[1]:  # its sign is no label's
            return [replace(statement, body=statement.text[setting.end() :], owner=setting[1])]
        if names and len(values) == 1 and not re.search("[:=≈]", statement.text.partition(values[0])[0]):
            return [replace(statement, body=values[0], owner=" ".join(names))]
        if _FIGURE.search(self.free.sub("", statement.text)):
            return [replace(statement, owner=" ".join(dict.fromkeys(self.free.findall(statement.text))))]
        return [statement]

    def _shared(self, pieces: list[_Piece]) -> tuple[int, list[Statement]] | None:
        """One value for several names: `a1 and a3 have 0.5`, `0.5 for a1 and a3`."""
        shape = _SHARED.match(_kinds(pieces))
        if not shape or (len(pieces) > shape.end() and pieces[shape.end()].source is pieces[shape.end() - 1].source):
            return None
        names, (value,) = ([piece for piece in pieces[: shape.end()] if piece.kind == kind] for kind in "NV")
        apart = [name for name in names if name.source is not value.source]
        is_listed = all(name.source.text.rstrip(".").endswith(name.text) for name in apart)
        is_listed &= len(apart) == len(names) - 1 and len({piece.source.line for piece in (*names, value)}) == 1
        # Where there is a choice to make, a name alone may be that
        if not (_ALL.search(value.source.text) or (is_listed and not self.has_choice)):
            return None
        return shape.end(), [replace(value.source, body=value.text, owner=name.text) for name in names]


def _paired(pieces: list[_Piece]) -> tuple[int, list[Statement]]:
    """The names and values that these open with, as two lists or by turns, and how many pieces that takes."""
    kinds = _kinds(pieces)
    first = len(kinds) - len(kinds.lstrip(kinds[0]))
    length = 2 * first if first > 1 else sum(map(len, _BY_TURNS.findall(kinds)))
    names, values = ([piece for piece in pieces[:length] if piece.kind == kind] for kind in "NV")
    if not 0 < length == 2 * len({name.text for name in names}) == 2 * len(values):
        return 0, []
    rest = [piece for piece in pieces[length:] if piece.source is pieces[length - 1].source]
    if _kinds(rest) not in ("", "N") or not _belong_together([*pieces[:length], *rest]):
        return 0, []
    paired = [
        replace(value.source, text=f"{name.text} {value.text}", body=value.text, owner=name.text)
        for name, value in zip(names, values, strict=True)
    ]
    return length + len(rest), paired + [replace(piece.source, text=piece.text) for piece in rest]


def _belong_together(pieces: list[_Piece]) -> bool:
    """A name alone may be a choice, and one that shares a statement with a value is spoken for."""
    kinds, sources = _kinds(pieces), len({id(piece.source) for piece in pieces})
    if kinds.startswith("NN"):
        return True
    if kinds.startswith("VV"):
        return pieces[kinds.index("N")].source is pieces[kinds.index("N") - 1].source
    if len(pieces) < 4:
        return kinds == "NV" and sources == 2 and re.match(_PREPOSITION, pieces[0].source.text) is not None
    return sources in (1, len(pieces))


def _kinds(pieces: list[_Piece]) -> str:
    return "".join(piece.kind for piece in pieces)
