"""The words that move a story on: a state after "from" or "to", an action, "stays", "the episode ends"."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from examprep.reading.facts.values.entries import BEST, THERE
from examprep.reading.facts.values.names import Names, is_pair
from examprep.reading.facts.values.symbols import key_of
from examprep.reading.learning.facts import END, Facts
from examprep.reading.learning.notation.layouts import FALSE, TRUE, is_former, slot_of
from examprep.reading.learning.prose.story import Story
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import Spot, first, has, has_mark, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, take

FILLERS = ("the", "a", "an", "is", "was", "its", "of", "be", "now", "back", "next", "new", "same", ":", "=")
COPULAS = ("is", "are", "was", "were", "being", "as")
BEFORE_TERMINAL = (*COPULAS, "a", "an", "the", "which", "both", "(", ",")
AFTER_TERMINAL = ("is", "are", ":", ",", "(", "=", "state", "states", "goal")
AFTER_ENDS = ("in", "at", "on", "state", "the", "when", "it", "agent", "reaches", "reaching", "entering")


def skipping(tokens: list[Token], fillers: tuple[str, ...]) -> list[Token]:
    return list(dropwhile(lambda token: says(token, *fillers) and token.text != "A", tokens))


def speaks_of_landing(spot: Spot, names: Names) -> bool:
    """As in "the next state", s' and "the state that it reaches"."""
    token = spot.token
    is_described = token.has("state", "pair") and has(spot.after(3), "to", "onward")
    is_described = is_described and not any(map(names.state, spot.after(4)))
    return token.has("next-state") or is_described or (token.sup == "'" and token.base in ("s", "S"))


def _tells_step(pair: Spot, sentence: Sentence) -> bool:
    return sentence.has("does", "reward", "earns", "to") or any(token.means("reward") for token in pair.after(2))


def _is_other_noun(word: Spot) -> bool:
    """As in "skips a stop", "three stops" and "the second term"."""
    if word.previous.has("record"):  # "the log stops", which the episode need not
        return True
    is_counted = (has(word.before(2), "determiner") or word.previous.has("spelt")) and not word.previous.has("episode")
    return is_counted and says(word.token, "stop", "stops", "term")


def _tells_end(word: Spot) -> bool:
    """As in "which ends the visit", but not "it stops for a rest" or "the episode ends when the battery is flat"."""
    is_plain = " " in word.token.text or word.token.text.casefold().startswith(("termin", "end", "finishe", "absorb"))
    is_general = says(word.following, "when", "if", "once", "whenever") or has(word.before(4), "distant")
    return (is_plain or has(word.clause, "episode") or word.previous.kind == "mark") and not is_general


def _starts_anew(word: Spot) -> bool:
    """As in "a new episode starts" and "the game resets"."""
    is_new = re.search("(new|next|fresh|another) episode", f"{word.previous.text} {word.token.text}")
    is_reset = says(word.token, "resets", "restarts", "reset", "restarted") and not has(word.clause, "trace", "value")
    return is_reset or bool(is_new and any(re.search("start|beg[ia]n", each.text) for each in word.clause))


def _is_off_the_path(action: Spot) -> bool:
    """As in "earlier it had chosen left" and "it avoids left", which tell of no next action."""
    clause = action.clause
    is_present = says(clause, "now", "next", "then", "as", "chosen", "has") and not says(clause, "had")
    is_earlier = has(clause, "earlier") and not is_present
    is_unreal = has(action.lead, "habit", "unreal") or (has(action.lead, "greedy") and says(action.lead, "would"))
    is_on_offer = says(action.following, "available", "on offer")
    return is_earlier or is_unreal or is_on_offer or (is_strange(action.previous) and is_inflected(action.previous))


def _is_only_mentioned(action: Spot) -> bool:
    """As in "left is best", "the only other action is dive" and "it considers left"."""
    is_beside_verb = says([action.previous, action.following], "is", "was", "would", "has", "looks", "seems")
    is_chosen = has(action.clause, "chooses", "takes", "next-action") or has(action.before(10), "next-action")
    is_rated = has(action.clause, "best-action", "best", "greedy", "other", "relative", "value")
    return (is_beside_verb and is_rated and not is_chosen) or has(action.before(2), "considers")


