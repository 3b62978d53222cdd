"""Which parts a model is asked about, and how its parts join those that the rules read."""

import re

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.problem.sharing import with_shared_data, without_shared_data
from examprep.reading.assisted.reply import soundly_started
from examprep.solving.solution import Solution


def settled(solution: Solution) -> list[bool]:
    """For each part, whether the rules' reading stands."""
    stands: list[bool] = []
    for part in solution.parts:
        is_orphan = part.part.continues and bool(stands) and not stands[-1]
        stands.append(part.status == "essay" or (part.status == "solved" and not is_orphan))
    labels = [part.label for part in solution.parts]
    can_be_named = all(labels) and len(set(labels)) == len(labels)
    return stands if can_be_named or all(stands) else [False] * len(stands)


def merged(ours: Question, stands: list[bool], theirs: Question) -> Question:
    """The model's parts in the place of those that do not stand. It cannot replace the others."""
    marked = {"read_by": theirs.read_by, "unverified": theirs.unverified}
    if not any(stands):
        return changed(theirs, title=ours.title, number=ours.number, text=ours.text, marking=ours.marking)
    offered = list(enumerate(without_shared_data(theirs).parts))
    ours = without_shared_data(ours)
    parts: list[Part] = []
    last: int | None = None  # the place in the reply of the part taken last
    for part, is_kept in zip(ours.parts, stands, strict=True):
        taken = [] if is_kept else [(at, each) for at, each in offered if _is_within(each.label, part.label)]
        if not taken:
            parts.append(part)
            last = None
        for at, each in taken:
            whole = changed(each, text=part.text, marks=part.marks) if len(taken) == 1 else each
            parts += [whole] if last == at - 1 else soundly_started([whole])
            last = at
    return with_shared_data(changed(ours, parts=parts, evidence=[], **marked))


def _is_within(label: str, outer: str) -> bool:
    """Whether it is that part, or one of its subparts."""
    inner_steps, outer_steps = (re.findall(r"\w+", each.casefold()) for each in (label, outer))
    return inner_steps[: len(outer_steps)] == outer_steps
