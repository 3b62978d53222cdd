"""Steps told in words. States, actions and rewards are taken as they come, and a step closes when a slot fills twice."""

from dataclasses import replace

import sympy

from examprep.reading.learning.facts import END, Episode, Step
from examprep.reading.values.entries import THERE


class Story:
    def __init__(self) -> None:
        self.episodes: list[Episode] = [[Step()]]
        self.terminal: list[str] = []
        self._ended: Step | None = None  # the step whose landing was taken to be the end
        self.rules: list[Step] = []
        self._earlier: Step | None = None  # the step that was open when this sentence began
        self._is_borrowed = False  # whether this sentence gave that step its state
        self.place: str | None = None  # the state last spoken of
        self._is_firm = False  # whether the step's state was said outright, and not merely mentioned or carried over

    @property
    def step(self) -> Step:
        return self.episodes[-1][-1]

    def _begin(self, state: str | None = None) -> None:
        last = self.step
        if last.next == END or last.next in self.terminal:
            self.episodes.append([Step(state)])
        else:
            last.next = last.next or state
            self.episodes[-1].append(Step(state or last.next))
        self._is_firm = state is not None

    def new_sentence(self) -> None:
        self._earlier, self._is_borrowed = self.step, False

    def new_episode(self) -> None:
        if self.step.told():
            self.episodes.append([Step()])
            self._is_firm = False

    def leave(self, state: str) -> None:
        step, self.place = self.step, state
        self._is_borrowed = step.state is None and step is self._earlier and step.next is not None
        is_opening = step.next is None and not self._is_firm
        is_scenery = step.reward is None and step.action is None and not self._is_firm
        if step.state is None or (is_opening and (step.reward is None or len(self.episodes[-1]) > 1)) or is_scenery:
            self._settle(state)
            step.next = None if is_scenery and step.next == state else step.next
        elif step.state != state or (step.reward is not None and step.next is not None):
            self._begin(state)
        self._is_firm = True

    def _settle(self, state: str) -> None:
        self.step.state = state
        if len(self.episodes[-1]) > 1 and self.episodes[-1][-2].next is None:
            self.episodes[-1][-2].next = state

    def arrive(self, state: str) -> None:
        self.place = state
        if self._is_borrowed and self.step.next not in (None, state, THERE) and self.step.reward is not None:
            self.rules.append(replace(self.step, state=None))  # the earlier sentence told of no step that happened
            self.episodes[-1][-1] = Step(self.step.state)
        if (self.step.next == END and state != END and self.step.reward is None) or (self.step.next == END and state in self.terminal):
            self.terminal.append(state)
        elif self.step.next not in (None, state, THERE):
            self._begin()
        self.step.next = state

    def be(self, state: str, after_action: bool) -> None:
        """A state without a direction: "in B", "is cool again"."""
        step = self.step
        if step.next == state:
            self.place = state
        elif (step.state is None and (step.reward is None or after_action)) or (after_action and step.next is None and step.reward is None and not self._is_firm):
            self.place, self._is_firm = state, step.action is not None
            self._settle(state)
        elif step.state == state and step.reward is None:
            self.place = state
        elif step.next in (None, THERE):
            self.arrive(state)
        else:
            self.place = state
            self._begin(state)

    def act(self, action: str, is_next: bool = False) -> None:
        step = self.step
        is_onward = is_next and step.action is None and (step.next is not None or step.reward is not None)
        if is_onward or (step.action is not None and (step.action != action or step.reward is not None or step.next)):
            self._begin()
        elif step.action is not None:
            return
        self.step.action = action

    def earn(self, reward: sympy.Expr) -> None:
        if self.step.reward is not None and self._ended is self.step:  # "to B for 1, and then ends for 2"
            self.terminal.pop()
            self._begin()
            self.step.next = END
        elif self.step.reward is not None:
            self._begin()
        self.step.reward = reward

    def stay(self) -> None:
        if self.step.next is None or (self.step.reward is None and self.step.state):
            self.step.next = self.step.state or LOOP

    def end(self) -> None:
        if self.step.next in (None, THERE):
            self.step.next = END
        elif self.step.next != END:
            self.terminal.append(self.step.next)
            self._ended = self.step

    def told(self) -> list[Episode]:
        """The episodes, without the steps that only repeat something or give the next action."""
        episodes = []
        for episode in self.episodes:
            steps: Episode = []
            for step in episode:
                is_idle = step.reward is None and bool(steps) and (steps[-1].reward is not None or steps[-1].next is not None)
                if is_idle and step.next is None and step.state in (steps[-1].next, None) and step is episode[-1]:
                    steps[-1].next_action = steps[-1].next_action or step.action
                elif step.told() and not (is_idle and any(replace(step, reward=None).fits(each) for each in steps)):
                    steps.append(step)
            episodes += [steps] if steps else []
        return episodes


LOOP = "the same state"
