"""Whether a word that is spelt like a name is that name in a given place."""

from examprep.reading.planning.syntax import ACTION, STATE, VERBS, governor, is_finite_verb, is_gerund
from examprep.reading.sentences.clauses import AND, Tokens, following, preceding, strength, tagged, token_at
from examprep.reading.sentences.spots import says


def is_paying(tokens: Tokens, at: int) -> bool:
    """Whether an action's name also says what its number is: "may bank 50"."""
    return tokens[at].has("pay") and token_at(tokens, at - 1).has("may") and token_at(tokens, at + 1).is_value


def is_direction(tokens: Tokens, at: int) -> bool:
    """Unlike the states of "state left", "is either Up or Down" and "→ north →"."""
    token, last = tokens[at], token_at(tokens, at - 1)
    is_condition = token.has("marked") and says(preceding(tokens, at, 3), "either", "is")
    is_link = last.is_mark("→") and token_at(tokens, at + 1).is_mark("→")
    return token.has("direction") and not (last.has("state-noun") or is_condition or is_link)


def stands_as_name(tokens: Tokens, at: int) -> bool:
    """For a word that is rarely a name, such as "return" or "in"."""
    after = token_at(tokens, at + 1)
    if tokens[at].has("grammar"):
        return after.is_mark(",.:;)")
    is_label = at == 0 and after.is_mark("-—:,→")
    return is_label or after.has("chance", *VERBS) or after.text in ("with", "and", "or", "(")


def is_numbered_state(tokens: Tokens, at: int) -> bool:
    """As in "from 1 to 2 or 3" and "4 is terminal", and unlike in "in 2 steps"."""
    last, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
    is_linked = says(last, "from", "to", "into", "in", "→") or after.is_mark("→")
    is_listed = last.text == "or" and token_at(tokens, at - 2).has(STATE)
    is_terminal = says(token_at(tokens, at + 1 + (after.text == "is")), "terminal", "absorbing")
    return (is_linked or is_listed or is_terminal) and not after.has("step")


def is_state_here(tokens: Tokens, at: int, is_exact: bool) -> bool:
    word, after = token_at(tokens, governor(tokens, at)), token_at(tokens, at + 1)
    is_governed = word.has("owner", "leaves", "arrives") or word.is_mark("→")
    return is_exact and (is_governed or after.is_mark("→:,") or after.text.endswith("s") or at == 0)


def is_action_here(tokens: Tokens, at: int, is_exact: bool) -> bool:
    """As the first "stay" is in "stay pays 1, and otherwise you stay in A"."""
    token, last, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
    is_listed = is_exact and last.text == "and" and token_at(tokens, at - 2).has(ACTION)  # "stay and switch"
    is_of_policy = says(last, "to", "that", "which") and tagged(preceding(tokens, at, 5), "policy")
    is_led = last.has("choose", "may", "sure", "policy") or says(last, "under", "of", "for", "if")
    is_weighed = after.text == "with" and token_at(tokens, at + 2).has("chance") and not token.has(*VERBS)
    if is_listed or is_of_policy or is_led or is_weighed:
        return True
    if is_gerund(token):
        return (strength(last) >= AND and last.text != "and") or any(map(is_finite_verb, following(tokens, at, 3)))
    return is_exact and not (last.has("rest") or (at > 0 and says(after, "put", "there", "where", "in", "at")))
