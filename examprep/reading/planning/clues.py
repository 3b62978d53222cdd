"""Signs that a word is the name of a state or an action. Each kind of clue is one function of a sentence."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from examprep.reading.clauses import (
    Tokens,
    following,
    preceding,
    says,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.paper import Sentence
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
    listed,
)
from examprep.reading.tokens import Token, joined

Clues = Iterator[tuple[str, Token]]


def declared(sentence: Sentence) -> Clues:
    """By a noun that says what they are: "state A", "two actions, left and right", "the top state", "S = {x, y}"."""
    tokens = sentence.tokens
    for at, noun in enumerate(tokens):
        if noun.kind == "group" and noun.text[0] == "{" and (noun.subject or word_at(tokens, at - 1) == "on"):
            kind = {"S": STATE, "A": ACTION}.get(noun.subject.base if noun.subject else "S")
            yield from ((kind, token) for token in listed(tokens, at) if kind)
        elif noun.kind == "word" and noun.has("state-noun", "action-noun", "way-noun"):
            is_order = at == 0 and sentence.is_request and not is_code(token_at(tokens, 1))  # "State the policy"
            found = [] if is_order else _after_noun(tokens, at) or _before_noun(tokens, at)
            yield from ((STATE if noun.has("state-noun") else ACTION, token) for token in found)


def _after_noun(tokens: Tokens, at: int) -> list[Token]:
    noun, link = tokens[at], word_at(tokens, at + 1)
    is_plural, is_vague = noun.text.endswith("s"), noun.has("way-noun")
    is_only = word_at(tokens, at - 1) in ("single", "one", "only") or word_at(tokens, at - 2) in ("single", "only")
    opens = (
        link in (":", "=", "called", "named") or (link in (",", "(", "are") and is_plural) or (link == "," and is_only)
    )
    found = list(listed(tokens, at + 1 + opens, is_sure=not is_vague))
    if link == "," and found[:1] == tagged(found, "ask"):
        return []  # "for both states, find V"
    codes = [token for token in found if token.kind == "label" or is_code(token)]
    if noun.has("step"):
        return []
    if opens and (is_plural or not is_vague):
        return found
    if is_plural:
        is_verb = len(found) < 2 or (found[0].has(*VERBS) and word_at(tokens, at + 2) not in ("and", ","))
        return codes if is_vague or is_verb else found
    is_bare = found and not found[0].text.endswith(("s", "ed", "ly", "en")) and not is_vague
    is_name = found and (found[0] in codes or found[0].has("marked") or len(found[0].text) == 1 or is_bare)
    return found[:1] if is_name and not is_article(tokens, at + 1) else []


def _before_noun(tokens: Tokens, at: int) -> list[Token]:
    noun, adjective = tokens[at], token_at(tokens, at - 1)
    is_telling = noun.text in ("state", "action", "option") or (
        noun.has("way-noun") and not noun.text.endswith("s") and token_at(tokens, at + 1).has("pay", "cost")
    )
    return [adjective] if is_telling and is_content(adjective) and word_at(tokens, at - 2) in ("the", "in") else []


def valued(sentence: Sentence) -> Clues:
    """What has a value or is terminal is a state, unless the sentence is about action values."""
    tokens = sentence.tokens
    kind = ACTION if sentence.has("q-value") else STATE
    for at, token in enumerate(tokens):
        if token.has("worth") and word_at(tokens, at + 1) in ("of", "for"):
            found = [each for each in listed(tokens, at + 2) if not is_gerund(each)]
            is_plain = not sentence.is_request or (found[1:] and token.text.endswith("s") and kind == STATE)
            yield from ((kind, each) for each in found if is_plain)
        elif (
            token.is_value
            and token.subject
            and token.subject.kind == "word"
            and (kind == ACTION or is_value_list(tokens))
        ):
            yield from (
                []
                if token.subject.has("term", "grammar", "epsilon") or token.subject.symbol
                else [(kind, token.subject)]
            )
        elif token.is_value and sentence.has("worth") and not sentence.has("pay", "cost", "chance", "gamma"):
            yield from ((kind, each) for each in _beside_number(tokens, at, is_sure=kind == ACTION))
        elif says([token], "terminal", "absorbing") or (
            token.means("worth")
            and token.kind == "word"
            and not token.means("q-value")
            and word_at(tokens, at - 1) == "("
            and word_at(tokens, at + 1) == "="
        ):
            yield from ((STATE, each) for each in _subject(tokens, at))
        elif token.has("worth") and any(each.is_value for each in following(tokens, at, 2)):
            yield from ((kind, each) for each in _subject(tokens, at))


def _beside_number(tokens: Tokens, at: int, is_sure: bool) -> list[Token]:
    """In a sentence of values: "4 for the meadow", "..., forgotten 10 and signed 35"."""
    if word_at(tokens, at + 1) == "for":
        return list(listed(tokens, at + 2, is_sure))[:1]
    is_elided = word_at(tokens, at - 2) in (",", "and") and any(each.is_value for each in preceding(tokens, at - 2, 2))
    return [tokens[at - 1]] if is_elided and is_content(tokens[at - 1]) else []


def _subject(tokens: Tokens, at: int) -> list[Token]:
    place = at - 1
    while word_at(tokens, place) in ("is", "are", "has", "(", ",", "a", "an", "which", "with", "currently"):
        place -= 1
    return [tokens[place]] if place < at - 1 and is_content(token_at(tokens, place)) else []


def _codes(tokens: Tokens) -> Iterator[int]:
    return (
        at
        for at, token in enumerate(tokens)
        if is_code(token) and word_at(tokens, at + 1) != "=" and not is_article(tokens, at)
    )


def coded(sentence: Sentence) -> Clues:
    """s1 and a1, a letter that is chosen or reached, and a small number beside an arrow to another."""
    tokens = sentence.tokens
    for at in _codes(tokens):
        if token_at(tokens, at - 1).has("choose") or tokens[at].base == "a":
            yield ACTION, tokens[at]
        elif tokens[at].base in "sS" or is_arrival(tokens, at) or word_at(tokens, at + 1) == "→":
            yield STATE, tokens[at]
    for at in (
        at
        for at, token in enumerate(tokens)
        if token.text in ("G", "T") and not token.use and word_at(tokens, at + 1) != "="
    ):
        if not sentence.is_request and (is_arrival(tokens, at) or word_at(tokens, at - 1) == "goal"):
            yield STATE, tokens[at]
    for first, arrow, second in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if arrow.is_mark("→") and first.text.isdecimal() and second.text.isdecimal() and not sentence.has("prize"):
            yield from ((STATE, first), (STATE, second))


def reached(sentence: Sentence) -> Clues:
    """Where a move leads, and where it comes from."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if not is_content(token) or token.has("tie") or (token.has(*VERBS) and not token.has("marked")):
            continue
        place = governor(tokens, at)
        word = token_at(tokens, place)
        if is_arrival(tokens, at):
            is_odd = token.text.endswith(("ing", "ly")) and not token.has("marked")
            is_odd |= token.text == "goal" and len(word_at(tokens, at + 1)) == 1 and word_at(tokens, at + 1).isalpha()
            is_odd |= (word.text == "to be" and token.text.endswith(("ed", "made"))) or (
                word_at(tokens, at - 1) == "either" and word_at(tokens, at + 1) != "or"
            )
            if not is_odd and (token.text.istitle() or not _is_infinitive(tokens, place)):
                yield STATE, token
        elif (
            (word.has("leaves") and not sentence.is_request)
            or (word.kind == "mark" and word_at(tokens, at + 1) == "→" and _links_states(tokens, at + 1))
            or (word.text == "is" and _is_condition(tokens, place, at))
        ) or (at == 0 and _leads_on(tokens)):
            yield STATE, token


