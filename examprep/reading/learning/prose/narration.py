"""Reading a passage's sentences in order: each number by its role, and each state and action as part of the story."""

import re
from collections import defaultdict
from typing import Any

from examprep.reading.facts.candidates import Mention, NameOf, mentions, name_runs
from examprep.reading.facts.values.entries import TAKEN, THERE
from examprep.reading.facts.values.names import Names, is_pair
from examprep.reading.facts.values.symbols import key_of
from examprep.reading.learning.facts import END, Facts, Step, has_rewards, steps_in
from examprep.reading.learning.notation.layouts import FIELDS, slot_of
from examprep.reading.learning.prose import estimates
from examprep.reading.learning.prose.events import Events, speaks_of_landing
from examprep.reading.learning.prose.quiet import quiet_tokens
from examprep.reading.learning.prose.rewards import USUAL, Rewards
from examprep.reading.learning.prose.roles import Amount, amounts
from examprep.reading.learning.prose.story import Story
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, take

MAX_WORDS = 400


class Narration:
    def __init__(self, facts: Facts, names: Names, minimises: bool, is_observed_first: bool) -> None:
        self.facts, self.names, self.story = facts, names, Story()
        self.events = Events(self.story, facts, names)
        self.rewards = Rewards(self.story, facts, names, minimises)
        self.estimates = estimates.Estimates(self.story, facts, names, is_observed_first)
        self.returns: list[Step] = []  # each with the state and action that it follows
        self.listed: set[tuple[str | None, str | None]] = set()  # the states and actions that have a list of returns
        self.timed: dict[str, dict[int, Any]] = defaultdict(dict)  # R_1, S_2 and the like, by column and time

    def read(self, passage: Passage) -> None:
        for sentence in passage.sentences:
            if not sentence.is_request or not is_essay(sentence) or sentence.has("data", "example"):
                self._read_sentence(sentence)
        facts, story = self.facts, self.story
        lasts = (spot for line in passage.sentences for spot in spots(line.tokens) if spot.token.has("last"))
        is_last = any(last.following.has("step") and says(last.after(5), "episode") for last in lasts)
        if story.step.reward is not None and is_last:  # "on the last step of the episode"
            story.end()
        if len(facts.columns.get("reward", ())) == len(steps_in(story.told())) + 1 > 2:
            story.end_later()
        for line in (line for line in passage.sentences if line.has("unavailable") and not line.is_request):
            self.estimates.drop_unavailable(next(spot for spot in spots(line.tokens) if spot.token.has("unavailable")))
        steps = len(facts.columns.get("reward") or steps_in(story.told()))
        self.estimates.place_on_the_way(steps, facts.is_complete or story.is_over)
        self.estimates.number_rivals()
        facts.story = story.told()
        self.rewards.place_named()
        left = {step.state for step in steps_in(facts.episodes) if step.reward is not None}
        left |= set(list(self.timed.get("state", {}).values())[:-1])
        if {"reward", "action"} <= set(self.timed) and any(each.action == TAKEN for each in facts.entries):
            self._forget_model()
        facts.terminal += [name for name in story.terminal if name in self.events.declared or name not in left]
        self._gather_timed()
        self._part_returns()

    def _part_returns(self) -> None:
        """Returns that follow different states or actions become episodes of one step."""
        facts, returns = self.facts, self.returns
        state = next((step.state for step in returns if step.state), None)
        for step in returns:
            state = step.state = step.state or state
        owners = {(step.state, step.action) for step in returns}
        if len(owners) > 1 and set(facts.columns) == {"return"} and not has_rewards(facts.story):
            facts.episodes, facts.story, facts.columns, facts.are_returns = [[step] for step in returns], [], {}, True
        elif len({state for state, _ in owners} - {None}) > 1:
            raise Doubt("It is not clear which state each of the returns follows.")

    def _forget_model(self) -> None:
        """Beside lists that give every action and reward, a story with chances only describes what might happen."""
        self.facts.entries[:] = [each for each in self.facts.entries if each.kind != "policy"]
        self.facts.story, self.story.terminal = [], self.events.declared
        self.facts.numbers.pop(USUAL, None)

    def _keep_timed(self, column: str, times: list[int], value: Any) -> None:
        if any(self.timed[column].setdefault(time, value) != value for time in times):
            raise Doubt(f"More than one {column} is given for time {times[0]}.")

    def _gather_timed(self) -> None:
        facts, states, actions = self.facts, self.timed.get("state", {}), self.timed.get("action", {})
        if len(states) == 1 and actions and min(states) == max(actions) + 1:  # only where the steps end is given
            facts.story = facts.story or [[Step(next=self.timed.pop("state").popitem()[1])]]
        if "n-step" in self.timed and (self.returns[1:] or "n-step" in facts.columns):
            raise Doubt("It is not clear how many steps each of the returns looks ahead.")
        for column, by_time in self.timed.items():
            start, end = 1 if column == "n-step" else min(by_time), max(by_time)
            if len(by_time) != end - start + 1 or column in facts.columns or (column == "n-step" and self.returns[1:]):
                raise Doubt(f"The {column}s are not given for every step from {start} to {end}.")
            facts.columns[column] = [by_time[time] for time in sorted(by_time)]
            facts.first_time = start if column in ("state", "action") else facts.first_time
        if set(self.timed) == {"reward"} and (start := min(self.timed["reward"])) > 1 and facts.first_time is None:
            facts.first_time = start - 1  # R_6 follows S_5

    def _read_sentence(self, sentence: Sentence) -> None:
        if sum(token.use is None and token.kind != "mark" for token in sentence.tokens) > MAX_WORDS:
            raise Doubt(f"A sentence has more than {MAX_WORDS} words. Break it up, or list its steps one to a line.")
        found = amounts(sentence, self.names)
        _check_told_forwards(sentence, [amount.place for amount in found if amount.role == "reward"])
        quiet = quiet_tokens(sentence, found, self.names) | set(self.events.declare_terminals(sentence))
        if not any(amount.role in estimates.ROLES for amount in found):
            self._read_lists(sentence)
        by_place = {amount.place: amount for amount in found}
        for spot in spots(sentence.tokens):
            token = spot.token
            self.estimates.notice(token, sentence)
            if speaks_of_landing(spot, self.names) or self._is_new_place(spot):
                self.story.place = self.story.step.next or THERE
            if token in by_place:
                self._read_amount(by_place[token])
            elif token.has("zero") and has(spot.before(2), "reward", "earns"):
                self.rewards.read_nothing(spot, sentence)
            elif token.has("zero"):
                self.estimates.read_zeroed(spot)
            elif token.use is None and not self._keep_timed_name(spot) and token not in quiet:
                self.rewards.read_nothing(spot, sentence) if token.has("nothing") else self.events.read(spot, sentence)

    def _is_new_place(self, spot: Spot) -> bool:
        """As in "in a town whose value is 15", once the rewards have been told."""
        is_somewhere = spot.token.text == "a" and spot.previous.has("at", "to") and self.names.is_article(spot.token)
        is_somewhere |= says(spot.token, "where") and spot.previous.is_mark(",") and self.story.step.next is None
        return is_somewhere and (self.story.step.reward is not None or "reward" in self.facts.columns)

    def _read_lists(self, sentence: Sentence) -> None:
        """The actions of "takes left, right, left", and the times of "at t = 1, 2, 3"."""
        if sentence.is_request and not says(sentence.tokens, "actions", "sequence"):
            return
        is_choice = sentence.has("uniform", "policy", "behaviour")
        is_choice |= says(sentence.tokens, "or", "can", "may", "either")
        for run in name_runs(sentence.tokens, self.names.action) if not self.facts.episodes else ():
            is_told = sentence.has("episode") or (sentence.has("does") and run[0].use is None)
            is_free = not run[0].subject and run[0] in sentence.tokens
            has_repeat = len({token.text for token in run}) < len(run)
            if len(run) > 1 and is_free and ((is_told and not is_choice) or has_repeat):
                self.facts.columns["action"] = [self.names.action(token) for token in run]
                take(run, "action")
        for mention in mentions(sentence) if self.facts.episodes else ():
            times = [token.value for token in mention.values]
            if says(mention.subjects, "t") and len(times) > 1 and times == [times[0] + at for at in range(len(times))]:
                self.facts.first_time = int(take(mention.values, "time")[0])

    def _keep_timed_name(self, spot: Spot) -> bool:
        """As in S_2 = A."""
        token, symbol = spot.token, spot.token.subject or EDGE
        slot = slot_of([symbol]) if symbol.kind == "word" and symbol.sub.isdecimal() else None
        name = self.names.either(token) or (token.name if token.has("terminal") else None)
        if slot in ("s", "a") and name:
            self._keep_timed(FIELDS[slot], [int(symbol.sub)], name)
            token.take(FIELDS[slot])
        return token.use is not None

    def _read_amount(self, amount: Amount) -> None:
        role, values, columns, times = amount.role, amount.mention.values, self.facts.columns, _times_of(amount)
        if role == "claim":
            words = [*amount.mention.before[-1:], *amount.mention.sentence.tagged("mistaken")]
            take(values + words, "an answer to compare")
        elif role in estimates.ROLES:
            self.estimates.read(amount)
        elif times and role in ("reward", "ratio", "n-step"):
            [value] = self.rewards.signed(amount) if role == "reward" else take(values, role)
            self._keep_timed(role, times, value)
            take(amount.mention.subjects, role)
        elif role == "reward":
            self.rewards.read(amount)
        elif role == "return":
            self._read_returns(amount)
        elif role == "ratio":
            columns.setdefault(role, []).extend(take(values, role))
        elif len(values) == 1 and role not in self.facts.numbers:
            self.facts.numbers[role] = values[0].take(role.replace("td_", "TD "))

    def _read_returns(self, amount: Amount) -> None:
        """Those that look so many steps ahead are kept by their n."""
        mention, values = amount.mention, take(amount.mention.values, "return")
        place = Spot(mention.sentence.tokens, mention.sentence.tokens.index(amount.place))
        steps = [spot for spot in spots(place.before(16) if values[1:] else place.lead) if says(spot.token, "step")]
        steps = [step for step in steps if step.following.has("return", "equals") or step.near(2).has("full")]
        if steps and len(values) == 1 and is_whole(steps[-1].previous):
            self.timed["n-step"][int(steps[-1].previous.take("the n of an n-step return"))] = values[0]
        elif steps:
            self.facts.columns.setdefault("n-step", []).extend(values)
        else:
            owner = self._owner_of_returns(mention)
            self.returns += [Step(*owner, value, END) for value in values]
            self.facts.columns.setdefault("return", []).extend(values)

    def _owner_of_returns(self, mention: Mention) -> tuple[str | None, str | None]:
        """The names beside them, or else the story's. Lists are pooled only if they are said to go on."""
        tail, step = mention.tail, self.story.step
        pair = next((key_of(token, self.names) for token in mention.lead + tail if is_pair(token)), None)
        finds = self.names.state, self.names.action
        state, action = (_only_name(mention.lead, find) or _only_name(tail, find) for find in finds)
        owner = pair or (state or step.state, action or step.action)
        label = first(word for word in mention.subjects if word.kind == "word" and not word.means("return", "episode"))
        is_apart = len(mention.values) > 1 or (label is not EDGE and not label.sub and label.name not in owner)
        if is_apart and owner in self.listed and not has(mention.before, "continues", "again"):
            raise Doubt(f"It is not clear which state or action the returns in “{mention.sentence.text[:60]}” follow.")
        self.listed |= {owner} if is_apart else set()
        return owner


