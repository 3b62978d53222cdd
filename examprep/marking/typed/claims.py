"""Finding the value that a sentence commits to.

"After 10 rounds R = 0.5*3 = 1.5 (2 d.p.)" commits to the chain `R`, `0.5*3`, `1.5`. Remarks are set aside, but a
negation, a bound or a second answer makes the whole text unreadable: we never mark a fragment.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import SEVERAL, Unreadable, closing_bracket
from examprep.notation.lexer import FUNCTIONS, LETTER_NAMES

_MATHS_WORDS = FUNCTIONS | {name.lower() for name in LETTER_NAMES.values()} | {"eps"}
_REFUSED = words.NEGATIONS | words.RETRACTIONS | words.BOUNDS | words.SCALINGS | {"but", "to"}
_PIECE = re.compile(
    r"""(?P<group>[(\[{])
      | (?P<hyphenated>(?<![\w\\.])(?:[^\W_]+)-(?:step|values?|error|greedy|learning|visit|return|armed|run|term)\b)
      | (?P<word>(?<![^\W\d])(?<![\\_^])(?:[A-Za-zÀ-ÖØ-öø-ÿ]+'[a-z]{1,2}\b|[A-Za-zÀ-ÖØ-öø-ÿ]{2,}(?![\w(\[{^'])
                 |[aAI](?=\ [a-z]{2}|\ [\d.]+%)|i(?=\ (?:think|guess|believe|reckon|get|got|have|found)\b)))
      | (?P<maths>[<>!/]=|=[</]=?|\\[a-zA-Z]+|\d,\d|\.\.\.)
      | (?P<link>:=|[=≈~←:]+)
      | (?P<then>→)
      | (?P<stop>[.!?]+(?=\s|$)|[\n;])
      | (?P<comma>,|\ -\ (?=[a-z]{2,}\ [a-z]{2}))
      | (?P<other>.)""",
    re.VERBOSE,
)
_REPORTED = re.compile(
    r"(?:\b(?:says?|said|got|wrote|thinks?|claims?|i meant?|should be)"
    r"|\b(?:answer|result|solution|(?:true|real|correct|actual) value)\s*(?:is|was|=|:))"
    r"\s+(?:it is |it's |about )?(?:beta\s*\(|-?\.?\d[\d.,/%]*\s*(?:$|[).,;!?]|instead|though))"
    r"|\d\s+is the (?:\w+ )?answer|\bif\b.*(?:,\s*-?[\d.]|\band\s+-?[\d./]+\s+if\b)|\bguess\b.*\d",
    re.IGNORECASE,
)
_ARGUMENTS = re.compile(r"(?<=[A-Z*])\([\w, ']+\)")  # the names in Q(sunny, left) are no prose
_BOUND = re.compile(r"\W*(?:at (?:least|most|best|worst|m(?:in|ax)(?:imum)?)|as an? (?:lower|upper) bound)\W*$")


class Piece(NamedTuple):
    kind: str  # word, maths, remark, link, then, stop or comma
    text: str


@dataclass
class Chain:
    """One statement: what stands between its equals signs, in order."""

    sides: list[list[Piece]] = field(default_factory=lambda: [[]])
    concludes: bool = False  # follows "so"
    alternative: bool = False  # follows "or"

    @property
    def has_maths(self) -> bool:
        return any(piece.kind == "maths" for side in self.sides for piece in side)

    @property
    def has_number(self) -> bool:
        return any(piece.kind == "maths" and _is_value(piece.text) for piece in self.sides[-1])

    @property
    def is_working(self) -> bool:
        """Whether its label names a datum or an intermediate value, such as γ or "the gap"."""
        if any(piece.text in words.EARLIER for piece in self.sides[0]) and len(self.sides) < 3:
            return True
        return len(self.sides) > 1 and _names_working(self.sides[0][-1].text)


def claims(text: str) -> list[Chain]:
    """The statements that could be the answer. There are several only if the text restates it, or hedges."""
    chains = _Sentences(list(pieces(text))).read()
    if any(chain.alternative and not chain.has_maths for chain in chains):
        raise Unreadable(SEVERAL)
    chains = [chain for chain in chains if chain.has_maths]
    for chain in chains:
        _check_description(chain)
    if not chains:
        raise Unreadable("it holds no value")
    if any(chain.alternative for chain in chains):
        return chains
    chains = chains[max((i for i, chain in enumerate(chains) if chain.concludes), default=0) :]
    return [chain for chain in chains if not chain.is_working] or chains


def maths_of(side: list[Piece]) -> str | None:
    """The maths on one side of a chain, if it is all in one piece and the words beside it leave it as it is."""
    places = [i for i, piece in enumerate(side) if piece.kind == "maths"]
    if len(places) != 1:
        return None
    at = places[0]
    beside = side[max(at - 1, 0) : at] + side[at + 1 : at + 2]
    return side[at].text.strip() if all(piece.text in words.HARMLESS for piece in beside) else None


def pieces(text: str) -> Iterator[Piece]:
    maths, at = "", 0
    while found := _PIECE.search(text, at):
        kind, piece, at = found.lastgroup or "", found[0], found.end()
        if kind == "group":
            at = closing_bracket(text, found.start()) + 1
            piece = text[found.start() : at]
            kind = "remark" if _is_remark(piece, text[: found.start()]) else "maths"
        if kind in ("maths", "other") or piece.lower() in _MATHS_WORDS:
            maths += piece
            continue
        if maths.strip():
            yield Piece("maths", maths)
        maths = ""
        yield Piece("word", piece.lower()) if kind in ("word", "hyphenated") else Piece(kind, piece)
    if maths.strip():
        yield Piece("maths", maths)


def check_remark(text: str) -> None:
    """A remark may explain the answer. It may not take it back, or offer another."""
    said = re.findall(r"[a-z']+|\d|[γε]", text.lower())
    offered = dropwhile(lambda word: word not in words.ALTERNATIVES, said)
    if any(word.isdigit() or word in ("γ", "ε", "gamma", "not") or word in words.BOUNDS for word in offered):
        raise Unreadable(SEVERAL)
    if _REPORTED.search(text):
        raise Unreadable(SEVERAL)
    if re.match(r"\W*(?:plus|minus|times|in (?:thousands|millions|%)|before (?:the )?updat\w+\W*$)(?!\w)", text):
        raise Unreadable("the words around the value may change it")
    if len(said) <= 4 and (words.RETRACTIONS.intersection(said) or said[-1:] in (["not"], ["no"], ["negative"])):
        raise Unreadable("it takes its own answer back")
    if _BOUND.match(text.lower()):
        raise Unreadable("it gives a bound, not a value")


def _check_loose_number(bracket: str) -> None:
    """In "(edit: 3)" nothing says what the number is, so it may be another answer."""
    is_loose = re.search(r"[\s:]-?[\d.,/]*\d%?\W*$|^\W*[\d.,/]+%? (?:also|too|is|would|might)\b", bracket)
    is_working = re.search(r"[=≈*×·+<>^]|\d\s*-", bracket)
    if is_loose and not is_working and words.EXPLAINING.isdisjoint(re.findall(r"[^\W\d_]+", bracket.lower())):
        raise Unreadable(SEVERAL)


def _check_description(chain: Chain) -> None:
    """ "1.5 is the regret" gives a value, while "1.5 is too high" only talks about one."""
    rest = [piece for side in chain.sides[1:] for piece in side]
    if all(piece.kind == "word" for piece in rest) and any(_is_value(piece.text) for piece in chain.sides[0]):
        said = [piece.text for piece in rest]
        is_named = said[:1] == ["the"] and said[-1] in words.QUANTITIES and words.EARLIER.isdisjoint(said)
        if not (is_named or words.DESCRIPTIONS.issuperset(said)) or said[-2:] == ["upper", "bound"]:
            raise Unreadable("it talks about a value without giving it as the answer")


def _names_working(label: str) -> bool:
    name = re.split(r"[\W\d_]", label.lstrip(" \\"))[0]
    return name != "R" and (name in words.WORKING or name.lower() in words.WORKING)


def _is_value(maths: str) -> bool:
    return re.search(r"(?<![\w{(])\d|[¼-¾⅐-⅞]|[{(]\d+[}+\-*/.]", maths) is not None


def _is_remark(group: str, before: str) -> bool:
    if group[0] == "{" or re.search(r"[^\s\d.%)]$", before):
        return False
    said = re.findall(r"(?<![\\\w])[A-Za-z]{2,}(?![\w(])", _ARGUMENTS.sub("()", group))
    return any(word.lower() not in _MATHS_WORDS for word in said) or bool(before and re.search("[=≈]", group))


class _Sentences:
    def __init__(self, stream: list[Piece]) -> None:
        self.rest = stream[::-1]
        self.chains = [Chain()]

    def read(self) -> list[Chain]:
        while self.rest:
            piece = self.rest.pop()
            if piece.kind == "word":
                self.word(piece.text)
            elif piece.kind == "maths":
                self.side.append(piece)
            elif piece.kind == "remark":
                check_remark(piece.text)
                _check_loose_number(piece.text)
            elif piece.kind == "link":
                self.link()
            elif piece.text != "\n" or self.next.kind != "link":  # a line that starts with "=" carries on
                self.start(concludes=piece.kind == "then")
        return self.chains

    @property
    def side(self) -> list[Piece]:
        return self.chains[-1].sides[-1]

    @property
    def before(self) -> str:
        return self.side[-1].text if self.side else ""

    @property
    def next(self) -> Piece:
        return self.rest[-1] if self.rest else Piece("stop", "")

    @property
    def answered(self) -> bool:
        latest = self.chains[-1] if self.chains[-1].has_maths or len(self.chains) == 1 else self.chains[-2]
        stated = len(latest.sides) > 1 and any(piece.kind == "maths" for piece in latest.sides[-1])
        return latest.has_number or stated

    def start(self, concludes: bool = False, alternative: bool = False) -> None:
        last = self.chains[-1]
        if not last.has_maths:
            concludes, alternative = concludes or last.concludes, alternative or last.alternative
            self.chains.pop()
        self.chains.append(Chain(concludes=concludes, alternative=alternative))

    def link(self) -> None:
        if self.side:
            self.chains[-1].sides.append([])

    def word(self, word: str) -> None:
        before = self.before
        fresh_clause = self.answered and self.chains[-1].sides == [[]]
        if word in words.CONCLUSIONS or (word == "final" and self.next.text in words.QUANTITIES):
            self.start(concludes=True)
        elif word in ("which", "that") and self.answered and self.next.text in words.LINKS and self.rest[-2:-1]:
            self.relative_clause()
        elif word in words.REASONS or (word in ("not", "but", "rather", "instead") and fresh_clause):
            self.skip(word, {"stop"} if self.answered else {"stop", "comma", "then"})
        elif word == "and" and self.next.text in ("up", "upwards", "over", "under", "change", "something"):
            raise Unreadable("it gives a bound, not a value")
        elif word in ("or", "and") or (word == "but" and before not in ("anything", "everything", "all")):
            self.start(alternative=word != "and")
        elif word in words.LINKS or (word == "to" and before != "up") or (word == "of" and self.introduces_a_value()):
            self.link()
        elif word in words.PREPOSITIONS or word == "of":
            self.phrase(word)
        elif word == "too" and self.next.kind == "word":
            raise Unreadable("it talks about a value without giving it as the answer")
        elif word in _REFUSED and not self.names_a_quantity(word):
            raise Unreadable(f'the word "{word}" keeps it from being one plain value')
        else:
            self.side.append(Piece("word", word))
            if word in words.INDEXED and self.next.kind == "maths" and self.next.text.strip().isalnum():
                self.rest.pop()

    def names_a_quantity(self, word: str) -> bool:
        return word in ("lower", "third") and self.next.text in words.INDEXED | {"bound", "confidence"}

    def introduces_a_value(self) -> bool:
        following = self.rest[-2].kind if len(self.rest) > 1 else "stop"
        is_bare = following != "link" and not any(piece.text == "is" for piece in self.rest)
        return self.before in words.QUANTITIES and _is_value(self.next.text) and is_bare

    def relative_clause(self) -> None:
        """ "..., which gives 1.5" concludes; "..., which is the larger" only remarks."""
        if self.rest[-2].kind == "maths" or self.rest[-2].text in ("about", "approximately", "roughly"):
            self.start(concludes=self.next.text != "is")
        else:
            self.skip("which", {"stop"})

    def skip(self, opener: str, until: set[str]) -> None:
        remark = [opener]
        while self.rest and self.next.kind not in until and self.next.text not in words.CONCLUSIONS:
            remark.append(self.rest.pop().text)
        check_remark(" ".join(remark))

    def phrase(self, preposition: str) -> None:
        """Pass over "after 10 rounds" or "for γ = 0.9", up to the verb or the sign that resumes the statement."""
        answered, remark = self.answered, [preposition]
        if preposition in ("of", "per", "by") and answered and not re.match(r"the|[a-z]{3}", self.next.text):
            raise Unreadable(f'the word "{preposition}" keeps it from being one plain value')
        while self.next.kind in ("word", "maths", "link", "remark") and self.next.text not in words.CONCLUSIONS:
            setting = self.next.text == "=" and _names_working(remark[-1])
            resumes = self.next.kind == "link" or self.next.text in (*words.LINKS, "to")
            if (resumes and not setting) or self.next.text in ("or", "and"):
                break
            piece = self.rest.pop()
            if piece.text in words.NEGATIONS:
                raise Unreadable(f'the word "{piece.text}" keeps it from being one plain value')
            remark.append(piece.text)
        is_range = preposition == "from" and self.next.text == "to" and self.before in ("", "somewhere", "anywhere")
        if is_range or "range" in remark or remark[1:2] in (["least"], ["most"]):
            raise Unreadable("it gives a bound, not a value")
        if preposition == "over" and answered and len(remark) == 2 and re.match(r"\s*(?:[\d(γ]|\w\s*$)", remark[1]):
            raise Unreadable('the word "over" leaves its denominator unclear')
        check_remark(" ".join(remark))
