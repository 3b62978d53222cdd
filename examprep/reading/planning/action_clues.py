"""Signs that a word is the name of an action. Each kind of clue is one function of a sentence."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from examprep.reading.planning.clues import Clues
from examprep.reading.planning.syntax import (
    ACTION,
    STATE,
    VERBS,
    governor,
    is_article,
    is_content,
    is_finite_verb,
    is_gerund,
    is_value_list,
    listed,
)
from examprep.reading.sentences.clauses import (
    STOP,
    Tokens,
    around,
    clause,
    following,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import is_strange, says
from examprep.reading.sentences.tokens import Token


def chosen(sentence: Sentence) -> Clues:
    """After "may", "choose", "always" and "if you", with any rival that ", or" brings in later."""
    tokens = sentence.tokens
    for at, verb in enumerate(tokens):
        is_supposed = verb.has("pronoun") and word_at(tokens, at - 1) == "if" and "'" not in verb.text
        if verb.has("choose", "may") or is_supposed or verb.text in ("always", "Always"):
            found = _objects(tokens, at, sentence.is_request)
            others = list(_rivals(tokens, at)) if found else []
            if found[1:] or others or not verb.has("may"):  # not "the equation must hold"
                yield from ((ACTION, token) for token in found + others)


def _objects(tokens: Tokens, at: int, is_request: bool) -> list[Token]:
    found = list(listed(tokens, at + 1, is_sure=tokens[at].has("may") and len(word_at(tokens, at + 1)) > 1))
    return [] if not found or _goes_on_telling(tokens, at, found[0]) or (is_request and found[0].has("ask")) else found


def _goes_on_telling(tokens: Tokens, verb: int, word: Token) -> bool:
    """As "always goes to B", "takes the boat to" and "if she tosses a fair coin" do, which name no choice."""
    if is_finite_verb(word) or word.text.endswith("ly") or token_at(tokens, verb + 3).has("even"):
        return True
    if word.has("moves", "arrives", "ending") and word_at(tokens, verb + 2) in ("to", "the", "in"):
        return True
    if word.has("choose", "fails", "succeeds") and not word.has("marked") and word_at(tokens, verb + 2) != ",":
        return True
    return is_finite_verb(tokens[verb]) and (word_at(tokens, verb + 1), word_at(tokens, verb + 3)) == ("the", "to")


def offers(sentence: Sentence) -> Clues:
    """The verb of "You can bank, which pays 4" or "It can let the room for 30". It counts only with a rival."""
    tokens = sentence.tokens
    for may, verb, after in zip(tokens, tokens[1:], tokens[2:], strict=False) if not sentence.is_request else ():
        if may.has("may") and verb.kind == "word" and not verb.has("grammar", "choose"):
            is_deed = is_content(verb) and not verb.has(*VERBS) and sentence.has("pay") and not sentence.has("chance")
            yield from [(ACTION, verb)] if after.is_mark(",:(") or is_deed else []


def _rivals(tokens: Tokens, at: int) -> Iterator[Token]:
    depth, is_offer = 0, tokens[at].has("may") and not tagged(tokens, "chance")
    for place in range(at, min(clause(tokens, at, STOP).stop, len(tokens) - 1)):
        depth += tokens[place].is_mark("(") - tokens[place].is_mark(")")
        last = token_at(tokens, place - 1)
        if depth == 0 and tokens[place].text == "or" and (last.is_mark(",;)") or (last.is_value and is_offer)):
            start = place + 1 + (tokens[place + 1].has("choose") and word_at(tokens, place + 2) == "the")
            yield from list(listed(tokens, start))[:1] or _verb_at(tokens, start)


def _verb_at(tokens: Tokens, at: int) -> list[Token]:
    """The name in "or bank, which" and "or she rests", though it has another meaning too."""
    word = token_at(tokens, at + tokens[at].has("pronoun"))
    if (
        word.kind != "word"
        or word.text == "a"
        or word.has("grammar", "choose", "may", "rest", "moves", "nothing", "cost")
    ):
        return []
    return [word] if not word.has("pay") or word_at(tokens, at + 1) in (",", "(") else []


def labels(sentence: Sentence) -> Clues:
    """On an arrow, or before the colon of "left: ..." or "A, go: ..."."""
    tokens = sentence.tokens
    for arrow, opener, label in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if arrow.text == "→" and opener.text == "(" and (is_content(label) or label.text == "a"):
            yield ACTION, label
    is_pair = word_at(tokens, 0) + word_at(tokens, 2) + word_at(tokens, 4) == "(,)"
    colon = next((at for at, token in enumerate(tokens[: 4 + 2 * is_pair]) if token.is_mark(":→")), 0)
    head = [token for token in tokens[:colon] if not (token.is_mark(",/+()") or says(token, "now"))]
    if not head or is_value_list(tokens) or any(t.kind != "word" or t.has("function", "term", "explain") for t in head):
        return
    numbers = [token for token in tokens[colon:] if token.is_value and not token.use]
    has_data = any(token.subject is None or token.subject.kind != "call" for token in numbers)
    is_caption = head[0].symbol or head[0].has("cost", "rest", "initial", "coin", "state-noun", "step")
    if len(head) == 2 and (is_pair or tokens[1].is_mark(",/+")):
        yield from zip((STATE, ACTION), head, strict=True)
    elif len(head) <= 2 and has_data and not (is_caption or tagged(head[1:], "cycle")):
        yield ACTION, head[0]


def items(sentence: Sentence) -> Clues:
    """The first word of a list's line, "skim, for a reward of -1", or all of it. It counts only with a rival."""
    tokens = sentence.tokens
    is_line = sentence.end == "\n" and not sentence.is_title and not sentence.is_request and sentence.previous
    if (
        not is_line
        or tokens[0].kind != "word"
        or tokens[0].has("grammar", "chance", "prize", "worth", "gamma", "rest", "sure")
    ):
        return
    is_told = word_at(tokens, 1) in (",", ":", "-", "—") and bool(tagged(tokens[2:6], "pay", "cost"))
    if (is_told and len(tokens[0].text) > 1) or (not tokens[1:] and is_content(tokens[0])):
        yield ACTION, tokens[0]


