"""Values, traces and chances in words. `values.prose` finds their owners; this adds what the story so far implies."""

from dataclasses import replace
from itertools import pairwise

import sympy

from examprep.reading.facts.values import entries
from examprep.reading.facts.values.entries import BEST, CHANCES, EVERY, HERE, NEXT_TAKEN, TAKEN, THERE, Entry
from examprep.reading.facts.values.names import Names
from examprep.reading.facts.values.prose import told_entries
from examprep.reading.learning.facts import END, Facts, has_rewards
from examprep.reading.learning.prose.roles import Amount
from examprep.reading.learning.prose.story import Story
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import Spot, first, has, is_strange, says
from examprep.reading.sentences.tokens import Token, take

ROLES = ("value", "trace", "chance")
ALL_ZERO = Entry("value", EVERY, None, sympy.S.Zero)


class Estimates:
    def __init__(self, story: Story, facts: Facts, names: Names, is_observed_first: bool) -> None:
        """`is_observed_first` where a ratio is wanted and no policy is called the behaviour: that is told first."""
        self.story, self.entries, self.names = story, facts.entries, names
        self._is_observed_first = is_observed_first
        self._policy = "behaviour" if is_observed_first else "policy"  # whose chances are being spoken of
        self._is_on_the_way = False  # whether a value is said to be that of a state between the steps
        self._last = Sentence([])  # that of the last entry
        self._chance: tuple[Sentence, Entry] | None = None  # the last one, whose state a parallel clause shares

    def notice(self, token: Token, sentence: Sentence) -> None:
        if token.has("evaluates") and (self._is_observed_first or says(token, "evaluate")):
            self._policy = "" if sentence.has("gathers") else "policy"
        if token.means(*CHANCES, "target") and not self.names.either(token) and not says(token, "policy"):
            self._policy = "behaviour" if token.means("behaviour") else "policy"

    def read(self, amount: Amount) -> None:
        mention = amount.mention
        if amount.role == "value" and self._is_of_terminal(amount):
            reasons = [word for word in mention.before if word.has("terminal") or says(word, "except", "apart from")]
            take([*mention.values, *reasons], "the value of a terminal state")
            return
        kind = self._whose_chance(amount) if amount.role == "chance" else amount.role
        is_apart = self.story.place == END or has(amount.words, "on-the-way")
        if not kind:
            raise Doubt("It is not clear which policy has which chances.")
        found = told_entries(kind, mention, self.names, None if is_apart else self.story.place)
        found = [self._in_context(each, amount) for each in found]
        is_of_all = says(amount.words, "traces") and not any(map(self.names.either, amount.words))
        if kind == "trace" and found and found[0].value == 0 and (is_of_all or found[0].state in (EVERY, HERE)):
            is_shared = any(word.means("value") and says(joiner, "and") for word, joiner in pairwise(mention.before))
            found = [replace(found[0], state=EVERY), *[ALL_ZERO] * is_shared]
        ahead = [token for token in amount.words if token.has("ahead") and token.use != "a step"][-1:]
        is_open = len(found) == 1 and found[0].action in (None, EVERY) and not any(map(self.names.state, amount.words))
        if ahead and kind == "value" and is_open and found[0].state in (HERE, THERE, self.story.place):
            found = [replace(found[0], state=f"s{ahead[0].take('a step')}", action=None)]
        if has(amount.words, "not-next") and any((each.state, each.action) == (THERE, BEST) for each in found):
            raise Doubt(f"It is not clear that {found[0].value} is the best value in the next state.")
        self.entries += found
        self._last = mention.sentence
        is_first = says(mention.sentence.tokens[:2], "first")  # "the first reaches a state worth 4"
        is_first |= [len(episode) for episode in self.story.told() if has_rewards([episode])] == [len(self.entries)]
        self._is_on_the_way |= kind == "value" and (is_first or mention.sentence.has("on-the-way"))
        self._chance = (mention.sentence, found[-1]) if kind in CHANCES and found else self._chance
        places = [each.state for each in found if each.state == THERE or self.names.knows("state", each.state)]
        self.story.place = places[-1] if places else self.story.place

    def drop_unavailable(self, word: Spot) -> None:
        """As in "left is not available in B", where no starting value would stand in for the one that is dropped."""
        actions, states = (set(map(find, word.clause)) - {None} for find in (self.names.action, self.names.state))
        places = states or {THERE, self.story.step.next}
        barred = [each for each in self.entries if each.action in actions and each.state in places]
        is_sure = not says(word.lead, "if", "when") and all(each.state != EVERY for each in self.entries)
        if is_sure and len(barred) == len(actions) == 1:
            self.entries.remove(barred[0])
            take([word.token, *(token for token in word.tokens if token.has("drop"))], "an action not on offer")

    def read_zeroed(self, spot: Spot) -> None:
        """As in "Q and e are zeroed"."""
        kinds = {entries.kind_of([token]) for token in spot.tokens if not token.subject and token.kind != "call"}
        if ("value" in kinds or "trace" not in kinds) and not has(spot.clause, "terminal"):
            spot.token.take("every value")
            self.entries.append(ALL_ZERO)

    def place_on_the_way(self, steps: int, ends: bool) -> None:
        """Where they have no names, one value for each state that the steps reach: "after the first it is worth 3"."""
        reached = [each for each in self.entries if each.state in (HERE, THERE) or entries.is_position(each.action)]
        is_list = len(reached) > 1 and all(each.action for each in reached) and not self.names.all("action")
        is_told = (is_list and ends) or (self._is_on_the_way and reached == self.entries)
        is_onward = self._last.has("onward", "next-state", "to")
        is_each_landing = is_list and is_onward and not ends and len(reached) == steps
        is_placed = (is_told and len(reached) == steps - 1) or is_each_landing
        if is_placed and all(each.kind == "value" for each in reached) and not self.names.all("state")[1:]:
            for at, each in enumerate(reached, 1):
                self.entries[self.entries.index(each)] = replace(each, state=f"s{at}", action=None)

    def number_rivals(self) -> None:
        """Several unnamed values or chances of the next state are a list: "one worth 7 and one worth 3"."""
        landing = self.story.step.next if self.story.step.action else None
        for key in (("value", THERE, None), ("value", landing, None), ("policy", EVERY, TAKEN)):
            places = [at for at, each in enumerate(self.entries) if (each.kind, each.state, each.action) == key]
            for index, at in enumerate(places if len(places) > 1 else ()):
                self.entries[at] = replace(self.entries[at], action=entries.position(index))

    def _whose_chance(self, amount: Amount) -> str:
        """As in "0.3 under b"; or else the policy last spoken of."""
        tail = amount.mention.tail
        words = [token for token in tail[:4] if not (token.has("chance") or self.names.action(token))]
        word = first(token for token in words if entries.kind_of([token]) in CHANCES)
        return (entries.kind_of([word]) if says(tail[:3], "under", "for", "by") else None) or self._policy

    def _in_context(self, new: Entry, amount: Amount) -> Entry:
        mention, last = amount.mention, self.entries[-1] if self.entries else new
        sentence, chance = self._chance or (None, new)
        is_parallel = sentence is mention.sentence and not mention.sentence.has("every")
        if is_parallel and (new.kind, new.state) == (chance.kind, EVERY):
            return replace(new, state=chance.state)
        is_of_one_action = says(amount.words, "action") and not has(amount.words, "only")
        if is_of_one_action and (new.kind, new.state, new.action) == ("value", self.story.step.next, None):
            return replace(new, action=NEXT_TAKEN)  # which need not be the best there
        is_beside = last.kind != new.kind and new.action in (TAKEN, None) and self._last is mention.sentence
        if is_beside and self.names.knows("action", last.action or "") and not any(map(is_strange, mention.before)):
            return replace(new, action=last.action)  # "left (Q = 7) with probability 0.5"
        return new

    def _is_of_terminal(self, amount: Amount) -> bool:
        """Whether it only says that a terminal state is worth 0, and nothing of the other states."""
        words = amount.words
        near = words if has(words, "terminal") else amount.mention.before[-8:]
        is_named = any(token.text.casefold().startswith(("terminal", "absorbing")) for token in near)
        is_general = any(word.has("every", "initial") and not after.has("terminal") for word, after in pairwise(words))
        others = [name for token in words if (name := self.names.state(token)) and name not in self.story.terminal]
        is_stale = has(amount.mention.before + words, "stale") and amount.mention.sentence.has("terminal")
        if is_stale and not self.story.is_over:
            raise Doubt("It is not clear which state the old entry is for.")
        is_zero = [token.value for token in amount.mention.values] == [0]
        return ((is_zero and is_named) or is_stale) and not is_general and not others
