"""Whose a number in a sentence is: "the Kitchen at 12", "9 for wait", "the best entry there is 7", "all start at 0"."""

from dataclasses import dataclass
from itertools import pairwise, takewhile

from examprep.reading.facts.candidates import Mention, NameOf, name_runs
from examprep.reading.facts.values import entries
from examprep.reading.facts.values.entries import BEST, CHANCES, EVERY, HERE, NEXT_TAKEN, TAKEN, THERE, Entry, kind_of
from examprep.reading.facts.values.names import Names, is_pair
from examprep.reading.facts.values.symbols import ACTION_LETTERS, Key, key_of
from examprep.reading.sentences.spots import Spot, first, has, has_mark, is_plural, says, spots
from examprep.reading.sentences.tokens import Token, take

INITIAL, PRESENT = {"init", "initial"}, {"current", "cur", "old"}  # in names from code
LATER = 40  # characters by which a list of names counts as further off if it comes after its numbers


def told_entries(kind: str, mention: Mention, names: Names, context: str | None) -> list[Entry]:
    """The entries of a mention that is known to be of this kind. `context` is the state last spoken of."""
    values, words = mention.values, own_words(mention, names)
    calls = [token for token in words if token.kind == "call" and kind_of([token]) == kind and token.use is None]
    pairs = [key for token in words if (is_pair(token) or token in calls) and (key := key_of(token, names))]
    states, actions = _named(mention, words, names.state), _named(mention, words, names.action)
    endings = ("ing", "s") if kind in CHANCES else ("ing",)
    actions = actions or [name for t in words if t.text.endswith(endings) and (name := names.inflected_action(t))][-1:]
    if says(words, "rest") and not (actions or states) and values[0].value != 0:
        return []  # it may be an action, and not "the rest"
    owners = _Owners(kind, words, pairs, states, actions, _opening_state(mention, names) or context)
    keys = owners.listed(len(values)) if len(values) > 1 else owners.single()
    if keys:
        take((token for token in words if token.kind == "label" or is_pair(token)), "a name")
        take([] if mention.sentence.is_request else calls, "given")
    symbol = next((token for token in words if kind_of([token]) == kind), None)
    return [entries.entry(kind, *key, values[at % len(values)], symbol) for at, key in enumerate(keys)]


def _opening_state(mention: Mention, names: Names) -> str | None:
    """That of "In B, the options are rated..."."""
    tokens = mention.sentence.tokens
    opening = list(takewhile(lambda token: not token.is_mark(",:"), tokens[:7]))
    others = [token for token in tokens[len(opening) :] if names.state(token) or token.has("to", "next-state")]
    is_only = not any(token.start < mention.values[0].start for token in others)
    is_place = (1 < len(opening) < 5 and opening[0].has("at")) or (len(opening) < 7 and says(opening[:1], "when"))
    return names.state(opening[-1]) if is_place and is_only else None


def own_words(mention: Mention, names: Names) -> list[Token]:
    """The words that say whose it is: those before it in its clause, and a phrase such as "for wait" after it."""
    lead, tail, word = _lead(mention, names), mention.tail, first(mention.tail)
    opens_next = word.has("onward") or says(word, "to") or (word.is_mark("(") and not has_mark(tail, ")"))
    opens_next = opens_next and tail == mention.after and tail[-1] is not mention.sentence.tokens[-1]
    is_own = word.has("owner", "every", "onward", "initial") or says(word, "(", "#", "∀", "if", "when", "as")
    is_own |= len(tail) == 1 and mention.values[0].has("percent") and bool(names.action(word))  # "25% left"
    if not is_own or opens_next or says(word, "with"):
        return lead
    ends = (at for at, token in enumerate(tail) if token.has("wh") or says(token, ")", "except", "apart from"))
    return lead + tail[: next(ends, len(tail))]


def _means_both_entries(word: Spot) -> bool:
    """Unlike "valued by both" and "both value it", which speak of two learners."""
    return says(word.token, "both") and not says(word.previous, "by") and not says(word.following, "value", "rate")


def pieces(token: Token) -> set[str]:
    """The words of a name from code, such as next_q_max."""
    return set(token.text.casefold().split("_")) if "_" in token.text and token.kind == "word" else set()


def _lead(mention: Mention, names: Names) -> list[Token]:
    """Its clause, which goes on across the commas and the "and" of a list of names."""

    def is_named(token: Token) -> bool:
        return bool(names.either(token)) or is_pair(token) or (token.kind == "call" and not token.use)

    before, start = mention.before, len(mention.before) - len(mention.lead)
    is_shared = len(mention.values) > 1 or has(before[start:] + mention.tail[:1], "all")
    is_shared |= says(before[start:], "are", "values")
    while is_shared and start > 1 and is_named(before[start - 2]) and any(map(is_named, before[start : start + 2])):
        ends = (at + 1 for at in range(start - 1) if before[at].is_mark(",;") or before[at].has("boundary"))
        start = max(ends, default=0)
    describes = says(before[start : start + 1], "which") or has(before[start : start + 2], "value")
    is_apposed = start > 1 and before[start - 1].is_mark(",") and describes and not any(map(is_named, before[start:]))
    is_apposed |= len(before) - 3 < start > 1 and before[start - 2].kind == "call" and before[start - 2].use is None
    is_of_state = is_apposed and names.state(before[start - 2]) and says(before[start:][:1], "valued", "worth", "which")
    if is_apposed and (is_of_state or names.action(before[start - 2]) or before[start - 2].kind == "call"):
        return before[start - 2 :]  # "picks dive, rated 1"
    return before[start - (start > 0 and says(before[start - 1], "then", "and then")) :]


