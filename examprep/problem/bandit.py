"""What a question can say about a bandit."""

from typing import Annotated

from examprep.problem.fields import Number, Record, about


class Payout(Record):
    reward: Number
    chance: Number


class Arm(Record):
    """Give what the question gives. The rest is derived, and whatever is given twice must agree."""

    mean: Annotated[Number | None, about("the true mean, which the learner does not know")] = None
    gap: Annotated[Number | None, about("the best true mean less this arm's")] = None
    pays: Annotated[list[Payout] | None, about("the true distribution of its reward")] = None
    rewards: Annotated[list[Number] | None, about("the rewards seen from it, in order")] = None
    pulls: Annotated[Number | None, about("how often it has been pulled")] = None
    total: Annotated[Number | None, about("the sum of its rewards, or its number of successes")] = None
    failures: Annotated[Number | None, about("its number of zero rewards")] = None
    estimate: Annotated[Number | None, about("its sample mean or value estimate, before `history`")] = None
    greedy: Annotated[bool | None, about("true for the arm that is said to be greedy, in place of estimates")] = None
    prior: Annotated[tuple[Number, Number] | None, about("its Beta parameters before the pulls given here")] = None
    posterior: Annotated[tuple[Number, Number] | None, about("its Beta parameters after them, before `history`")] = None
    draw: Annotated[Number | None, about("the sample that Thompson sampling drew for it")] = None
    chance: Annotated[Number | None, about("the chance that a fixed policy plays it")] = None
    preference: Annotated[Number | None, about("its gradient-bandit preference H")] = None
    hint: Annotated[Number | None, about("its UCB bonus as the paper hands it over, rounded")] = None


class Pull(Record):
    """One round of play."""

    arm: Annotated[str | None, about("left out when it is the arm that the method chooses")] = None
    reward: Number | None = None
    draws: Annotated[dict[str, Number] | None, about("this round's Thompson samples")] = None
