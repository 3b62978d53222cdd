"""Signs that a word is a name, mostly of a state. Each kind of clue is one function of a sentence."""

from collections import Counter
from collections.abc import Iterator

from examprep.reading.planning.syntax import (
    ACTION,
    STATE,
    VERBS,
    governor,
    is_arrival,
    is_article,
    is_code,
    is_content,
    is_finite_verb,
    is_gerund,
    is_value_list,
    key,
    listed,
    lists_values,
)
from examprep.reading.sentences.clauses import (
    SEMICOLON,
    Tokens,
    around,
    following,
    preceding,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import is_plural, says
from examprep.reading.sentences.tokens import Token

Clues = Iterator[tuple[str, Token]]


def declared(sentence: Sentence) -> Clues:
    """By a noun that says what they are: "state A", "two actions, left and right", "the top state", "S = {x, y}"."""
    tokens = sentence.tokens
    for at, noun in enumerate(tokens):
        if noun.kind == "group" and noun.text[0] == "{" and (noun.subject or word_at(tokens, at - 1) == "on"):
            kind = {"S": STATE, "X": STATE, "A": ACTION, "U": ACTION}.get(noun.subject.base if noun.subject else "S")
            yield from ((kind, token) for token in listed(tokens, at) if kind)
        elif noun.kind == "word" and noun.has("state-noun", "action-noun", "way-noun"):
            is_order = at == 0 and sentence.is_request and not is_code(token_at(tokens, 1))  # "State the policy"
            is_order |= token_at(tokens, at + 1).base == "π"
            found = [] if is_order else _after_noun(tokens, at) or _before_noun(tokens, at)
            yield from ((STATE if noun.has("state-noun") else ACTION, token) for token in found)


def conditions(sentence: Sentence, mentions: Counter[str]) -> Clues:
    """The two words that close "A user is active or lapsed". Those with other meanings must recur."""
    tokens = sentence.tokens
    pair = [token_at(tokens, len(tokens) - 3), tokens[-1]]
    verb = word_at(tokens, len(tokens) - 4 - (word_at(tokens, len(tokens) - 4) == "either"))
    is_either = verb in ("is", "be", "to be", "are", "found") and word_at(tokens, len(tokens) - 2) == "or"
    are_names = all(is_content(each) or (mentions[key(each)] > 1 and not each.has("grammar", "data")) for each in pair)
    if is_either and are_names and not sentence.is_request:
        yield from ((STATE, each) for each in pair if not sentence.has("action-noun", "way-noun", "choose", "pay"))


def bearers(lines: list[list[Token]], states: set[str]) -> set[str]:
    """The nouns that follow more than one state, as in "a good pump" and "a worn pump"."""
    triples = (triple for tokens in lines for triple in zip(tokens, tokens[1:], tokens[2:], strict=False))
    found = {(key(noun), key(state)) for word, state, noun in triples if _is_borne(word, state, noun, states)}
    return {noun for noun, count in Counter(noun for noun, _ in found).items() if count > 1}


def _is_borne(article: Token, state: Token, noun: Token, states: set[str]) -> bool:
    is_noun = says(article, "a", "an", "another") and (is_content(noun) or noun.has("step")) and not noun.has(*VERBS)
    return is_noun and key(state) in states and key(noun) not in states


def _after_noun(tokens: Tokens, at: int) -> list[Token]:
    """A vague noun, such as "plan", needs more evidence than "state" or "action"."""
    noun, link = tokens[at], word_at(tokens, at + 1)
    is_set = word_at(tokens, at + 2) == "=" and token_at(tokens, at + 3).kind == "group"  # "controls U = {a, b}"
    is_followed = noun.has("policy") and word_at(tokens, at - 2) + word_at(tokens, at - 1) == "underthe"
    if is_set or is_followed or noun.has("step") or link == "to":
        return []
    is_vague, opens = noun.has("way-noun"), _opens_list(tokens, at)
    found = [token for token in listed(tokens, at + 1 + opens, is_sure=not is_vague) if not _is_quantity(tokens, token)]
    found = [token for token in found if not (says(token, "worth", "picked") or (is_vague and token.is_value))]
    if not found or (link == "," and (found[0].has("ask") or is_article(tokens, at + 2))):
        return []  # "for both states, find V"
    if opens and (is_plural(noun) or not is_vague or link in ("called", "named")):
        return found
    if is_plural(noun):
        return [token for token in found if is_code(token)] if is_vague or not found[1:] else found
    return (
        found[:1]
        if _is_apposed(found[0], token_at(tokens, at + 2), is_vague) and not is_article(tokens, at + 1)
        else []
    )


def _opens_list(tokens: Tokens, noun: int) -> bool:
    """As the next word does in "states: ", "actions are" and "a single state, "."""
    link = word_at(tokens, noun + 1)
    if link == ",":
        return is_plural(tokens[noun]) or says(preceding(tokens, noun, 2), "single", "only", "one")
    return link in (":", "=", "called", "named") or (link in ("(", "are") and is_plural(tokens[noun]))


def _is_apposed(word: Token, after: Token, is_vague: bool) -> bool:
    """As the second word of "state A", "action walk" and "plan sprint pays" is."""
    is_set_apart = word.kind == "label" or is_code(word) or word.has("marked") or len(word.text) == 1
    is_bare = not is_vague and (after.text in (":", "has") or not word.text.endswith(("s", "ed", "ly", "en")))
    is_subject = is_finite_verb(after) and after.has("pay", "cost") and not (is_vague and word.has(*VERBS, "way-noun"))
    return is_set_apart or is_bare or is_subject


def _is_quantity(tokens: Tokens, token: Token) -> bool:
    """The P of "states 1 and 2, P = ..." is not a third state."""
    at = tokens.index(token) if token in tokens else -2
    return token.means("chance", "prize") and word_at(tokens, at + 1) in ("=", "is")


def _before_noun(tokens: Tokens, at: int) -> list[Token]:
    noun, adjective = tokens[at], token_at(tokens, at - 1)
    is_paying = noun.has("way-noun") and not noun.text.endswith("s") and token_at(tokens, at + 1).has("pay", "cost")
    is_telling = is_paying or noun.text in ("state", "action", "option")
    is_name = is_content(adjective) and not adjective.has("improved", "prefers", "best")
    return [adjective] if is_telling and is_name and word_at(tokens, at - 2) in ("the", "in") else []


def valued(sentence: Sentence) -> Clues:
    """What has a value or is terminal is a state, unless the sentence is about action values."""
    tokens = sentence.tokens
    kind = ACTION if _is_of_action_values(sentence) else STATE
    has_values = kind == ACTION or sentence.has("worth")
    for at, token in enumerate(tokens):
        is_bracketed = token.symbol and word_at(tokens, at - 1) + word_at(tokens, at + 1) == "(="
        if token.is_value:
            words = around(tokens, at, SEMICOLON) if has_values else []
            is_only_values = any(word.means("q-value") or word.has("worth") for word in words)
            is_only_values &= not tagged(words, "pay", "cost", "chance", "gamma")
            yield from ((kind, each) for each in _owners_of_number(tokens, at, kind, is_only_values))
        elif token.has("worth") and word_at(tokens, at + 1) in ("of", "for"):
            found = [each for each in listed(tokens, at + 2) if not is_gerund(each)]
            is_plain = not sentence.is_request or (found[1:] and token.text.endswith("s") and kind == STATE)
            yield from ((kind, each) for each in found if is_plain)
        elif token.text in ("terminal", "absorbing") or (token.base in ("V", "v") and is_bracketed):
            yield from ((STATE, each) for each in _subject(tokens, at))
        elif token.has("worth") and any(each.is_value for each in following(tokens, at, 2)):
            yield from ((kind, each) for each in _subject(tokens, at))


def _is_of_action_values(sentence: Sentence) -> bool:
    tokens = sentence.tokens
    if sentence.has("q-value"):
        return True
    for at, token in enumerate(tokens):
        are_actions = token.has("action-noun", "way-noun") and token.text.endswith("s")
        if are_actions and tagged(following(tokens, at, 2), "worth"):
            return True  # "its two moves are worth ..."
        if token.symbol and lists_values(tokens, at) and not sentence.is_request:
            return not any(each.means("gamma", "prize") or each.base in ("V", "v") for each in tokens)
    return False


def _owners_of_number(tokens: Tokens, at: int, kind: str, is_only_values: bool) -> list[Token]:
    """In a sentence of values: "A = 1", "4 for the meadow", "..., forgotten 10 and signed 35"."""
    subject = tokens[at].subject
    if subject and subject.kind == "word" and not subject.symbol and (kind == ACTION or is_value_list(tokens)):
        return [] if subject.has("term", "grammar", "epsilon") else [subject]
    if not is_only_values:
        return []
    owner = token_at(tokens, at + 2)
    if word_at(tokens, at + 1) == "for" and len(tagged(tokens, "for")) > 1 and strength(token_at(tokens, at + 3)):
        return [] if owner.kind != "word" or owner.has("grammar", "forever") else [owner]
    if word_at(tokens, at + 1) == "for":
        return list(listed(tokens, at + 2, is_sure=kind == ACTION))[:1]
    if word_at(tokens, at + 1) + word_at(tokens, at + 3) == "()" and kind == ACTION:
        return [] if owner.kind != "word" or owner.has("function", "term") else [owner]  # "9 (draw)"
    is_elided = word_at(tokens, at - 2) in (",", "and") and any(each.is_value for each in preceding(tokens, at - 2, 2))
    is_elided |= word_at(tokens, at + 1) in (",", "and") and is_content(owner) and token_at(tokens, at + 3).is_value
    return [tokens[at - 1]] if is_elided and is_content(tokens[at - 1]) else []


def _subject(tokens: Tokens, at: int) -> list[Token]:
    place = at - 1
    if place == 1 and tokens[1].is_mark(":") and tokens[0].kind == "word" and at == len(tokens) - 1:
        return [tokens[0]]  # "Gone: terminal"
    while word_at(tokens, place) in ("is", "are", "has", "(", ",", "a", "an", "which", "with", "currently"):
        place -= 1
    word = token_at(tokens, place)
    return [word] if place < at - 1 and is_content(word) else []


def _codes(tokens: Tokens) -> Iterator[int]:
    places = (at for at, token in enumerate(tokens) if is_code(token))
    return (at for at in places if word_at(tokens, at + 1) != "=" and not is_article(tokens, at))


def coded(sentence: Sentence) -> Clues:
    """s1 and a1, a letter that is chosen or reached, and a small number beside an arrow to another."""
    tokens = sentence.tokens
    for at in _codes(tokens):
        if token_at(tokens, at - 1).has("choose") or tokens[at].base == "a":
            yield ACTION, tokens[at]
        elif tokens[at].base in "sS" or is_arrival(tokens, at) or word_at(tokens, at + 1) == "→":
            yield STATE, tokens[at]
    for at, token in enumerate(tokens):
        if token.text in ("G", "T", "Q") and is_arrival(tokens, at) and word_at(tokens, at + 1) != "=":
            yield STATE, token
        elif token.text == "→" and not (sentence.has("prize") or says(tokens, "…") or word_at(tokens, 1) == ":"):
            ends = token_at(tokens, at - 1), token_at(tokens, at + 1)
            yield from ((STATE, end) for end in ends if all(each.text.isdecimal() for each in ends))


def reached(sentence: Sentence) -> Clues:
    """Where a move leads, and where it comes from."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if not is_content(token) or token.has("tie") or (token.has(*VERBS) and not token.has("marked")):
            continue
        if sentence.is_request and word_at(tokens, at - 1).startswith("make"):
            continue  # "which p makes risky as good as safe?"
        if _is_destination(tokens, at) if is_arrival(tokens, at) else _is_origin(tokens, at, sentence.is_request):
            yield STATE, token


def _is_destination(tokens: Tokens, at: int) -> bool:
    """Unlike the last words of "wants to win", "to be minimised" and "followed by either kind"."""
    token, place = tokens[at], governor(tokens, at)
    lead, link = preceding(tokens, place, 4), word_at(tokens, place)
    if token.text.istitle():
        return True
    if token.text.endswith(("ing", "ly")) and not token.has("marked"):
        return False
    if word_at(tokens, at - 1) == "either" and word_at(tokens, at + 1) != "or":
        return False
    if link == "to":
        is_moved = tagged(lead, "moves", "arrives", "rest", "chance", "leaves") or says(lead, ":")
        return bool(is_moved) and word_at(tokens, at + 1) != "an"  # "a way to express an outcome"
    if link == ":":
        return not is_finite_verb(token_at(tokens, at + 1))  # "two self-loops: nibble pays 1"
    return not (link == "to be" and token.text.endswith("ed"))


def _is_origin(tokens: Tokens, at: int, is_request: bool) -> bool:
    place = governor(tokens, at)
    word = token_at(tokens, place)
    if word.has("leaves"):
        is_put = word.has("puts") and word_at(tokens, at + 1) in ("in", "with", "at")  # "leaves the pupil in"
        return not (is_request or (is_put and tokens[at - 1].text == "the"))
    if word.text == "is":
        return word_at(tokens, at - 1) == "either"
    opens_chain = word.kind == "mark" or tokens[at].text.istitle() or word_at(tokens, at + 3) == "→"
    return opens_chain and word_at(tokens, at + 1) == "→" and _links_states(tokens, at + 1)


def _links_states(tokens: Tokens, arrow: int) -> bool:
    """Unlike the arrows of "left → 5" and "A, go → B"."""
    after = token_at(tokens, arrow + 1)
    is_paired = arrow == 3 and tokens[1].is_mark(",+")
    return not is_paired and (is_content(after) or after.is_mark("(") or after.kind == "group")


def placed(sentence: Sentence) -> Clues:
    """After "in" or "at", what a request asks the value of, and any capital letter that is left."""
    tokens = sentence.tokens
    yield from ((STATE, tokens[at]) for at in _codes(tokens) if tokens[at].spaced and not sentence.is_title)
    for at, token in enumerate(tokens):
        is_time = token.text == "t" and word_at(tokens, at - 1) != "in"
        if token.kind != "word" or not is_content(token) or token.text.endswith("ly") or is_time:
            continue
        place = governor(tokens, at)
        if word_at(tokens, place) == "of" and token_at(tokens, place - 1).has("q-value"):
            yield ACTION, token
        elif place == 0 and word_at(tokens, 1) in ("a", "an"):
            continue  # "In a music game"
        elif (place == 0 and says(tokens[0], "in", "at")) or (
            not token.text.endswith("ing") and (_is_setting(tokens, at) or _is_asked_about(sentence, at))
        ):
            yield STATE, token


def _is_setting(tokens: Tokens, at: int) -> bool:
    """As in "From home, ..." and "... on Ice"."""
    place = governor(tokens, at)
    if tokens[at].text.istitle():
        return word_at(tokens, place) in ("in", "at", "on", "when", "from")
    return place == 0 and says(tokens[0], "when", "from")


def _is_asked_about(sentence: Sentence, at: int) -> bool:
    """As in "the value of home" and "what is home worth?", and unlike in "each rung" and "in which case"."""
    tokens, place = sentence.tokens, governor(sentence.tokens, at)
    if not sentence.is_request or tokens[at].has("one-move", "way-noun") or tokens[at - 1].has("spelt", "every"):
        return False
    link = word_at(tokens, place)
    is_owner = link in ("of", "in", "at") and token_at(tokens, place - 1).has("worth", "action-noun")
    is_paid_there = link in ("in", "at") and at == len(tokens) - 1 and sentence.has("prize")
    is_asked = is_owner or is_paid_there or word_at(tokens, at + 1) == "worth"
    return is_asked and not says(preceding(tokens, place, 2), "what", "which")
