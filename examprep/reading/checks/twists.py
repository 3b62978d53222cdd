"""Words by which a sentence changes the data after giving it: "Every reward is then halved"."""

from collections.abc import Iterator

from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, is_strange, says
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import holds_listed, listed_at

REACH = 4  # words between a verb and what it changes


def twists(line: Sentence) -> Iterator[Token]:
    """Those that the reading has not taken in."""
    if line.is_title:
        return
    for at in listed_at(line.tokens, "rewriting"):
        verb = Spot(line.tokens, at)
        if verb.token.use is None and (_is_done_to_data(verb) or _shifts_all(verb)):
            yield verb.token
    if any(token.use and token.kind != "word" and not token.has("spelt") for token in descend(line.tokens)):
        return
    if not any(token.use for token in line.tokens):
        yield from (line.tokens[at] for at in listed_at(line.tokens, "rule-of-its-own"))
    if line.has("datum") and not line.is_request:
        yield from _beside_data(line)
    elif line.has("alters") or says(line.tokens, "only"):
        yield from _by_pronoun(line)


def lasting_changes(line: Sentence) -> list[Token]:
    """Those of "From now on every reward is doubled", which an earlier part says for the later ones too."""
    if not (line.has("from-now") and holds_listed(line.tokens, "lasting")):
        return []
    return [token for token in line.tagged("danger", "twist") if token.use is None]


def _is_done_to_data(verb: Spot) -> bool:
    """As in "each reward is taxed" and "disregard the first observation"."""
    if verb.token.text.split()[0].endswith("ed"):
        before = verb.before(REACH)
        return says(before, "is", "are", "be") and holds_listed(before, "rewritten")
    is_order = verb.at == 0 or says(verb.previous, "then", "now", "first", "please", "but")
    has_object = says(verb.following, "of") or (is_order and says(verb.following, "the", "each", "every", "all", "any"))
    return has_object and holds_listed(verb.after(REACH), "rewritten")


def _shifts_all(verb: Spot) -> bool:
    """As in "adds 3 to every reward", whose number is no reward itself."""
    is_moved = verb.following.kind == "number" and says(verb.near(2), "to", "from")
    return is_moved and verb.near(3).text.startswith(("every", "each", "all"))


def _beside_data(line: Sentence) -> Iterator[Token]:
    """In a sentence that gave no figure, words such as those of "Every reward arrives late"."""
    for at, token in enumerate(line.tokens):
        if (token.has("twist") and token.use is None) or _picks_out_some(line.tokens[at : at + 4]):
            yield token


def _by_pronoun(line: Sentence) -> Iterator[Token]:
    """The same where the data go unnamed: "Double them first", "Use only the last two"."""
    words = [token for token in line.tokens if not token.has("opener")]
    texts = [word.text.casefold() for word in words]
    for at, word in enumerate(words if len(words) < 8 and "my" not in texts else []):
        is_order = at == 0 and bool({"it", "last", "first", "all"} & set(texts[1:3]))
        is_pointing = is_order or bool({"them", "they", "these", "those"} & set(texts))
        is_cut_short = not any(map(is_strange, words[at:])) and not line.is_request
        if (word.has("alters") and is_pointing and not word.use) or (
            is_cut_short and _picks_out_some(words[at : at + 4])
        ):
            yield word


def _picks_out_some(words: list[Token]) -> bool:
    """As "only the last few" does, unless the reading has taken it in."""
    is_ordered = any(word.kind == "ordinal" or word.text in ("last", "final") for word in words)
    return words[0].text.casefold() == "only" and is_ordered and not any(word.use for word in words)
