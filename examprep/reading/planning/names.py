"""Finding the states and actions. Each word that names one gets the tag `state` or `action`."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from examprep.reading.amounts import Amount, strength, token_at
from examprep.reading.paper import Doubt, Paper, Sentence
from examprep.reading.planning.facts import END, OTHER, SAME
from examprep.reading.tokens import Token, descend, joined, stem

STATE, ACTION = "state", "action"
QUOTES = "\"'`"
Clue = tuple[str, Token]
_MEANINGFUL = (
    *("function", "pay", "cost", "chance", "worth", "rest", "even", "nothing", "every", "forever", "later", "step"),
    *("of-the-time", "either-way", "at-once", "gamma", "return", "policy", "method", "sweep", "wh", "currency"),
    *("state-noun", "action-noun", "undiscounted", "in-symbols", "lookahead", "may", "state-like"),
    *("synchronous", "evaluation", "in-place"),
)
_VERBS = ("moves", "arrives", "stays", "switches", "leaves", "ending", "choose", "pay", "cost")
_SYMBOLS = "VQRPTGI"


def key(token: Token) -> str:
    name = token.name
    return name if len(name) == 1 else stem(name) if name.isalpha() else name.casefold()


def is_content(token: Token) -> bool:
    """Whether it could be a name."""
    if token.kind != "word" or token.text == "a":
        return token.kind == "label" and not token.has("step", "sweep", "reference")
    if token.has("marked") and not token.has("prize", "worth", "return", "policy", "expected", "best", "ending", "every", "method", "state-noun", "action-noun", "chance"):
        return True
    if token.text.istitle() and token.has("step", "currency") and not token.has("moves", "sweep"):
        return True  # a state called Night
    is_phrase = "'" in token.base or (" " in token.text and bool(token.tags))
    return _is_code(token) or not (is_phrase or token.has(*_MEANINGFUL) or token.symbol or not token.text[0].isascii())


def _is_code(token: Token) -> bool:
    """As s1, B and s' are."""
    is_indexed = len(token.base) == 1 and bool(token.sub.isdecimal() or token.sup.startswith("'")) and token.base.isascii()
    is_capital = len(token.text) == 1 and token.text.isupper() and token.text.isascii()
    return (is_indexed or is_capital) and token.base not in _SYMBOLS and not (token.sub and token.symbol)


def before(tokens: list[Token], at: int) -> int:
    """The place of the word that governs a name, past any article, quote or noun such as "state"."""
    at -= 1
    while at >= 0 and not tokens[at].has(STATE, ACTION) and _is_filler(tokens[at]):
        at -= 1
    if token_at(tokens, at).is_mark(")"):  # the label of an arrow
        opener = next((place for place in range(at, max(at - 14, 0), -1) if tokens[place].is_mark("(")), 0)
        return opener - 1 if token_at(tokens, opener - 1).is_mark("→") else at
    return at - 1 if token_at(tokens, at).kind == "group" and token_at(tokens, at - 1).is_mark("→") else at


def _is_filler(token: Token) -> bool:
    is_article = token.text.casefold() in ("the", "a", "an", "back", "terminal", "terminal state", "absorbing", "straight", "always", "again", "either", "surely", "certainly")
    return is_article or token.is_mark(QUOTES) or (token.has("state-noun") and not token.has("arrives"))


def is_arrival(tokens: list[Token], at: int) -> bool:
    """Whether the words before a place say that something moves there."""
    place = before(tokens, at)
    word, verb = token_at(tokens, place), token_at(tokens, place - 1)
    if word.is_mark("→") or word.text.casefold() in ("to", "into", "onto", "towards", "toward"):
        return True
    if word.text in ("in", "on", "at", "is", "be", "=", ":", "as"):
        verb = token_at(tokens, place - 2) if verb.text in ("it", "you", "her", "him", "up", "will", "agent") else verb
        if word.text in ("in", "on", "at") and any(each.has("puts") for each in tokens[max(place - 3, 0) : place]):
            return True
        is_then = any(each.text.casefold() in ("next", "tomorrow", "then", "afterwards") for each in tokens[max(place - 4, 0) : place])
        is_again = word.text in ("is", "be", "in") and (token_at(tokens, at + 1).text == "again" or is_then and word.text != "in")
        return is_again or verb.has("arrives", "stays") or verb.text in ("still", "back", "end", "ends", "s'", "next", "results")
    word = verb if word.text in ("it", "her", "him", "you") else word
    return word.has("arrives", "stays") and not word.has(STATE, ACTION)