def _named(mention: Mention, words: list[Token], find: NameOf) -> list[str]:
    """The names among the words. For a list, as many names listed together anywhere in the sentence will do."""
    place, count = mention.values[0].start, len(mention.values)
    if runs := [run for run in (name_runs(mention.sentence.tokens, find) if count > 1 else ()) if len(run) == count]:
        run = min(runs, key=lambda run: abs(run[0].start - place) + LATER * (run[0].start > place))
        take(run, "a name")
        return [find(token) or "" for token in run]
    found = [token for token in words if find(token) and token.use != "one of the actions"]
    if not any(len(run) == len(found) for run in name_runs(words, find)):
        found = [token for token in found if token.start > place][:1] or found[-1:]
    return [find(token) or "" for token in found]


@dataclass
class _Owners:
    kind: str
    words: list[Token]
    pairs: list[Key]
    states: list[str]
    actions: list[str]
    context: str | None

    def listed(self, count: int) -> list[Key]:
        states, actions = self.states or [state for state, _ in self.pairs[:1]], self.actions
        if len(self.pairs) == count:
            return self.pairs
        if len(states) == count:
            return [(state, actions[0] if len(actions) == 1 else None) for state in states]
        if len(states) > 1 or len(actions) not in (0, 1, count):
            return []
        is_of_states = any(token.base in ("V", "v", "e") for token in self.words)
        if is_of_states and not any(map(entries.is_for_actions, self.words)):
            return [(entries.position(at), None) for at in range(count)]
        state = states[0] if states else self._place(THERE) if self.kind == "value" else EVERY
        return [(state, actions[at] if len(actions) == count else entries.position(at)) for at in range(count)]

    def single(self) -> list[Key]:
        """One number may be that of several states or actions."""
        words, states, actions = self.words, self.states, self.actions
        is_general = has(words, "every", "other", "per-step") or any(INITIAL & pieces(t) for t in words)
        is_general |= any(map(_means_both_entries, spots(words)))
        is_best = has(words, "best", "greedy", "best-action") or any({"max", "best"} & pieces(t) for t in words)
        if self.pairs and not (self.pairs == [("s", "a")] and has(words, "every")):
            is_row = is_best and self.pairs[-1][1] in (None, EVERY, *ACTION_LETTERS)
            return [(self.pairs[-1][0], BEST)] if is_row else self.pairs if has(words, "all") else self.pairs[-1:]
        if self.kind in CHANCES:
            unnamed = BEST if is_best else EVERY if is_general else TAKEN
            return [(states[-1] if states else EVERY, action) for action in actions or [unnamed]]
        if is_best:
            return [(self._place(THERE), BEST)]
        if actions or len(states) > 1:
            places = states or [EVERY if is_general else self._place(HERE)]
            return [(state, action or None) for state in places for action in actions or [""]]
        if is_general or (not states and self._is_start()):
            is_local = (self._is_onward() or says(words, "there", "whose")) and not has(words, "initial")
            return [(self._place(THERE), EVERY) if states or is_local else (EVERY, None)]
        is_ahead = not states and (self.context == THERE or self._is_onward())
        is_chosen = is_ahead and has(words, "action") and has(words, "does")
        return [(THERE, NEXT_TAKEN) if has(words, "next-action") or is_chosen else (self._place(HERE), None)]

    def _place(self, default: str) -> str:
        if self.states:
            return self.states[-1]
        if self._is_onward():
            return THERE
        is_of_action = self.actions and has_mark(self.words, "(")  # "chose open (current estimate 10)"
        is_said = any(token.has("present") and not says(token, "now", "currently") for token in self.words)
        is_left = any(one.has("from") and two.text == "a" for one, two in pairwise(self.words))
        is_present = (is_said and not is_of_action) or is_left or any(PRESENT & pieces(token) for token in self.words)
        return HERE if is_present and default == HERE else self.context or default

    def _is_onward(self) -> bool:
        """Whether the words point at the next state: s', `next_q`, "afterwards", "moves to", "then a state"."""
        for token in self.words:
            is_primed = token.sup == "'" or "+1" in token.sub or bool({"next", "prime"} & pieces(token))
            is_loose = says(token, "then", "where", "there", "whose")
            if is_primed or (token.has("next-state", "next-action", "onward") and not is_loose):
                return True
        for verb, word in pairwise(self.words):
            leads = says(verb, "then", "and then", "at", "to") or (verb.has("to") and not verb.has("equals"))
            if (verb.has("does") and says(word, "to", "into")) or (leads and word.text in ("a", "one", "another")):
                return True
        return says(self.words, "then", "and then") and says(self.words, "a")

    def _is_start(self) -> bool:
        """Whether it is where the whole table starts: "the values are initialised to", "a table of", "Q starts at"."""
        nouns = [token for token in self.words if kind_of([token])]
        is_table = any(token.text.endswith("table") for token in nouns) and not has(self.words, "figure")
        is_whole = any(is_plural(noun) or noun.text.endswith("function") or noun.text in ("Q", "V") for noun in nouns)
        return not self._is_onward() and (is_table or (is_whole and has(self.words, "initial")))
