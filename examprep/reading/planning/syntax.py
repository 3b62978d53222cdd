"""The little grammar that names need: what could be one, and what the words before it make of it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from examprep.reading.sentences.clauses import (
    SEMICOLON,
    STOP,
    Tokens,
    around,
    clause,
    following,
    opened,
    preceding,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, joined, stem

STATE, ACTION = "state", "action"  # the tags of tokens that are known to be names
VERBS = ("moves", "arrives", "stays", "switches", "leaves", "ending", "choose", "pay", "cost")
_PARTICIPLES = {"broken": "break", "frozen": "freeze"}
WIDEST_CLOSING = 4  # characters: a quote, two stars and a space
_SYMBOLS = "VQRPTGI"


def key(token: Token) -> str:
    """What all mentions of a name share. Case matters only in single letters."""
    return _key(token.text if token.kind == "word" and token.text.isalpha() else token.name)


@lru_cache(maxsize=10_000)
def _key(name: str) -> str:
    if len(name) == 1:
        return name
    words = [_PARTICIPLES.get(word, word) for word in name.casefold().split(" ")]
    return " ".join(stem(word) if word.isalpha() else word for word in words)


def plain_form(forms: list[str], is_verb: bool) -> str:
    """The shortest of a word's forms, without the ending if it is plainly that of a verb."""
    word = min(forms, key=len)
    if not word.isalpha() or not (is_verb or any(len(form) > 5 and form.endswith("ing") for form in forms)):
        return word
    if not word.endswith("ing"):
        return re.sub(r"(?<=[^sui])s$", "", re.sub(r"(?:(?<=[xh])|(?<=ss))es$", "", word))
    root = word[:-3].lower()
    if re.search(r"([^aeiouslf])\1$", root):
        return root[:-1]
    is_long = re.search(r"([vcz]|[aeiou]s|[rd]g|[^aeiourl]l|[^aeiou]([aiu][^aeiouwxyl]|o[^aeiouwxynl]))$", root)
    return f"{root}e" if is_long and not root.endswith("it") else root


def is_code(token: Token) -> bool:
    """As s1, B and s' are."""
    if token.kind != "word" or len(token.base) != 1 or not token.base.isascii() or token.base in _SYMBOLS:
        return False
    is_indexed = (token.sub.isdecimal() and not token.symbol) or token.sup.startswith("'")
    return is_indexed or (token.text == token.base and token.text.isupper())


def is_content(token: Token) -> bool:
    """Whether it could be a name."""
    if token.kind == "label":
        return not token.has("step", "sweep", "reference")
    if token.kind != "word" or token.text == "a" or "'" in token.base:
        return False
    if is_code(token) or (token.has("marked") and not token.has("term")):
        return True
    is_phrase = " " in token.text and bool(token.tags)
    return not (is_phrase or token.has("function", "term", "meaningful") or token.symbol or not token.text[0].isascii())


def is_gerund(token: Token) -> bool:
    word = token.text if token.tags else token.text.partition(" ")[0]
    return word.endswith("ing") and len(word) > 4 and not token.has("nothing", "grammar")


def is_finite_verb(token: Token) -> bool:
    is_verb = token.has(*VERBS) and not token.has("prize")
    return is_verb and token.text.split(" ")[0].endswith("s") and not token.text.endswith("ss")


def is_article(tokens: Tokens, at: int) -> bool:
    """Whether an "a" or "A" is no name."""
    token, after = token_at(tokens, at), token_at(tokens, at + 1)
    opens = at == 0 or word_at(tokens, at - 1) == ":" or (word_at(tokens, at - 1) == ")" and is_content(after))
    if token.text != "a" and not (token.text == "A" and opens):
        return False
    is_named = token_at(tokens, at - 1).has("action-noun") and not word_at(tokens, at - 1).endswith("s")
    return not (is_named or after.kind == "mark" or is_finite_verb(after) or after.has("after-name"))


def is_value_list(tokens: Tokens) -> bool:
    """As "Current values: A = 1, B = 3" and "V: x = 6" are."""
    colon = next((at for at, token in enumerate(tokens[:6]) if token.is_mark(":")), 0)
    return token_at(tokens, colon - 1).means("worth") and not token_at(tokens, colon - 1).means("q-value")


def lists_values(tokens: Tokens, at: int) -> bool:
    """As the Q of "Q(s, ·) = ..." and of "Q* is 3 for left" does."""
    is_owned = token_at(tokens, at + 2).is_value and word_at(tokens, at + 3) in ("for", "(")
    is_owned |= any(word_at(tokens, at + gap) == ":" and token_at(tokens, at + gap + 2).is_value for gap in (1, 3, 4))
    return "q-value" in tokens[at].symbol and (tokens[at].kind == "call" or is_owned)


