"""Words that look as if they changed the question, and do not."""

from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.sentences.clauses import AND, Tokens, around, following, tagged, token_at, word_at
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
    """As in "the previous sweep", "until it ends" and "goes up to B"."""
    word = word_at(tokens, at)
    if word == "until":
        is_ended = tagged(tokens[at:], "ending") and not any(each.is_value and each.value != 0 for each in tokens)
        return bool(is_ended or tagged(following(tokens, at, 3), "exact"))
    if word == "up to":
        return bool(tagged(following(tokens, at, 2), STATE, "state-noun"))
    if word == "previous":
        return token_at(tokens, at + 1).has("sweep", "policy", "worth")
    return word.endswith(("n't", "dont", "cant", "not", "never")) and _is_remark(tokens, at)


def _is_remark(tokens: Tokens, negation: int) -> bool:
    """As in "G_1, not G_0" and "I can't get it"."""
    words, after = around(tokens, negation, AND), token_at(tokens, negation + 1)
    if any(each.is_value for each in words):
        return False
    is_personal = tokens[negation].text.endswith("n't") or says(words, "i", "i'm", "my") or after.base == "G"
    is_data = tagged(words, STATE, ACTION, "prize", "chance", "ending", "stays", "step", "gamma")
    return word_at(tokens, negation - 1) in ("i", "i'm") or (is_personal and not is_data)