def marked(sentence: Sentence) -> Clues:
    """A word in quotes or bold is an action, if a reward or a move follows it."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.has("marked") and is_content(token) and not (token.text.istitle() or sentence.is_request):
            is_placed = word_at(tokens, governor(tokens, at)) in ("in", "at", "from", "is")
            if tagged(following(tokens, at, 3), "pay", "cost", "moves") and not is_placed:
                yield ACTION, token


def subjects(sentence: Sentence) -> Clues:
    """What pays in "the stairs give 1", "Waiting costs 2" and "fast from A gives 3". It counts only with a rival."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.kind != "word" or token.has("arrives", "function", "choose", "initial", "term", "coin", "sure"):
            continue
        place = governor(tokens, at)
        opener = token_at(tokens, place - (word_at(tokens, place) in ("going", "moving")))
        opens = (strength(opener) or opener.is_mark(":")) and not (opener.has("rest", "sequel") and token.has("stays"))
        if opens and _can_be_subject(tokens, at) and _is_paying(tokens, at):
            is_common = token_at(tokens, at + 1).has("cost") and tagged(around(tokens, at), "either-way")
            yield from [] if is_common and not is_gerund(token) else [(ACTION, token)]  # "Fuel costs 2 either way"


def gerunds(sentence: Sentence) -> Clues:
    """The first word of "Servicing a worn pump costs 2". It counts only with a rival."""
    word, *rest = sentence.tokens
    subject = takewhile(lambda token: token.kind == "word" and not strength(token), rest[:7])
    is_other = word.has("arrives", "leaves", "choose", "initial", "term", "supposing", "plain", "moves")
    if is_gerund(word) and not (is_other or sentence.is_request) and any(map(is_finite_verb, subject)):
        yield ACTION, word


def payers(sentence: Sentence) -> Clues:
    """Once the actions have been listed, the subject of "demand stays low" is no further one."""
    tokens = sentence.tokens
    for kind, token in subjects(sentence):
        if is_gerund(token) or not token_at(tokens, tokens.index(token) + 1).has("stays", "arrives"):
            yield kind, token


