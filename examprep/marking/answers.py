"""A student's answers as they come: a whole sheet, a part's text, or a value at a time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from examprep.errors import InputError
from examprep.marking.given import Given, given_for
from examprep.marking.lettered import chosen_option, place_option
from examprep.marking.placed import Placed
from examprep.marking.placing import Placer
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.marking.sheet import pieces_of, split_sheet

PartAnswer = str | Sequence[str]  # as written, or one text for each of the part's items
Answers = str | Mapping[str, PartAnswer]
_COLON_LABEL = re.compile(r"(?<![\w(.])(?<!part )(\w)(?:\s*:| +[-–—] )")
placer_of = lru_cache(maxsize=4096)(Placer)


def answers_by_part(scheme: Scheme, answers: Answers) -> Mapping[str, PartAnswer]:
    ids = [part.id for part in scheme.parts]
    if isinstance(answers, str):
        chosen = chosen_option(scheme.parts[0], answers) if len(ids) == 1 else None
        if chosen and pieces_of(chosen[0]) != pieces_of(ids[0]):  # "A. 5" opens with its option, not with a label
            return {ids[0]: answers}
        found = split_sheet(answers, ids, scheme.question.number)
        if len(ids) > 1:
            _check_labels(scheme, answers, found)
        return found
    if all(label in ids for label in answers):
        return answers
    known = {tuple(pieces_of(label)): part.id for part in scheme.parts for label in (part.label, part.id)}
    if strange := [label for label in answers if tuple(pieces_of(label)) not in known]:
        raise InputError(f"There is no part {strange[0]}. The parts are {', '.join(ids)}.")
    return {known[tuple(pieces_of(label))]: answer for label, answer in answers.items()}


def _check_labels(scheme: Scheme, sheet: str, found: Mapping[str, str]) -> None:
    """In `A: 1.33, B: 1.69` the labels may be a part's two arms, and not two parts, if that part is left short."""
    labels, left = (Counter(_COLON_LABEL.findall(text.casefold())) for text in (sheet, "\n".join(found.values())))
    taken = labels - left
    for part in scheme.parts if taken else ():
        named = [item for item in part.items if labels.keys() & {name.casefold() for name in item.name.of}]
        if len(named) > 1 and any(name.casefold() in taken for item in named for name in item.name.of):
            given = place_answer(part, found.get(part.id, "")).given
            if not all(item in given and given[item].reading for item in named):
                raise InputError(
                    f"It is not clear whether `{min(taken)}:` labels a part or a value. "
                    f"Start each part with its label in brackets, as in `({scheme.parts[0].id})`."
                )


def as_text(answer: PartAnswer) -> str:
    return answer.strip() if isinstance(answer, str) else "; ".join(answer).strip("; ")


@lru_cache(maxsize=4096)  # a class writes the same few things again and again
def _place_text(part: PartScheme, text: str) -> Placed:
    return placer_of(part).place(text)


def place_answer(part: PartScheme, answer: PartAnswer) -> Placed:
    if not isinstance(answer, str):
        if len(answer) > len(part.items):
            raise InputError(f"Part {part.id} has {len(part.items)} values, but {len(answer)} were given.")
        if len(part.items) != 1:
            return Placed({item: given_for(item, text) for item, text in zip(part.items, answer, strict=False)})
        answer = as_text(answer)
    if chosen := chosen_option(part, answer):
        return place_option(part, *chosen, partial(_place_text, part))
    return _place_text(part, answer)


def at_a_prompt(part: PartScheme, item: Item, text: str) -> Given:
    """One value, typed where it can be asked for again, so that a name that is not on offer is not taken."""
    if len(part.items) == 1 and chosen_option(part, text):
        return place_answer(part, text).given.get(item) or Given(text)
    given = given_for(item, text)
    if item.options and given.reading and (strange := set(given.reading.names) - set(item.options)):
        return Given(text, reason=f"{min(strange)} is not one of the choices")
    return given