class Names:
    def __init__(self, paper: Paper) -> None:
        self.declared: list[str] = []  # the states in the order of their list
        self.terminal: list[str] = []
        self.stayed: list[str] = []  # states that something stays in, and so starts from
        self.meanings: dict[str, str] = {}  # the landing that an action's own name implies, as for "stay"
        self.sizes: list[tuple[Amount, int]] = []  # chances that must be one over the number of actions
        self._invented = 0
        self._fixed: set[str] = set()
        self._known: dict[str, dict[str, str]] = {STATE: {}, ACTION: {}}
        self._of: dict[Token, str] = {}
        self.weak: set[str] = set()  # states known only from "in X" or "at X", which may be mere scenery
        self._paper = paper
        for passage in paper.passages:
            for line in passage.lines:
                _tag_marked(line.tokens)
                _join_quoted(line.tokens)

    @property
    def states(self) -> list[str]:
        return list(self._known[STATE].values())

    @property
    def actions(self) -> list[str]:
        return list(self._known[ACTION].values())

    def __call__(self, token: Token) -> str:
        return self._of[token]

    def __contains__(self, token: Token) -> bool:
        return token in self._of

    def invented(self) -> str:
        """A name for a landing that has none."""
        self._invented += 1
        return f"s′{self._invented}"

    def named(self, kind: str, text: str) -> str | None:
        """The name in a subscript, as that of P_left."""
        if text in ("", "π", "0", "ss'", "s", "ij"):
            return None
        return self.add(kind, [Token("word", text, 0, 0)])

    def numbered(self, kind: str, count: int) -> list[str]:
        """The names that go with the entries of a vector: those listed, or else numbers."""
        known = self.actions if kind == ACTION else self.declared or sorted(set(self.states) - {"s", "s'"})
        if len(known) == count and (kind == ACTION or self.declared or all(len(name) < 3 for name in known)):
            return known
        if kind == STATE and not known and (listed := self._listed_words(count)):
            return [self.add(STATE, [token]) for token in listed]
        stems = {name.rstrip("0123456789") for name in known}
        if len(stems) > 1 or any(not name[-1].isdecimal() or name[-1] == "0" for name in known):
            raise Doubt(f"It is not clear which {kind} each of the {count} entries belongs to.")
        prefix = stems.pop() if stems else ""
        return [f"{prefix}{number}" for number in range(1, count + 1)]

    def _listed_words(self, count: int) -> list[Token]:
        """The only list of that many unknown words, as in "the matrix over (sun, rain)"."""
        lists = [list(_listed(each.tokens, at)) for each in self._sentences for at in range(len(each.tokens))]
        lists = [each for each in lists if len(each) == count and all(map(is_content, each))]
        return lists[0] if lists else []

    def kind(self, token: Token) -> str | None:
        return next((kind for kind, known in self._known.items() if key(token) in known), None)

    def add(self, kind: str, tokens: list[Token]) -> str:
        """A name that is certain, as in a table's column or in Q(s, a). It may have several words."""
        tokens = tokens[-1:] if tokens[-1].kind == "label" or tokens[-1].subject or _has_noun(tokens) else tokens
        token = tokens[0] if len(tokens) == 1 else joined(tokens, "word")
        name = self._known[kind].setdefault(key(token), token.name)
        self._fixed.add(name)
        for each in descend(tokens):
            each.take(f"the {kind} {name}")
        return name

    def find(self) -> None:
        """Look for names in the sentences, by the firmest kinds of clue first, and then tag every mention."""
        self._sentences = [sentence for passage in self._paper.passages for sentence in passage.sentences]
        for sentence in self._sentences:
            self._join_known(sentence.tokens)
            _open_labels(sentence.tokens)
        pairs = (pair for each in self._sentences for pair in zip(each.tokens, each.tokens[1:], strict=False))
        self._numbered = {key(noun) for noun, label in pairs if label.kind == "label" or noun.has("way-noun") and _is_code(label)}
        finders = (_declared, _valued, _coded, _reached, _chosen, _heads, _marked, self._subjects, self._directions, _placed)
        for clues in (*finders, self._paired):
            for sentence in self._sentences:
                found = list(clues(sentence))
                for kind, token in found:
                    self._propose(kind, token, sentence.tokens, is_weak=clues is _placed)
                listed = [self._known[STATE].get(key(token), "") for kind, token in found if kind == STATE]
                if clues is _declared and len(listed) > len(self.declared) and len(listed) > 1:
                    self.declared = list(dict.fromkeys(filter(None, listed)))
        for token in (token for sentence in self._sentences for token in sentence.tokens if token.kind == "word"):
            known = self._known[ACTION]
            if key(token) in known and not token.text.isupper() and known[key(token)] not in self._fixed:
                known[key(token)] = min(known[key(token)], token.name, key=len)  # "wait" rather than "Waiting"
        for sentence in self._sentences:
            self._tag(sentence.tokens)

    def _propose(self, kind: str, token: Token, tokens: list[Token], is_weak: bool) -> None:
        known = self._known[kind]
        at = tokens.index(token) if token in tokens else -9
        neighbours = [token_at(tokens, at + step) for step in (-1, 1)]
        if kind == STATE and token.has("direction") and not token_at(tokens, at - 1).has("state-noun"):
            return
        if token.kind == "word" and (key(token) in self._numbered or token.has("ending", "quits") and token.text.endswith("s")):
            return
        if key(token) in known:
            return
        if token.kind == "label" or not (self.kind(token) or token.has("way-noun") and token.text.endswith("s") or any(self._is_same(kind, each) for each in neighbours)):
            known[key(token)] = token.name
            self.weak |= {token.name} if is_weak else set()

    def _is_same(self, kind: str, neighbour: Token) -> bool:
        return is_content(neighbour) and neighbour.kind == "word" and key(neighbour) in self._known[kind]

    def _join_known(self, tokens: list[Token]) -> None:
        longer = {name.casefold() for known in self._known.values() for name in known.values() if " " in name}
        for at in range(len(tokens) - 2, -1, -1) if longer else ():
            for length in (3, 2):
                if joined(tokens[at : at + length], "word").name.casefold() in longer and tokens[at + 1 : at + length]:
                    tokens[at : at + length] = [joined(tokens[at : at + length], "word")]

    def _subjects(self, sentence: Sentence) -> Iterator[Clue]:
        """In "the stairs give 1" and "Waiting costs 2", what pays is an action if it has a rival."""
        if sentence is self._sentences[0]:
            subjects = [token for each in self._sentences for token in _paying_subjects(each.tokens) if not self.kind(token)]
            introduced = {key(b) for each in self._sentences for a, b in pairwise(each.tokens) if a.text in ("a", "an", "A", "An")}
            subjects = [token for token in subjects if key(token) not in introduced or token.text.endswith("ing")]
            has_rival = len({key(token) for token in subjects} | set(self._known[ACTION])) > 1
            yield from ((ACTION, token) for token in subjects if has_rival or token.text.endswith("ing"))

    def _directions(self, sentence: Sentence) -> Iterator[Clue]:
        named = {key(token) for each in self._sentences[:40] for token in each.tagged("direction")}
        for last, token in pairwise([token_at([], 0), *sentence.tokens]):
            if token.has("direction") and (len(named) > 1 or stem(last.text) in ("go", "goe", "mov")):
                yield ACTION, token

    def _paired(self, sentence: Sentence) -> Iterator[Clue]:
        """What is offered as the alternative to a name is one too: "fit or tired"."""
        tokens = sentence.tokens
        for at in (at for at, token in enumerate(tokens) if token.text == "or"):
            pair = [token_at(tokens, at - 1), token_at(tokens, at + 1 + (token_at(tokens, at + 1).text == "the"))]
            for known, new in (pair, pair[::-1]):
                if (kind := self.kind(known)) and known.kind == "word" and is_content(new) and not new.has(*_VERBS):
                    yield kind, new

    def _tag(self, tokens: list[Token]) -> None:
        for at, token in enumerate(tokens):
            for inner in (item[-1] for item in token.items if token.kind == "group" and token.use is None):
                if (inner.kind == "word" or token.text[0] == "{") and (kind := self.kind(inner)):
                    self._mark(inner, kind)
            kind = self._kind_here(tokens, at)
            if kind and token.use is None:
                self._mark(token, kind)

    def _mark(self, token: Token, kind: str) -> None:
        self._of[token] = self._known[kind][key(token)]
        for tag, landing in (("stays", SAME), ("switches", OTHER), ("quits", END)):
            if kind == ACTION and token.has(tag):
                self.meanings[self._of[token]] = landing
        if kind == STATE and token.has("ending"):
            self.terminal.append(self._of[token])
        token.tags = frozenset({kind})
        token.symbol = frozenset()
        if token.kind != "word":
            token.kind = "label"
            token.take(f"the {kind} {self._of[token]}")

    def _kind_here(self, tokens: list[Token], at: int) -> str | None:
        token, last, following = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
        if token.kind == "label":
            kind = STATE if token.has("state-noun") else ACTION if token.has("action-noun", "way-noun") else None
            return kind if kind and key(token) in self._known[kind] else None
        if token.kind == "number":
            is_placed = last.text.casefold() in ("from", "to", "in", "→") or following.is_mark("→")
            return STATE if is_placed and key(token) in self._known[STATE] and not following.has("step") else None
        kind = self.kind(token) if token.kind == "word" else None
        if kind is None or token.has("marked") or last.has("state-noun" if kind == STATE else "action-noun") or last.is_mark(QUOTES):
            return kind
        if token.text in ("a", "A"):
            return None if _is_article(tokens, at) else kind
        if token.has("function"):
            is_clear = not token.has("grammar") and (following.is_value or following.has("chance", *_VERBS) or following.text in ("with", "and", "or", "("))
            is_last = following.is_mark(",.:;)") or following.text == "again"
            return kind if is_clear or (at and token.text.istitle()) or (is_last and (token.has("grammar") or last.has("owner", "choose", "and"))) else None
        return None if _is_verb(tokens, at, kind, self._known[kind][key(token)]) else kind