def governor(tokens: Tokens, at: int) -> int:
    """The place of the word that governs a name, past any article, a noun such as "state", or an arrow's label."""
    at -= 1
    while at >= 0 and tokens[at].has("filler", "state-noun"):
        at -= 1
    opener, last = at, token_at(tokens, at)
    if last.text == ")":
        opener = next((place for place in range(at, max(at - 14, 0), -1) if tokens[place].is_mark("(")), at)
    return opener - 1 if (opener < at or last.kind == "group") and word_at(tokens, opener - 1) == "→" else at


def is_arrival(tokens: Tokens, at: int) -> bool:
    """Whether the words before a place say that something moves there."""
    place = governor(tokens, at)
    word = word_at(tokens, place)
    if word in ("→", "to", "into", "onto", "towards", "toward", "still"):
        return word_at(tokens, place - 1) not in ("give", "assign", "assigns", "attached")
    if word in ("keep", "keeps"):
        return tokens[at].has(STATE)
    if word in ("in", "on", "at", "is", "be", "=", ":", "as", "by"):
        return _is_result(tokens, place, at)
    if word == "then":
        return word_at(tokens, place - 1) in ("is", "are")
    if word == "for":
        return token_at(tokens, place - 2).has("leaves")  # "leaving A for B"
    if token_at(tokens, place).has("object"):
        return token_at(tokens, place - 1).has("arrives", "stays", "puts")
    return token_at(tokens, place).has("arrives", "stays")


def _is_result(tokens: Tokens, link: int, at: int) -> bool:
    """As in "lands in B", "leaves you at B", "is B tomorrow" and "otherwise it is B"."""
    word, lead = word_at(tokens, link), preceding(tokens, link, 4)
    verb = token_at(tokens, link - 1 - token_at(tokens, link - 1).has("object"))
    is_elided = strength(verb) or verb.has("rest") or is_code(verb)
    if word in ("by", "in") and is_elided and _repeats_arrival(tokens, link):
        return True
    if word == "by" or (word in ("in", "on", "at") and strength(token_at(tokens, link - 1)) == STOP):
        return False
    is_result = says(verb, "end", "ends", "ending", "still", "back", "again", "s'", "next", "results")
    is_result |= verb.has("arrives", "stays") and not (verb.has("step") and tagged(lead[-2:-1], "every"))
    if is_result or word_at(tokens, at + 1) == "again":
        return True
    is_later = says(lead, "next", "tomorrow", "then", "afterwards")
    is_else = bool(tagged(lead[-2:], "rest") or tagged(tokens[link:at], "sure")) and tokens[at].has(STATE)
    if word in ("is", "be"):
        return is_later or is_else or says(following(tokens, at, 2), "next", "tomorrow")
    is_put = word in ("in", "on", "at") and bool(tagged(lead[-3:], "puts")) and not verb.has("worth", "return")
    is_next = verb.has("rest") or is_else or (is_later and says(verb, "is", "are", "be"))
    return is_put or (word == "in" and is_next)


def _repeats_arrival(tokens: Tokens, link: int) -> bool:
    """As the last links of "followed by a dry day, else by a wet one" and "ends in A (0.3), in B (0.7)" do."""
    lead = tokens[clause(tokens, link, SEMICOLON).start : link]
    if tokens[link].text == "by":
        return any(word.text.startswith("followed by") for word in lead)
    has_verb = tagged(around(tokens, link), *VERBS) and not says(following(tokens, link, 2)[1:], "with")
    pairs = ((verb, word) for verb, word in pairwise(lead) if word.text == "in")
    is_weighed = bool(tagged(lead, "chance")) or says(lead, "p")
    return is_weighed and not has_verb and any(verb.has("arrives", "ending") for verb, _ in pairs)


