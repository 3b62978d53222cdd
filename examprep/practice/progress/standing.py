"""How a student stands in each subject, and so which should come next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from examprep.practice.progress.store import Attempt

CARD = "card:"  # before a concept card's id, it makes a subject
GAPS = (2, 5)  # exercises before a missed subject returns, and before it returns again; two clean answers clear it
MOST_RETURNS_RUNNING = 2
CARD_SHARE = 1 / 4


@dataclass
class Standing:
    subject: str
    topic: str
    last: int = 0  # the place of its latest attempt among all
    is_return: bool = False  # whether that attempt was not its first
    owed: int = 0  # clean answers that it still needs
    misses: int = 0
    slips: list[str] = field(default_factory=list)  # made since it was last cleared, the latest last

    @property
    def due(self) -> int:
        return self.last + 1 + GAPS[-self.owed]


def standings(attempts: Sequence[Attempt]) -> dict[str, Standing]:
    found: dict[str, Standing] = {}
    for place, attempt in enumerate(attempts):
        is_return = attempt.subject in found
        each = found.setdefault(attempt.subject, Standing(attempt.subject, attempt.topic))
        each.last, each.is_return = place, is_return
        each.owed = max(each.owed - 1, 0) if attempt.is_clean else len(GAPS)
        each.misses += not attempt.is_clean
        each.slips = [*each.slips, *attempt.slips] if each.owed else []
    return found


def weakest(known: dict[str, Standing]) -> list[Standing]:
    return sorted((each for each in known.values() if each.owed), key=lambda x: (-x.owed, -x.misses, -x.last))


def next_subject(subjects: Sequence[str], known: dict[str, Standing], rng: Random) -> str:
    """A missed subject that is due; else a new one; else a weak one, or the one that has waited longest."""
    latest = sorted(known.values(), key=lambda each: -each.last)[:MOST_RETURNS_RUNNING]
    now = latest[0].last + 1 if latest else 0
    seen = [known[subject] for subject in subjects if subject in known]
    unseen = [subject for subject in subjects if subject not in known]
    due = [each for each in seen if each.owed and each.due <= now]
    if due and not (unseen and all(each.is_return for each in latest)):
        return min(due, key=lambda each: each.due).subject
    if unseen:
        wants_card = rng.random() < CARD_SHARE
        return rng.choice([each for each in unseen if each.startswith(CARD) == wants_card] or unseen)
    return min(seen, key=lambda each: (each.last == now - 1, not each.owed, each.last)).subject
