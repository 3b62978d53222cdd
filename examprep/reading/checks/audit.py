"""Whether a reading accounts for the whole text. We answer only when nothing that could matter is left over."""

from collections.abc import Iterator

from examprep.reading.checks.tallies import agreeing_counts
from examprep.reading.checks.twists import lasting_changes, twists
from examprep.reading.documents.signs import HOLE
from examprep.reading.sentences.asides.headings import YEARS
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Passage, Piece, Sentence
from examprep.reading.sentences.spots import Spot, has, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import holds_listed, is_listed

MAX_QUOTED = 4


def doubts(piece: Piece) -> list[str]:
    """Reasons not to trust the reading of this part."""
    found = ["This asks for words, not for a number."] if piece.wants_words else []
    cited = set(_cited_parts(piece))
    if numbers := [token for passage in piece.scope for token in _loose_numbers(passage) if token not in cited]:
        found.append(f"It is not clear what {_quoted(numbers)} {'is' if len(numbers) == 1 else 'are'} for.")
    if any(token.is_mark(HOLE) for passage in piece.scope for token in passage.tokens):
        found.append("A value is left blank in the text.")
    words = [token for passage in piece.scope for line in passage.lines for token in _loose_words(line)]
    words += [token for request in piece.requests for token in _strange_heads(request)]
    words += [token for other in piece.earlier for line in other.own.sentences for token in lasting_changes(line)]
    if words:
        found.append(f"It is not clear how {_quoted(words)} changes the question.")
    return found


def unread(piece: Piece) -> list[str]:
    """Requests that the reading does not answer."""
    return [
        f"This was not understood: “{request.text}”."
        for request in (*_lead_ins(piece), *piece.requests)
        if not is_essay(request) and _is_unanswered(request)
    ]


def _lead_ins(piece: Piece) -> Iterator[Sentence]:
    """A request such as "Expected regret for:", which each part completes."""
    for passage in piece.scope[:-1]:
        for line in passage.items[-1:]:
            if isinstance(line, Sentence) and line.tokens[-1].is_mark(":") and has(line.tokens[-2:], "owner"):
                yield from () if any(token.is_value for token in line.tokens) else (line,)


def _is_unanswered(request: Sentence) -> bool:
    if any(token.has("askable") and token.use is None for token in request.tokens) or _holds_parts(request):
        return True
    stated = {subject for token in request.tokens for subject in token.subjects}
    calls = [token for token in request.tokens if token.kind == "call" and token.base in ("V", "v", "Q", "q")]
    if any(call not in stated and not any(token.use for token in descend([call])) for call in calls):
        return True
    return request.end == "?" and not _is_read(request) and len(request.tokens) > 1


def _holds_parts(request: Sentence) -> bool:
    """Whether it lists cases (a) and (b) that layout has not told apart."""
    return {"a", "b"} <= {
        spot.token.text for spot in spots(request.tokens) if spot.following.is_mark(")") and not spot.token.use
    }


def _quoted(tokens: list[Token]) -> str:
    texts = list(dict.fromkeys(f"“{token.text}”" for token in tokens))
    return ", ".join(texts[:MAX_QUOTED]) + (f" and {len(texts) - MAX_QUOTED} more" if len(texts) > MAX_QUOTED else "")


