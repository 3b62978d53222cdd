"""A passage's facts as episodes: steps in a notation, the words that complete them, and lists that run beside them."""

from dataclasses import replace
from itertools import islice

from examprep.reading.facts.values.entries import EVERY
from examprep.reading.learning.facts import END, Episode, Facts, Step, chained, copied, has_rewards, spread, steps_in
from examprep.reading.learning.problem.states import ENDINGS
from examprep.reading.sentences.paper import Doubt


def episodes_of(facts: Facts) -> list[Episode]:
    episodes = copied(facts.episodes)
    if not episodes and "state" in facts.columns:
        episodes = [chained([Step(state) for state in facts.columns["state"]])]
    if facts.is_tally and has_rewards(facts.story):
        raise Doubt("It is not clear which of the counted steps a reward is for.")
    valued = {each.state for each in facts.entries if each.kind == "value" and each.value}
    if episodes:
        landing, ends = episodes[-1][-1].next or END, any(step.next == END for step in steps_in(facts.story))
        if ends and not (landing in facts.terminal or ENDINGS.fullmatch(landing)) and valued & {landing, EVERY}:
            raise Doubt(f"It is not clear whether {landing}, which has a value, ends the episode.")
        _complete(episodes, steps_in(copied(facts.story)))
    return _with_columns(episodes or copied(facts.story), facts)


def _complete(episodes: list[Episode], story: list[Step]) -> None:
    """Words beside a notation give its rewards, say how it goes on, or explain one of its steps."""
    steps = steps_in(episodes)
    if story and all(step.next and not (step.state or step.action) for step in steps):  # one action's outcomes
        if not story[0].action:
            raise Doubt("It is not clear which action has these outcomes.")
        for step in steps:
            step.state, step.action = story[0].state, story[0].action
        return
    is_listed = len(story) > 1 and all(told.reward is not None and not told.is_named for told in story)
    if is_listed and not has_rewards(episodes):  # "with 2 on the first leg and 4 on the second"
        spread(episodes, "reward", [told.reward for told in story])
        return
    is_single = sum(bool(step.next or step.action) for step in steps) == 1 or len(steps) == 1
    for told in story:
        ending = replace(told, next=None)
        fitting = [each for each in steps if (ending if told.next == END and each.next is None else told).fits(each)]
        is_pointed_at = told.state or len(steps) == 1
        lacking = [step for step in fitting if step.reward is None and (step.next or step.action or is_pointed_at)]
        if told.reward is None:
            _go_on(steps[-1], told)
        elif lacking and (told.is_named or is_single):
            for step in lacking:
                step.reward = told.reward
        elif not any(step.reward == told.reward for step in fitting):
            raise Doubt(f"It is not clear which step has the reward {told.reward}.")


def _go_on(last: Step, told: Step) -> None:
    if told.next == END and told.state is None and last.next_action:
        raise Doubt(f"The reward for {last.next_action} in {last.next} is not given.")
    if told.next == END and last.next is None:
        last.next = END
    elif told.next is None and told.state is None and last.action is None and last.next_action is None:
        last.action = told.action
    elif told.next is None and told.state in (None, last.next):
        last.next_action = last.next_action or told.action or told.next_action


def amended(episodes: list[Episode], facts: Facts) -> list[Episode]:
    """The episodes with one thing changed or added: "had the reward been 5", "if it then picks left"."""
    episodes = copied(episodes)
    last = episodes[-1][-1]
    for told in steps_in(facts.story):
        is_one_of_several = len(steps_in(episodes)) > 1 and (told.reward is not None or told.next)
        places = (None, last.state, last.next if told.next in (None, END) else None)
        if is_one_of_several or (told.state not in places and list(told.told()) != ["state"]):
            raise Doubt("It is not clear which step this part changes.")
        is_at_landing = not told.next and told.state in (None, last.next)
        if told.action and is_at_landing and (last.action or last.next_action or told.state):
            told = replace(told, action=None, next_action=told.action)
        vars(last).update(replace(told, state=None).told())
    return _with_columns(episodes, facts, overwrite=True)


def _with_columns(episodes: list[Episode], facts: Facts, overwrite: bool = False) -> list[Episode]:
    if len(facts.lengths) > 1:
        return _one_for_each_list(episodes, facts)
    for name in ("reward", "action", *["ratio"] * ("return" not in facts.columns)):
        if name in facts.columns:
            episodes = spread(episodes, name, facts.columns[name], overwrite)
    return episodes


def _one_for_each_list(episodes: list[Episode], facts: Facts) -> list[Episode]:
    """Each list of rewards is an episode of its own."""
    if len(episodes) != len(facts.lengths):
        if len(steps_in(episodes)) > 1 or has_rewards(episodes):
            raise Doubt("It is not clear which list of rewards goes with which episode.")
        episodes = copied((episodes or [[Step()]]) * len(facts.lengths))
    rewards = iter(facts.columns["reward"])
    lists = [list(islice(rewards, length)) for length in facts.lengths]
    return [spread([episode], "reward", listed)[0] for episode, listed in zip(episodes, lists, strict=True)]
