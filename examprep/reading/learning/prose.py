"""Reading a passage's sentences in order: each number by its role, and each state and action as part of the story."""

from dataclasses import replace
from itertools import pairwise

import sympy

from examprep.reading.candidates import Mention, mentions, name_runs
from examprep.reading.learning.facts import END, Facts
from examprep.reading.learning.roles import amounts, role_of
from examprep.reading.learning.sequences import slot_of
from examprep.reading.learning.story import Story
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import BEST, EVERY, HERE, TAKEN, THERE, Entry, kind_of, position
from examprep.reading.values.names import Names, name_of
from examprep.reading.values.prose import is_pair, own_words, told_entries
from examprep.reading.values.symbols import key_of

ESTIMATES = ("value", "trace", "chance")
FILLERS = ("the", "a", "an", "is", "was", "its", "of", "be", "now", "back", "next", "new", "same")


class Narration:
    def __init__(self, facts: Facts, names: Names, minimises: bool) -> None:
        self.facts, self.names, self.minimises = facts, names, minimises
        self.story = Story()
        self.policy = "policy"  # whose chances were last spoken of
        self.chances: tuple[Sentence, Entry] | None = None  # the last one, whose state a parallel clause shares
        self.has_costs = False
        self.ends_last = False  # "on the last step of the episode"
        self.indexed: dict[str, dict[int, Token]] = {}

    def read(self, passage: Passage) -> None:
        for sentence in passage.sentences:
            self._sentence(sentence)
        for line in passage.sentences if self.has_costs else ():  # "the reward is minus the cost"
            take((t for t in line.tagged("danger") if line.has("reward") and (t.has("cost") or t.text in ("minus", "negative"))), "a cost")
        if self.ends_last and self.story.step.reward is not None:
            self.story.end()
        self.facts.story = self.story.told()
        _number_rivals(self.facts.entries)
        self.facts.terminal += self.story.terminal
        self.facts.rules = self.story.rules
        self._gather_indexed()

    def _sentence(self, sentence: Sentence) -> None:
        roles: dict[Token, tuple[str, Mention]] = {}
        role = None
        for mention in amounts(sentence, self.names):
            if role := role_of(mention, role, self.names):
                first = next(token for token in sentence.tokens if token.end >= mention.values[0].end)
                roles[first] = role, mention
        quiet = self._quiet(sentence, list(roles.values()))
        self._declare_terminals(sentence, quiet)
        self._list_actions(sentence, roles)
        self._list_times(sentence)
        self.story.new_sentence()
        main, is_rule = self.story, self._is_rule(sentence, list(roles.values()))
        self.story = Story() if is_rule else main
        for at, token in enumerate(sentence.tokens):
            if is_rule and (token.is_mark(",;") or token.has("boundary")) and self.story.step.reward is not None and len(self.story.step.told()) > 1:
                self._close_rule(main)
            if token.means("behaviour", "policy", "target") and not (self.names.action(token) or self.names.state(token)):
                self.policy = "behaviour" if token.means("behaviour") else self.policy if token.text == "policy" else "policy"
            if token in quiet and (token.has("next-state") or (token.sup == "'" and token.base in ("s", "S"))):
                self.story.place = self.story.step.next or THERE
            if token in roles:
                self._number(*roles[token])
            elif token.has("zero"):
                self._zeroed(sentence, token)
            elif token.use is None and not self._index(token) and token not in quiet:
                self._event(sentence, at)
        if is_rule:
            self._close_rule(main)
            self.story = main

    def _is_rule(self, sentence: Sentence, roles: list[tuple[str, Mention]]) -> bool:
        """Whether it says what steps pay in general: "every move costs 1, except the one into G, which pays 7"."""
        rewards = [mention for role, mention in roles if role == "reward"]
        is_general = any(self._is_usual(own_words(mention, self.names) + mention.tail[:3]) for mention in rewards)
        is_general |= any(token.text.casefold() in ("except", "whenever") for token in sentence.tokens) or (sentence.has("nothing") and sentence.has("other", "per-step"))
        return is_general and len(rewards) + sentence.has("nothing") > 1

    def _is_usual(self, words: list[Token]) -> bool:
        is_general = any(token.has("per-step", "other") or token.text in ("each", "always", "all", "every") for token in words)
        return is_general and not self._names_a_step(words)

    def _close_rule(self, main: Story) -> None:
        steps = [step for episode in self.story.episodes for step in episode if step.told()]
        if len(steps) > 1 or any(step.reward is None or len(step.told()) < 2 for step in steps):
            raise Doubt("It is not clear which steps earn which reward.")
        main.rules += steps
        main.terminal += self.story.terminal
        self.story = Story()

    def _quiet(self, sentence: Sentence, roles: list[tuple[str, Mention]]) -> set[Token]:
        """The tokens that tell of no step: what is asked about, lists of names, and the owners of estimates."""
        tokens, names = sentence.tokens, self.names
        quiet = {t for find in (names.state, names.action) for run in name_runs(tokens, find) if len(run) > 1 and _is_list(tokens, run) for t in run}
        for role, mention in roles:
            words = own_words(mention, names) if role in ESTIMATES else []
            bracket = max((at for at, t in enumerate(words) if t.is_mark("(") and t.start < mention.values[0].start), default=0)
            is_moving = False
            for token in words[bracket:]:
                is_moving = (token.has("to", "from") and not token.has("equals", "initial")) or (token.text == "to" and sentence.has("from", "does")) or (is_moving and token.has("state", "determiner")) or (is_moving and bool(names.state(token)))
                quiet |= set() if is_moving and role != "chance" else {token}
        has_reward = any(role == "reward" for role, _ in roles)
        is_asking = False
        for token in tokens if sentence.is_request else ():
            is_condition = token.text.casefold() in ("if", "suppose", "assuming", "had") or (has_reward and token.has("aside", "step"))
            is_asking = (is_asking or (token.has("wh", "ask", "explain") and (not has_reward or token.has("wh", "value") or token is tokens[0])) or (token is tokens[0] and not has_reward and (sentence.end == "?" and tokens[0].text.casefold() in ("does", "is", "will") or not sentence.has("does", "next-action")))) and not is_condition
            quiet |= {token} if is_asking and not token.subject else set()
        if not has_reward and sentence.has("policy", "behaviour") and sentence.has("sure", "uniform") and not sentence.has("from", "next-state", "next-action") and not any(map(names.state, tokens)):
            quiet |= set(tokens)
        for at, token in enumerate(tokens):
            if token.has("elsewhere") or (token.text in ("never", "not", "without") and any(t.has("again", "visit") for t in _clause(tokens, at))):
                token.tags |= {"elsewhere"}
                token.take("no second visit")
                quiet |= {t for t in _clause(tokens, at) if t.start > token.start}
        if not has_reward and sentence.has("value", "policy", "trace") and not any(t.has("does", "to", "from", "next-action", "terminal", "next-state") and not t.has("initial", "equals") for t in tokens[tokens[0].has("ask") :]):
            present = {t for a, b, *rest in zip(tokens, tokens[1:], tokens[2:], tokens[3:] + tokens[-1:], strict=False) if a.text in ("is", "are", "am") and b.has("at") for t in rest}
            quiet |= {token for token in tokens if not token.subject and token not in present}
        return quiet

    def _declare_terminals(self, sentence: Sentence, quiet: set[Token]) -> None:
        """As in "T is terminal", "G (terminal)", "the terminal state T" and "episodes end in G"."""
        tokens = sentence.tokens
        for at, word in enumerate(tokens):
            if not word.has("terminal") or word.use or self._is_own_name(tokens, at):
                continue
            is_noun = word.text.casefold().startswith(("terminal", "absorbing", "final", "end state"))
            before = _skipping(tokens[:at][::-1], ("is", "are", "was", "a", "the", "which", "being", "(", ",", "an", "both", "as"))
            after = _skipping(tokens[at + 1 :], ("is", "are", ":", ",", "(", "state", "states", "=", "goal") if is_noun else ("in", "at", "on", "state", "reaching", "the", "when", "it", "reaches", "agent", "entering"))
            is_stated = is_noun and at > 0 and (tokens[at - 1].is_mark("(,") or any(t.text in ("is", "are", "was", "being", "as") for t in tokens[max(at - 2, 0) : at]) or tokens[at - 1] in before[:1])
            is_next = any(map(self.names.state, tokens[at + 1 : at + 2])) or any(t.text.isupper() and len(t.text) == 1 for t in tokens[at + 1 : at + 2])
            named = self._leading_states(before) if is_stated and not is_next else []
            named = named or self._leading_states(after)
            if named:
                self.story.terminal += [self.names.add("state", name_of([token])) for token in named]
                take([word, *(token for token in named if token.kind == "label" and is_stated)], "a terminal state")
                is_told = any(token.has("to") for token in tokens[max(tokens.index(named[0]) - 4, 0) : tokens.index(named[0])])
                quiet |= set() if is_told and (sentence.has("reward", "earns", "cost", "from") or self.story.step.state) and not sentence.has("again") else set(named)

    def _is_own_name(self, tokens: list[Token], at: int) -> bool:
        return bool(self.names.action(tokens[at]))

    def _leading_states(self, tokens: list[Token]) -> list[Token]:
        found: list[Token] = []
        for at, token in enumerate(tokens):
            is_capital = token.kind == "word" and len(token.base) == 1 and token.base.isupper() and token.base not in "VQ"
            if at % 2 == 0 and (self.names.state(token) or (is_capital and not self.names.is_article(token))) and not token.has("terminal"):
                found.append(token)
            elif at % 2 == 0 or token.text != "and":
                break
        return found

    def _list_actions(self, sentence: Sentence, roles: dict[Token, tuple[str, Mention]]) -> None:
        """As in "takes the actions left, right, left"."""
        for run in name_runs(sentence.tokens, self.names.action):
            is_told = sentence.has("episode", "does") and not any(role in ESTIMATES for role, _ in roles.values()) and not sentence.has("uniform", "policy", "behaviour") and not any(token.text in ("or", "can", "may", "either") for token in sentence.tokens)
            is_listed = run[0].use is not None and not sentence.has("episode")
            if len(run) > 1 and not is_listed and not sentence.is_request and not run[0].subject and (is_told or len({t.text for t in run}) < len(run)) and run[0] in sentence.tokens and not self.facts.episodes:
                self.facts.names["action"] = [self.names.action(token) or "" for token in run]
                take(run, "action")

    def _list_times(self, sentence: Sentence) -> None:
        """As in "at t = 1, 2, 3"."""
        for mention in mentions(sentence):
            times = [value.value for value in mention.values]
            if len(times) > 1 and self.facts.episodes and any(subject.text == "t" for subject in mention.subjects) and times == [times[0] + at for at in range(len(times))] and not sentence.is_request:
                self.facts.first_time = int(take(mention.values, "time")[0])

    def _zeroed(self, sentence: Sentence, word: Token) -> None:
        kinds = {kind_of([token]) for token in sentence.tokens if not token.subject and token.kind != "call"}
        if ("value" in kinds or "trace" not in kinds) and not any(t.has("terminal") for t in _clause(sentence.tokens, sentence.tokens.index(word))):
            word.take("every value")
            self.facts.entries.append(Entry("value", EVERY, None, sympy.S.Zero))

    def _index(self, token: Token) -> bool:
        """Keep a name such as the A of "S_2 = A" by its time."""
        subject = token.subject
        slot = slot_of([subject]) if subject and subject.kind == "word" and subject.sub.isdecimal() else None
        if subject is None or slot not in ("s", "a") or not (self.names.state(token) or self.names.action(token) or token.has("terminal")):
            return False
        self.indexed.setdefault("state" if slot == "s" else "action", {})[int(subject.sub)] = token
        return True

    def _gather_indexed(self) -> None:
        for field, by_time in self.indexed.items():
            times = sorted(by_time)
            if times != list(range(times[0], times[-1] + 1)):
                raise Doubt(f"The {field}s are not given for every step from {times[0]} to {times[-1]}.")
            tokens = [by_time[time] for time in times]
            if field in ("state", "action"):
                self.facts.names[field] = [self.names.add(field, name_of([token])) for token in tokens]  # type: ignore[arg-type]
                self.facts.first_time = times[0]
                take(tokens, field)
            else:
                self.facts.columns[field] = [self._reward(token, []) if field == "reward" else token.take(field) for token in tokens]

    # Numbers

    def _number(self, role: str, mention: Mention) -> None:
        values, words, facts = mention.values, own_words(mention, self.names), self.facts
        time = _time_of(mention)
        if role == "claim":
            take([*values, *mention.sentence.tagged("danger")], "an answer to compare with")
        elif role in ESTIMATES:
            self._estimate(role, mention, words)
        elif role == "reward" and time is None:
            self._rewards(mention, words)
        elif time is not None and len(values) == 1 and role in ("reward", "ratio", "n-step"):
            self.indexed.setdefault(role, {})[time] = values[0]
        elif role == "return" and any(token.has("step") or token.text == "n" for token in words[:-1]) and _is_n_step(words):
            facts.columns.setdefault("n-step", []).extend(take(values, "n-step return"))
        elif role == "return" and "n-step" in facts.columns:
            facts.columns["n-step"] += take(values, "the full return")
        elif role in ("return", "ratio"):
            facts.columns.setdefault(role, []).extend(take(values, role))
        elif role in ("visits", "target", "td-error") and len(values) == 1 and role not in facts.numbers:
            facts.numbers[role] = values[0].take(role)

    def _estimate(self, role: str, mention: Mention, words: list[Token]) -> None:
        after = next((kind for token in mention.tail[:4] if (kind := kind_of([token])) in ("policy", "behaviour") and not token.has("chance") and not self.names.action(token)), None)
        is_under = bool(mention.tail) and any(token.text in ("under", "for", "by") for token in mention.tail[:3])
        kind = (after if after and is_under else self.policy) if role == "chance" else role
        if role == "value" and self._is_of_terminal(mention, words):
            take([*mention.values, *(t for t in mention.before if t.has("terminal") or t.text in ("except", "apart from"))], "the value of a terminal state")
            return
        context = self.story.place if self.story.place != END else None
        found = told_entries(kind, mention, self.names, context)
        last = self.facts.entries[-1] if self.facts.entries else None
        if last and last.action and last.kind != kind and [e.action for e in found] in ([TAKEN], [None]) and any(t.is_mark(")") for t in mention.before[:1] + mention.after[:1]) and self.names.knows("action", last.action) and len(mention.before) < 6:
            found = [replace(found[0], action=last.action)]  # "left (Q = 7) with probability 0.5"
        if role == "chance" and self.chances and self.chances[0] is mention.sentence and self.chances[1].kind == kind and not mention.sentence.has("every"):
            found = [replace(each, state=self.chances[1].state) if each.state == EVERY else each for each in found]
        self.chances = (mention.sentence, found[-1]) if role == "chance" and found else self.chances
        found = [replace(e, state=EVERY) if (e.kind, e.state, e.value) == ("trace", HERE, 0) else e for e in found]
        self.facts.entries += found
        if role == "trace" and found and found[0].state in (EVERY, HERE) and found[0].value == 0 and any(a.means("value") and b.text == "and" for a, b in pairwise(mention.before)):
            self.facts.entries.append(Entry("value", EVERY, None, found[0].value))
        named = [each.state for each in found if self.names.knows("state", each.state) or each.state == THERE]
        self.story.place = named[-1] if named else self.story.place

    def _is_of_terminal(self, mention: Mention, words: list[Token]) -> bool:
        """Whether it only says that a terminal state is worth 0, and nothing of the other states."""
        near = words if any(token.has("terminal") for token in words) else mention.before[-8:]
        is_general = any(token.has("every", "initial") and not after.has("terminal") for token, after in zip(words, words[1:], strict=False))
        others = [name for token in words if (name := self.names.state(token)) and name not in self.story.terminal]
        is_named = any(t.has("terminal") and t.text.casefold().startswith(("terminal", "absorbing")) for t in near)
        return [value.value for value in mention.values] == [0] and is_named and not is_general and not others

    def _reward(self, number: Token, words: list[Token]) -> sympy.Expr:
        costs = [token for token in words if token.has("cost") or (token.has("per-step") and ("cost" in token.text or "penalty" in token.text))]
        pays = any(a.has("payer") and b.text in ("pays", "pay") for a, b in zip(words, words[1:], strict=False))
        if (pays and not costs and not number.has("signed")) or (self.minimises and not costs and words and any(t.has("reward") for t in words)):
            raise Doubt(f"It is not clear whether {number.text} is gained or lost.")
        take(costs, "a cost")
        self.has_costs |= bool(costs)
        value = number.take("cost" if costs else "reward")
        return -value if costs and not self.minimises and not number.has("signed") else value

    def _rewards(self, mention: Mention, words: list[Token]) -> None:
        words = words + [token for token in mention.tail[:3] if token not in words]
        if not any(token.has("reward", "cost", "earns") for token in words):
            words = [token for token in mention.sentence.tokens if token.has("cost") and token.start < mention.values[0].start and token.use][-1:] + words
        values = [self._reward(value, words) for value in mention.values]
        facts, sentence = self.facts, mention.sentence
        is_usual = self._is_usual(words)
        if len(values) > 1:
            facts.columns.setdefault("reward", []).extend(values)
            facts.lengths.append(len(values))
        elif is_usual:
            if facts.numbers.setdefault("usual reward", values[0]) != values[0]:
                raise Doubt(f"Two different rewards are given for every step: “{sentence.text}”.")
            take(sentence.tagged("danger") if any(t.text.casefold() in ("except", "apart from") for t in sentence.tokens) else [], "an exception")
        elif (facts.episodes or "usual reward" in facts.numbers or sentence.has("only")) and any(t.has("last") for t in sentence.tokens if t.start < mention.values[0].start or t in words) and not self._names_a_step(words):
            facts.numbers["last reward"] = values[0]
        else:
            self.story.earn(values[0])
        if sentence.has("only") and sentence.has("reward") and len(values) == 1 and not is_usual and not any(t.has("only") and u.has("episode", "step", "action") and not sentence.has("last") and u.text != "the" for t, u in zip(sentence.tokens, sentence.tokens[1:], strict=False)):
            facts.numbers.setdefault("usual reward", sympy.S.Zero)

    def _names_a_step(self, words: list[Token]) -> bool:
        return any(self.names.state(token) or self.names.action(token) for token in words)

    # States and actions

    def _event(self, sentence: Sentence, at: int) -> None:
        tokens, names, story = sentence.tokens, self.names, self.story
        token, following = tokens[at], tokens[at + 1 : at + 2]
        if any(each.is_mark("=") for each in following) and not token.subject:
            return
        before = _skipping(tokens[max(at - 5, 0) : at][::-1], (*FILLERS, ":", "=", "'", '"'))
        slot = slot_of([token.subject]) if token.subject and token.subject.kind == "word" else None
        state, action = names.state(token), names.action(token)
        if token.subject and slot in ("s", "n", "a", "b") and token.kind == "number":
            state, action = (token.name, None) if slot in "sn" else (None, token.name)
        if state and action:
            is_action = slot in ("a", "b") or (bool(before) and before[0].has("does", "action") and not before[0].has("to"))
            state, action = (None, action) if is_action else (state, None)
        if token.subject and slot == "d":
            token.take("whether it ends")
            story.end() if token.text.casefold() in ("true", "yes", "1") else None
        elif token.kind in ("label", "ordinal") and _opens_episode(token, following) and story.step.reward is not None:
            story.new_episode()
        elif is_pair(token) and (key := key_of(token, names)) and key[1] and sentence.has("does", "reward", "earns", "to"):
            story.be(key[0], False) if story.step.state else story.leave(key[0])
            story.act(key[1])
            token.take("a state and an action")
        elif state:
            is_source = any(each.is_mark("→") for each in following) and not (at and tokens[at - 1].is_mark("→"))
            slot = slot if slot in ("s", "n") else "s" if is_source else "n" if at and tokens[at - 1].is_mark("→") else None
            self._state(state, slot, before, [] if slot else tokens[max(at - 4, 0) : at])
            token.take("state")
        elif action and self._is_acted(tokens, at):
            clause = _clause(tokens, at)
            story.act(action, slot == "b" or any(t.has("next-action") or t.text in ("there", "where", "then", "next", "will") for t in clause) and not any(t.text == "from" for t in clause))
            token.take("action")
        elif token.kind == "word" and (not story.step.action or (story.step.reward is not None and token.text.endswith(("s", "ed")) and not token.has("to"))) and (action := names.inflected_action(token)) and not token.has("does"):
            story.act(action)
            token.take("action")
            story.stay() if token.has("loop") and any(each.has("at") for each in following) else None
        else:
            self._word(sentence, at)

    def _is_acted(self, tokens: list[Token], at: int) -> bool:
        """An action's name may also be a plain word, as `go` is in "go left" and `right` in "is right"."""
        token, following = tokens[at], tokens[at + 1 : at + 2]
        is_rival = at > 0 and tokens[at - 1].has("rather-than") and tokens[at - 1].text != "not"
        is_described = [each.text for each in tokens[at + 1 : at + 3]] in (["is", "the"], ["would", "be"]) and any(each.has("best", "best-action", "greedy") for each in tokens[at + 1 : at + 5])
        is_described |= at > 1 and tokens[at - 1].text == "is" and tokens[at - 2].has("best-action") and not any(t.has("does") for t in tokens[:at])
        return not is_rival and not is_described and not (token.has("does") and any(self.names.action(each) for each in following))

    def _state(self, state: str, slot: str | None, before: list[Token], near: list[Token]) -> None:
        story = self.story
        cues = before[:2] if before and before[0].has("state", "terminal", "not-terminal") and not before[0].has("from", "to") else before[:1]
        is_next = slot == "n" or any(token.has("next-state") for token in near[-3:]) or any(cue.has("to") and not cue.has("from") for cue in cues)
        is_loop = any(token.has("loop") for token in near[-3:]) and story.step.state in (None, state) and not any(self.names.action(t) for t in near[-3:])
        if slot == "s":
            story.leave(state)
        elif any(token.has("visit", "first-visit", "every-visit") for token in near[-3:]):
            story.be(state, False)
        elif is_next or (is_loop and story.step.state == state):
            story.arrive(state)
        elif any(cue.has("from") for cue in cues):
            story.leave(state)
        else:
            story.be(state, any(self.names.action(token) for token in near) and bool(cues) and cues[-1].has("at"))
            story.stay() if is_loop else None

    def _word(self, sentence: Sentence, at: int) -> None:
        tokens, story = sentence.tokens, self.story
        token, clause = tokens[at], _clause(tokens, at)
        if token.has("last") and any(each.has("step") for each in tokens[at + 1 : at + 2]) and any(each.text == "episode" for each in tokens[at + 2 : at + 6]):
            self.ends_last = True
        elif token.has("nothing") and (any(each.has("earns", "reward", "cost") or each.text == "for" for each in tokens[max(at - 3, 0) : at]) or token.text != "nothing"):
            if "other" in token.text or any(each.has("per-step", "other") for each in clause):
                self.facts.numbers.setdefault("usual reward", sympy.S.Zero)
            else:
                story.earn(sympy.S.Zero)
            token.take("no reward")
        elif token.has("terminal"):
            is_time = any(each.has("after") or each.text in ("before", "if") for each in clause if each.start < token.start) or token.has("after")
            is_general = token.text.endswith("states") or any(each.text in ("episodes", "each", "every", "value") for each in clause)
            if story.step.reward is not None and story.step.next not in (None, THERE, END) and any(each.has("to") for each in tokens[max(at - 2, 0) : at]) and not is_general and not is_time:
                story.arrive(END)
            elif story.step.told() and not is_general and not (is_time and not any(each.has("to") for each in tokens[max(at - 3, 0) : at])):
                story.end()
            else:
                self.facts.is_complete |= not is_general
                if not story.step.told() and not is_time and not is_general and (self.facts.episodes or sentence.has("next-state", "reward", "earns", "to") or any(t.sup == "'" for t in clause)):
                    story.end()
        elif token.has("loop") and (story.step.told() or sentence.has("reward", "earns", "cost")) and not (token.text == "itself" and not tokens[at - 1].has("to")) and not sentence.has("gamma", "alpha", "value"):
            story.stay()
        elif token.has("next-state") or (token.has("state") and any(each.has("to", "onward") for each in tokens[at + 1 : at + 4]) and not any(map(self.names.state, tokens[at + 1 : at + 5]))) or (token.sup == "'" and token.base in "sS"):
            story.place = THERE if story.step.next is None else story.step.next
        elif token.has("greedy", "best-action") and any(each.has("does", "next-action") for each in clause) and not sentence.is_request and story.step.told() and not any(self.names.action(each) for each in tokens) and not sentence.has("policy", "chance"):
            story.step.next_action = BEST


