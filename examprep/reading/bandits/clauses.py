"""Where a sentence asks: its opening word, the clauses that follow it, and questions about when."""

from collections.abc import Iterator

from examprep.reading.bandits.forms import is_plural
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take


def _opening(sentence: Sentence) -> int | None:
    """Where its order or its question word is."""
    places = list(spots(sentence.tokens))
    last = max((here.at for here in places if here.token.has("wh", "ask") and here.previous.is_mark(",:;")), default=0)
    for here in places:
        word, before = here.token, here.previous
        is_first = before.kind == "mark" or before.has("opener") or says(before, "i", "we", "to")
        is_first |= before.subject is not None  # "with T = 2 compute"
        is_first |= word.has("wanted") and word.text.startswith("to ")
        is_order = word.has("ask", "wanted") and not is_inflected(word) and here.following.kind != "number"
        if is_order and is_first and word.use is None:
            return here.at
        is_relative = says(word, "when") or (says(word, "which", "where", "who") and before.is_mark(","))
        if word.has("wh") and not (is_relative and last > here.at):
            return here.at
    return None


def asking_clauses(sentence: Sentence) -> Iterator[list[Token]]:
    """The clauses that ask, without those that give."""
    start = _opening(sentence)
    opener = None if start is None else sentence.tokens[start]
    is_aside, clauses = False, _clauses(sentence, opener)
    for words in clauses:
        is_question = any(word.has("wh") and not word.has("aside") for word in words[:3])
        asks = opener in words or words[0].has("ask") or is_question
        has_data = any(word.use and word.use != "an arm" for word in words)
        is_aside = not asks and (words[0].has("aside") or (is_aside and has_data))
        is_last = opener is None and words is clauses[-1]
        gives = any(word.is_value and word.use and not word.has("index") for word in words)
        is_listed = _is_item(words[0]) and has(words[1:2], "owner", "aside")  # "Q_3 and Q_4 for", "x, y when"
        gives &= not (is_listed or asks or is_last or _names_quantity(words, sentence, opener))
        if not is_aside and not gives and (opener is None or words[-1].start >= opener.start):
            yield words


def _is_item(word: Token) -> bool:
    return word.has("name") or word.kind == "label" or (word.use is None and bool(word.symbol))


def _clauses(sentence: Sentence, opener: Token | None) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for word in sentence.tokens:
        is_joint = word.is_mark(",;:→+&") or (word.has("and") and not says(word, "or")) or says(word, "i.e.", "hence")
        is_own_clause = word.has("ask") or (says(word, "which") and not has(clauses[-1][-1:], "owner"))
        if is_joint or (word is opener and is_own_clause and len(clauses[-1]) > 3):
            clauses.append([])
        if not is_joint:
            clauses[-1].append(word)
    return list(filter(None, clauses))


def _names_quantity(words: list[Token], sentence: Sentence, opener: Token | None) -> bool:
    """Whether a clause with data in it is still about what is wanted: "the regret after 10 pulls is"."""
    if any(word.has("regret", "index", "posterior") and word.use is None for word in words[:3]):
        return True
    if opener is not None:
        return sentence.tokens[0].has("convert") and says(words, "into")
    return sentence.end == "?" and any(word.has("average") and not word.use for word in words[:2])


def steps_asked(sentence: Sentence, piece: Piece) -> list[str]:
    """ "Which steps must have been random? And which may have been?" """
    is_about = piece.has("explore") and piece.own.has("round", "explore")
    is_other = sentence.has("chance", "regret", "estimate", "expected") and not sentence.has("certain")
    is_other |= says(sentence.tokens, "how many")
    words = sentence.tagged("certain", "possible") or sentence.tagged("explore")[:1]
    if not is_about or is_other or not words or not any(_asks_when(here, sentence) for here in spots(sentence.tokens)):
        return []
    take([*words, *sentence.tagged("wh")], "what is asked")
    kinds = ("possibly-exploratory" if word.has("possible") else "exploratory" for word in words)
    return list(dict.fromkeys(kinds))


def _asks_when(here: Spot, sentence: Sentence) -> bool:
    if not here.token.has("wh", "ask"):
        return here.at < 2 and here.token.has("round") and is_plural(here.token) and sentence.has("explore")
    is_pulls = sentence.has("explore") and any(is_plural(word) and word.has("pull", "arm") for word in here.after(4))
    rounds = tagged(here.after(4), "round")
    is_rounds = here.following.has("round") or any(is_plural(word) or here.following.has("each") for word in rounds)
    is_bare = says([here.token, here.following], "which", "where", "when", "those") and not here.following.has("arm")
    is_bare &= sentence.has("certain", "possible")
    return is_pulls or is_rounds or is_bare