def _is_condition(tokens: Tokens, verb: int, at: int) -> bool:
    """As in "one who is tired can only rest", "when it is full she earns 3" and "is either full or empty"."""
    after = token_at(tokens, at + 1)
    if word_at(tokens, verb - 1) in ("who", "that", "which"):
        return after.has("may") or is_finite_verb(after) or after.text == "is"
    return word_at(tokens, at - 1) == "either" or (
        word_at(tokens, verb - 2) == "when" and word_at(tokens, verb - 1) == "it"
    )


def _leads_on(tokens: Tokens) -> bool:
    """The first word of "Seed leads to Sprout, and Sprout to Bloom" is a state like the others."""
    is_move = is_finite_verb(token_at(tokens, 1)) and word_at(tokens, 2) == "to"
    return is_move and any(
        word.text == token_at(tokens, 3).text for word, link in pairwise(tokens[4:]) if link.text == "to"
    )


def _is_infinitive(tokens: Tokens, place: int) -> bool:
    lead = preceding(tokens, place, 4)
    is_moved = tagged(lead, "moves", "arrives", "rest", "chance", "leaves") or says(lead, ":")
    return word_at(tokens, place) == "to" and not is_moved


def _links_states(tokens: Tokens, arrow: int) -> bool:
    """Unlike the arrows of "left → 5" and "A, go → B"."""
    after = token_at(tokens, arrow + 1)
    is_paired = arrow == 3 and tokens[1].is_mark(",")
    return not is_paired and (is_content(after) or after.is_mark("(") or after.kind == "group")