def _cues(state: Spot) -> list[Token]:
    """The word that governs a state's name, and the one before it if that is a noun: "to" and "room" in "to room B"."""
    before = skipping(state.before(5)[::-1][is_strange(state.previous) and says(state.near(-2), "the") :], FILLERS)
    is_noun = first(before).has("state", "terminal", "not-terminal") and not first(before).has("from", "to")
    return [*before[:1], *skipping(before[1:], ("the",))[:is_noun]]


class Events:
    def __init__(self, story: Story, facts: Facts, names: Names) -> None:
        self.story, self.facts, self.names = story, facts, names
        self.declared: list[str] = []  # the states that are said outright to be terminal

    def declare_terminals(self, sentence: Sentence) -> Iterator[Token]:
        """As in "T is terminal", "the terminal state T" and "episodes end in G". Gives names that tell of no step."""
        for spot in spots(sentence.tokens):
            word = spot.token
            is_free = word.has("terminal") and not (word.use or self.names.action(word) or _is_other_noun(spot))
            if is_free and (named := self._terminals(spot)):
                if word.text.startswith("stop") and not has(spot.lead, "episode"):
                    raise Doubt(f"It is not clear whether the episode ends in {named[0].text}.")
                self.declared += [self.names.add("state", token.name) for token in named]
                self.story.terminal += self.declared[-len(named) :]
                labels = [token for token in named if token.kind == "label" and token.start < word.start]
                take([word, *labels], "terminal")
                before = [token for token in spot.before(8) + spot.after(4) if token.start < named[0].start]
                is_moving = sentence.has("reward", "earns", "cost", "from") or self.story.step.state
                is_arrival = has(before[-4:], "to") or has_mark(before[-1:], "→")
                yield from [] if is_arrival and is_moving and not sentence.has("sure") else named

    def _terminals(self, word: Spot) -> list[Token]:
        is_adjective = word.token.text.casefold().startswith(("terminal", "absorbing", "final", "end state"))
        after = self._leading_states(skipping(word.after(8), AFTER_TERMINAL if is_adjective else AFTER_ENDS))
        is_apposed = word.previous.is_mark("(") or says(word.before(2)[:1], ",") or self.names.state(word.previous)
        is_said_of = is_apposed or says(word.before(2), *COPULAS)
        if not is_adjective or not is_said_of or word.following in after:
            return after
        return self._leading_states(skipping(word.before(8)[::-1], BEFORE_TERMINAL)) or after

    def _leading_states(self, tokens: list[Token]) -> list[Token]:
        token = first(tokens)
        is_capital = token.kind == "word" and len(token.base) == 1 and token.base.isupper() and token.base not in "VQ"
        is_state = self.names.state(token) or (is_capital and not self.names.is_article(token))
        if token.has("terminal") or says(tokens[1:2], "=") or not is_state:
            return []
        return [token, *(self._leading_states(tokens[2:]) if says(tokens[1:2], "and") else [])]

    def read(self, spot: Spot, sentence: Sentence) -> None:
        token, story = spot.token, self.story
        slot = slot_of([token.subject]) if token.subject and token.subject.kind == "word" else None
        if token.subject and any(map(is_former, sentence.tokens)):
            slot = "s" if is_former(token.subject) else "n" if slot == "s" else slot
        state, action = self._named(spot, slot)
        is_unpacked = spot.following.is_mark(",") and any(later.subject is token for later in spot.after(12))
        if (spot.following.is_mark("=") or is_unpacked) and not token.subject:
            return
        if slot == "d":
            token.take("whether it ends")
            if says(token, *TRUE, "1"):
                story.end()
        elif self._opens_episode(spot):
            story.new_episode()
        elif is_pair(token) and _tells_step(spot, sentence) and (key := key_of(token, self.names)):
            is_next = (has(spot.before(3), "to") or says(spot.before(2), "next")) and story.step.reward is not None
            if is_next:
                story.arrive(key[0])
            else:
                story.be(key[0]) if story.step.state else story.leave(key[0])
            story.act(key[1] or "", is_next)
            token.take("a state and an action")
        elif state:
            self._state(state, slot, spot)
        elif action or (action := self._as_verb(spot)):
            self._action(action, slot, spot)
        else:
            self._word(spot, sentence)

    def _opens_episode(self, spot: Spot) -> bool:
        """As in "episode 2", and "the second" where that cannot be the second step."""
        token, episodes = spot.token, self.story.episodes
        if token.kind != "ordinal":
            is_other = spot.at == 0 and says(token, "another") and not spot.following.has("step", "update", "reward")
            return is_other or (token.kind == "label" and token.has("episode"))
        is_next = token.value == len(episodes) + 1 and (len(episodes) > 1 or len(episodes[0]) > 1)
        is_subject = spot.at < 3 and spot.previous.has("determiner") and not spot.following.has("unit", "data")
        return has([token, spot.following], "episode") or (is_next and is_subject)

    def _named(self, spot: Spot, slot: str | None) -> tuple[str | None, str | None]:
        token = spot.token
        state, action = self.names.state(token), self.names.action(token)
        if token.has("chooses", "earns") and token.text.endswith(" up") and len(spot.tail) < 2:  # "picks up there"
            action = "up" if self.names.knows("action", "up") and not any(each.is_value for each in spot.tail) else None
        if token.kind == "number" and slot in ("s", "n", "a", "b") and spot.previous.kind == "mark":
            state = action = token.name
        if state and action:
            is_action = slot in ("a", "b") or (spot.previous.has("does", "action") and not spot.previous.has("to"))
            return (None, action) if is_action else (state, None)
        return state, action

    def _as_verb(self, spot: Spot) -> str | None:
        """The action of "it grasps", or of "Waiting brings", where none has been named."""
        token, step = spot.token, self.story.step
        is_new = step.reward is not None and token.text.endswith(("s", "ed")) and not token.has("to", "loop")
        return self.names.inflected_action(token) if (step.action is None or is_new) and not token.has("does") else None

    def _state(self, state: str, slot: str | None, spot: Spot) -> None:
        story, near, cues = self.story, spot.before(3), _cues(spot)
        is_loop = has(near, "loop") and story.step.state in (None, state) and not any(map(self.names.action, near))
        if says(spot.following, "again") and not story.step.is_named:  # "the state is A again"
            story.stay()
        slot = slot if slot in ("s", "n") else self._direction(spot, is_loop)
        if slot == "n":
            story.stay() if is_loop and story.has_landed and story.step.reward is None else story.arrive(state)
        elif slot == "s":
            story.leave(state)
        else:
            story.be(state, after_action=any(map(self.names.action, spot.before(4))) and has(cues, "at"))
            if is_loop:
                story.stay()
        spot.token.take("state")

    def _direction(self, state: Spot, is_loop: bool) -> str | None:
        """`s` if the step leaves the state, and `n` if it arrives there."""
        step, near, cues = self.story.step, state.before(3), _cues(state)
        if state.previous.is_mark("→"):
            return "n"
        if state.following.is_mark("→") or (says(state.lead[:1], "back in", "back at") and says(state.following, ",")):
            return "s"
        if self._is_told_backwards(state):
            raise Doubt(f"It is not clear whether the step leaves {state.token.text} or arrives there.")
        is_object = says(state.previous, "a", "an") and self.names.inflected_action(state.near(-3))
        if is_object and not step.state and step.reward is None:  # "it lends to an applicant"
            return "s"
        if has(near, "visit", "first-visit", "every-visit"):
            return None
        if has(near, "next-state") or any(c.has("to") and not c.has("from") for c in cues) or (is_loop and step.state):
            return "n"
        is_after_rewards = "reward" in self.facts.columns and not step.told() and says(state.before(6), "after which")
        return "s" if has(cues, "from") else "n" if is_after_rewards else None

    def _is_told_backwards(self, state: Spot) -> bool:
        """As in "B follows A" and "a step earlier it was in A", once the story has begun somewhere else."""
        is_second = state.previous.has("inverts", "beside") or state.previous.text.endswith(("after", "←"))
        is_second |= says(state.previous, "of") and state.near(-2).has("next-state")
        is_earlier = has(state.clause, "earlier") and self.story.step.state != self.names.state(state.token)
        return (is_second or is_earlier) and self.story.step.state is not None

    def _action(self, action: str, slot: str | None, spot: Spot) -> None:
        """An action's name may also be a plain word, as `go` is in "go left"."""
        token, clause = spot.token, spot.clause
        if says(spot.previous, "only"):
            raise Doubt(f"It is not clear what it means that there is only {action}.")
        if spot.previous.has("rather-than") and not says(spot.previous, "not"):
            take([spot.previous, token], "an action that is not taken")
        is_verb = token.has("does") and self.names.action(spot.following)
        if token.use or is_verb or _is_only_mentioned(spot):
            return
        if self.story.step.action and self.story.step.reward is not None and _is_off_the_path(spot):
            raise Doubt(f"It is not clear when, or whether, the action {action} is taken.")
        is_onward = has(clause, "next-action") or says(clause, "there", "where", "then", "next", "will")
        is_next = is_onward and not says(clause, "from")
        is_next |= self.story.place == THERE and self.story.step.state is None and not says(clause, "from", "by")
        is_paid = self.story.step.reward is not None or "reward" in self.facts.columns
        is_next |= self.story.has_landed and is_paid and not has(clause, "looks-back")
        self.story.act(action, slot == "b" or is_next)
        token.take("action")

    def _word(self, spot: Spot, sentence: Sentence) -> None:
        token, story = spot.token, self.story
        is_reflexive = (token.text != "itself" or spot.previous.has("to")) and not says(spot.following, "there")
        if token.text.startswith("having") and story.step.state and list(story.step.told()) == ["state"]:
            raise Doubt(f"It is not clear whether the step leaves {story.step.state} or arrives there.")
        is_paid = story.step.reward is not None or [len(episode) for episode in self.facts.episodes] == [1]
        if is_paid and not (story.is_over or sentence.is_request) and _starts_anew(spot):
            raise Doubt("It is not clear whether the step before the new episode ends in a terminal state.")
        if token.has("not-terminal") or (token.has("next-state") and has(spot.before(3), "to")):
            story.step.next = story.step.next or (THERE if story.step.told() and has(spot.before(3), "to") else None)
        elif token.has("to") and token.text.startswith(("end", "finish")) and spot.previous.has("episode"):
            if story.has_landed and not any(map(self.names.state, spot.after(4))) and "up" not in token.text:
                self._end(spot, sentence)  # "the episode ends at that state"
            self.facts.is_complete |= spot.following.text == "T" and spot.near(2).is_mark("=")
        elif (token.has("terminal") and not _is_other_noun(spot)) or (token.has("quits") and not spot.following.base):
            self._end(spot, sentence)
        elif token.has("loop") and not spot.previous.has("reward", "step") and is_reflexive:
            is_told = story.step.told() or sentence.has("reward", "earns", "cost")
            if is_told and not has(spot.clause, "gamma", "alpha", "value"):
                story.stay()
        elif story.step.reward is not None and self._acts_greedily(spot, sentence):
            story.step.next_action = BEST

    def _acts_greedily(self, word: Spot, sentence: Sentence) -> bool:
        if not word.token.has("greedy", "best-action") or sentence.is_request or has(word.lead, "habit", "considers"):
            return False
        is_chosen = has(word.clause, "does", "next-action") or says(word.token, "greedily")
        is_named = any(map(self.names.action, word.clause + word.after(12)))
        return is_chosen and not (is_named or sentence.has("policy", "chance", "other", "negation", "other-choice"))

    def _end(self, spot: Spot, sentence: Sentence) -> None:
        """Whether the story ends here, and not "when the episode ends" or "terminal states are worth 0"."""
        token, story, clause = spot.token, self.story, spot.clause
        if says(spot.near(2), *FALSE, "0") and spot.following.kind == "mark":  # "done: false"
            return
        is_arrival = has(spot.before(3), "to")
        is_time = (has([*spot.lead, token], "after") or says(spot.lead, "before")) and not is_arrival
        is_time |= is_arrival and says(spot.lead, "steps") and not story.step.told()  # "two steps to the finish"
        if token.text.endswith("states") or says(clause, "episodes", "each", "every", "value"):
            return
        moves = sentence.has("next-state", "reward", "earns", "to")
        is_elsewhere = story.has_landed and story.step.next != END
        is_said_of = says(spot.before(2), *COPULAS) and not has(spot.lead, "episode")
        if is_time:
            self.facts.is_complete = True
        elif is_elsewhere and not _tells_end(spot):
            raise Doubt(f"It is not clear whether the episode ends in {story.step.next}.")
        elif story.step.told() or self.facts.episodes or moves or story.place == THERE:
            story.end()
        elif is_said_of and any(map(self.names.state, sentence.tokens)):
            raise Doubt(f"It is not clear which state is terminal in “{sentence.text}”.")
        else:
            self.facts.is_complete = True
