"""What sort of question this is: which families may read it, and, if none can, whether there is anything to compute."""

from collections.abc import Iterator
from itertools import pairwise

from examprep.problem.question import Kind, Part
from examprep.reading import essays
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Figure, Section, Table
from examprep.reading.paper import Piece
from examprep.reading.tokens import Token, lex
from examprep.reading.vocabulary import key, topics

# Each is a package with a `words.toml` and a `Reader(paper)`, whose `part(piece)` returns a Part or raises Doubt.
FAMILIES = ("learning", "planning", "bandits")
Cue = tuple[Section, set[str], bool]


def cues(section: Section) -> list[Cue]:
    """Each part, the families that may read it, and whether it has words that only our field uses.

    The families are those named in the nearest passage that names any, or all that fit if the subject could be ours.
    """
    leaves = list(_leaves(section, ()))
    everywhere = {tag for _, passages in leaves for tags in passages for tag in tags}
    fitting = _fitting(everywhere)
    found = []
    for leaf, passages in leaves:
        named = next(filter(None, (tags.intersection(FAMILIES) for tags in passages)), set())
        tags = set().union(*passages)
        may_be_ours = not tags.isdisjoint(("subject", "field"))
        is_likely = "elsewhere" not in everywhere and (_is_of_field(everywhere) or "several" in tags)
        found.append((leaf, named or (fitting if may_be_ours else set()), is_likely or _is_of_field(tags)))
    return found


def _is_of_field(tags: set[str]) -> bool:
    return not tags.isdisjoint(("field", *FAMILIES)) or {"state", "choice"} <= tags or {"decay", "discount"} <= tags


def _leaves(section: Section, outer: tuple[set[str], ...]) -> Iterator[tuple[Section, tuple[set[str], ...]]]:
    """Each part, with the topics of its own passage and of those around it, nearest first."""
    passages = (_topics(section), *outer)
    for child in section.children:
        yield from _leaves(child, passages)
    if not section.children:
        yield section, passages


def _fitting(tags: set[str]) -> set[str]:
    """The families that could read a question with these topics."""
    families = set(FAMILIES)
    if tags.isdisjoint(FAMILIES):
        if "sequential" in tags and "theory" not in tags:
            families.remove("bandits")
        if "experience" not in tags:
            families.remove("learning")
    return families


def kind(piece: Piece, part: Part, is_ours: bool) -> Kind | None:
    """Why a part without answers has none, if that is no fault of the reading."""
    if not is_ours and (part.doubts or not part.asks):
        return "other"
    if essays.is_wordy(piece):
        return "essay"
    if any(passage.has_figure or passage.has("figure") for passage in piece.scope):
        return "figure"
    tokens = [token for passage in piece.scope for token in passage.tokens]
    numbers = [token for token in tokens if token.kind == "number" and token.text != "one"]
    return None if len(numbers) > 1 or not all(number.has("spelt") for number in numbers) else _wordy(part)


def _wordy(part: Part) -> Kind | None:
    """Without a single figure it is an essay, unless a computation was clearly asked for."""
    return None if part.asks and not part.doubts else "essay"


def _topics(section: Section) -> set[str]:
    tokens = [token for text in _texts(section) for token in topics(FAMILIES).tag(lex(text))]
    tags = {tag for token in tokens for tag in token.tags}
    if len({key(token) for token in tokens if token.has("subject")}) > 1:
        tags.add("several")
    if _has_our_symbols(tokens):
        tags.add("field")
    if any(token.base == "G" and ":" in token.sub for token in tokens):
        tags.add("experience")
    if "rule" in tags and not any(token.value for token in tokens):
        tags.add("bandits" if tags.intersection(FAMILIES) else "theory")  # that reader writes out every rule
    return tags


def _has_our_symbols(tokens: list[Token]) -> bool:
    """V*, q_π, G_t, E[R], a Beta prior, or V(…) or Q(…) beside one of our parameters."""
    letters = {token.base for token, following in pairwise(tokens) if following.text == "(" and not following.spaced}
    has_parameter = any(token.base in ("γ", "τ", "ε", "π") or token.text == "policy" for token in tokens)
    if "β" in letters or (has_parameter and not letters.isdisjoint("VvQq")):
        return True
    if any(token.base == "G" and token.sub[:1] in ("t", "0") for token in tokens):
        return True
    if any(
        (a.text, b.text, c.base.upper()) == ("E", "[", "R")
        for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False)
    ):
        return True
    return any(token.base in ("V", "v", "Q", "q") and (token.sup or token.sub in ("π", "*")) for token in tokens)


def _texts(section: Section) -> Iterator[Text]:
    yield section.title
    for block in section.blocks:
        if isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row)
        else:
            yield block.caption if isinstance(block, Figure) else block.text
