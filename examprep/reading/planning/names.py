"""The states and actions of a question. Each token that names one gets the tag `state` or `action`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from examprep.reading.planning import action_clues, clues, mentions
from examprep.reading.planning.facts import END, NAMELESS, OTHER, SAME
from examprep.reading.planning.syntax import (
    ACTION,
    STATE,
    VERBS,
    is_article,
    is_content,
    is_finite_verb,
    is_gerund,
    key,
    listed,
    open_labels,
    plain_form,
    prepare,
)
from examprep.reading.sentences.clauses import Tokens, tagged, token_at, word_at
from examprep.reading.sentences.paper import Doubt, Paper, Sentence
from examprep.reading.sentences.spots import says, spots
from examprep.reading.sentences.tokens import Token, descend, joined, take
from examprep.reading.sentences.vocabulary import vocabulary

MOST_LINES = 30  # that are compared, which keeps reading linear
IMPLIED_LANDINGS = {"stays": SAME, "switches": OTHER, "quits": END}


class Names:
    def __init__(self, paper: Paper) -> None:
        self.declared: list[str] = []  # the states in the order of their list
        self.row: list[str] = []  # the states of a corridor, from left to right
        self.is_every_move_tried = any(each.has("chance", "even", "value-iteration") for each in paper.passages)
        self.offered: set[str] = set()  # the actions that are listed with others, and so must all be described
        self.weak: set[str] = set()  # states known only from "in X" or "at X", which may be mere scenery
        self.terminal: list[str] = []  # states whose names say so
        self.implied: dict[str, str] = {}  # the landing that an action's name implies, as for "stay"
        self.are_tabled = False  # whether a table gives the moves
        self._sentences = [sentence for passage in paper.passages for sentence in passage.sentences]
        self._known: dict[str, dict[str, str]] = {STATE: {}, ACTION: {}}
        self._certain: set[str] = set()
        self._of: dict[Token, str] = {}
        self._invented = 0
        for line in (line for passage in paper.passages for line in passage.lines):
            prepare(line.tokens)

    @property
    def states(self) -> list[str]:
        return list(self._known[STATE].values())

    @property
    def actions(self) -> list[str]:
        return list(self._known[ACTION].values())

    def __call__(self, token: Token) -> str:
        return self._of[token]

    def kind(self, token: Token) -> str | None:
        """The state "rested" and the action "rest" share a key, and are told apart by their spelling."""
        name = key(token)
        state, is_action = self._known[STATE].get(name), name in self._known[ACTION]
        if state and (not is_action or state.casefold() == token.name.casefold()):
            return STATE
        return ACTION if is_action else None

    def add(self, kind: str, tokens: Tokens | str) -> str:
        """A name that is certain, as in a table's column or in Q(s, a). It may have several words."""
        tokens = [Token("word", tokens, 0, 0)] if isinstance(tokens, str) else tokens
        has_noun = len(tokens) == 2 and tokens[0].has("state-noun", "action-noun")
        words = list(tokens[-1:] if has_noun or tokens[-1].kind == "label" or tokens[-1].subject else tokens)
        token = joined(words, "word") if words[1:] else words[0]
        name = self._known[kind].setdefault(key(token), token.name)
        self._certain.add(name)
        take(descend(words), f"the {kind} {name}")
        return name

    def is_passing(self, name: str | None) -> bool:
        """Whether it comes only once, and in no symbol or table."""
        return name not in self._certain and list(self._of.values()).count(name or "") == 1

    def invented(self) -> str:
        """A name for a landing that has none."""
        self._invented += 1
        return f"{NAMELESS}{self._invented}"

    def numbered(self, kind: str, count: int) -> list[str]:
        """The names that go with the entries of a vector: those that are listed, or else numbers."""
        if kind == STATE and not self.declared:
            self.declared = self._only_list(count)
        known = self.actions if kind == ACTION else self.declared or sorted(set(self.states) - {"s", "s'"})
        is_run = all(len(a) == len(b) and ord(b[-1]) - ord(a[-1]) == 1 for a, b in pairwise(known))  # A, B, C
        if len(known) == count and (kind == ACTION or self.declared or is_run):
            return known
        prefixes = {name.rstrip("0123456789") for name in known} or {""}
        names = [f"{min(prefixes)}{number}" for number in range(1, count + 1)]
        if not set(known) <= set(names) or (kind == STATE and not known and self._lists_states()):
            raise Doubt(f"It is not clear which {kind} each of the {count} entries belongs to.")
        return names

    def _lists_states(self) -> bool:
        """As "the states trial, paying or gone" does, whose names are words of ours."""
        nouns = (spot for line in self._sentences if not line.is_request for spot in spots(line.tokens))
        return any(says(it.token, "states") and it.following.kind == "word" and it.near(2).text == "," for it in nouns)

    def _only_list(self, count: int) -> list[str]:
        """As in "the matrix over (sun, rain)"."""
        for tokens in (sentence.tokens for sentence in self._sentences if not sentence.is_request):
            for words in (list(listed(tokens, at, word_at(tokens, at - 1) == "(")) for at in range(len(tokens))):
                are_names = all(is_content(word) or word.text == "a" for word in words)
                if len(words) == count and ACTION not in map(self.kind, words) and are_names:
                    return [self.add(STATE, [word]) for word in words]
        return []

    def find(self) -> None:
        """Look for names in the sentences, by the firmest kinds of clue first, and then tag every mention."""
        sentences = self._sentences
        for sentence in sentences:
            self._join_known(sentence.tokens)
            open_labels(sentence.tokens)
        pairs = [pair for sentence in sentences for pair in pairwise(sentence.tokens)]
        for noun, name in pairs:
            name.tags -= {"pay", "cost"} if noun.text == "state" and self.kind(name) else set()  # as for "state dock"
        self._nouns = {key(noun) for noun, name in pairs if name.kind == "label"}
        words = [token for sentence in sentences for token in sentence.tokens if not token.has("marked")]
        is_paid = any(word.means("prize", "cost", "gamma", "undiscounted", "ending") for word in words)
        self._has_no_moves = not is_paid and any(word.means("q-value") for word in words)
        self._introduced = {key(noun) for word, noun in pairs if says(word, "a", "an") and not noun.has("wager")}
        self._follow(partial(clues.conditions, mentions=Counter(key(word) for word, _ in pairs)))
        self._drop_bearer()
        of_states = [clues.declared, clues.valued, clues.coded, *([] if self._has_no_moves else [clues.reached])]
        for finder in (*of_states, action_clues.chosen, self._labels, action_clues.marked):
            self._follow(finder)
        self._follow(self._rivals(action_clues.offers))
        self._follow(self._rivals(action_clues.items))
        self._follow(self._rivals(action_clues.payers if self.offered else action_clues.subjects, is_gerund))
        self._follow(self._rivals(action_clues.gerunds))
        self._follow(self._rivals(action_clues.directions, lambda token: token.has("moved")))
        self._follow(clues.placed)
        self._follow(action_clues.asked)
        self._follow(self._alternatives)
        self._shorten()
        for sentence in sentences:
            self._tag(sentence.tokens)

    def _drop_bearer(self) -> None:
        """In "a good pump earns 5, a worn pump 1, and the pump stays worn", the pump says nothing."""
        lines = [sentence.tokens for sentence in self._sentences]
        states = set(self._known[STATE])
        bearers = clues.bearers(lines, states)
        for tokens in lines if bearers else ():
            for at in reversed([at for at, token in enumerate(tokens) if at and key(token) in bearers]):
                if key(tokens[at - 1]) in states:
                    del tokens[at]
                elif says(tokens[at - 1], "the"):
                    tokens[at - 1 : at + 1] = vocabulary("planning").tag([replace(tokens[at], text="it", base="it")])

    def _follow(self, finder: Callable[[Sentence], clues.Clues]) -> None:
        for sentence in self._sentences:
            found = [(kind, token) for kind, token in finder(sentence) if self._accepts(kind, token, sentence.tokens)]
            if found:
                self._learn(found, finder, sentence.is_request)

    def _learn(self, found: list[tuple[str, Token]], finder: Callable[[Sentence], clues.Clues], is_asked: bool) -> None:
        listed: dict[str, list[str]] = {STATE: [], ACTION: []}
        for kind, token in found:
            if finder is clues.placed and not self.kind(token):
                self.weak.add(token.name)
            name = self._known[kind].setdefault(key(token), token.name)
            listed[kind] += [] if name in listed[kind] else [name]
        if finder is clues.declared and len(listed[STATE]) > max(len(self.declared), 1):
            self.declared = listed[STATE]
        if finder in (clues.declared, action_clues.chosen) and listed[ACTION][1:] and not is_asked:
            self.offered.update(listed[ACTION])

    def _accepts(self, kind: str, token: Token, tokens: list[Token]) -> bool:
        if key(token) in self._known[kind] or token.kind != "word":
            return True
        at = tokens.index(token) if token in tokens else -2
        beside = [token_at(tokens, at - 1), token_at(tokens, at + 1)]
        is_part_of_name = any(each.kind == "word" and is_content(each) and self.kind(each) == kind for each in beside)
        is_direction = kind == STATE and at >= 0 and mentions.is_direction(tokens, at)
        is_noun = key(token) in self._nouns or (token.text.endswith("s") and token.has("ending", "quits", "way-noun"))
        is_deed = kind == ACTION and self._known[STATE].get(key(token), "").endswith("ed") and token.text[-2:] != "ed"
        return not ((self.kind(token) and not is_deed) or is_part_of_name or is_direction or is_noun)

    def _rivals(
        self, finder: Callable[[Sentence], clues.Clues], stands_alone: Callable[[Token], bool] | None = None
    ) -> Callable[[Sentence], clues.Clues]:
        """The finder's clues, if they give more than one action between them. "A robot" is never one."""
        found = {
            sentence: [each for _, each in finder(sentence) if is_gerund(each) or key(each) not in self._introduced]
            for sentence in self._sentences
        }
        new = {key(token) for tokens in found.values() for token in tokens if self.kind(token) != STATE}
        are_several = len(new if finder is action_clues.directions else new | set(self._known[ACTION])) > 1

        def kept(sentence: Sentence) -> clues.Clues:
            return ((ACTION, each) for each in found[sentence] if are_several or (stands_alone and stands_alone(each)))

        return kept

    def _labels(self, sentence: Sentence) -> clues.Clues:
        """Lines that are labelled alike are all about states, if one of them is."""
        found = list(action_clues.labels(sentence))
        if len(found) == 1 and sentence.has("moves", "stays", "ending"):
            rivals = (list(action_clues.labels(other)) for other in self._sentences[:MOST_LINES])
            is_state = any(len(pairs) == 1 and self.kind(pairs[0][1]) == STATE for pairs in rivals)
            found = [(STATE, found[0][1])] if is_state else found
        return iter(found)

    def _alternatives(self, sentence: Sentence) -> clues.Clues:
        """What is offered beside a name is one too: "fit or tired"."""
        tokens = sentence.tokens
        verb = token_at(tokens, 1)
        if verb.has("moves") and is_finite_verb(verb) and is_content(tokens[0]):  # "Egg leads to larva, larva leads to"
            pairs = (pair for other in self._sentences[:MOST_LINES] for pair in pairwise(other.tokens))
            is_echoed = any(after.text == verb.text and self.kind(word) == STATE for word, after in pairs)
            yield from [(STATE, tokens[0])] if is_echoed else []
        for at in (at for at, token in enumerate(tokens) if token.text == "or"):
            pair = [token_at(tokens, at - 1), token_at(tokens, at + 1 + (word_at(tokens, at + 1) == "the"))]
            for known, new in (pair, pair[::-1]):
                if known.kind == "word" and (kind := self.kind(known)) and is_content(new) and not new.has(*VERBS):
                    yield kind, new

    def _shorten(self) -> None:
        """Call an action "wait" rather than "Waiting" or "waits"."""
        if self._certain.issuperset(self.actions):
            return
        forms = defaultdict(list)
        tokens = [token for sentence in self._sentences for token in sentence.tokens]
        for token in (token for token in descend(tokens) if token.kind == "word"):
            forms[key(token)].append(token.name)
        exact = {name for token in tokens for name in token.names} | {token.name for token in tagged(tokens, "marked")}
        verbs = {key(word) for last, word in pairwise(tokens) if says(last, "he", "she")}
        known = self._known[ACTION]
        are_deeds = all(each in verbs or any(form.endswith("ing") for form in forms[each]) for each in known)
        for each, name in known.items():
            is_noun = set(forms[each]) == {name} and name.islower() and not are_deeds  # "racing, darts or pinball"
            if name not in self._certain and not is_noun:
                plain = plain_form([name, *forms[each]], each in verbs)
                known[each] = min(exact.intersection(forms[each]) - set(self.states), key=len, default=plain)
                self.offered = {known[each] if other == name else other for other in self.offered}

    def _join_known(self, tokens: list[Token]) -> None:
        """Make one token of a name with several words, and of a cell such as (1, 2)."""
        longer = {name.casefold() for known in self._known.values() for name in known.values() if " " in name}
        has_cells = any(name.startswith("(") for name in self._known[STATE])
        for at in reversed(range(len(tokens))) if longer or has_cells else ():
            is_cell = has_cells and len(tokens[at].items) == 2 and all(map(str.isdecimal, tokens[at].names))
            if tokens[at].kind == "group" and tokens[at].use is None and is_cell:
                self._known[STATE].setdefault(tokens[at].name, tokens[at].name)
                take(descend([tokens[at]]), "a state")
                tokens[at] = Token("word", tokens[at].name, tokens[at].start, tokens[at].end)
            for words in (tokens[at : at + length] for length in (3, 2) if longer and at + length <= len(tokens)):
                if joined(words, "word").name.casefold() in longer:
                    tokens[at : at + len(words)] = [joined(words, "word")]

    def _tag(self, tokens: list[Token]) -> None:
        for at, token in enumerate(tokens):
            if token.use or token.kind == "mark":
                continue
            if token.kind == "group" and token.text[0] == "{":
                for item in token.items:
                    self._mark(item[-1], self.kind(item[-1]))
            elif self.kind(token):
                is_paying = mentions.is_paying(tokens, at)
                self._mark(token, self._kind_here(tokens, at))
                token.tags |= {"pay"} if is_paying else set()

    def _mark(self, token: Token, kind: str | None) -> None:
        if kind is None:
            return
        name = self._of[token] = self._known[kind][key(token)]
        if kind == ACTION:
            self.implied.update((name, landing) for tag, landing in IMPLIED_LANDINGS.items() if token.has(tag))
        elif token.has("ending"):
            self.terminal.append(name)
        token.tags, token.symbol = frozenset({kind}), frozenset()
        if token.kind != "word":
            token.kind = "label"
            token.take(f"the {kind} {name}")

    def _kind_here(self, tokens: list[Token], at: int) -> str | None:
        """Whether a token that is spelt like a name is one here."""
        token, last, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
        if token.kind == "label":
            told = STATE if token.has("state-noun") or after.is_mark("→") else ACTION
            told = told if told == STATE or token.has("action-noun", "way-noun") else ""
            return told if key(token) in self._known.get(told, ()) else None
        if token.kind == "number":
            return STATE if key(token) in self._known[STATE] and mentions.is_numbered_state(tokens, at) else None
        kind = self.kind(token) if token.kind == "word" else None
        if kind == ACTION and (last.has("noise") or (token.has("direction") and after.text == "of")):
            return None  # "slips left", "to the right of B"
        if kind is None or token.has("marked") or last.has(f"{kind}-noun"):
            return kind
        if token.text in ("a", "A"):
            return None if is_article(tokens, at) else kind
        if kind == ACTION and self._has_no_moves and not token.has("grammar", "ask"):
            return kind
        if token.has("grammar", "return") or (token.has("function") and after.has("term", "data")):
            return kind if mentions.stands_as_name(tokens, at) else None
        is_exact = token.name.casefold() == self._known[kind][key(token)].casefold()
        is_ambiguous = token.has(*VERBS, "rest", "step", "ask", "initial") and not (is_exact and after.is_mark(":"))
        is_name = mentions.is_state_here if kind == STATE else mentions.is_action_here
        return kind if not is_ambiguous or is_name(tokens, at, is_exact) else None
