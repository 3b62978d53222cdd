"""Whether a reading accounts for the whole text. We answer only when nothing that could matter is left over."""

from collections.abc import Iterator

from examprep.problem.question import Part
from examprep.reading.checks import letters, signs, units
from examprep.reading.checks.tallies import agreeing_counts
from examprep.reading.checks.twists import lasting_changes, twists
from examprep.reading.sentences.asides.headings import is_year
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Passage, Piece, Sentence
from examprep.reading.sentences.references import cited
from examprep.reading.sentences.spots import EDGE, Spot, has, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import holds_listed, is_listed

MAX_QUOTED = 4
PRONOUNS = ("i", "we", "you", "he", "she", "it", "they")
MAX_LABEL = 100
NUMERIC = ("number", "formula", "label", "ordinal")


def doubts(piece: Piece, parts: list[Part]) -> list[str]:
    """Reasons not to trust the reading of this piece. `parts` are the readings of all the question's pieces."""
    found = ["This asks for words, not for a number."] if piece.wants_words else []
    known = {*cited(piece), *agreeing_counts(piece, parts)}
    if numbers := [token for passage in piece.scope for token in _loose_numbers(passage) if token not in known]:
        found.append(f"It is not clear what {_quoted(numbers)} {'is' if len(numbers) == 1 else 'are'} for.")
    words = [token for passage in piece.scope for line in passage.lines for token in _loose_words(line)]
    words += [token for request in piece.requests for token in _strange_heads(request)]
    words += [token for other in piece.earlier for line in other.own.sentences for token in lasting_changes(line)]
    if words:
        found.append(f"It is not clear how {_quoted(words)} changes the question.")
    return found + signs.doubts(piece) + units.doubts(piece) + letters.doubts(piece)


def unread(piece: Piece, part: Part) -> list[str]:
    """Requests that the reading does not answer."""
    return [
        f"This was not understood: “{request.text}”."
        for request in (*_lead_ins(piece), *piece.requests)
        if not is_essay(request) and _is_unanswered(request, part)
    ]


def _lead_ins(piece: Piece) -> Iterator[Sentence]:
    """A request such as "Expected regret for:", which each part completes."""
    for passage in piece.scope[:-1]:
        for line in passage.items[-1:]:
            if isinstance(line, Sentence) and line.tokens[-1].is_mark(":") and has(line.tokens[-2:], "owner"):
                yield from () if any(token.is_value for token in line.tokens) else (line,)


def _is_unanswered(request: Sentence, part: Part) -> bool:
    if any(token.has("askable") and token.use is None for token in request.tokens):
        return True
    if _holds_parts(request) or (len(part.asks) == 1 and any(map(_asks_for_action_too, spots(request.tokens)))):
        return True
    stated = {subject for token in request.tokens for subject in token.subjects}
    calls = [token for token in request.tokens if token.kind == "call" and token.base in ("V", "v", "Q", "q")]
    if any(call not in stated and not any(token.use for token in descend([call])) for call in calls):
        return True
    return request.end == "?" and not _is_read(request) and len(request.tokens) > 1


def _asks_for_action_too(word: Spot) -> bool:
    """The "and" of "Find V(s) and the action that attains it", if nothing after it was read."""
    rest = list(word.tokens[word.at + 1 :]) if says(word.token, "and") else []
    is_request = has(rest[:1], "wh", "ask", "all") or says(rest[:1], "the")
    return is_request and holds_listed(rest[:4], "decisions") and not any(token.use for token in descend(rest))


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


def _loose_numbers(passage: Passage) -> Iterator[Token]:
    for line in passage.lines:
        if line.is_request or _is_read(line) or _speaks_of_data(line) or line not in passage.sentences:
            numbers = (token for token in _unused(line.tokens) if token.kind in NUMERIC)
            yield from (number for number in numbers if not _is_furniture(number, line))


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
    """A number known for what it is: a reference, a precision, a label, a year, or the pronoun "one"."""
    spot = Spot(line.tokens, line.tokens.index(token)) if token in line.tokens else Spot([token], 0)
    if token.has("reference") or spot.following.has("precision") or _is_item_label(spot, line):
        return True
    if says(token, "first"):
        return _goes_without_saying(spot)
    if says(token, "second") and says(spot.previous, "a"):
        return is_listed(spot.following.text, "rivals")
    if says(token, "one", "ones"):
        if spot.following.hyphenated and is_listed(spot.following.text, "periods"):
            return True  # "one-week profits"
        is_amount = spot.previous.has("data", "equals") and not spot.previous.has("method", "td-error")
        return not (spot.following.has("unit") or (is_amount and spot.following is EDGE))
    is_amount = spot.previous.has("data", "equals", "and") or spot.previous.is_mark(":") or spot.following.has("unit")
    return is_year(token) and not (token.subject or is_amount)


