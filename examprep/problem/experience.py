"""What a question can say about an agent's experience."""

from typing import Annotated

from examprep.problem.fields import Number, Record, about


class Transition(Record):
    """One step. A last step with a reward and no `next` ends the episode; without a reward it is where data stops."""

    state: str
    action: str | None = None
    reward: Number | None = None
    next: Annotated[str | None, about("by default, the state of the following step")] = None
    next_action: Annotated[
        str | None, about("by default, the action of the following step, if that starts in `next`")
    ] = None
    alpha: Annotated[Number | None, about("a step size for this step alone")] = None
    target: Annotated[Number | None, about("the target policy's chance of this action")] = None
    behaviour: Annotated[Number | None, about("the behaviour policy's chance of this action")] = None
    table: Annotated[int | None, about("double Q-learning: which table this step updates, 1 or 2")] = None
    ratio: Annotated[Number | None, about("`target` over `behaviour`, where the question gives only that")] = None
    td_target: Annotated[Number | None, about("the update's target, where the question gives that and no reward")] = (
        None
    )
    td_error: Annotated[Number | None, about("the TD error, where the question gives that and no reward")] = None
    traces: Annotated[
        dict[str, Number] | None, about("the traces at this step, already decayed and bumped: `s` or `s, a`")
    ] = None