def _has_noun(tokens: list[Token]) -> bool:
    return len(tokens) == 2 and tokens[0].has("state-noun", "action-noun")


def _tag_marked(tokens: list[Token]) -> None:
    """Tag the words that stood in quotes, bold or code, which left a gap in the source on both sides."""
    gaps = [False, True, *(after.start - token.end > after.spaced for token, after in pairwise(tokens)), True, False]
    for at, token in enumerate(tokens):
        is_between = gaps[at + 3] and (gaps[at] or at == 0)  # the gaps are those of its neighbours
        if token.kind == "word" and gaps[at + 1] and gaps[at + 2] and not is_between and tokens[1:] and len(token.base) > 1 and not token.has("danger", "gamma", "alpha", "epsilon"):
            token.tags |= {"marked"}


def _join_quoted(tokens: list[Token]) -> None:
    """Make one word of "Low Battery"."""
    for at in range(len(tokens) - 2, 0, -1):
        pair = tokens[at : at + 2]
        are_names = all(token.kind == "word" and token.text.istitle() and len(token.text) > 2 for token in pair)
        if are_names and all(map(is_content, pair)) and not tokens[at - 1].is_mark(":"):
            tokens[at : at + 2] = [joined(pair, "word")]


def _open_labels(tokens: list[Token]) -> None:
    """Spell out the brackets that label an arrow or a name: "→ (go, 2) B", "B (0.3, +1)"."""
    for at in range(len(tokens) - 1, -1, -1):
        group = tokens[at]
        if group.kind == "group" and group.use is None and group.text[0] == "(" and not group.subject:
            if any(item[0].kind == "word" for item in group.items):
                inside = [each for item in group.items for each in (Token("mark", ",", item[0].start, item[0].start), *item)]
                tokens[at : at + 1] = [Token("mark", "(", group.start, group.start), *inside[1:], Token("mark", ")", group.end, group.end)]


