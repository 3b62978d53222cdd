"""One question as sentences and tables of tokens, in the words of one family."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise

from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Figure, Paragraph, Section, Table
from examprep.reading.sentences.asides import without_asides
from examprep.reading.sentences.asking import asks, is_inflected
from examprep.reading.sentences.discounting import name_discount
from examprep.reading.sentences.ellipses import restore_noun
from examprep.reading.sentences.essays import is_conceptual, side_requests
from examprep.reading.sentences.manner import PERHAPS, SURELY, essay_chance
from examprep.reading.sentences.numbers import gather
from examprep.reading.sentences.rewording import reworded
from examprep.reading.sentences.spots import Spot, has, is_strange, says
from examprep.reading.sentences.statements import link_subjects
from examprep.reading.sentences.structures import sentence_spans, structured
from examprep.reading.sentences.tokens import Token, descend, joined, lex, stem
from examprep.reading.sentences.vocabulary import Vocabulary, holds_listed

MAX_LIST = 200  # lines below their heading
OTHER_LETTERS = {"gamma": "yYgdβδαλη", "alpha": "aβγ", "epsilon": "eE"}


class Doubt(Exception):
    """The text does not settle something. The message is a sentence for the student, quoting their words."""


@dataclass(eq=False)
class Sentence:
    """A sentence, a line of a list, or a table's cell. The closing mark is kept in `end`."""

    tokens: list[Token]
    end: str = ""
    previous: Sentence | None = None  # in the same passage
    is_request: bool = False
    is_title: bool = False

    def __repr__(self) -> str:
        return f"<{self.text}>"

    @property
    def text(self) -> str:
        return joined(self.tokens, "word").text if self.tokens else ""

    @property
    def heading(self) -> Sentence | None:
        """The line with a colon that opens the list in which this one stands."""
        line = self.previous
        for _ in range(MAX_LIST):
            if line is None or line.end != "\n" or line.tokens[-1].is_mark(":"):
                return line if line and line.end == "\n" else None
            line = line.previous
        return None

    def tagged(self, *tags: str) -> list[Token]:
        return [token for token in self.tokens if not token.tags.isdisjoint(tags)]

    def has(self, *tags: str) -> bool:
        return has(self.tokens, *tags)


@dataclass(eq=False)
class Sheet:
    """A table. A blank cell has no tokens."""

    rows: list[list[Sentence]]
    previous: Sentence | None = None

    @cached_property
    def transposed(self) -> Sheet:
        return Sheet([list(column) for column in zip(*self.rows, strict=True)], self.previous)


@dataclass(eq=False)
class Passage:
    """The stem, or one part's own words."""

    section: Section
    items: list[Sentence | Sheet]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [item for item in self.items if isinstance(item, Sentence)]

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [item for item in self.items if isinstance(item, Sheet)]

    @cached_property
    def lines(self) -> list[Sentence]:
        """Every sentence and every cell."""
        return self.sentences + [cell for sheet in self.sheets for row in sheet.rows for cell in row]

    @property
    def tokens(self) -> Iterator[Token]:
        """Every token, those in cells and inside brackets too."""
        return descend(chain.from_iterable([line.tokens for line in self.lines]))

    @property
    def has_figure(self) -> bool:
        return any(isinstance(block, Figure) for block in self.section.blocks)

    def has(self, *tags: str) -> bool:
        return has(self.tokens, *tags)

    def drop(self, sentence: Sentence) -> None:
        self.lines.remove(sentence)
        self.sentences.remove(sentence)
        self.items.remove(sentence)


@dataclass(eq=False)
class Piece:
    """A part to be answered. A question without parts is one piece, whose only passage is the stem."""

    label: str
    scope: list[Passage]  # the stem, any enclosing parts, and last its own
    earlier: list[Piece]
    doubts: list[str] = field(default_factory=list)
    posed: list[Sentence] = field(default_factory=list)  # its requests, with those for words
    wants_words: bool = False

    @property
    def own(self) -> Passage:
        return self.scope[-1]

    @property
    def requests(self) -> list[Sentence]:
        return [sentence for sentence in self.own.sentences if sentence.is_request]

    @property
    def passages_so_far(self) -> list[Passage]:
        return [*self.scope, *(other.own for other in self.earlier)]

    @cached_property
    def story_words(self) -> set[str]:
        """The stems of all that the question has said so far, outside its requests."""
        lines = (line for passage in self.passages_so_far for line in passage.lines if not line.is_request)
        return {stem(word) for line in lines for token in line.tokens for word in token.text.split()}

    def has(self, *tags: str) -> bool:
        return any(passage.has(*tags) for passage in self.scope)


@dataclass(eq=False)
class Paper:
    stem: Passage
    passages: list[Passage]
    pieces: list[Piece]


def paper(section: Section, words: Vocabulary) -> Paper:
    scopes = list(_scopes(section, [], words))
    pieces: list[Piece] = []
    leaves = (scope for scope in scopes if not scope[-1].section.children)
    for label, scope in zip(labels(section), leaves, strict=True):
        pieces.append(Piece(label, scope, pieces.copy()))
        _settle_requests(pieces[-1])
    return Paper(scopes[0][0], [scope[-1] for scope in scopes], pieces)


def _scopes(section: Section, outer: list[Passage], words: Vocabulary) -> Iterator[list[Passage]]:
    """Each passage, after those that enclose it."""
    scope = [*outer, _passage(section, words, is_stem=not outer)]
    yield scope
    for child in section.children:
        yield from _scopes(child, scope, words)


