"""From a repaired text to its questions: stems, parts, marks, tables and options, without furniture or solutions.

1. `furniture` and `notices` drop what the page carries besides its questions.
2. `tables` takes out the tables; `aligned`, `columns` and `packed` find those that only spaces hold together.
3. `splitting` cuts the text into questions, by `cuts`, `headings` and `preambles`.
4. `borrowing` brings in what a question cites, `solutions` drops a pasted solution, and `letters` renames
   another book's discount factor.
5. `parts` makes a tree of each question, by `labels`, `lists`, `options` and `marks`; `paragraphs` makes its `blocks`.

`cues` holds the little that these steps know about wording.
"""

from dataclasses import replace

from examprep.reading.documents import Document
from examprep.reading.layout.blocks import Section
from examprep.reading.layout.borrowing import with_cited_floats, with_earlier_settings
from examprep.reading.layout.furniture import without_furniture
from examprep.reading.layout.letters import with_our_discount
from examprep.reading.layout.paragraphs import Tables
from examprep.reading.layout.parts import section
from examprep.reading.layout.solutions import without_solutions
from examprep.reading.layout.splitting import Piece, split
from examprep.reading.layout.tables import take_tables


def questions(document: Document) -> list[Section]:
    """One section for each question, in the document's order."""
    text, tables = take_tables(without_furniture(document.text), document.source_text)
    found = [_question(piece, tables) for piece in with_cited_floats(split(text))]
    return with_earlier_settings([question for question in found if question.blocks or question.children])


def _question(piece: Piece, tables: Tables) -> Section:
    question = section(piece.label, with_our_discount(without_solutions(piece.text)), tables, headed=piece.headed)
    if not (question.label or question.blocks) and len(question.children) == 1 and "." in question.children[0].label:
        return question.children[0]  # one numbered subsection, pasted alone
    return replace(question, start=piece.start, end=max(question.end, piece.start))
