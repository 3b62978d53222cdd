"""From one question's layout to its problem: the families that may apply each read it, and the audit decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import sympy

from examprep.problem.fields import changed
from examprep.problem.question import Evidence, Kind, Part, Question
from examprep.problem.setup import given
from examprep.reading import audit
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Figure, Paragraph, Section, Table
from examprep.reading.paper import Doubt, Paper, Piece, paper
from examprep.reading.tokens import lex
from examprep.reading.vocabulary import topics, vocabulary
from examprep.solving.engine import rerun
from examprep.solving.solution import PartSolution

# Each is a package with a `words.toml` and a `Reader(paper)`, whose `part(piece)` returns a Part or raises Doubt.
FAMILIES = ("learning", "planning", "bandits")


@dataclass
class Reading:
    """One family's account of one part."""

    piece: Piece
    part: Part
    trial: PartSolution

    @property
    def rank(self) -> tuple[bool, ...]:
        return bool(self.trial.answers), not self.trial.problems, bool(self.part.asks), not self.part.doubts

    @property
    def taken(self) -> int:
        return sum(token.use is not None for passage in self.piece.scope for token in passage.tokens)


def assemble(section: Section) -> Question:
    """The question's parts and data, with the evidence for each value at its place in the document."""
    cues = _cues(section, [])
    wanted = {family for _, families in cues for family in families}
    cues = [(leaf, families or wanted) for leaf, families in cues]  # a part without a cue goes with the others
    named = {family for _, families in cues if len(families) < len(FAMILIES) for family in families}
    by_family = {family: _readings(section, family) for family in FAMILIES if family in wanted}
    pieces = next(([r.piece for r in readings] for readings in by_family.values()), None)
    parts: list[Part] = []
    evidence: dict[tuple[int, int], Evidence] = {}
    for at, (piece, (leaf, families)) in enumerate(
        zip(pieces or paper(section, vocabulary("")).pieces, cues, strict=True)
    ):
        rivals = [by_family[family][at] for family in FAMILIES if family in families]
        if named and len(families) == len(FAMILIES):  # a part that names no family goes with those that do, if it can
            kin = [by_family[family][at] for family in FAMILIES if family in named]
            rivals = kin if max(each.rank for each in kin) == max(each.rank for each in rivals) else rivals
        best = max(rivals, key=lambda reading: (reading.rank, reading.taken), default=None)
        part = _settled(best, rivals) if best else Part(kind="other")
        marks = None if leaf.marks is None else sympy.Rational(leaf.marks)
        options = {option.label: option.text.chars for option in leaf.options}
        parts.append(
            changed(part, label=piece.label, marks=marks, options=options, text=_words(leaf) if piece.label else "")
        )
        evidence |= {(each.start, each.end): each for each in (_evidence(best.piece) if best and part.asks else [])}
    return _with_shared_data(Question(parts=parts, evidence=[evidence[place] for place in sorted(evidence)]))


def _texts(section: Section) -> Iterator[Text]:
    yield section.title
    for block in section.blocks:
        if isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row)
        else:
            yield block.caption if isinstance(block, Figure) else block.text


def _words(section: Section) -> str:
    return (
        "\n".join(block.text.chars for block in section.blocks if isinstance(block, Paragraph)) or section.title.chars
    )


def _topics(section: Section) -> set[str]:
    tokens = [token for text in _texts(section) for token in topics(FAMILIES).tag(lex(text))]
    has_symbol = any(token.base in ("V", "v", "Q", "q") and (token.sup or token.sub in ("π", "*")) for token in tokens)
    return {tag for token in tokens for tag in token.tags} | ({"subject"} if has_symbol else set())


def _cues(section: Section, outer: list[set[str]]) -> list[tuple[Section, set[str]]]:
    """For each part, the families named in the nearest passage that names any; all, if the subject is at least ours."""
    passages = [_topics(section), *outer]
    if section.children:
        return [cue for child in section.children for cue in _cues(child, passages)]
    named = next(filter(None, (tags.intersection(FAMILIES) for tags in passages)), set())
    return [(section, named or (set(FAMILIES) if any(passages) else set()))]


def _readings(section: Section, family: str) -> list[Reading]:
    text = paper(section, vocabulary(family))
    parts = _drafts(text, family)
    # Only now, since the stem may hold a later part's data
    parts = [
        changed(part, doubts=part.doubts + piece.doubts + audit.doubts(piece), unread=part.unread + audit.unread(piece))
        if part.asks
        else part
        for piece, part in zip(text.pieces, parts, strict=True)
    ]
    trials = rerun(Question(parts=parts)).parts
    return [Reading(*each) for each in zip(text.pieces, parts, trials, strict=True)]


def _drafts(text: Paper, family: str) -> list[Part]:
    try:
        reader = import_module(f"examprep.reading.{family}.reader").Reader(text)
    except Doubt as doubt:
        return [Part(doubts=[str(doubt)]) for _ in text.pieces]
    parts = []
    for piece in text.pieces:
        try:
            parts.append(reader.part(piece))
        except Doubt as doubt:
            parts.append(Part(doubts=[str(doubt)]))
    return parts


def _settled(best: Reading, rivals: list[Reading]) -> Part:
    if not best.trial.answers:
        kind = _kind(best)
        reason = [] if kind or best.part.asks or best.part.doubts else ["It is not clear what is asked for."]
        return (
            Part(kind="essay") if kind == "essay" else changed(best.part, kind=kind, doubts=best.part.doubts + reason)
        )
    values = [
        [answer.value for answer in rival.trial.answers if answer.asked] for rival in rivals if rival.rank == best.rank
    ]
    if any(other != values[0] for other in values):
        return changed(best.part, doubts=["This can be read in two ways, which give different answers."])
    return best.part


def _kind(reading: Reading) -> Kind | None:
    """Why a part without answers has none, if that is no fault of the reading."""
    piece = reading.piece
    has_numbers = any(token.is_value and not token.has("spelt") for passage in piece.scope for token in passage.tokens)
    if (piece.requests and all(map(audit.is_essay, piece.requests))) or not (has_numbers or reading.part.asks):
        return "essay"
    return "figure" if any(passage.has_figure or passage.has("figure") for passage in piece.scope) else None


def _evidence(piece: Piece) -> Iterator[Evidence]:
    for passage in piece.scope:
        for token in passage.tokens:
            if token.use and (
                token.is_value or token.kind == "group" or token.base == "β" or token.has("undiscounted")
            ):
                yield Evidence(what=token.use, start=token.start, end=token.end)


def _with_shared_data(question: Question) -> Question:
    """Move what all parts have in common up to the question, as a person would write it."""
    fresh = [given(part) for part in question.parts if part.asks and not part.continues]
    shared: dict[str, Any] = {
        key: value
        for key, value in (fresh[0] if fresh else {}).items()
        if all(other.get(key) == value for other in fresh)
    }
    parts = [part if part.continues else changed(part, **dict.fromkeys(shared)) for part in question.parts]
    return changed(question, parts=parts, **shared)