def _is_article(tokens: list[Token], at: int) -> bool:
    following = token_at(tokens, at + 1)
    if tokens[at].text == "A" and at > 0 and not tokens[at - 1].is_mark(":"):
        return False
    is_verb = following.text.split(" ")[0].endswith("s") and (following.has(*_VERBS) or following.text in ("is", "has"))
    is_joined = following.text in ("and", "or", "to", "with", "in", "at", "you", "it", "the", "we", "has", "can", "always")
    return not (following.kind == "mark" or is_verb or is_joined)


def _is_verb(tokens: list[Token], at: int, kind: str, name: str) -> bool:
    """Whether a word that is also a name has its everyday sense here, as in "stay pays 1 and stays in A"."""
    token, last, following = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
    is_exact = token.name.casefold() == name.casefold()
    if is_exact and ((token.text.istitle() and at > 0) or following.is_mark(":")):
        return False
    if not token.has(*_VERBS, "rest", "step", "ask", "initial"):
        return False
    if kind == STATE:
        is_governed = token_at(tokens, before(tokens, at)).has("owner", "leaves", "arrives") or last.is_mark("→")
        return not (is_exact and (is_governed or following.is_mark("→:,") or following.text.endswith("s") or at == 0))
    if last.has("choose", "may", "sure", "policy") or last.text.casefold() in ("under", "of", "for", "if"):
        return False
    last = token_at(tokens, at - 2) if last.text.casefold() == "the" else last
    opens = strength(last) >= 3 or last.is_mark(":") or (last.text in ("you", "we") and token_at(tokens, at - 2).text.casefold() == "if")
    if token.text.endswith("ing"):
        return not (opens and last.text != "and") and not any(t.has("pay", "cost") and t.text.endswith("s") for t in tokens[at + 1 : at + 4])
    goes_on = following.text in ("in", "at", "on", "to", "put", "there", "where", "back", "into", "with", "w.p.")
    is_tail = last.has("rest") or (last.text in ("and", "you", "it", "the") and not opens)
    return not is_exact or is_tail or (goes_on and at > 0) or (last.text == "and" and following.kind == "mark" and following.text not in ":(")


