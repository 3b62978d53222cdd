"""Fresh variants, sheets to print, and files for Moodle and Anki."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Literal

from examprep.api.inputs import Source, is_text, parse, parse_one
from examprep.api.solutions import Paper
from examprep.errors import InputError
from examprep.files import read_text, write_whole
from examprep.problem.fields import changed
from examprep.problem.question import Question

if TYPE_CHECKING:
    from examprep.practice.cards import Card

NAME = "examprep"


@dataclass
class Exported:
    content: str
    count: int
    left_out: list[str]  # each question that the format cannot hold, and why


def generate(
    source: Source,
    n: int = 1,
    seed: int = 0,
    *,
    question: str | int | None = None,
    values: Mapping[str, object] | None = None,
    templates: Path | None = None,
    tell: Callable[[str], None] | None = None,
) -> list[Question]:
    """Make `n` distinct, vetted variants, or as many as there are. The same seed gives the same ones.

    Args:
        source: a kind, such as `ucb`; or a question as `parse` takes it, which is given new numbers.
        values: as for `parse`. They are the same in every variant.
        tell: hears of a title or of words that the variants cannot keep.

    Each variant has its id in `source`, and its words, if it has any, in `text`. A variant of a quiz is several
    questions in a row, which share their `source`.
    """
    from examprep.practice.variants import variants

    if isinstance(source, str) and is_kind(source):
        if question is not None or values:
            raise InputError(f"{source} is a kind, which draws all its own numbers. Leave out --set and --question.")
        return variants(source, n, seed, templates=templates)
    try:
        found = parse(source, question=question, values=values)
        is_a_quiz = sum(map(_computes, found)) > 1 and len({each.source for each in found}) == 1 and not values
        given = found[0] if is_a_quiz or len(found) == 1 else parse_one(source, question=question, values=values)
    except InputError as error:
        if not isinstance(source, str) or is_text(source):
            raise
        raise InputError(f"{error} `examprep generate --list` shows the kinds.") from None
    if is_a_quiz:
        return _quiz_variants(found, n, seed, tell)
    return variants(given, n, seed, kept={key: str(value) for key, value in (values or {}).items()}, tell=tell)


def _computes(question: Question) -> bool:
    return any(part.asks for part in question.parts)


def _quiz_variants(quiz: Sequence[Question], n: int, seed: int, tell: Callable[[str], None] | None) -> list[Question]:
    """A question with nothing to compute is the same on every paper."""
    from examprep.practice.variants import variants

    numbers = [each.number or str(place) for place, each in enumerate(quiz, 1)]
    fresh = {}
    for place, each in enumerate(quiz):
        try:
            if _computes(each):
                fresh[place] = variants(each, n, seed, tell=tell)
        except InputError as error:
            raise InputError(f"Question {numbers[place]}: {error}") from None
    fewest = min(fresh.values(), key=len)
    return [
        changed(fresh[place][at] if place in fresh else each, number=numbers[place], source=named.source)
        for at, named in enumerate(fewest)
        for place, each in enumerate(quiz)
    ]


def is_kind(name: str) -> bool:
    from examprep.practice.variants import KINDS

    return name.casefold().replace("_", "-") in KINDS


def save_variants(variants: Sequence[Question], folder: Path, force: bool = False) -> list[Path]:
    """Write each as a problem file, for `grade`. Returns the problem files that were there before and still are."""
    from examprep.problem.file import dump

    files = {folder / f"{name}.yaml": dump(list(paper)) for name, paper in groupby(variants, lambda each: each.source)}
    earlier = sorted(folder.glob("*.y*ml"))
    if not force and any(files.get(path) != read_text(path).replace("\r\n", "\n") for path in earlier):
        raise InputError(
            f"{folder}: it holds other variants, which a class may have sat. Choose another folder, or add --force."
        )
    for path, content in files.items():
        write_whole(path, content)
    return [path for path in earlier if path not in files]


def sheet(
    questions: Iterable[Source] = (),
    format: str = "pdf",
    *,
    topics: Sequence[str] = (),
    solutions: Literal["none", "inline", "back", "only"] = "none",
    title: str = "",
    handouts: bool = False,
    templates: Path | None = None,
    paper: Paper = "a4",
) -> str | bytes:
    """A practice paper of the questions, or without any, the revision sheet.

    Args:
        format: `pdf`, which gives bytes, or `html`, `markdown` or `text`.
        topics: narrow the revision sheet to these.
        solutions: left out, after each question, at the back, or `only`, which gives the separate key.
        handouts: start a page for each question, headed with its variant's name.
    """
    from examprep.rendering.formats import DOCUMENT_FORMATS, check_format, render_document

    check_format(format, DOCUMENT_FORMATS)
    if solutions not in ("none", "inline", "back", "only"):
        raise InputError(f"`{solutions}` is not a place for solutions. Choose none, inline, back or only.")
    if listed := _parsed(questions):
        from examprep.practice.papers import answer_key, practice_paper

        if solutions == "only":
            document = answer_key(listed, title, handouts)
        else:
            document = practice_paper(listed, solutions, title, handouts, room=format in ("html", "pdf"))
    else:
        from examprep.practice.revision import revision_sheet

        document = revision_sheet(topics)
        document.title = title or document.title
    return render_document(document, format, templates=templates, paper=paper)


def export(
    questions: Iterable[Source],
    format: Literal["moodle", "anki"],
    *,
    cards: Iterable["Card"] = (),
    name: str = NAME,
    templates: Path | None = None,
) -> Exported:
    """The questions as Moodle XML, or with any concept cards as an Anki deck. `name` names the category or deck."""
    from examprep.practice.export import anki, moodle

    if format not in ("moodle", "anki"):
        raise InputError(f"`{format}` is not a format. Choose moodle or anki.")
    clozes, notes, left_out = [], [anki.card_note(card, templates) for card in cards], []
    for question in _parsed(questions):
        try:
            if format == "moodle":
                clozes.append(moodle.cloze(question, templates))
            else:
                notes.append(anki.question_note(question, templates))
        except InputError as error:
            left_out.append(f"{' '.join(filter(None, [PurePath(question.source).name, question.number]))}: {error}")
    if format == "moodle":
        return Exported(moodle.quiz(clozes, name, templates), len(clozes), left_out)
    return Exported(anki.deck(notes, name), len(notes), left_out)


def _parsed(sources: Iterable[Source]) -> list[Question]:
    listed = [sources] if isinstance(sources, str | Path | Question) else sources
    return [question for source in listed for question in parse(source)]
