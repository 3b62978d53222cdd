"""From one question's layout to its problem: the families that may apply each read it, and the audit decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module

import sympy

from examprep.problem.fields import changed
from examprep.problem.question import Evidence, Part, Question
from examprep.problem.sharing import with_shared_data
from examprep.reading.checks import audit, coherence, leftovers, plausibility
from examprep.reading.kinds import FAMILIES, cues, kind
from examprep.reading.layout.blocks import Paragraph, Section
from examprep.reading.sentences.paper import Doubt, Paper, Piece, labels, paper
from examprep.reading.sentences.vocabulary import vocabulary
from examprep.solving.engine import rerun
from examprep.solving.solution import PartSolution

STAND_INS = frozenset({"s", "s'", "a"})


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

    def doubted(self, doubts: list[str]) -> "Reading":
        part = changed(self.part, doubts=self.part.doubts + doubts)
        return Reading(self.piece, part, PartSolution(part, problems=part.doubts)) if doubts else self


def assemble(section: Section) -> Question:
    """The question's parts and data, with the evidence for each value at its place in the document."""
    leaves = cues(section)
    wanted = {family for _, families, _ in leaves for family in families}
    named = {family for _, families, _ in leaves if len(families) < len(FAMILIES) for family in families}
    by_family = {family: readings(section, family) for family in FAMILIES if family in wanted}
    shares = _marks(section)
    parts: list[Part] = []
    evidence: dict[tuple[int, int], Evidence] = {}
    for at, (label, (leaf, families, is_ours)) in enumerate(zip(labels(section), leaves, strict=True)):
        rivals = _rivals({family: each[at] for family, each in by_family.items()}, families or wanted, named)
        best = max(rivals, key=lambda reading: (reading.rank, reading.taken), default=None)
        part = _settled(best, rivals, is_ours) if best else Part(kind="other")
        marks = None if shares[at] is None else sympy.Rational(shares[at])
        options = {option.label or chr(ord("A") + n): option.text.chars for n, option in enumerate(leaf.options)}
        parts.append(changed(part, label=label, marks=marks, options=options, text=_words(leaf) if label else ""))
        evidence |= {(each.start, each.end): each for each in (_evidence(best.piece) if best and part.asks else [])}
    parts = coherence.with_doubts(parts)
    return with_shared_data(Question(parts=parts, evidence=[evidence[place] for place in sorted(evidence)]))


def _rivals(by_family: dict[str, Reading], families: set[str], named: set[str]) -> list[Reading]:
    """A part that names no family goes with those that the other parts name, if they know what it asks."""
    rivals = [reading for family, reading in by_family.items() if family in families]
    kin = [reading for family, reading in by_family.items() if family in named and len(families) == len(FAMILIES)]
    return kin if any(each.part.asks for each in kin) else rivals


def _marks(section: Section) -> list[Fraction | None]:
    """Each part's marks. What a question or an enclosing part has left over is split evenly among those without."""
    shares = [share for child in section.children for share in _marks(child)] or [None]
    rest = (section.marks or 0) - sum(filter(None, shares))
    return [Fraction(rest, shares.count(None)) if share is None and rest > 0 else share for share in shares]


def _words(section: Section) -> str:
    return (
        "\n".join(block.text.chars for block in section.blocks if isinstance(block, Paragraph)) or section.title.chars
    )


def readings(section: Section, family: str) -> list[Reading]:
    """One family's audited account of each part."""
    text = paper(section, vocabulary(family))
    drafts = _drafts(text, family)  # all of them first, since the stem may hold a later part's data
    parts = [_audited(piece, part, drafts) for piece, part in zip(text.pieces, drafts, strict=True)]
    trials = rerun(Question(parts=parts)).parts
    return [
        Reading(piece, part, trial).doubted(plausibility.doubts(piece, trial, trials[:at]))
        for at, (piece, part, trial) in enumerate(zip(text.pieces, parts, trials, strict=True))
    ]


def _audited(piece: Piece, part: Part, drafts: list[Part]) -> Part:
    if not part.asks:
        return part
    doubts = part.doubts + piece.doubts + audit.doubts(piece, drafts)
    return changed(part, doubts=doubts, unread=part.unread + audit.unread(piece, part))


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


def _settled(best: Reading, rivals: list[Reading], is_ours: bool) -> Part:
    if not best.trial.answers:
        why = kind(best.piece, best.part, is_ours)
        reason = [] if why or best.part.asks or best.part.doubts else ["It is not clear what is asked for."]
        return (
            Part(kind=why)
            if why in ("essay", "other")
            else changed(best.part, kind=why, doubts=best.part.doubts + reason)
        )
    values = [
        [answer.value for answer in rival.trial.answers if answer.asked] for rival in rivals if rival.rank == best.rank
    ]
    if any(other != values[0] for other in values):
        return changed(best.part, doubts=["This can be read in two ways, which give different answers."])
    if doubts := leftovers.doubts(best.piece, best.part):
        return changed(best.part, doubts=doubts)
    return changed(best.part, unnamed=_stand_ins(best))


def _stand_ins(reading: Reading) -> list[str]:
    """The letters that its answers use for a state or an action to which the text gives no such name."""
    used = STAND_INS.intersection(name for answer in reading.trial.answers for name in answer.of)
    passages = reading.piece.passages_so_far if used else []
    tokens = [token for passage in passages for token in passage.tokens]
    inside = {each.name for token in tokens for item in token.items for each in item}
    return sorted(used - inside - {token.name for token in tokens if token.text != "a" or token.use})


def _evidence(piece: Piece) -> Iterator[Evidence]:
    for passage in piece.scope:
        for token in passage.tokens:
            if token.use and (
                token.is_value or token.kind == "group" or token.base == "β" or token.has("undiscounted")
            ):
                yield Evidence(what=token.use, start=token.start, end=token.end)