def _listed(tokens: list[Token], at: int, is_sure: bool = False) -> Iterator[Token]:
    """The names in a list that begins here: "A, B and C", "{x, y}", "'up' or 'down'"."""
    while at < len(tokens) and (tokens[at].is_mark(QUOTES) or tokens[at].text in ("the", "to")):
        at += 1
    token = token_at(tokens, at)
    if token.kind == "group":
        yield from (item[-1] for item in token.items if len(item) == 1 and not item[0].is_mark("…"))
    elif is_content(token) or (is_sure and _is_named_anyway(tokens, at)):
        yield token
        at += 1 + token_at(tokens, at + 1).is_mark(QUOTES)
        if token_at(tokens, at).is_mark("("):
            at = next((place + 1 for place in range(at, len(tokens)) if tokens[place].is_mark(")")), at)
        joiners = [each for each in tokens[at : at + 2] if each.is_mark(",/") or each.text in ("and", "or")]
        following = token_at(tokens, at + len(joiners) + 1)
        is_subject = following.has(*_VERBS) and following.text.endswith("s") and joiners and joiners[-1].text != "or"
        is_unlike = len(token.base) == 1 and token_at(tokens, at + len(joiners)).text.islower() and len(token_at(tokens, at + len(joiners)).base) > 3
        if joiners and joiners[0] is tokens[at] and not is_subject and not is_unlike:
            yield from _listed(tokens, at + len(joiners), is_sure)


def _is_named_anyway(tokens: list[Token], at: int) -> bool:
    """A word that means something else, where only a name can stand: the last of "actions are hold and collect"."""
    token, following = token_at(tokens, at), token_at(tokens, at + 1)
    is_closed = following.is_mark(",.:;)" + QUOTES) or following.text in ("and", "or")
    is_subject = following.has("pay", "cost", "moves") and following.text.endswith("s")
    is_word = token.kind == "word" and not token.has("function", "gamma", "forever") and not token.text.endswith("s") and " " not in token.text
    is_word |= is_subject and token.kind == "word" and not token.has("grammar", "state-noun", "prize") and " " not in token.text
    return (is_word and (is_closed or is_subject)) or (token.kind == "word" and len(token.text) == 1 and token.text.isascii())


