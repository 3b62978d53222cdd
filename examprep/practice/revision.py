"""The revision sheet. Its formulas and its working come from the solver, and its tables and traps from the cards."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from examprep.files import read_text, shipped
from examprep.marking.slips.slip import Slip
from examprep.practice import cards as concept_cards
from examprep.practice.topics import TOPICS, one_of
from examprep.problem.bandit import Arm
from examprep.problem.file import VERSION, load
from examprep.problem.question import Question
from examprep.problem.setup import Setup
from examprep.rendering.document import (
    Block,
    Bullets,
    Document,
    Equation,
    Heading,
    Panel,
    Paragraph,
    Styled,
    Table,
    Text,
    Together,
)
from examprep.rendering.prose import prose_blocks, prose_text, remark_text
from examprep.rendering.values import choice_maths, rule_maths, step_maths
from examprep.solving.engine import rerun
from examprep.solving.solution import Choice, Step
from examprep.solving.theory.statements import rules_for


def revision_sheet(
    topics: Sequence[str] = (), kinds: Sequence[str] = (), slips: Sequence[Slip] = (), cards: Sequence[str] = ()
) -> Document:
    """The whole course, or only `topics`. Kinds of variant, slips and the ids of cards make it a personal sheet."""
    is_personal = bool(kinds or slips or cards)
    wanted = {one_of(topic, TOPICS, "topic") for topic in topics}
    examples = _worked_variants(kinds)
    chosen = [topic for topic in TOPICS if topic in wanted or topic in examples or not (wanted or is_personal)]
    sections = tomllib.loads(read_text(shipped("question_bank") / "revision.toml"))
    blocks = _own_slips(slips)
    for topic in chosen:
        blocks += _topic(topic, sections.get(topic, []), examples.get(topic, []))
    blocks += _own_cards(cards)
    subtitle = "Your weak points" if is_personal else ", ".join(TOPICS[topic] for topic in chosen) if wanted else ""
    return Document("Reinforcement learning: revision sheet", blocks, subtitle, columns=2, compact=True)


def _topic(topic: str, entries: list[dict[str, Any]], examples: list[Block]) -> list[Block]:
    cards = concept_cards.cards(topic)
    pieces = [_entry(entry, topic) for entry in entries] + [[example] for example in examples]
    for card in (card for card in cards if card.table):
        pieces.append([Heading(card.table, 2), *(x for x in prose_blocks(card.answer) if isinstance(x, Table))])
    if traps := [prose_text(card.trap) for card in cards if card.trap]:
        pieces.append([Heading("Traps", 2), Bullets(traps)])
    return [Heading(TOPICS[topic]), *map(Together, pieces)]


def _entry(entry: dict[str, Any], topic: str) -> list[Block]:
    arms = {"a": Arm()} if topic == "bandits" else None  # `optimal` is a method of both bandits and models
    rules = [rule for method in entry.get("methods", ()) for rule in rules_for(Setup(method=method, bandit=arms))]
    formulas = {rule.title: rule_maths(rule) for rule in rules if rule.title not in entry.get("omit", ())}
    blocks: list[Block] = [Heading(remark_text(entry["title"]), 2)]
    blocks += [Equation(maths, title if len(formulas) > 1 else "") for title, maths in formulas.items()]
    blocks += prose_blocks(entry.get("note", ""))
    if "example" in entry:
        (question,) = load(f"examprep: {VERSION}\n{entry['problem']}", "revision.toml")
        lead = Paragraph([Styled("emphasis", "Example. "), prose_text(entry["example"])])
        blocks.append(Panel("given", "", [lead, *_working(question)]))
    return blocks


def _working(question: Question) -> Iterator[Block]:
    for line in (line for part in rerun(question).parts for line in part.working):
        if isinstance(line, Step | Choice) and not line.recalled:
            yield Equation(step_maths(line) if isinstance(line, Step) else choice_maths(line))


def _worked_variants(kinds: Iterable[str]) -> dict[str, list[Block]]:
    """By topic, one variant of each kind with its working."""
    found: dict[str, list[Block]] = {}
    for name in kinds:
        from examprep.practice.setting_out import question_blocks
        from examprep.practice.variants import KINDS, variant

        kind = KINDS[one_of(name, KINDS, "kind")]
        question = variant(kind.name, seed=0)
        panel = Panel("given", f"Work through: {kind.title}", [*question_blocks(question), *_working(question)])
        found.setdefault(kind.topic, []).append(panel)
    return found


def _own_slips(slips: Sequence[Slip]) -> list[Block]:
    items: list[Text] = [[Styled("strong", remark_text(f"{slip.title}. ")), remark_text(slip.why)] for slip in slips]
    return [Heading("Slips that you have made"), Bullets(items)] if items else []


def _own_cards(ids: Sequence[str]) -> list[Block]:
    cards = map(concept_cards.card, ids)
    answers: list[Block] = [Together([Heading(card.question, 2), *prose_blocks(card.answer)]) for card in cards]
    return [Heading("Ideas to go over"), *answers] if answers else []
