"""The role of a number whose clause is built like an earlier one."""

from itertools import pairwise

from examprep.reading.bandits.facts import BELIEFS, MEANS, OF_THE_BANDIT
from examprep.reading.bandits.forms import is_unknown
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
    previous, before = None if is_above else earlier[-1], reading.near(-1)
    is_next = previous is models[-1] and models[-1].near(3) is reading.first
    if previous and is_next and previous.near(-1).has("name") and before.has("name"):
        return previous.role  # "north 0.6, south 0.35"
    roles_before = {one: other.role for other, one in pairwise(earlier)}
    scores = {model: _likeness(model, reading) for model in reversed(models)}
    for model in models if previous else []:
        scores[model] += (roles_before.get(model) == earlier[-1].role) + 0.5 * (model is models[0])
    if previous in scores:
        scores[earlier[-1]] += -2 if len({each.role for each in models}) > 1 else 1  # roles take turns
    best = max(scores, key=scores.__getitem__)
    is_apart = best is not previous or best.number != reading.number or is_unknown(before) or before.has("name")
    return best.role if (is_apart or before.kind == "label") and scores[best] >= (3.5 if is_above else 1) else ""


def _likeness(model: Reading, reading: Reading) -> float:
    is_followed_alike = model.near(1).text == reading.near(1).text and model.near(1).kind == "word"
    signs = [
        (2, model.near(-1).text == reading.near(-1).text != EDGE.text),
        (3 if model.near(1).has("out-of") else 1.5, is_followed_alike),
        (1.5, model.is_whole == reading.is_whole),
        (0.9, model.is_whole != reading.is_whole and model.role in AMOUNTS),
        (1, not model.is_one and not reading.is_one),
    ]
    return sum(weight for weight, holds in signs if holds)