def _declared(sentence: Sentence) -> Iterator[Clue]:
    """After a noun that says what they are: "state A", "two actions, left and right", "S = {x, y}", "plan B"."""
    tokens = sentence.tokens
    for at, noun in enumerate(tokens):
        following = token_at(tokens, at + 1)
        kind = STATE if noun.has("state-noun") else ACTION if noun.has("action-noun", "way-noun") else None
        if noun.kind == "group" and noun.text[0] == "{" and (noun.subject or token_at(tokens, at - 1).text == "on"):
            letter = noun.subject.base if noun.subject else "S"
            yield from ((STATE if letter == "S" else ACTION, token) for token in _listed(tokens, at) if letter in "SA")
        if kind is None or noun.kind != "word" or (at == 0 and noun.text == "State" and sentence.is_request and not _is_code(following)):
            continue
        is_plural = noun.text.endswith("s")
        opens_list = following.is_mark(":=") or (is_plural and (following.is_mark(",(") or following.text == "are"))
        opens_list |= following.text in ("called", "named") or (following.is_mark(",") and token_at(tokens, at - 1).text in ("single", "one", "only"))
        found = list(_listed(tokens, at + 1 + opens_list, is_sure=noun.has("state-noun", "action-noun")))
        if is_plural and not opens_list and (not found[1:] or found[0].has(*_VERBS) and not found[1].has("direction") and token_at(tokens, at + 2).text not in ("and", ",")):
            found = [token for token in found if token.kind == "label" or _is_code(token)]
        if not is_plural and not opens_list:
            found = [token for token in found[:1] if token.text.istitle() or not token.text.endswith(("s", "ed", "ly")) or len(token.text) == 1]
            found = [token for token in found if token.text != "a" or kind == ACTION or not _is_article(tokens, at + 1)]
        if noun.has("way-noun"):
            found = [token for token in found if (token.kind == "label" or _is_code(token)) and not noun.has("step")] if not (is_plural and opens_list and not noun.has("step")) else found
        yield from ((kind, token) for token in found)
        adjective = token_at(tokens, at - 1)
        if not found and not is_plural and is_content(adjective) and token_at(tokens, at - 2).text.casefold() in ("the", "in"):
            if noun.text in ("state", "action", "option") or (noun.has("way-noun") and following.has("pay", "cost")):
                yield kind, adjective


def _valued(sentence: Sentence) -> Iterator[Clue]:
    """What has a value or is terminal is a state, unless the sentence is about action values."""
    tokens = sentence.tokens
    kind = ACTION if sentence.has("q-value") else STATE
    for at, token in enumerate(tokens):
        following = token_at(tokens, at + 1)
        if token.kind != "word":
            continue
        if token.has("worth") and following.text in ("of", "for") and not sentence.is_request:
            yield from ((kind, each) for each in _listed(tokens, at + 2) if not each.text.endswith("ing"))
        elif token.has("worth") or token.text in ("terminal", "absorbing"):
            place = at - 1
            while token_at(tokens, place).text in ("is", "are", "has", "(", ",", "a", "an", "which", "with", "currently"):
                place -= 1
            owner = token_at(tokens, place)
            is_stated = not token.has("worth") or any(each.is_value for each in tokens[at + 1 : at + 3])
            if is_stated and place < at - 1 and is_content(owner) and not owner.has("direction"):
                yield (kind if token.has("worth") else STATE), owner


def _coded(sentence: Sentence) -> Iterator[Clue]:
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.kind == "word" and _is_code(token) and not token_at(tokens, at + 1).is_mark("="):
            if token.text != "A" or not _is_article(tokens, at):
                is_chosen = token_at(tokens, at - 1).has("choose") or token.base == "a"
                if is_chosen or token.base in "sS" or is_arrival(tokens, at) or token_at(tokens, at + 1).is_mark("→"):
                    yield (ACTION if is_chosen else STATE), token


