"""Where a student's working first goes wrong, and so where hints should start."""

from collections.abc import Mapping
from itertools import pairwise

from examprep.marking.answers import placer_of
from examprep.marking.comparing import judge
from examprep.marking.given import Given
from examprep.marking.marks import ItemMarks
from examprep.marking.placed import Placed
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.marking.slips.slip import Slip
from examprep.notation.names import Name


def first_wrong_line(scheme: Scheme, part: PartScheme, placed: Placed, items: Mapping[Item, ItemMarks]) -> str:
    wrong = [placed.given[item] for item in part.items if items[item].verdict == "wrong"]
    steps = [given for name, given in placed.working if wrong and not _is_right_step(scheme, part, name, given)]
    return min([*steps, *wrong], key=lambda given: given.position).typed if wrong else ""


def known_steps(scheme: Scheme, part: PartScheme, placed: Placed, items: Mapping[Item, ItemMarks]) -> set[Name]:
    """The steps at which a hint would tell the student nothing."""
    known = {name for name, given in placed.working if _is_right_step(scheme, part, name, given)}
    known |= {item.name for item in items}
    known -= {item.name for item in items if items[item].verdict != "right"}
    return known | _untouched_by(scheme, [slip for marks in items.values() for slip in marks.slips], part)


def _is_right_step(scheme: Scheme, part: PartScheme, name: Name, given: Given) -> bool:
    index, placer = scheme.parts.index(part), placer_of(part)
    steps = placer.labels.steps_like(name)
    runs = (scheme.reruns.right, *scheme.reruns.accepted(index))
    keys = [key for run in runs for each in {step.name for step in steps} for key in run.step_keys(index, each)]
    keys += placer.starting_values if any(step.rule.assigns for step in steps) else []
    return not keys or not given.reading or any(judge(key, given.reading) != "wrong" for key in keys)


def _untouched_by(scheme: Scheme, slips: list[Slip], part: PartScheme) -> set[Name]:
    """The steps that the student's slip leaves as they are, so that hints start at the one it changes."""
    index = scheme.parts.index(part)
    runs = (run for item in part.items for _, run in scheme.reruns.slips_at(item.place) if slips and run.slip in slips)
    slipped = next(runs, None) if slips else None
    if slipped is None:
        return set()
    keys = {step.name: slipped.step_keys(index, step.name) for step in part.steps}
    same = {name for name in keys if keys[name] == scheme.reruns.right.step_keys(index, name)}
    # of several steps in a row that the slip leaves out, the last is the one that was needed
    return same | {name for name, following in pairwise(keys) if not keys[name] and not keys[following]}