def chosen(sentence: Sentence) -> Clues:
    """After "may", "choose", "always" and "if you", with any rival that ", or" brings in later."""
    tokens = sentence.tokens
    for at, verb in enumerate(tokens):
        is_supposed = verb.has("pronoun") and word_at(tokens, at - 1) == "if"
        if not (verb.has("choose", "may") or is_supposed or says([verb], "always")) or verb.text.endswith("ings"):
            continue
        found = list(listed(tokens, at + 1, is_sure=verb.has("may") and len(word_at(tokens, at + 1)) > 1))
        found = found[:1] if verb.has("may") and word_at(tokens, at + 2) == "and" else found  # "may stop and keep 30"
        first = token_at(found, 0)
        is_told = first.has("moves", "arrives", "ending") and word_at(tokens, at + 2) in ("to", "the", "in")
        is_other_verb = (
            first.has("choose")
            or token_at(tokens, at + 3).has("even")
            or is_finite_verb(first)
            or (sentence.is_request and first.has("ask"))
        )
        is_other_verb |= verb.has("may") and "only" not in verb.text and not (found[1:] or any(_rivals(tokens, at)))
        if found and not (is_told or is_other_verb or first.text.endswith("ly")):
            yield from ((ACTION, token) for token in [*found, *_rivals(tokens, at), *_elided(tokens, at)])


def _elided(tokens: Tokens, verb: int) -> list[Token]:
    """The later names of "takes buy with probability 0.2, hold with 0.6 and sell with 0.2"."""
    if tagged(tokens, "pay", "cost", "arrives", "worth"):
        return []
    return [
        tokens[at]
        for at in range(verb + 3, len(tokens))
        if word_at(tokens, at - 1) in (",", "and")
        and word_at(tokens, at + 1) in ("with", "w.p.")
        and tokens[at].kind == "word"
        and not tokens[at].has("grammar")
    ]


def _rivals(tokens: Tokens, at: int) -> Iterator[Token]:
    depth = 0
    for place in range(at, len(tokens) - 1):
        depth += tokens[place].is_mark("(") - tokens[place].is_mark(")")
        if depth == 0 and tokens[place].text == "or" and token_at(tokens, place - 1).is_mark(",;)"):
            word = token_at(tokens, place + 1 + tokens[place + 1].has("pronoun"))
            is_verb = word.kind == "word" and not word.has("grammar", "choose", "may", "rest", "moves", "nothing")
            is_verb &= not word.has("pay") or word_at(tokens, place + 2) == ","
            yield from list(listed(tokens, place + 1))[:1] or [word] * is_verb


def labels(sentence: Sentence) -> Clues:
    """On an arrow, or before the colon of "left: ...", "A, go: ..." or "roof: probability 0.5, reward 3"."""
    tokens = sentence.tokens
    for arrow, opener, label in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (
            arrow.is_mark("→")
            and opener.is_mark("(")
            and (is_content(label) or label.text == "a" or label.has("stays"))
        ):
            yield ACTION, label
    colon = next((at for at, token in enumerate(tokens[:4]) if token.is_mark(":→")), 0)
    head = [token for token in tokens[:colon] if not token.is_mark(",/")]
    if (
        not head
        or not all(token.kind == "word" and not token.has("function", "term") for token in head)
        or is_value_list(tokens)
    ):
        return
    if len(head) == 2 and tokens[1].is_mark(",/"):
        yield from zip((STATE, ACTION), head, strict=True)
    elif (
        len(head) <= 2
        and any(
            token.is_value and not token.use and getattr(token.subject, "kind", "") != "call"
            for token in tokens[colon:]
        )
        and not _is_caption(head[0])
    ):
        is_outcome = len(tagged(tokens, "chance")) == 1 and sentence.has("prize", "worth")
        is_outcome = is_outcome and not sentence.has("moves", "arrives", "stays", "rest", "q-value", "policy", "choose")
        yield (STATE if is_outcome else ACTION), head[0]


def _is_caption(word: Token) -> bool:
    return (
        bool(word.symbol)
        or word.has("cost", "rest", "initial", "coin", "state-noun")
        or says([word], "t", "k", "time", "step")
    )


def deeds(sentence: Sentence) -> Clues:
    """The phrase of "Going to trial gives 80", which it makes one word of."""
    tokens = sentence.tokens
    end = next(
        (at for at, token in enumerate(tokens[:7]) if token.kind != "word" or token.has("pay", "cost", "term")), 0
    )
    if (
        end > 1
        and is_gerund(tokens[0])
        and is_finite_verb(tokens[end])
        and not tagged(tokens[:end], "marked", "direction", "choose", "action-noun")
    ):
        tokens[:end] = [joined(tokens[:end], "word")]
        yield ACTION, tokens[0]


