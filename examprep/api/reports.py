"""What `parse` reports about a reading: the values that it lacks, and where each of the others was found."""

from examprep.errors import InputError
from examprep.problem.question import Question
from examprep.problem.setting import set_value
from examprep.rendering.document import Block, Heading, Paragraph, Table
from examprep.solving.engine import rerun

MOST_ROUNDS = 8
STAND_IN = "1+0"  # serves for any number, and is known again if it turns up as a name


def lacking(question: Question) -> list[str]:
    """The keys of the values that solving needs and the question does not give.

    A solver stops at the first, so each is filled with a stand-in to find the next.
    """
    keys: dict[str, None] = {}
    for _ in range(MOST_ROUNDS):
        found = [missing.key for part in rerun(question).parts for missing in part.missing]
        fresh = [key for key in dict.fromkeys(found) if key not in keys and STAND_IN not in key]
        if not fresh:
            break
        keys |= dict.fromkeys(fresh)
        for key in fresh:
            try:
                question = set_value(question, key, STAND_IN)
            except InputError:
                continue
    return list(keys)


def trace(question: Question) -> list[dict[str, str | int]]:
    """Each value that was read, with its line and column in the question's text, from 1, and the words there."""
    text = question.text
    return [
        {
            "what": each.what,
            "line": text.count("\n", 0, each.start) + 1,
            "column": each.start - text.rfind("\n", 0, each.start),
            "words": " ".join(text[each.start : each.end].split()),
        }
        for each in sorted(question.evidence, key=lambda each: each.start)
    ]


def trace_blocks(question: Question) -> list[Block]:
    rows = [[str(cell) for cell in row.values()] for row in trace(question)]
    found = Table(["Read as", "Line", "Column", "Words"], rows) if rows else Paragraph("No value was read from a text.")
    return [Heading(question.title or question.source), found]