def _goes_without_saying(first: Spot) -> bool:
    """As in "It first pulls A" and "the first payment is immediate"."""
    opens_story = first.at < 2 and (says(first.previous, *PRONOUNS) or says(first.following, "up", *PRONOUNS))
    is_immediate = says(first.previous, "the") and holds_listed(first.tail[:4], "in-full")
    return opens_story or is_immediate or _opens_record(first)


def _opens_record(first: Spot) -> bool:
    """As in "The first three transitions are", whose count was checked against what follows."""
    is_counted = first.following.kind == "number" and bool(first.following.use)
    is_vague = says(first.previous, "the") and says(first.following, "rounds", "steps", "pulls", "trials")
    return is_vague or (first.at == 1 and is_counted and says(first.near(3), "are", "were", "gave"))


def _is_item_label(spot: Spot, line: Sentence) -> bool:
    """The "2.", "(2)", "2)" or "First," that opens a line of a list."""
    token = spot.token
    if token.kind == "ordinal":
        return spot.at == 0 and spot.following.is_mark(",:") and (line.is_request or token.value == 1)
    if token.kind != "number" or not token.text.isdecimal() or token.subject or token.value >= MAX_LABEL:
        return False
    if spot.at == 1 and spot.previous.is_mark("("):
        return spot.following.is_mark(")") and line.end == "\n" and _is_read(line)
    may_be_decimals = line.previous and line.previous.end == "." and line.previous.tokens[-1].text == "0"  # γ = 0. 5.
    is_alone = len(line.tokens) == 1 and line.end == "." and not may_be_decimals
    return spot.at == 0 and (spot.following.is_mark(")") or is_alone)


def _loose_words(line: Sentence) -> Iterator[Token]:
    """Words that change a meaning, and unknown words that make a method into another one: "Cautious Q-learning"."""
    matters = line.is_request or _is_read(line) or (line.has("data") and not line.is_title)
    if line.is_request and is_essay(line) and not _is_read(line):
        return
    for token in _unused(line.tokens):
        if "unknown-method" in token.tags or (matters and "danger" in token.tags and not _is_harmless(token, line)):
            yield token
    if line.tokens and is_listed(line.tokens[0].text, "corrections") and any(token.is_value for token in line.tokens):
        yield line.tokens[0]
    yield from twists(line)
    for at, method in enumerate(line.tokens):
        if "method" in method.tags and _modifies(word := Spot(line.tokens, at - 1)):
            yield word.token


def _modifies(word: Spot) -> bool:
    """As in "a tweaked UCB1", unlike "she uses SARSA", "we launched UCB1" and "which ad Thompson sampling picks"."""
    is_verb = word.token.text.endswith("s") or is_listed(word.token.text, "using") or says(word.previous, *PRONOUNS)
    return is_strange(word.token) and not (is_verb or says(word.previous, "which", "what"))


def _is_harmless(word: Token, line: Sentence) -> bool:
    """As in "I don't see where to start" and "I am confused by the negatives"."""
    if word not in line.tokens:
        return False
    spot = Spot(line.tokens, line.tokens.index(word))
    if says(spot.before(2), "i", "i'm", "im") and word.text.endswith(("t", "never")):
        return holds_listed(spot.after(2), "grasping")
    return says(spot.lead, "i", "i'm", "im", "me") and holds_listed(spot.clause, "puzzled")


def _strange_heads(request: Sentence) -> Iterator[Token]:
    """In "Find the skewness of the posterior", what is asked for is the word that we do not know."""
    tokens = request.tokens
    asked = next((at for at, token in enumerate(tokens) if token.has("askable") and token.use), 0)
    opening = max((at for at in range(asked) if tokens[at].has("ask", "wh")), default=asked)
    for word, following in zip(tokens[opening:asked], tokens[opening + 1 :], strict=False):
        if is_strange(word) and following.text in ("of", "between"):
            yield word