def _reached(sentence: Sentence) -> Iterator[Clue]:
    """Where a move leads, and where it comes from."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if not is_content(token) or token.has("direction", "tie") or (token.has(*_VERBS) and not (token.text.istitle() or token.has("marked"))):
            continue
        place = before(tokens, at)
        word, following = token_at(tokens, place), token_at(tokens, at + 1)
        is_moved = any(each.has("moves", "arrives", "rest", "chance", "leaves") or each.is_mark(":") for each in tokens[max(place - 4, 0) : place])
        is_moved &= not token_at(tokens, place - 1).has("choose", "may") or token_at(tokens, place - 1).has("moves")
        if is_arrival(tokens, at) and (word.text != "to" or is_moved) and not token.text.endswith(("ing", "ly")):
            yield from ((STATE, each) for each in _listed(tokens, at) if each is token or token_at(tokens, tokens.index(each) - 1).text == "or")
        elif word.text in ("is", "are") and token_at(tokens, place - 1).text in ("who", "that", "which", "when") and following.has("may"):
            yield STATE, token
        elif (word.has("leaves") and not sentence.is_request) or (following.is_mark("→") and word.kind == "mark" and _is_link(tokens, at + 1)):
            yield STATE, token


def _is_link(tokens: list[Token], arrow: int) -> bool:
    """Whether an arrow joins two states, unlike those of "left → 5" and "A, go → B"."""
    following = token_at(tokens, arrow + 1)
    is_paired = token_at(tokens, arrow - 2).is_mark(",") and arrow == 3
    return not is_paired and (is_content(following) or following.is_mark("(") or following.kind == "group")


def _chosen(sentence: Sentence) -> Iterator[Clue]:
    """After "may", "choose" and the like, with any rival that "or" brings in later."""
    tokens = sentence.tokens
    for at, verb in enumerate(tokens):
        is_if_you = verb.text in ("you", "we", "she", "he", "it") and token_at(tokens, at - 1).text.casefold() == "if"
        if verb.text.endswith("ings") or not (verb.has("choose", "may") or is_if_you or verb.text.casefold() == "always"):
            continue
        found = [token for token in takewhile(lambda t: token_at(tokens, tokens.index(t) - 1).text != "and" or not verb.has("may") if t in tokens else True, _listed(tokens, at + 1, is_sure=verb.has("may") and len(token_at(tokens, at + 1).text) > 1)) if not token.text.endswith("ly") and not (token.has(*_VERBS) and token.text.endswith("s") and (not is_if_you or token.has("moves")) or token.has("choose") and is_if_you)]
        if found and not (found[0].has("moves", "arrives", "ending") and token_at(tokens, at + 2).text in ("to", "the", "in")):
            yield from ((ACTION, token) for token in found if not token.has("expected", "ask") or not verb.has("may") or not sentence.is_request)
            yield from ((ACTION, token) for token in _rivals(tokens, at))


def _rivals(tokens: list[Token], at: int) -> Iterator[Token]:
    depth = 0
    for place in range(at, len(tokens) - 1):
        depth += tokens[place].is_mark("(") - tokens[place].is_mark(")")
        if depth == 0 and tokens[place].text == "or" and token_at(tokens, place - 1).is_mark(",;)"):
            word = tokens[place + 1 + (token_at(tokens, place + 1).text in ("to", "you", "she", "he", "it") and place + 2 < len(tokens))]
            is_plain = word.kind == "word" and not word.has("grammar", "choose", "may", "pay", "rest", "moves")
            yield from list(_listed(tokens, place + 1))[:1] or [word] * is_plain


def _heads(sentence: Sentence) -> Iterator[Clue]:
    """Before the colon of "left: ..." or "A, go: ..."."""
    tokens = sentence.tokens
    for arrow, opener, label in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if arrow.is_mark("→") and (opener.is_mark("(") or opener.kind == "group"):
            label = opener.items[0][0] if opener.items else label
            yield from [(ACTION, label)] if is_content(label) or label.text == "a" or label.has("stays") else []
    colon = next((at for at, token in enumerate(tokens[:6]) if token.is_mark(":→")), 0)
    head = [token for token in tokens[:colon] if not token.is_mark(",/" + QUOTES)]
    if not head or not all(token.kind == "word" and not token.has("function", "gamma", "prize", "sweep") for token in head):
        return
    if len(head) == 2 and tokens[1].is_mark(",/"):
        yield from zip((STATE, ACTION), head, strict=True)
    elif len(head) <= 2 and any(token.is_value for token in tokens[colon:]) and not head[0].symbol and head[0].text.casefold() not in ("t", "k", "time", "step") and not head[0].has("chance", "worth", "policy", "method", "wh", "state-noun", "action-noun", "cost", "rest", "initial", "return"):
        yield ACTION, head[0]


def _marked(sentence: Sentence) -> Iterator[Clue]:
    """A marked word that is no state is an action, if a reward or a move follows it."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.has("marked") and is_content(token) and token_at(tokens, before(tokens, at)).text.casefold() not in ("in", "at", "from", "is"):
            if any(each.has("pay", "cost", "moves") for each in tokens[at + 1 : at + 4]) and not sentence.is_request:
                yield ACTION, token


