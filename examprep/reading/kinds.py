"""What sort of question this is: which families may read it, and, if none can, whether there is anything to compute."""

from collections.abc import Iterator

from examprep.problem.question import Kind, Part
from examprep.reading import audit
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Figure, Section, Table
from examprep.reading.paper import Piece
from examprep.reading.tokens import lex
from examprep.reading.vocabulary import topics

# Each is a package with a `words.toml` and a `Reader(paper)`, whose `part(piece)` returns a Part or raises Doubt.
FAMILIES = ("learning", "planning", "bandits")
RULE_WORDS = ("rule", "update", "equation", "formula")
Cue = tuple[Section, set[str], bool]


def cues(section: Section, outer: tuple[set[str], ...] = ()) -> list[Cue]:
    """Each part, the families that may read it, and whether it has words that only our field uses.

    The families are those named in the nearest passage that names any, or all if the subject could be ours.
    """
    passages = (_topics(section), *outer)
    if section.children:
        return [cue for child in section.children for cue in cues(child, passages)]
    named = next(filter(None, (tags.intersection(FAMILIES) for tags in passages)), set())
    is_ours = bool(named) or any("field" in tags for tags in passages)
    return [(section, named or (set(FAMILIES) if any(passages) else set()), is_ours)]


def kind(piece: Piece, part: Part, is_ours: bool) -> Kind | None:
    """Why a part without answers has none, if that is no fault of the reading."""
    if not is_ours and (part.doubts or not part.asks):
        return "other"
    if piece.requests and all(map(audit.is_essay, piece.requests)):
        return "essay"
    if any(passage.has_figure or passage.has("figure") for passage in piece.scope):
        return "figure"
    tokens = [token for passage in piece.scope for token in passage.tokens]
    return None if any(token.kind == "number" and not token.has("spelt") for token in tokens) else _wordy(part)


def _wordy(part: Part) -> Kind | None:
    """Without a single figure it is an essay, unless a computation was clearly asked for."""
    return None if part.asks and not part.doubts else "essay"


def _topics(section: Section) -> set[str]:
    tokens = [token for text in _texts(section) for token in topics(FAMILIES).tag(lex(text))]
    has_symbol = any(token.base in ("V", "v", "Q", "q") and (token.sup or token.sub in ("π", "*")) for token in tokens)
    tags = {tag for token in tokens for tag in token.tags} | ({"subject", "field"} if has_symbol else set())
    is_theory = any(token.text.casefold().startswith(RULE_WORDS) for token in tokens) and not any(
        token.value for token in tokens
    )
    return (
        tags | {"bandits"} if is_theory and tags.intersection(FAMILIES) else tags
    )  # that reader writes out every rule


def _texts(section: Section) -> Iterator[Text]:
    yield section.title
    for block in section.blocks:
        if isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row)
        else:
            yield block.caption if isinstance(block, Figure) else block.text
