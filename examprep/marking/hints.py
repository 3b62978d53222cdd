"""Hints: the working a step at a time, stopping short of each value that carries marks."""

from collections.abc import Collection

from examprep.marking.keys import shown
from examprep.marking.scheme import Item, PartScheme
from examprep.notation.names import Name
from examprep.notation.printing import TEXT
from examprep.solving.solution import Choice, Step


def hints_for(part: PartScheme, known: Collection[Name] = (), solved: Collection[Item] = ()) -> list[str]:
    """Each rule, then its use. Steps that the student already has right, the `known` ones, are left out.

    A value that another part asks for is kept back too, unless the student has `solved` that.
    """
    asked_elsewhere = {(item.name, item.answer.value) for item in part.elsewhere if item not in solved}
    secret = [item for item in part.items if item.name not in known]
    secret_steps = {item.answer.step for item in secret}
    hints: list[str] = []
    given_away: set[object] = set()
    for line in part.solution.working:
        if not secret_steps:
            break
        if isinstance(line, Choice) and line.id in secret_steps:
            hints.append(f"Compare the values of {', '.join(line.among)}, and take the best.")
        elif isinstance(line, Step) and line.name not in known:
            hints.append(f"{line.rule.title}: {line.rule.text}")
            is_secret = line.id in secret_steps or (line.name, line.value) in asked_elsewhere
            inputs = [x for value in line.inputs.values() for x in (value if isinstance(value, tuple) else (value,))]
            if not given_away.intersection(inputs) and (numbers := TEXT.write(line.with_numbers)) != shown(line.value):
                value = "" if is_secret else f" = {shown(line.value)}".replace("= ≈", "≈")
                hints.append(f"{line.name} = {numbers}{value}")
            if is_secret and line.value not in (0, 1):
                given_away.add(line.value)
        secret_steps.discard(getattr(line, "id", ""))
    return list(dict.fromkeys(hints))
