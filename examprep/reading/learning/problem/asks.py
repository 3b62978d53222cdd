"""Each request as the asks of a problem, with the experience up to the moment that it means."""

from dataclasses import dataclass, replace
from itertools import pairwise

from examprep.problem.asks import Ask
from examprep.problem.experience import Transition
from examprep.reading.facts.values.entries import BEST, EVERY
from examprep.reading.learning.facts import ELSEWHERE, END, Episode, Step, steps_in
from examprep.reading.learning.parts.choosing import AVERAGES
from examprep.reading.learning.parts.heads import UPDATE, Key, Wish
from examprep.reading.learning.parts.moments import Moment
from examprep.reading.learning.problem.fields import Fields
from examprep.reading.learning.problem.scene import Scene
from examprep.reading.learning.problem.staging import table_of
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import is_plural, says

Find = tuple[str, ...]  # a quantity and its names


def _find(quantity: str, *names: str | None) -> Find:
    return quantity, *(name for name in names if name and name != EVERY)


@dataclass
class Asker:
    wish: Wish
    scene: Scene
    moment: Moment
    known: int  # how many steps earlier parts have been through
    fields: Fields  # its own copy

    def asks(self) -> list[Ask]:
        wish, fields, method = self.wish, self.fields, self.scene.method
        if method.lam is None and (method.n or method.name in AVERAGES) and wish.quantity != "lambda-return":
            fields["lam"] = None
        episodes = self.scene.episodes
        if fields.get("returns") and self.moment.episodes:
            self._cut_returns()
        if wish.is_before:
            return self._before_learning()
        if wish.quantity in ("return", "lambda-return", "ratio"):
            finds = self._from_start()
            episodes = episodes if self.moment.episode is None else [episodes[self.moment.episode]]
        elif wish.quantity in ("td_error", "target"):
            finds = self._at_steps()
        elif wish.quantity in ("P", "R"):
            if not wish.of and wish.quantity == "R" and (wish.keys or says(wish.head, "mean reward")):
                raise Doubt("It is not clear which entry of the model is asked for.")
            if ELSEWHERE in (landings := {step.next for step in self.scene.steps}) and not landings & {*wish.of[2:]}:
                raise Doubt("Not all the outcomes are told.")
            finds, fields["method"] = [(wish.quantity, *wish.of)], "model-based"
        else:
            episodes = self._seen()
            finds = self._learnt(steps_in(episodes)[self.known if self.moment.step is None else self.moment.step :])
            self._settle_method(episodes)
        fields["method"] = None if fields["method"] == "importance" else fields["method"]
        if not (fields.get("returns") or fields.get("n_step_returns")):
            fields["episodes"] = [[self._transition(step, episode) for step in episode] for episode in episodes] or None
        return [Ask.to_find(*find, **fields) for find in finds]

    @property
    def keys(self) -> list[Key]:
        return [self.scene.key(key) for key in self.wish.keys]

    def _cut_returns(self) -> None:
        """Only those up to the moment count."""
        fields, count = self.fields, len(self.moment.episodes)
        if count > len(fields["returns"]) or self.moment.episode:
            raise Doubt("It is not clear which of the returns count here.")
        fields |= {name: fields[name][:count] for name in ("returns", "ratios") if fields.get(name)}
        self.moment = Moment([])

    def _before_learning(self) -> list[Ask]:
        self.fields["episodes"] = []
        if self.known or not self.keys or not (self.wish.quantity == "policy" or "weights" in self.fields):
            raise Doubt("Values before an update cannot be worked out, only those after it.")
        return [Ask.to_find(*find, **self.fields) for find in self._learnt([])]

    def _time(self, step: int) -> str:
        return f"t={step + (self.fields.get('first_time') or 0)}"

    def _transition(self, step: Step, episode: Episode) -> Transition:
        """A step as a person would write it: a last one says nothing of an end without a name."""
        if self.fields["method"] == "double-q":
            step = replace(step, table=table_of(self.wish.head))
            if step.table is None or len(self.scene.steps) > 1:
                raise Doubt("It is not clear which of the two tables each step updates.")
        is_name = any(other.state == END for other in self.scene.steps)  # a state may be called so
        is_implied = step.next == END and step is episode[-1] and step.reward is not None and not is_name
        return Transition(**replace(step, state=step.state or "s", next=None if is_implied else step.next).told())

    def _from_start(self) -> list[Find]:
        """Returns and ratios."""
        wish, fields, steps = self.wish, self.fields, self.scene.steps
        quantity = "ratio" if wish.quantity == "ratio" else "return"
        is_lambda = wish.quantity == "lambda-return" or "n_step_returns" in fields
        if is_lambda and fields.get("lam") is None:
            raise Doubt("The trace decay λ is not given.")
        horizon = wish.n or (None if wish.is_full else self.scene.method.n)
        fields |= {"n": None} if is_lambda else {"n": horizon, "lam": None}
        fields |= {"method": None} if fields["method"] in (*AVERAGES, "lambda-return") else {}
        if quantity == "ratio" and steps and steps[0].target is not None:
            fields |= {"returns": None, "ratios": None}
        states = [state for state, _ in self.keys if state and state not in wish.landings]
        if len(steps) > 1 and any(state != steps[-1].next or not states for state in wish.landings):
            raise Doubt(f"It is not clear which steps lead up to {wish.landings[0]}.")
        is_revisited = any(sum(step.state in states for step in each) > len(states) > 0 for each in self.scene.episodes)
        if wish.is_whole and is_revisited:
            raise Doubt("The state is visited more than once. Ask for each return by its time.")
        if quantity == "ratio" and len(steps) > 1 and (wish.is_whole or any(action for _, action in self.keys)):
            raise Doubt("Only the ratio of the whole episode, or from a given time on, can be worked out.")
        if "n_step_returns" in fields:
            return [(quantity,)]
        if wish.time is not None or self.moment.step is not None:
            return [(quantity, self._time(self.moment.step or 0) if wish.time is None else f"t={wish.time}")]
        finds: list[Find] = [(quantity, f"s={state}" if state.isdecimal() else state) for state in states]
        is_every = wish.is_whole and not fields["n"] and len(self.moment.episodes) == 1
        return finds or [(quantity, "*") if is_every else (quantity,)]

    def _at_steps(self) -> list[Find]:
        """Targets and TD errors."""
        wish, steps, keys = self.wish, self.scene.steps, self.keys
        chosen = list(range(self.known, len(steps)))
        if len(steps) > 1 and wish.time is not None:
            return [(wish.quantity, f"t={wish.time}")]
        if self.moment.step is not None:
            chosen = [self.moment.step]
        elif 0 < len(keys) <= 2 and not is_plural(wish.head):  # "for the step from A to B"
            state, action = next((key for key in keys if key[0] not in wish.landings), (None, None))
            landing = next(iter(wish.landings), keys[1][0] if keys[1:] else None)
            wanted = Step(state, None if action == EVERY else action, next=landing)
            chosen = [at for at in chosen if wanted.fits(steps[at])]
            if steps and not chosen:
                raise Doubt("It is not clear which step is meant: none fits the names in the request.")
        elif (self.fields.get("n") or 1) > 1 and not wish.is_whole:
            chosen = chosen[:1]
        is_ahead = (self.fields.get("n") or 1) > 1 and self.fields["method"] in ("td", "sarsa")
        if is_ahead and wish.quantity == "target" and chosen == [0] and len(self.scene.episodes) == 1:
            return [("return",)]
        is_all = len(steps) <= 1 or len(chosen) == len(steps)
        return [(wish.quantity,)] if is_all else [(wish.quantity, self._time(at)) for at in chosen]

    def _seen(self) -> list[Episode]:
        """What has been learnt from. "One update" of a method that looks ahead needs more than one step."""
        if self.moment.episode:
            raise Doubt("It is not clear whether the earlier episodes count here.")
        looks_ahead = (self.fields.get("n") or 1) > 1 or self.fields["method"] in (*AVERAGES, "lambda-return")
        is_one_update = len(steps_in(self.moment.episodes)) == 1 and self.moment.step is None
        needs_all = looks_ahead and is_one_update and len(self.scene.episodes) == 1
        return self.scene.episodes if needs_all else self.moment.episodes

    def _settle_method(self, episodes: list[Episode]) -> None:
        """Where none is named, only the data can leave no choice."""
        fields, steps = self.fields, steps_in(episodes)
        is_last = bool(steps) and "alpha" in fields and all(step.next in (END, *self.scene.terminal) for step in steps)
        is_worked_out = len(steps) == 1 and (steps[0].td_error, steps[0].td_target) != (None, None)
        if (is_last or is_worked_out) and self.scene.on_actions and not (fields["method"] or fields.get("returns")):
            fields["method"] = "sarsa" if is_worked_out and fields.get("lam") else "q-learning"  # as all of them agree
        if self.wish.quantity not in ("value", UPDATE, "weight") or fields["method"] not in (None, "importance"):
            return
        if fields["method"]:
            raise Doubt("It is not said whether the importance sampling is ordinary or weighted.")
        if fields.get("returns"):
            fields["method"] = None if fields.get("ratios") else "mc"
        elif len(steps) > 1 and fields.get("lam") is None and not fields.get("n"):
            raise Doubt("The learning method is not named.")
        elif not self.scene.on_actions and "alpha" in fields:
            fields["method"] = "td"
        elif len(steps) == 1 and len(row := self.scene.row(steps[0].next)) == 1 and "alpha" in fields:
            fields["method"] = "q-learning" if row == [BEST] else "sarsa" if row == [steps[0].next_action] else None

    def _learnt(self, steps: list[Step]) -> list[Find]:
        """`steps` are those that the part is about, whose entries are meant where none is named."""
        wish, fields, keys = self.wish, self.fields, self.keys
        if wish.quantity == "weight" or (wish.quantity == UPDATE and "weights" in fields):
            return [("weight", *wish.of)]
        is_of_several = wish.quantity == "policy" or (self.scene.on_actions and is_plural(wish.head) and not keys)
        if is_of_several and fields.get("returns") and not fields.get("Q"):
            raise Doubt("It is not clear which action each of the returns follows.")
        if wish.quantity == "policy":
            self._check_all_on_offer()
            return [_find("policy", state) for state in dict.fromkeys(state for state, _ in keys)] or [("policy",)]
        if wish.quantity == "probability":
            raise Doubt("It is not clear which chance is asked for.")
        is_indexed = wish.quantity == "value" and wish.head.sub.isdecimal() and fields["method"] != "double-q"
        total = len(self.scene.steps)
        if is_indexed and total > 1 and int(wish.head.sub) not in {total, len(self.scene.episodes)} - {1}:
            raise Doubt(f"It is not clear after how many updates {wish.head.text} is wanted.")
        is_v = not self.scene.on_actions or wish.head.base in ("V", "v")
        quantity = "trace" if wish.quantity == "trace" else "V" if is_v else "Q"
        changed = self._changed(steps, is_v)
        return self._named(quantity, changed, is_v) if keys else self._unnamed(quantity, changed, steps)

    def _check_all_on_offer(self) -> None:
        """The better of two named actions need not be the best of three."""
        for state in {state for state, _ in self.keys}:
            named = {action for each, action in self.keys if each == state and action}
            offered = self.scene.row(state or next((step.state for step in self.scene.steps), None))
            if len(offered) == 1 and "initial" not in self.fields:
                raise Doubt(f"Only {offered[0]} has a value there, and the other actions need theirs.")
            if len(named) > 1 and set(offered) - named:
                raise Doubt("Only the best of all the actions can be given, and the request names just some.")

    def _changed(self, steps: list[Step], is_v: bool) -> list[Key]:
        n = self.fields.get("n") or 1
        if steps and steps[-1].next not in (END, *self.scene.terminal):
            steps = steps[: max(len(steps) - n + 1, 1)]
        updated = [step for step in steps if step.reward is not None or len(steps) == 1 or "returns" in self.fields]
        updated = updated[:1] if "returns" in self.fields else updated
        return list(dict.fromkeys((step.state, None if is_v else step.action) for step in updated))

    def _unnamed(self, quantity: str, changed: list[Key], steps: list[Step]) -> list[Find]:
        traces = self.fields.get("traces") or next((step.traces for step in steps if step.traces), {})
        if quantity == "trace" and any(step.state == ELSEWHERE for step in steps):
            followed = traces or dict.fromkeys(step.state or "" for step in steps if step.state != ELSEWHERE)
            return [(quantity, *key.split(", ")) for key in followed]
        if quantity == "Q" and traces and not self.wish.is_whole:
            return [_find("Q", *key) for key in dict.fromkeys([*(tuple(key.split(", ")) for key in traces), *changed])]
        is_all = self.wish.is_whole or quantity == "trace" or traces or (quantity == "V" and is_plural(self.wish.head))
        return [(quantity,)] if is_all or not changed else [_find(quantity, *key) for key in changed]

    def _named(self, quantity: str, changed: list[Key], is_v: bool) -> list[Find]:
        finds = []
        for state, action in self.keys:
            if self.fields.get("returns") and state not in (None, self.fields["start"]):
                raise Doubt(f"It is not clear that the returns are those of {state}.")
            own = [key for key in changed if state in (None, key[0]) and action in (None, key[1])]
            is_open = not own or len(self.scene.row(state)) > len(own)
            if is_open and state and not (is_v or action or self.wish.is_whole) and says(self.wish.head, "value"):
                raise Doubt(f"Only the values of actions can be worked out here, and not that of {state} itself.")
            is_exact = is_v or (state and action) or self.wish.is_whole or not own
            keys = [(state, None if is_v else action)] if is_exact else own
            finds += [_find(quantity, *key) for key in keys]
        is_elsewhere = quantity == "Q" and all(len(find) == 3 and find[1:] not in changed for find in finds)
        is_broken = any(one.next != two.state for episode in self.scene.episodes for one, two in pairwise(episode))
        is_unsure = (self.scene.is_nameless(self.scene.steps) or is_broken) and not self.fields.get("traces")
        if is_elsewhere and is_unsure and changed and changed[0] not in self.scene.asked_before:
            raise Doubt(f"The step is read as {changed[0][1]} in {changed[0][0]}, but another entry is asked for.")
        return finds
