"""Each request as the asks of a problem, with the experience up to the moment that it means."""

from dataclasses import replace
from typing import Any

from examprep.problem.asks import Ask
from examprep.problem.experience import Transition
from examprep.reading.learning.choosing import Method
from examprep.reading.learning.experience import steps_in
from examprep.reading.learning.facts import ELSEWHERE, END, Episode, Step
from examprep.reading.learning.filling import AVERAGES
from examprep.reading.learning.moments import Moment
from examprep.reading.learning.requests import UPDATE, Key, Wish
from examprep.reading.learning.settling import Scene, table_of
from examprep.reading.paper import Doubt
from examprep.reading.values.entries import EVERY, is_for_actions

Find = tuple[str, ...]  # a quantity and its names


def asks_for(wish: Wish, scene: Scene, episodes: list[Episode], moment: Moment, known: int, method: Method, fields: dict[str, Any]) -> list[Ask]:
    keys = [scene.key(key) for key in wish.keys]
    fields, shown = dict(fields), moment.episodes
    if method.lam is None and (method.n or method.name in AVERAGES) and wish.quantity != "lambda-return":
        fields["lam"] = None
    if wish.quantity in ("return", "lambda-return", "ratio"):
        shown = episodes if moment.episode is None else [episodes[moment.episode]]
        finds = _from_start(wish, keys, moment, method, fields)
        fields |= dict.fromkeys(("returns", "ratios")) if shown else {}
    elif wish.quantity in ("td_error", "target"):
        shown = episodes
        finds = _at_steps(wish, keys, steps_in(episodes), moment, known, fields)
    elif wish.quantity in ("P", "R", "weight"):
        fields["method"] = fields["method"] if wish.quantity == "weight" else "model-based"
        finds = [(wish.quantity, *wish.of)]
    elif wish.quantity == UPDATE and fields.get("weights"):
        finds = [("weight",)]
    else:
        if moment.episode:
            raise Doubt("It is not clear whether the earlier episodes count here.")
        looks_ahead = (method.n or 1) > 1 or fields["method"] in (*AVERAGES, "lambda-return")
        shown = episodes if looks_ahead and len(steps_in(shown)) == 1 and moment.step is None else shown
        finds = _of_entries(wish, keys, scene, steps_in(shown)[known if moment.step is None else moment.step :], fields)
        _check_method(wish, fields, shown)
        shown = [] if fields.get("returns") else shown
    if fields["method"] == "importance":
        fields["method"] = None
    if fields["method"] == "double-q":
        shown = [[replace(step, table=_table(wish, scene)) for step in episode] for episode in shown]
    fields["episodes"] = [[_transition(step, episode, scene) for step in episode] for episode in shown] or None
    return [Ask.to_find(*find, **fields) for find in finds]


def _table(wish: Wish, scene: Scene) -> int:
    """Which of double Q-learning's tables one step updates: the one that is asked for."""
    table = table_of(wish.head)
    if table is None or len(scene.steps) > 1:
        raise Doubt("It is not clear which of the two tables each step updates.")
    return table


def _transition(step: Step, episode: Episode, scene: Scene) -> Transition:
    """A step as a person would write it: a last one says nothing of an end without a name."""
    told: dict[str, Any] = step.told() | {"state": step.state or "s"}
    if step.next == END and step is episode[-1] and step.reward is not None:
        del told["next"]
    return Transition(**told)


def _check_method(wish: Wish, fields: dict[str, Any], episodes: list[Episode]) -> None:
    if wish.quantity in ("value", UPDATE) and fields["method"] == "importance":
        raise Doubt("It is not said whether the importance sampling is ordinary or weighted.")
    if wish.quantity in ("value", UPDATE) and fields["method"] is None and len(steps_in(episodes)) > 1 and fields.get("lam") is None and not fields.get("n"):
        raise Doubt("The learning method is not named.")
    if fields["method"] is None and any(step.td_error is not None or step.td_target is not None for step in steps_in(episodes)):
        fields["method"] = "sarsa" if fields.get("Q") and fields.get("lam") else "q-learning" if fields.get("Q") else "td"
    if fields["method"] is None and episodes and not fields.get("Q") and fields.get("alpha") is not None and wish.quantity in ("value", UPDATE) and not any(step.action for step in steps_in(episodes)[1:]):
        fields["method"] = "td"
    if fields["method"] is None and fields.get("returns"):
        fields["method"] = "mc" if not fields.get("ratios") else None


