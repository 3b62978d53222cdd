"""The role of a number whose clause is built like an earlier one."""

from examprep.reading.bandits.facts import BELIEFS, MEANS, OF_THE_BANDIT
from examprep.reading.bandits.places import is_unknown
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.spots import EDGE, says

AMOUNTS = (*MEANS, "total", "rewards")  # which may be whole numbers or not
NO_MODELS = ("", "things", "scale", "exploit", "inverse", *BELIEFS, *OF_THE_BANDIT)


def by_echo(reading: Reading, earlier: list[Reading]) -> str:
    """A clause that leaves out what the one before has said: "2 for X and 6 for Y", "X had 30 pulls and Y only 9"."""
    if not earlier or not reading.is_one or earlier[-1].role in NO_MODELS:
        return ""
    model, after = earlier[-1], reading.near(1)
    is_next = reading.near(-1).has("and") and model.near(1).text == after.text and says(after, "for", "(")
    is_less = says(reading.near(-1), "only") and len(reading.mention.lead) < 4 and after.kind == "mark"
    return model.role if (is_next and model.role in MEANS and not reading.near(2).is_value) or is_less else ""


def by_likeness(reading: Reading, earlier: list[Reading], is_above: bool = False) -> str:
    """The role of the earlier number that stands most like it: "north 0.55 from 40 visits and south 0.5 from 10"."""
    models = [each for each in earlier if each.role not in NO_MODELS]
    models = [each for each in models if reading.is_whole or each.role not in ("pulls", "failures", "count")]
    if not models:
        return ""
    previous = None if is_above else earlier[-1]
    if (
        previous
        and previous in models
        and previous.near(-1).has("name")
        and previous.near(3) is reading.first
        and reading.near(-1).has("name")
    ):
        return previous.role  # "north 0.6, south 0.35"
    has_pattern = len({each.role for each in models}) > 1

    def likeness(model: Reading) -> float:
        place = earlier.index(model)
        shares_form = model.is_whole == reading.is_whole
        return (
            2 * (model.near(-1).text == reading.near(-1).text != EDGE.text)
            + (1.5 + 1.5 * model.near(1).has("out-of"))
            * (model.near(1).text == reading.near(1).text and model.near(1).kind == "word")
            + (1.5 if shares_form else 0.9 * (model.role in AMOUNTS))
            + (not model.is_one and not reading.is_one)
            + (previous is not None and place > 0 and earlier[place - 1].role == previous.role)
            + (-2 if has_pattern else 1) * (model is previous)
            + 0.5 * (model is models[0] and not is_above)
        )

    best = max(reversed(models), key=likeness)
    has_own_name = reading.near(-1).kind == "label" or is_unknown(reading.near(-1)) or reading.near(-1).has("name")
    is_apart = best is not previous or best.number != reading.number or has_own_name
    return best.role if is_apart and likeness(best) >= (3.5 if is_above else 1) else ""
