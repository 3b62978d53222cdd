"""What sort of question this is: which families may read it, and, if none can, whether there is anything to compute."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise

from examprep.problem.question import Kind, Part
from examprep.reading.layout.blocks import Section
from examprep.reading.routing import family_chances, likely, own_texts
from examprep.reading.sentences import essays
from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.spots import Spot, says, spots
from examprep.reading.sentences.tokens import Token, lex
from examprep.reading.sentences.vocabulary import is_listed, topics

# Each is a package with a `words.toml` and a `Reader(paper)`, whose `part(piece)` returns a Part or raises Doubt.
FAMILIES = ("learning", "planning", "bandits")
MAX_FOLLOW_UP = 200  # characters of a part that goes on from the one before
_LETTERS = frozenset("VvQqGE")
Cue = tuple[Section, set[str], bool]


def cues(section: Section) -> list[Cue]:
    """Each part, the families that may read it, and whether it may be of our subject.

    The families are the likely ones among those named in the nearest passage that names any, or else, if the
    subject may be ours, among all.
    """
    leaves = list(_leaves(section, ()))
    everywhere = {tag for _, passages in leaves for tags in passages for tag in tags}
    may_be_ours = "elsewhere" not in everywhere and ("subject" in everywhere or _is_of_field(everywhere))
    chances = cache(partial(family_chances, section))
    found = []
    is_ours = False
    for leaf, passages in leaves:
        families = next(filter(None, (tags.intersection(FAMILIES) for tags in passages)), set())
        tags = set().union(*passages)
        is_short = leaf.end - leaf.start < MAX_FOLLOW_UP and not leaf.options
        goes_on = is_ours and is_short and "elsewhere" not in tags and len(passages) == 2  # no subpart
        is_ours = may_be_ours or goes_on or _is_of_field(tags)
        if not families and is_ours:
            families = everywhere.intersection(FAMILIES) | likely(FAMILIES, chances())
        elif len(families) > 1:
            families = likely(families, chances())
        if "theory" in tags and families:
            families.add("bandits")  # that reader writes out every rule
        found.append((leaf, families, "programming" not in tags and is_ours))
    return found


def _is_of_field(tags: set[str]) -> bool:
    return not tags.isdisjoint(("field", *FAMILIES))


def _leaves(section: Section, outer: tuple[set[str], ...]) -> Iterator[tuple[Section, tuple[set[str], ...]]]:
    """Each part, with the topics of its own passage and of those around it, nearest first."""
    passages = (_topics(section), *outer)
    for child in section.children:
        yield from _leaves(child, passages)
    if not section.children:
        yield section, passages


def kind(piece: Piece, part: Part, is_ours: bool) -> Kind | None:
    """Why a part without answers has none, if that is no fault of the reading."""
    if not is_ours and (part.doubts or not part.asks):
        return "other"
    if essays.is_wordy(piece, bool(part.asks)):
        return "essay"
    words = (word for passage in piece.scope for line in passage.lines for word in spots(line.tokens))
    if any(passage.has_figure for passage in piece.scope) or any(map(_cites_figure, words)):
        return "figure"
    numbers = [token for passage in piece.scope for token in passage.tokens if token.kind == "number"]
    has_data = sum(number.value != 1 for number in numbers) > 1 or not all(number.has("spelt") for number in numbers)
    return None if has_data or part.asks else "essay"


def _cites_figure(word: Spot) -> bool:
    """Unlike "What figure do you get?", and an arm that is called "diagram"."""
    is_plain = word.token.kind == "label" or " " in word.token.text or word.token.text.endswith("ed")
    is_shown = is_listed(word.previous.text, "pointing") and not says(word.following, "in", "for", "stands")
    return word.token.has("figure") and (is_plain or is_shown)


def _topics(section: Section) -> set[str]:
    tokens = [token for text in own_texts(section) for token in topics(FAMILIES).tag(lex(text))]
    tags = {tag for token in tokens for tag in token.tags}
    if "elsewhere" in tags:
        tags = {tag for token in tokens if not token.has("borrowed") for tag in token.tags}
    if _has_our_symbols(tokens):
        tags.add("field")
    if "rule" in tags and not any(token.value for token in tokens):
        tags.add("theory")
    return tags


def _has_our_symbols(tokens: list[Token]) -> bool:
    """V*, q_π, G_t, E[R], a Beta prior, or V(…) or Q(…) beside one of our parameters."""
    heads = {head.base for head, bracket in pairwise(tokens) if bracket.text == "(" and not bracket.spaced}
    has_parameter = any(token.base in ("γ", "τ", "ε", "π") or token.text == "policy" for token in tokens)
    if "β" in heads or (has_parameter and not heads.isdisjoint("VvQq")):
        return True
    return any(_is_our_symbol(Spot(tokens, at)) for at, token in enumerate(tokens) if token.base in _LETTERS)


def _is_our_symbol(letter: Spot) -> bool:
    token = letter.token
    if token.base == "G":
        return token.sub[:1] in ("t", "0")
    if token.base == "E":
        return letter.following.text == "[" and letter.near(2).base in ("R", "r")
    return bool(token.sup) or token.sub in ("π", "*", "n+1")