def listed(tokens: Tokens, at: int, is_sure: bool = False) -> Iterator[Token]:
    """The names in a list that begins here: "A, B and C", "{x, y}". If it `is_sure`, other words may be names too."""
    while True:
        while word_at(tokens, at) in ("the", "to", '"', "'"):
            at += 1
        at += says([token_at(tokens, at)], "go", "move", "head", "turn") and _is_way(tokens, at + 1)  # "go left"
        token = token_at(tokens, at)
        if token.kind == "group":
            yield from (item[0] for item in token.items if len(item) == 1 and item[0].kind != "mark")
        if token.has("sure") and token.text.endswith("ly"):
            return
        if not (is_content(token) or (is_sure and _is_named_anyway(tokens, at))):
            return
        yield token
        at += 1 + (word_at(tokens, at + 1) == "it" and word_at(tokens, at + 2) == "or")  # "run it or service it"
        if word_at(tokens, at) == "(":
            at = next((place + 1 for place in range(at, min(at + 30, len(tokens))) if tokens[place].is_mark(")")), at)
        start = at
        while word_at(tokens, at) in (",", "/", "and", "or") and at < start + 2:
            at += 1
        if at == start or _leaves_list(tokens, at, token):
            return
        at += token_at(tokens, at).has("choose") and word_at(tokens, at + 1) == "the"  # "walk or take the tram"


def _leaves_list(tokens: Tokens, at: int, last: Token) -> bool:
    """Whether the word after a comma or an "and" opens a clause, or is unlike the name before it."""
    word, link = token_at(tokens, at), word_at(tokens, at - 1)
    is_subject = is_finite_verb(token_at(tokens, at + 1)) and link != "or"
    is_aside = link == "," and (is_finite_verb(word) or (is_gerund(word) and not is_gerund(last)))
    return is_subject or is_aside or (len(last.base) == 1 and len(word.base) > 3 and word.text.islower())


def _is_way(tokens: Tokens, at: int) -> bool:
    word = token_at(tokens, at)
    is_closed = word_at(tokens, at + 1) in ("(", ",", "or")
    return word.has("direction") or (is_closed and is_content(word) and not word.has(*VERBS))


def _is_named_anyway(tokens: Tokens, at: int) -> bool:
    """A word that means something else, where only a name can stand: the last of "actions are hold and collect"."""
    token, after = token_at(tokens, at), token_at(tokens, at + 1)
    if token.kind != "word" or " " in token.text or token.has("gamma", "forever", "state-noun", "prize"):
        return False
    if len(token.text) == 1 or (is_finite_verb(after) and not token.has("grammar")):
        return token.text.isascii() and not (word_at(tokens, at - 1) in ("to", "and") and is_article(tokens, at))
    is_closed = after.is_mark(",.:;)") or after.text in ("and", "or")
    is_closed |= token.has("pay") and after.is_value and word_at(tokens, at + 2) == "or"  # "bank 50 or gamble"
    return is_closed and not token.has("function") and not token.text.removesuffix("ss").endswith("s")


def prepare(tokens: list[Token]) -> None:
    """Tag the words that the writer set apart, and make one word of "Low Battery"."""
    _tag_marked(tokens)
    for at in range(len(tokens) - 2, 0, -1):
        if tokens[at].text.istitle() and not tokens[at - 1].is_mark(":") and all(map(_is_title, tokens[at : at + 2])):
            tokens[at : at + 2] = [joined(tokens[at : at + 2], "word")]


def _is_title(token: Token) -> bool:
    is_word = token.kind == "word" and token.text.istitle() and len(token.text) > 2
    return is_word and is_content(token) and not token.has("leaves", "arrives")


def _tag_marked(tokens: list[Token]) -> None:
    """Quotes, bold and code leave a gap in the source on both sides of a word. A capital may mark one too."""
    gaps = [False, True, *(after.start - token.end > after.spaced for token, after in pairwise(tokens)), True, False]
    for at, token in enumerate(tokens):
        if token.kind != "word" or len(token.base or token.text) < 2:
            continue
        is_between = gaps[at + 3] and (gaps[at] or at == 0)  # the gaps are those of its neighbours
        is_broken = token_at(tokens, at + 1).start - token.end > WIDEST_CLOSING  # by an indented line
        is_wrapped = gaps[at + 1] and gaps[at + 2] and not (is_between or is_broken) and len(tokens) > 1
        is_capital = token.text.istitle() and (word_at(tokens, at + 1) == "→" or word_at(tokens, at - 1) not in ".:()")
        if is_wrapped or (is_capital and not token.has("grammar")):
            token.tags |= {"marked"}


def open_labels(tokens: list[Token]) -> None:
    """Spell out the brackets that label an arrow or a name: "→ (go, 2) B"."""
    for at in range(len(tokens) - 1, -1, -1):
        group = tokens[at]
        is_free = group.kind == "group" and group.use is None and group.text[0] == "(" and not group.subject
        if is_free and any(item[0].kind == "word" for item in group.items):
            tokens[at : at + 1] = opened(group)