def _can_be_subject(tokens: Tokens, at: int) -> bool:
    token, after = tokens[at], token_at(tokens, at + 1)
    is_adjective = is_gerund(token) and word_at(tokens, at - 1) in ("a", "an")
    if is_article(tokens, at) or is_adjective or (is_finite_verb(token) and not is_finite_verb(after)):
        return False
    if token.has("leaves"):
        return after.has("pay", "cost")
    if token.has("moves") and (after.has("direction") or after.text in ("to", "from", "into")):
        return False
    is_bare = word_at(tokens, at - 1) not in ("the", "a", "an")
    is_borrowed = is_finite_verb(after) and (
        token.has("pay") or (is_bare and token.has("sweep", "currency", "step", "cost"))
    )
    return is_content(token) or token.text == "a" or is_gerund(token) or token.has("stays", "quits") or is_borrowed


def _is_paying(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    if word_at(tokens, at + 1) == "(":
        return _is_paid_in_brackets(tokens, at)
    rest = [each for each in following(tokens, at, 6) if not each.has("sure", "at-once")]
    if len(rest) > 2 and rest[0].text in ("from", "in", "at") and (is_gerund(token) or is_finite_verb(rest[2])):
        return not token.has("ending")
    verb = token_at(list(dropwhile(_is_of_subject, rest)), 0)
    is_idle = verb.has("stays") or (verb.has("ending") and not any(each.is_value for each in tokens[at:]))
    if is_idle and word_at(tokens, at - 1) == "the":
        return False  # "the ball stays in the bunker", "the trip ends"
    if verb.has("moves", "stays", "switches") and not verb.has("pay"):
        is_offered = says(tokens[:1], "from", "in", "at") and says(tokens, ";")  # "From A, ride goes to B; walk ..."
        return is_offered or is_gerund(token) or says(verb, "leads", "lead") or token.has("stays", "switches")
    if verb.text == "has":
        return any(word.means("prize", "cost") for word in rest[:5])
    is_received = verb.text.startswith(("get", "receive", "collect"))
    return verb.has("pay", "cost", "ending") and not verb.has("prize") and not is_received


def _is_paid_in_brackets(tokens: Tokens, at: int) -> bool:
    """As in "nap (+1, remain)", unless chances make an outcome of it."""
    inside = list(takewhile(lambda each: not each.is_mark(")"), following(tokens, at, 14)))
    is_paid = any(each.means("signed", "pay", "prize", "cost", "forever", "times") for each in inside)
    outside = [each for each in tokens if each not in inside] if tagged(tokens[:at], "may") else tokens
    is_outcome = tagged(outside, "chance", "percent", "of-the-time", "even", "rest") or says(inside[1:2], "p")
    is_found = says(tokens[:at], "either") and not tagged(tokens, "may", "choose", "action-noun")
    return (is_paid or token_at(inside, 1).text == "0") and not (is_outcome or is_found)


def _is_of_subject(word: Token) -> bool:
    return (is_content(word) and not word.has(*VERBS)) or word.text in ("the", "it", "out", "on", "up", "off")


def directions(sentence: Sentence) -> Clues:
    """Left, north and the like. One that follows "go" or "move" is tagged `moved`, and needs no rival."""
    for last, token in pairwise([token_at([], 0), *sentence.tokens]):
        if token.has("direction"):
            token.tags |= {"moved"} if says(last, "go", "goes", "going", "move", "moves", "moving") else set()
            yield ACTION, token


def asked(sentence: Sentence) -> Clues:
    """The bare word of "What does chip pay?" and "What is the expected reward of chip?"."""
    tokens = sentence.tokens
    for link, word, verb in zip(tokens, tokens[1:], tokens[2:], strict=False) if sentence.is_request else ():
        if link.text == "does" and is_strange(word) and word.text.islower() and verb.has("pay"):
            yield ACTION, word
    if says(tokens[-5:-4], "(") and says(tokens[-1:], ")"):
        tokens = [*tokens[:-5], tokens[-2]]  # "of (green, chip)"
    noun, link, word = (token_at(tokens, len(tokens) - back) for back in (3, 2, 1))
    is_name = word.kind == "word" and not word.has("function", "term", "state-noun", "action-noun", "step", "choose")
    if sentence.is_request and noun.has("prize") and link.text == "of" and is_name and not is_gerund(word):
        yield ACTION, word