def _paying_subjects(tokens: list[Token]) -> Iterator[Token]:
    for at, token in enumerate(tokens):
        place = before(tokens, at)
        place -= token_at(tokens, place).text.casefold() in ("going", "moving")
        opens = strength(token_at(tokens, place)) or token_at(tokens, place).is_mark(":")
        if token.text == "A" and _is_article(tokens, at):
            continue
        if not opens or token.kind != "word" or token.has("nothing") or not (is_content(token) or token_at(tokens, at + 1).has("pay") and token.has("pay") and not token.has("prize") and token_at(tokens, at + 1).text.endswith("s") or token.text.endswith("ing") or token.has("stays", "quits")) or token.has("arrives", "function", "choose", "initial", "gamma") or token.has("leaves") and not token.has("quits"):
            continue
        rest = [each for each in tokens[at + 1 : at + 6] if not each.has("sure", "at-once")]
        length = next((n for n, each in enumerate(rest) if not (is_content(each) and not each.has(*_VERBS) or each.text in ("the", "it"))), 0)
        verb = token_at(rest, length)
        is_given = (verb.has("pay", "cost", "moves", "ending") or verb.has("stays", "switches") and (token.has(*_VERBS) or token.text.endswith("ing"))) and not verb.has("prize") and not stem(verb.text) in ("get", "receiv", "collect")
        is_placed = token.text.endswith("ing") and verb.has("leaves", "owner")
        if token.has("leaves") and (token.text.endswith("ing") and not verb.has("pay", "cost") or length):
            continue
        if token.has("moves") and (rest[:1] and (rest[0].has("direction") or rest[0].text in ("to", "from", "into"))):
            continue
        if is_placed or ((is_given or verb.text == "has" and any(t.has("prize", "cost") for t in rest[length : length + 3])) and (token.text.endswith("ing") or not verb.has("moves") or stem(verb.text) == "lead")):
            yield token


def _is_asked_about(tokens: list[Token], at: int) -> bool:
    """As in "the value of the lobby", "the best action at home" and "what is the lobby worth"."""
    place = before(tokens, at)
    is_owned = token_at(tokens, place).text in ("of", "in", "at") and token_at(tokens, place - 1).has("worth", "action-noun")
    return (is_owned or token_at(tokens, at + 1).text == "worth") and not tokens[at].text.endswith("ing")


def _placed(sentence: Sentence) -> Iterator[Clue]:
    """After "in" or "at", and any capital letter that is left."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        place = before(tokens, at)
        word = token_at(tokens, place).text.casefold()
        if token.kind == "word" and _is_code(token) and not token_at(tokens, at + 1).is_mark("=") and token.spaced:
            if token.text != "A" or not _is_article(tokens, at):
                yield STATE, token
        elif is_content(token) and token.kind == "word" and sentence.is_request and not token.has("way-noun") and _is_asked_about(tokens, at):
            yield STATE, token
        elif is_content(token) and token.kind == "word" and word in ("in", "at", "when", "from") and (place == 0 or token.text.istitle()):
            if not re.search("ing$|ly$", token.text):
                yield STATE, token