def _check_told_forwards(sentence: Sentence, rewards: list[Token]) -> None:
    """Steps are read in the order of telling, which is not that of "it gets 4 after getting 2"."""
    for spot in spots(sentence.tokens) if len(rewards) > 1 else ():
        word, is_deed = spot.token, spot.following.text.endswith("ing")
        is_between = rewards[0].start < word.start < rewards[-1].start and not spot.previous.has("and")
        looks_back = word.has("inverts") or says(word, "having") or (says(word, "after") and is_deed)
        if (is_between and looks_back) or (word.text == "Before" and is_deed):
            raise Doubt(f"It is not clear in which order the rewards come in “{sentence.text[:60]}”.")


def _only_name(words: list[Token], find: NameOf) -> str | None:
    found = set(filter(None, map(find, words)))
    return found.pop() if len(found) == 1 else None


def _times_of(amount: Amount) -> list[int]:
    """The 2 of R_2, R_{t+2}, G^(2) and G_{t:t+2}, and both times of R_1 = R_2 = 5."""
    times = []
    is_one_of_several = any(token.sub == "t+2" for token in amount.mention.sentence.tokens[:200])
    for symbol in amount.mention.subjects if len(amount.mention.values) == 1 else ():
        digits = re.search(r"(\d+)[)}]*$", symbol.text)
        if digits and (symbol.kind == "word" or symbol.base == "G") and (symbol.sub != "t+1" or is_one_of_several):
            times.append(int(digits[1]))
    return times