def _settle_requests(piece: Piece) -> None:
    """Every part has a request. Those for words are left out, lest their words be read as the problem's."""
    sentences = piece.own.sentences
    if sentences and piece.own.section.options and _trails_off(sentences[-1]):
        sentences[-1].is_request = True
    elif sentences and not piece.requests:
        _likeliest_request(sentences).is_request = True
    for request in piece.requests if piece.earlier else []:
        restore_noun(request.tokens, [token for line in piece.earlier[-1].requests for token in line.tokens])
    piece.posed = piece.requests
    chance = essay_chance(piece)
    piece.wants_words = chance > SURELY or is_conceptual(piece)
    if not piece.wants_words and chance > PERHAPS:
        piece.doubts.append(f"It is not clear what is wanted in “{piece.requests[0].text}”.")
    idle = piece.requests if piece.wants_words or piece.doubts else side_requests(piece)
    for line in idle:
        if not line.has("method", "from-now"):
            piece.own.drop(line)


def labels(section: Section, label: str = "") -> list[str]:
    """Each part's full label, such as `b.ii`. The label 3.1.2 already holds its 3.1."""
    found = []
    for child in section.children:
        is_whole = not label or child.label.startswith(f"{label}.")
        found += labels(child, child.label if is_whole else f"{label}.{child.label}")
    return found or [label]


def _likeliest_request(sentences: list[Sentence]) -> Sentence:
    """A request may be only a phrase ("b) two-step return"), or trail off before its options ("the error is:")."""
    wordy = [line for line in sentences if not any(token.subject for token in line.tokens)]
    last = sentences[-1]
    if last.has("wh") or _trails_off(last):
        return last
    likely = chain(filter(_may_be_order, reversed(sentences)), filter(_names_unknown, reversed(sentences)))
    return next(likely, (wordy or sentences)[-1])


def _names_unknown(sentence: Sentence) -> bool:
    """Whether it names a quantity after its last figure: "The return is what we are after"."""
    figures = [at for at, token in enumerate(sentence.tokens) if token.is_value and not token.has("spelt")]
    rest = sentence.tokens[max(figures, default=0) :]
    return holds_listed(rest, "quantities") or any(token.kind == "call" and token.base in "VvQq" for token in rest)


def _may_be_order(sentence: Sentence) -> bool:
    """Whether it opens as "Tally the votes" does, with a verb that we do not know."""
    verb = Spot(sentence.tokens, 0)
    return is_strange(verb.token) and not is_inflected(verb.token) and says(verb.following, "the", "each", "both")


def _trails_off(sentence: Sentence) -> bool:
    words = [token for token in sentence.tokens if not token.is_mark(":…_")]
    return has(words[-1:], "equals", "owner")


def tokens_of(text: Text, words: Vocabulary) -> list[Token]:
    tokens = gather(words.tag(lex(text)))
    idle = {number for number, unit in pairwise(tokens) if number.kind == "number" and "date" in unit.tags}
    idle |= _letters_for_parameters(tokens)
    return structured([token for token in tokens if token not in idle] if idle else tokens)


def _letters_for_parameters(tokens: list[Token]) -> set[Token]:
    """The letter of "discount factor α = 0.9", in another book's notation or in a scan: the name decides."""
    return {
        letter
        for name, letter, sign in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if sign.text in ("=", "is") and len(letter.text) == 1 and len(name.text) > len("epsilon")
        if any(letter.text in OTHER_LETTERS.get(tag, "") for tag in name.tags)
    }


def _passage(section: Section, words: Vocabulary, is_stem: bool) -> Passage:
    items: list[Sentence | Sheet] = []
    previous: Sentence | None = None
    blocks = [Paragraph(section.title), *section.blocks]
    paragraphs = [reworded(block.text, bool(section.options)) for block in blocks if isinstance(block, Paragraph)]
    texts = iter(without_asides(paragraphs, is_stem))
    for block in blocks:
        if isinstance(block, Table):
            items.append(Sheet([[_line(tokens_of(cell, words)) for cell in row] for row in block.rows], previous))
        elif isinstance(block, Paragraph):
            for sentence in _sentences(tokens_of(next(texts), words)):
                sentence.previous, previous = previous, sentence
                sentence.is_title = block.text is section.title and bool(section.blocks)
                sentence.is_request = not sentence.is_title and asks(sentence.tokens, sentence.end)
                if sentence.is_title:
                    _mute_title(sentence)
                items.append(sentence)
    return Passage(section, items)


def _mute_title(title: Sentence) -> None:
    """The counts in a title such as "Three couriers" are no data, unlike those of "3-step return" and "γ = 0.5"."""
    for token, following in pairwise([*title.tokens, title.tokens[-1]]):
        if token.has("spelt") and token.subject is None and not following.text.startswith("step"):
            token.kind, token.value, token.tags = "word", None, frozenset({"plain"})


def _line(tokens: list[Token], end: str = "") -> Sentence:
    link_subjects(tokens)
    name_discount(tokens)
    return Sentence(tokens, end)


def _sentences(tokens: list[Token]) -> Iterator[Sentence]:
    for start, stop, end in sentence_spans(tokens):
        yield _line([token for token in tokens[start:stop] if token.text != "\n"], end)
