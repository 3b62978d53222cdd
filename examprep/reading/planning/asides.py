"""Words that look as if they changed the question, and do not."""

from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.sentences.clauses import AND, Tokens, around, following, preceding, tagged, token_at, word_at
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import take


def take_asides(sentence: Sentence) -> None:
    tokens = sentence.tokens
    take(tokens if _only_zeroes_chances(sentence) else [], "outcomes that do not happen")
    for at, token in enumerate(tokens):
        if token.has("danger") and _is_harmless(tokens, at):
            token.take("a remark")
        elif token.has("step") and token_at(tokens, at - 1).kind == "ordinal":
            tokens[at - 1].tags |= {"data"}  # so that its sentence is no mere story


def _only_zeroes_chances(sentence: Sentence) -> bool:
    """As "Transitions that are not listed have probability 0" does."""
    is_zero = sentence.has("chance") and [token.value for token in sentence.tokens if token.is_value] == [0]
    return is_zero and sentence.has("unlisted", "others") and not sentence.has(STATE, ACTION, "pay")


def _is_harmless(tokens: Tokens, at: int) -> bool:
    """As in "the previous sweep", "until it ends", "goes up to B", "G_1, not G_0" and "I can't get it"."""
    word, after = word_at(tokens, at), token_at(tokens, at + 1)
    if word == "until":
        is_ended = not any(each.is_value and each.value != 0 for each in tokens) and tagged(tokens[at:], "ending")
        return bool(is_ended or tagged(following(tokens, at, 3), "exact"))
    if not word.endswith(("n't", "dont", "cant", "not", "never")):
        is_upwards = word == "up to" and bool(tagged(following(tokens, at, 2), STATE, "state-noun"))
        return is_upwards or (word == "previous" and after.has("sweep", "policy", "worth"))
    words = around(tokens, at, AND)
    is_personal = word.endswith("n't") or says(words, "i", "i'm", "my") or (after.base == "G" and bool(after.sub))
    is_data = tagged(words, STATE, ACTION, "prize", "chance", "ending", "stays", "step", "gamma")
    is_remark = word_at(tokens, at - 1) in ("i", "i'm") or (is_personal and not is_data)
    is_otherwise = tagged(preceding(tokens, at, 3), "rest") and after.kind == "mark"  # "otherwise it does not"
    return bool(is_otherwise) or (is_remark and not any(each.is_value for each in words))