def _number_rivals(entries: list[Entry]) -> None:
    """Several unnamed values or chances of the next state are a list: "one worth 7 and one worth 3"."""
    for key in (("value", THERE, None), ("policy", EVERY, TAKEN)):
        places = [at for at, each in enumerate(entries) if (each.kind, each.state, each.action) == key]
        for index, at in enumerate(places if len(places) > 1 else ()):
            entries[at] = replace(entries[at], action=position(index))


def _skipping(tokens: list[Token], fillers: tuple[str, ...]) -> list[Token]:
    return tokens[next((at for at, token in enumerate(tokens) if token.text.casefold() not in fillers or token.text == "A"), len(tokens)) :]


def _clause(tokens: list[Token], at: int) -> list[Token]:
    def ends(token: Token) -> bool:
        return token.is_mark(",;") or (token.has("boundary") and token.text != "then")

    start = next((place + 1 for place in range(at - 1, -1, -1) if ends(tokens[place])), 0)
    return tokens[start : next((place for place in range(at + 1, len(tokens)) if ends(tokens[place])), len(tokens))]


def _is_list(tokens: list[Token], run: list[Token]) -> bool:
    """Whether names stand together as a list, unlike those of "goes to B, and B is"."""
    return len({token.text for token in run}) == len(run) and not any(token.subject for token in run)


def _opens_episode(token: Token, following: list[Token]) -> bool:
    return token.has("episode") if token.kind == "label" else any(each.has("episode") for each in following)


def _is_n_step(words: list[Token]) -> bool:
    return any(a.has("step") and not a.text.endswith("s") and b.has("return") for a, b in zip(words, words[1:], strict=False))


def _time_of(mention: Mention) -> int | None:
    """The 2 of R_2, R_{t+2}, G^(2) and G_{t:t+2}."""
    for subject in mention.subjects:
        script = subject.sup.strip("()") if subject.base == "G" and subject.sup else subject.sub
        digits = script.rpartition(":")[2].removeprefix("t+").strip("()")
        is_lone = script == "t+1" and not any(t.sub == "t+2" for t in mention.sentence.tokens)
        if subject.kind != "call" and digits.isdecimal() and not is_lone:
            return int(digits)
    return None