def _unused(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.use is None:
            yield token
            if token.kind in ("group", "call"):
                yield from _unused([each for item in token.items for each in item])


def _is_read(line: Sentence) -> bool:
    return any(token.use for token in descend(line.tokens))


def _cited_parts(piece: Piece) -> Iterator[Token]:
    """The 2 of "Redo (2) with α = 0.5", if that is the part before."""
    for spot in (spot for request in piece.requests for spot in spots(request.tokens) if piece.earlier):
        if spot.token.text == piece.earlier[-1].label and spot.previous.is_mark("(") and spot.following.is_mark(")"):
            yield from [spot.token] if spot.near(-2).has("ask", "owner", "reference") else []


def _loose_numbers(passage: Passage) -> Iterator[Token]:
    agreeing = set(agreeing_counts(passage))
    for line in passage.lines:
        is_story = line in passage.sentences and not (line.is_request or _is_read(line) or _speaks_of_data(line))
        for token in _unused(line.tokens):
            if token in agreeing or (line.is_title and (token.has("spelt") or token.kind == "ordinal")):
                continue
            if (
                token.kind in ("number", "formula", "label", "ordinal")
                and not is_story
                and not _is_furniture(token, line)
            ):
                yield token


def _speaks_of_data(line: Sentence) -> bool:
    """False for a sentence of mere story, all words, such as "The shop opened 3 years ago"."""
    words = [token for token in line.tokens if token.kind == "word"]
    is_technical = any(
        token.has("data") or token.kind in ("call", "group", "formula") or token.is_mark("=→:") for token in line.tokens
    )
    is_measure = any(
        token.kind == "number" and (token.has("signed") or not token.value.is_Integer) for token in line.tokens
    )
    is_technical |= holds_listed(line.tokens, "amends")
    return is_technical or is_measure or len(words) < 3 * sum(token.is_value for token in line.tokens)


def _is_furniture(token: Token, line: Sentence) -> bool:
    """A number known for what it is: a reference, a year, a precision, or the pronoun "one"."""
    at = line.tokens.index(token) if token in line.tokens else len(line.tokens)
    following = line.tokens[at + 1 : at + 2]
    if token.has("reference") or any(word.has("precision") for word in following) or _is_item_label(token, line, at):
        return True
    is_adverb = at == 0 and token.text == "First" and any(mark.is_mark(",:") for mark in following)
    if is_adverb or _is_sum_of_marks(token, line, at):
        return True
    if (
        says(token, "one")
        and at > 1
        and says(line.tokens[at - 2], "the")
        and line.tokens[at - 1].has("method", "td-error")
    ):
        return True  # "how do you do the SARSA one"
    is_year = token.text.isdecimal() and int(token.text) in YEARS and not token.subject
    return (
        (is_year or token.text.casefold() in ("one", "ones"))
        and not any(word.has("unit") for word in following)
        and not (at > 0 and line.tokens[at - 1].has("data", "equals") and not is_year and not following)
    )


def _is_sum_of_marks(token: Token, line: Sentence, at: int) -> bool:
    """A closing "(3+3)"."""
    is_sum = "+" in token.text[1:] and token.text.replace("+", "").replace(" ", "").isdecimal()
    return is_sum and [each.text for each in line.tokens[max(at - 1, 0) :]] == ["(", token.text, ")"]


def _is_item_label(token: Token, line: Sentence, at: int) -> bool:
    """The "2." that opens a line of a list, or the "1)" of "redo 1)"."""
    if not token.text.isdecimal() or token.subject:
        return False
    if len(line.tokens) == 1:
        return line.end == "." and int(token.text) < 100
    spot = Spot(line.tokens, at)
    if at == 1 and spot.previous.is_mark("(") and spot.following.is_mark(")"):
        return line.end == "\n" and _is_read(line) and int(token.text) < 20
    is_closed = any(mark.is_mark(")") for mark in line.tokens[at + 1 : at + 2])
    return is_closed and not any(mark.is_mark("(") for mark in line.tokens[:at]) and (at == 0 or line.is_request)


def _loose_words(line: Sentence) -> Iterator[Token]:
    """Words that change a meaning, and unknown words that make a method into another one: "Cautious Q-learning"."""
    matters = line.is_request or _is_read(line) or (line.has("data") and not line.is_title)
    if line.is_request and is_essay(line) and not _is_read(line):
        return
    for token in _unused(line.tokens):
        if "unknown-method" in token.tags or (matters and "danger" in token.tags and not _is_harmless(token, line)):
            yield token
    yield from twists(line)
    for word, method in zip(line.tokens, line.tokens[1:], strict=False):
        if "method" in method.tags and is_strange(word) and not _is_verb(word, line):
            yield word


def _is_verb(word: Token, line: Sentence) -> bool:
    """As in "she uses SARSA" and "we launched UCB1", unlike "a tweaked UCB1" and "apply tweaked UCB1"."""
    before = Spot(line.tokens, line.tokens.index(word)).previous
    if says(before, "which", "what"):
        return True  # or a noun: "which ad Thompson sampling picks"
    return word.text.endswith("s") or (word.text.endswith("ed") and is_listed(before.text, "before-verb"))


def _is_harmless(word: Token, line: Sentence) -> bool:
    """As in "I don't see where to start"."""
    if word not in line.tokens:
        return False
    spot = Spot(line.tokens, line.tokens.index(word))
    is_personal = says(spot.before(2), "i", "i'm", "im") and word.text.endswith("t")
    return is_personal and any(is_listed(verb.text, "grasping") for verb in spot.after(2))


def _strange_heads(request: Sentence) -> Iterator[Token]:
    """In "Find the skewness of the posterior", what is asked for is the word that we do not know."""
    tokens = request.tokens
    asked = next((at for at, token in enumerate(tokens) if token.has("askable") and token.use), 0)
    opening = max((at for at in range(asked) if tokens[at].has("ask", "wh")), default=asked)
    for word, following in zip(tokens[opening:asked], tokens[opening + 1 :], strict=False):
        if is_strange(word) and following.text in ("of", "between"):
            yield word
