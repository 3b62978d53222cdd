"""Steps told in words. States, actions and rewards are taken as they come; a step closes when a slot fills twice."""

import sympy

from examprep.reading.facts.values.entries import THERE
from examprep.reading.learning.facts import END, LOOP, Episode, Step
from examprep.reading.sentences.paper import Doubt


class Story:
    def __init__(self) -> None:
        self.episodes: list[Episode] = [[Step()]]
        self.terminal: list[str] = []
        self.place: str | None = None  # the state last spoken of
        self._is_firm = False  # whether the step's state was said outright, and not merely mentioned or carried over
        self._stale: Step | None = None  # one that had its landing and its reward before any start was told
        self._ended: Step | None = None  # the step whose landing was taken to be the end

    @property
    def step(self) -> Step:
        return self.episodes[-1][-1]

    @property
    def has_landed(self) -> bool:
        return self.step.next not in (None, THERE)

    @property
    def is_over(self) -> bool:
        return self.step.next in (END, *self.terminal)

    def new_episode(self) -> None:
        if self.step.reward is not None:
            self.episodes.append([Step()])
            self._is_firm = False

    def leave(self, state: str) -> None:
        step, self.place = self.step, state
        self._stale = step if step.state is None and self.has_landed and step.reward is not None else None
        is_open = not self._is_firm and step.next is None and (step.reward is None or len(self.episodes[-1]) > 1)
        if step.state is None or is_open:
            step.state = state
            for before in self.episodes[-1][-2:-1]:
                before.next = before.next or state
        elif step.state != state or (step.reward is not None and step.next is not None):
            self._begin(state)
        self._is_firm = True

    def arrive(self, state: str) -> None:
        step, self.place = self.step, state
        if step.next == LOOP:
            step.state = state
        elif step is self._stale and step.next != state:  # "entering G pays 7. The agent moves from A to B"
            raise Doubt(f"It is not clear which step earns the reward {step.reward}.")
        elif step.next == END and state != END and (step.reward is None or state in self.terminal):
            self.terminal.append(state)
        elif self.has_landed and step.next != state:
            self._begin()
        self.step.next = state

    def be(self, state: str, after_action: bool = False) -> None:
        """A state without a direction: "in B", "is cool again". After an action, it is where that is taken."""
        step, self.place = self.step, state
        if step.next == LOOP:
            step.state = step.next = state
        if step.next == state or (step.state == state and step.reward is None):
            return
        if step.state is None and (step.reward is None or after_action):
            self.leave(state)
            self._is_firm = step.action is not None
        elif self.has_landed:
            self._begin(state)
        else:
            self.arrive(state)

    def act(self, action: str, is_next: bool = False) -> None:
        step = self.step
        has_moved = step.reward is not None or step.next is not None
        if (is_next and has_moved) if step.action is None else (has_moved or step.action != action):
            self._begin()
        self.step.action = action

    def earn(self, reward: sympy.Expr) -> None:
        if self.step.reward is not None and not self.end_later():
            self._begin()
        self.step.reward = reward

    def end_later(self) -> bool:
        """Whether a step is added: in "to B for 1, and then ends for 2", B turns out not to be the end."""
        if is_added := self._ended is self.step:
            self.terminal.pop()
            self._begin()
            self.step.next = END
        return is_added

    def stay(self) -> None:
        if self.step.next is None or (self.step.reward is None and self.step.state):
            self.step.next = self.step.state or LOOP

    def end(self) -> None:
        if not self.has_landed:
            self.step.next = END
        elif self.step.next and self.step.next != END:
            self.terminal.append(self.step.next)
            self._ended = self.step

    def told(self) -> list[Episode]:
        """The episodes, without the steps that only repeat something or give the next action."""
        episodes = []
        for episode in self.episodes:
            steps: Episode = []
            for step in episode:
                is_idle = step.reward is None and any(each.reward is not None or each.next for each in steps[-1:])
                if is_idle and step is episode[-1] and step.next is None and step.state in (steps[-1].next, None):
                    steps[-1].next_action = steps[-1].next_action or step.action
                elif step.told() and not (is_idle and any(map(step.fits, steps[-20:]))):
                    steps.append(step)
            episodes += [steps] if steps else []
        return episodes

    def _begin(self, state: str | None = None) -> None:
        last = self.step
        if self.is_over:
            self.episodes.append([Step(state)])
        else:
            last.next = last.next or state
            self.episodes[-1].append(Step(state or last.next))
        self._is_firm = state is not None