def _from_start(wish: Wish, keys: list[Key], moment: Moment, method: Method, fields: dict[str, Any]) -> list[Find]:
    quantity = "ratio" if wish.quantity == "ratio" else "return"
    is_lambda = wish.quantity == "lambda-return" or bool(fields.get("n_step_returns"))
    fields["n"] = None if is_lambda else wish.n or method.n
    if is_lambda and fields.get("lam") is None:
        raise Doubt("The trace decay λ is not given.")
    fields["lam"] = fields.get("lam") if is_lambda else None
    if fields["method"] in AVERAGES or fields["method"] == "lambda-return":
        fields["method"] = None
    if wish.time is not None or moment.step is not None:
        time = wish.time if wish.time is not None else (moment.step or 0) + (fields.get("first_time") or 0)
        return [(quantity, f"t={time}")] if not fields.get("n_step_returns") else [(quantity,)]
    states = [state for state, _ in keys if state]
    if states and not fields.get("n_step_returns"):
        return [(quantity, f"s={state}" if state.isdecimal() else state) for state in states]
    starts = [step.state for step in steps_in(moment.episodes) if step.reward is not None]
    if wish.is_whole and not fields["n"] and len(set(starts)) == len(starts) and len(moment.episodes) == 1 and wish.by_state:
        return [(quantity, f"s={state}" if str(state).isdecimal() else str(state)) for state in starts]
    return [(quantity, "*")] if wish.is_whole and not fields["n"] and len(moment.episodes) == 1 else [(quantity,)]


def _at_steps(wish: Wish, keys: list[Key], steps: list[Step], moment: Moment, known: int, fields: dict[str, Any]) -> list[Find]:
    first = fields.get("first_time") or 0
    if len(steps) <= 1:
        return [(wish.quantity,)]
    if wish.time is not None:
        return [(wish.quantity, f"t={wish.time}")]
    chosen = range(known, len(steps)) if moment.step is None else [moment.step]
    if keys and moment.step is None:
        state, action = keys[0]
        chosen = [at for at in chosen if state in (None, steps[at].state) and action in (None, EVERY, steps[at].action) and (len(keys) != 2 or wish.head is None or wish.head.text.endswith("s") or steps[at].next == keys[1][0])] if len(keys) <= 2 and not (wish.head and wish.head.text.endswith("s")) else chosen
    elif (fields.get("n") or 1) > 1 and moment.step is None and not wish.is_whole:
        chosen = [known]
    return [(wish.quantity,)] if len(chosen) == len(steps) else [(wish.quantity, f"t={at + first}") for at in chosen]


def _of_entries(wish: Wish, keys: list[Key], scene: Scene, steps: list[Step], fields: dict[str, Any]) -> list[Find]:
    """`steps` are those that the part is about, whose entries are meant where none is named."""
    head = wish.head
    is_v = not scene.on_actions or (head is not None and head.base in ("V", "v") and not is_for_actions(head))
    if (fields.get("n") or 1) > 1 and steps and steps[-1].next not in (END, *scene.terminal):
        steps = steps[: max(len(steps) - fields["n"] + 1, 1)]
    changed: list[Key] = [(step.state, None if is_v else step.action) for step in steps if step.reward is not None or len(steps) == 1]
    changed = list(dict.fromkeys(changed)) or ([(fields["start"], fields.get("start_action"))] if fields.get("start") else [])
    if wish.quantity in ("policy", "probability"):
        return _of_policy(wish, keys, steps, fields)
    quantity = "trace" if wish.quantity == "trace" else "V" if is_v else "Q"
    if not keys:
        has_traces = quantity == "trace" or fields.get("traces") or any(step.traces for step in steps)
        if quantity == "trace" and any(step.state == ELSEWHERE for step in steps):
            return [(quantity, *key.split(", ")) for key in fields.get("traces") or dict.fromkeys(s.state or "" for s in steps if s.state != ELSEWHERE)]
        is_plural = head is not None and head.text.endswith("s") and is_v
        return [(quantity,)] if wish.is_whole or has_traces or is_plural or not changed else [(quantity, *filter(None, key)) for key in changed]
    finds: list[Find] = []
    for state, action in keys:
        own = [key for key in changed if state in (None, key[0]) and action in (None, key[1])]
        if is_v or (state and action and action != EVERY):
            finds.append((quantity, *filter(None, (state, None if is_v else action))))
        else:
            finds += [(quantity, *filter(None, key)) for key in (own if own and not wish.is_whole else [(state, None)])]
    is_untouched = not any(find[1:] == tuple(filter(None, key)) or len(find) < 3 for find in finds for key in changed)
    if quantity == "Q" and len(changed) == 1 and is_untouched and scene.method != "model-based" and not fields.get("traces") and len(scene.steps) == 1:
        raise Doubt(f"The step is read as {', '.join(filter(None, changed[0]))}, which is not the entry that is asked for.")
    return finds


def _of_policy(wish: Wish, keys: list[Key], steps: list[Step], fields: dict[str, Any]) -> list[Find]:
    states = list(dict.fromkeys(state for state, _ in keys if state))
    if wish.quantity == "policy":
        return [("policy", state) for state in states] or [("policy",)]
    if fields.get("epsilon") is None or not states:
        raise Doubt("It is not clear which chance is asked for.")
    return [("probability", *filter(None, (state, action))) for state, action in keys if state]