def counted(sentence: Sentence) -> Clues:
    """ "The first pays 2 ...; the second ..." are the actions 1 and 2, once several have been announced."""
    tokens = sentence.tokens
    is_announced = any(
        each and any(t.has("action-noun") and t.text.endswith("s") for t in each.tokens)
        for each in (sentence, sentence.previous)
    )
    for at, token in enumerate(tokens if is_announced else []):
        verb = token_at(tokens, at + 1 + token_at(tokens, at + 1).has("action-noun"))
        opener = token_at(tokens, at - 2)
        if (
            token.kind == "ordinal"
            and (strength(opener) or opener.is_mark(":"))
            and (is_finite_verb(verb) or verb.text == "has")
        ):
            token.kind, token.text, token.tags = "label", str(token.value), frozenset({"action-noun"})
            yield ACTION, token


def marked(sentence: Sentence) -> Clues:
    """A word in quotes or bold is an action, if a reward or a move follows it."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        is_placed = word_at(tokens, governor(tokens, at)) in ("in", "at", "from", "is")
        if token.has("marked") and is_content(token) and not (is_placed or token.text.istitle() or sentence.is_request):
            yield from [(ACTION, token)] if tagged(following(tokens, at, 3), "pay", "cost", "moves") else []


def subjects(sentence: Sentence) -> Clues:
    """What pays in "the stairs give 1", "Waiting costs 2" and "fast from A gives 3". It counts only with a rival."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        place = governor(tokens, at)
        opener = token_at(tokens, place - (word_at(tokens, place) in ("going", "moving")))
        if (strength(opener) or opener.is_mark(":")) and _can_be_subject(tokens, at) and _is_paying(tokens, at):
            yield ACTION, token


def _can_be_subject(tokens: Tokens, at: int) -> bool:
    token, after = tokens[at], token_at(tokens, at + 1)
    if (
        token.kind != "word"
        or token.has("arrives", "function", "choose", "initial", "term", "coin")
        or is_article(tokens, at)
    ):
        return False
    if token.has("leaves"):
        return after.has("pay", "cost")
    if token.has("moves") and (after.has("direction") or after.text in ("to", "from", "into")):
        return False
    return (
        is_content(token)
        or is_gerund(token)
        or token.has("stays", "quits")
        or (token.has("pay") and is_finite_verb(after))
    )


def _is_paying(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    if word_at(tokens, at + 1) == "(":  # "nap (+1, remain)"
        inside = list(takewhile(lambda each: not each.is_mark(")"), following(tokens, at, 14)))
        is_paid = tagged(inside, "signed", "pay", "cost") or token_at(inside, 1).text == "0"
        return bool(is_paid) and not tagged(tokens, "chance", "percent", "of-the-time", "even", "rest")
    rest = [each for each in following(tokens, at, 6) if not each.has("sure", "at-once")]
    if len(rest) > 2 and rest[0].text in ("from", "in", "at") and (is_gerund(token) or is_finite_verb(rest[2])):
        return True
    while rest and (
        (is_content(rest[0]) and not rest[0].has(*VERBS)) or rest[0].text in ("the", "it", "out", "on", "up", "off")
    ):
        rest.pop(0)
    verb = token_at(rest, 0)
    if verb.has("moves", "stays", "switches") and not verb.has("pay"):
        return is_gerund(token) or says([verb], "leads", "lead") or token.has("stays", "switches")
    is_given = (
        verb.has("pay", "cost", "ending")
        and not verb.has("prize")
        and not verb.text.startswith(("get", "receive", "collect"))
    )
    return is_given or (verb.text == "has" and bool(tagged(rest[:3], "prize", "cost")))


def placed(sentence: Sentence) -> Clues:
    """After "in" or "at", what a request asks the value of, and any capital letter that is left."""
    tokens = sentence.tokens
    yield from ((STATE, tokens[at]) for at in _codes(tokens) if tokens[at].spaced)
    for at, token in enumerate(tokens):
        if token.kind != "word" or not is_content(token) or token.text.endswith(("ing", "ly")):
            continue
        place = governor(tokens, at)
        word = word_at(tokens, place)
        is_owner = word in ("of", "in", "at") and token_at(tokens, place - 1).has("worth", "action-noun")
        is_asked = (
            sentence.is_request and (is_owner or word_at(tokens, at + 1) == "worth") and not token.has("way-noun")
        )
        if is_owner and word == "of" and token_at(tokens, place - 1).has("q-value"):
            yield ACTION, token
        elif is_asked or (word in ("in", "at", "when", "from") and (place == 0 or token.text.istitle())):
            yield STATE, token
