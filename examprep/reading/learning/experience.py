"""A passage's facts as episodes: steps in a notation, the words that complete them, and lists that run beside them."""

from dataclasses import replace
from itertools import islice

from examprep.reading.learning.facts import END, Episode, Facts, Step
from examprep.reading.learning.layouts import chained
from examprep.reading.learning.story import LOOP
from examprep.reading.paper import Doubt


def copied(episodes: list[Episode]) -> list[Episode]:
    return [[replace(step) for step in episode] for episode in episodes]


def steps_in(episodes: list[Episode]) -> list[Step]:
    return [step for episode in episodes for step in episode]


def until(episodes: list[Episode], count: int) -> list[Episode]:
    """The first so many steps, the last of which still knows the action that follows it."""
    steps, kept = steps_in(episodes := copied(episodes)), []
    if count < len(steps) and steps[count].state == steps[count - 1].next:
        steps[count - 1].next_action = steps[count - 1].next_action or steps[count].action
    for episode in episodes:
        kept += [episode[:count]] if count > 0 else []
        count -= len(episode)
    return kept


def episodes_of(facts: Facts) -> list[Episode]:
    episodes = copied(facts.episodes)
    if states := facts.names.get("state"):
        episodes = episodes or [chained([Step(state) for state in states])]
    if episodes:
        _complete(episodes, copied(facts.story))
    return with_columns(episodes or copied(facts.story), facts)


def _complete(episodes: list[Episode], story: list[Episode]) -> None:
    """Words beside a notation give its rewards, say how it goes on, explain one of its steps, or add more."""
    steps = steps_in(episodes)
    if story and all(step.state is None and step.next for step in steps):  # only the outcomes of one action are listed
        for step in steps:
            step.state, step.action = story[0][0].state, story[0][0].action
        return
    for told in steps_in(story):
        fitting = [step for step in steps if told.fits(step) or (told.next == END and step.next is None and replace(told, next=None).fits(step))]
        lacking = [step for step in fitting if step.reward is None and (step.next or told.state or step.action or len(steps) == 1)]
        if told.reward is None:
            _go_on(steps[-1], told)
        elif lacking and (told.state or told.action or told.next or len(steps) == 1):
            for step in lacking:
                step.reward = told.reward
        elif not any(step.reward == told.reward for step in fitting):
            if fitting or not told.state:
                raise Doubt(f"It is not clear which step has the reward {told.reward}.")
            episodes[-1].append(told)


def _go_on(last: Step, told: Step) -> None:
    if told.next == END and last.next is None:
        last.next = END
    elif told.next is None and told.state in (None, last.next):
        if told.state is None and last.action is None and last.next_action is None and told.action:
            last.action = told.action
        else:
            last.next_action = last.next_action or told.action or told.next_action


def is_fragment(facts: Facts) -> bool:
    """Whether it tells less than a step, and so can only amend one."""
    steps = steps_in(facts.story)
    if facts.episodes or facts.names.get("state") or "return" in facts.columns or len(steps) > 1:
        return False
    return all(step.reward is None or not (step.state or step.action or step.next) for step in steps)


def amended(episodes: list[Episode], facts: Facts) -> list[Episode]:
    """The episodes with one thing changed or added: "had the reward been 5", "if it then picks left"."""
    episodes = copied(episodes)
    steps = steps_in(episodes)
    for told in steps_in(facts.story):
        last = steps[-1]
        if len(steps) > 1 and (told.reward is not None or told.next):
            raise Doubt("It is not clear which step this part changes.")
        if told.action and (last.action or told.state == last.next) and told.state in (None, last.next) and not told.next:
            told = replace(told, state=None, action=None, next_action=told.action)
        if told.state not in (None, last.state, last.next):
            raise Doubt(f"It is not clear what happens in {told.state}.")
        for name, value in replace(told, state=None).told().items():
            setattr(last, name, value)
    return with_columns(episodes, facts, overwrite=True)


def with_columns(episodes: list[Episode], facts: Facts, overwrite: bool = False) -> list[Episode]:
    lists: dict[str, list[object]] = {name: list(facts.columns[name]) for name in ("reward",) if name in facts.columns}
    lists |= {"action": list(facts.names["action"])} if "action" in facts.names else {}
    if "ratio" in facts.columns and "return" not in facts.columns:
        lists["ratio"] = list(facts.columns["ratio"])
    if len(facts.lengths) > 1:
        return _several(episodes, facts)
    for name, values in lists.items():
        episodes = spread(episodes, name, values, overwrite)
    return episodes


def _several(episodes: list[Episode], facts: Facts) -> list[Episode]:
    """Each list of rewards is an episode of its own."""
    if len(episodes) != len(facts.lengths):
        if len(steps_in(episodes)) > 1 or any(step.reward is not None for step in steps_in(episodes)):
            raise Doubt("It is not clear which list of rewards goes with which episode.")
        episodes = copied((episodes or [[Step()]]) * len(facts.lengths))
    rewards = iter(facts.columns["reward"])
    return [spread([episode], "reward", list(islice(rewards, length)))[0] for episode, length in zip(episodes, facts.lengths, strict=True)]


def spread(episodes: list[Episode], name: str, values: list[object], overwrite: bool = False) -> list[Episode]:
    """One value for each step. Where at most a start and an end are told, the list makes the steps between."""
    steps = steps_in(episodes)
    if len(steps) <= 1 < len(values) and not any(step.reward is not None for step in steps):
        told = steps[0] if steps else Step()
        steps = [replace(told, next=None, next_action=None), *(Step() for _ in values[1:])]
        steps[-1].next, steps[-1].next_action = told.next, told.next_action
        for step in steps if told.next in (LOOP, told.state) and told.next else ():
            step.state = step.next = told.state or LOOP
        episodes = [steps]
    elif not steps:
        episodes = [steps := [Step()]]
    elif len(episodes) == 1 and len(values) == len(steps) - 1 and steps[-1].next is None and steps[-1].reward is None:
        stop = steps.pop()
        steps[-1].next_action = stop.action
        episodes = [steps]
    elif name == "action" and len(values) == len(steps) + 1:
        steps[-1].next_action = str(values.pop())
    if len(values) != len(steps) or (not overwrite and any(getattr(s, name) not in (None, v) for s, v in zip(steps, values, strict=True))):
        raise Doubt(f"There are {len(values)} {name}s for {len(steps)} steps.")
    for step, value in zip(steps, values, strict=True):
        setattr(step, name, value)
    return episodes
