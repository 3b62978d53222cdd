"""What a question can say about a known model."""

from typing import Annotated

from examprep.problem.fields import Number, Record, about

HERE = "here"  # what we call a state that the question gives no name


class Outcome(Record):
    """One row of the dynamics. Rows with the same state and action have chances that sum to 1."""

    state: str
    action: Annotated[str | None, about("left out in a Markov reward process")] = None
    next: Annotated[str | None, about("left out when the episode ends")] = None
    chance: Annotated[Number | None, about("may be left out when this is the action's only outcome")] = None
    reward: Annotated[Number | None, about("left out only when `state_rewards` gives the rewards")] = None


class Plan(Record):
    """A course of action, told by its rewards."""

    rewards: Annotated[list[Number], about("the first rewards, in order")] = []
    forever: Annotated[list[Number], about("the rewards that then repeat without end")] = []


class Grid(Record):
    """A gridworld. A cell is named by its letter, or else `(row,column)` counted from 1 at the top left."""

    picture: Annotated[
        str, about("rows of cells between spaces: `.` open, `#` wall, a number an exit with that reward, or a name")
    ]
    step_reward: Annotated[Number | None, about("the reward of an ordinary move")] = None
    bump_reward: Annotated[Number | None, about("the reward of walking into a wall, if it differs")] = None
    slip: Annotated[Number | None, about("the chance of slipping to each side")] = None
    stay: Annotated[Number | None, about("the chance that a move fails and the agent stays")] = None
    jumps: Annotated[list[Outcome], about("cells from which every action leads to `next`")] = []

    @property
    def marks(self) -> list[list[str]]:
        return [line.split() for line in self.picture.splitlines() if line.strip()]
