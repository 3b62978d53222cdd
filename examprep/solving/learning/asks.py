"""Each ask goes to the function that answers it."""

from examprep.errors import Missing, Unsolvable
from examprep.problem.asks import Ask
from examprep.solving.checks import refuse_strays
from examprep.solving.learning import step_asks, value_asks
from examprep.solving.learning.running import method_of, refuse_unused
from examprep.solving.work import Work

ANSWERS = {
    "V": value_asks.state_values,
    "Q": value_asks.action_values,
    "policy": value_asks.policy,
    "probability": value_asks.probability,
    "weight": value_asks.weights,
    "return": step_asks.returns,
    "target": step_asks.target_or_error,
    "td_error": step_asks.target_or_error,
    "trace": step_asks.traces,
    "ratio": step_asks.ratios,
}


def answer(ask: Ask, work: Work) -> None:
    refuse_strays(work.setup, "t", "horizon", "state_rewards")
    if ask.method:  # one of several in this part
        work.once(_announce)
    has_model = work.setup.method and method_of(work.setup).module == "estimated_model"
    if ask.quantity in ("P", "R") or (has_model and ask.quantity not in ("return", "ratio", "trace")):
        _from_model(ask, work)
    elif ask.quantity in ANSWERS:
        ANSWERS[ask.quantity](ask, work)
    else:
        raise Unsolvable(f"{ask.find} cannot be worked out from episodes. Ask for one of: {', '.join(ANSWERS)}, P, R.")


def _announce(work: Work) -> None:
    work.heading(f"By {method_of(work.setup).title}")


def _from_model(ask: Ask, work: Work) -> None:
    from examprep.solving.learning import estimated_model

    if not any(work.setup.episodes or ()):
        raise Missing("episodes", "the experience to estimate the model from")
    if ask.quantity in ("P", "R"):
        estimated_model.answer_entry(ask, work)
    elif ask.quantity in ("V", "Q", "policy", "probability"):
        refuse_unused(work.setup, method_of(work.setup))
        estimated_model.answer_values(ask, work)
    else:
        raise Unsolvable(f"{ask.find} has no value under the method {work.setup.method}.")
