"""Fresh, vetted questions: of a kind, or with new numbers for a given question."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from examprep.errors import InputError
from examprep.marking.slips import all_slips
from examprep.marking.slips.slip import Slip
from examprep.practice.topics import TOPICS, one_of
from examprep.practice.variants import bandits, learning, planning
from examprep.practice.variants.kind import Dice, Kind
from examprep.practice.variants.renumbering import Renumbering
from examprep.practice.variants.vetting import asked_values, differ, flaw, slipped
from examprep.problem.fields import changed
from examprep.problem.file import to_data
from examprep.problem.question import Question
from examprep.reading.reader import read
from examprep.rendering.formats import render_template
from examprep.solving.engine import rerun
from examprep.solving.solution import Solution

__all__ = ["KINDS", "Kind", "variant", "variants"]

MOST_VARIANTS = 1000
PATIENCE = 300  # new draws in a row that are unfit, after which there are taken to be no more
REPEATS = 5000  # likewise, draws in a row that have been seen before
BOLD_DRAWS = 50  # in a row that give no variant, after which three in four of all further draws are cautious
MISREADINGS = 5

_KINDS = [each for module in (bandits, planning, learning) for each in vars(module).values() if isinstance(each, Kind)]
KINDS = {each.name: each for topic in TOPICS for each in _KINDS if each.topic == topic}


def variant(kind: str, seed: int, slip: str | None = None) -> Question:
    """One variant. With the id of a slip, one in which that slip gives a wrong answer."""
    return variants(kind, 1, seed, slip=slip)[0]


def variants(
    source: str | Question,
    count: int,
    seed: int,
    *,
    slip: str | None = None,
    templates: Path | None = None,
    kept: Mapping[str, str] | None = None,
    tell: Callable[[str], None] | None = None,
) -> list[Question]:
    """Up to `count` distinct variants, fewer if they run out. Each has its id as its `source`.

    A question's `kept` values do not change, and `tell` hears of any of its words that the variants lack.
    """
    if not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"The number of variants must be from 1 to {MOST_VARIANTS:,}, not {count:,}.")
    maker = (
        _Wording(KINDS[one_of(source, KINDS, "kind")], templates)
        if isinstance(source, str)
        else Renumbering(source, kept)
    )
    exposed = _slip(slip) if slip else None
    flaws: list[str] = []
    found = list(islice(_vetted(maker, Dice(f"{maker.name}/{seed}"), exposed, flaws), count))
    if not found:
        commonest = max(sorted(set(flaws)), key=flaws.count)
        raise InputError(f"No variant of {maker.name} is fit to set: most often, {commonest}. Try another question.")
    if tell and isinstance(maker, Renumbering):
        for note in maker.notes:
            tell(note)
    return [
        changed(each, title=maker.title, number=str(number), source=f"{maker.name}-{number:03}")
        for number, each in enumerate(found, 1)
    ]


@dataclass
class _Wording:
    """Makes a kind's variants: the numbers are drawn, put into its template, and read back."""

    kind: Kind
    templates: Path | None
    misread: int = 0

    def __post_init__(self) -> None:
        self.name, self.title = self.kind.name, self.kind.title
        self.slips = [_slip(id) for id in self.kind.slips]
        self.may_be_untidy: set[str] = set()

    def draw(self, dice: Dice, cautious: bool) -> tuple[str, Callable[[], Question | None]]:
        """A kind's numbers are always drawn with care."""
        question = self.kind.draw(dice)
        text = render_template(f"practice/variants/{self.name}.md", self.templates, **to_data(question))
        return text.strip(), lambda: question

    def printed(self, text: str, solution: Solution) -> Question | None:
        first, *rest = read(text, self.name) or [Question()]
        again = rerun(first)
        if not rest and again.complete and _key(again) == _key(solution):
            self.misread = 0
            return changed(first, conventions=solution.question.conventions or first.conventions)
        self.misread += 1
        if self.misread == MISREADINGS:
            cause = again.reason or "It gives other answers."
            raise InputError(f"practice/variants/{self.name}.md: this wording does not read back to its key. {cause}")
        return None


def _vetted(maker: _Wording | Renumbering, dice: Dice, exposed: Slip | None, flaws: list[str]) -> Iterator[Question]:
    """`flaws` collects why each draw since the last good one was refused."""
    seen: set[str] = set()
    repeats = misses = 0
    while len(flaws) < PATIENCE and repeats < REPEATS:
        misses += 1
        text, question = maker.draw(dice, cautious=misses > BOLD_DRAWS and misses % 4 > 0)
        repeats = repeats + 1 if text in seen else 0
        if repeats:
            continue
        seen.add(text)
        drawn = question()
        solution = rerun(drawn) if drawn else None
        if solution is None:
            flaws.append("its new numbers do not agree with one another")
        elif isinstance(maker, Renumbering) and solution.complete and (odd := maker.oddity(solution)):
            flaws.append(odd)
        elif exposed and not differ(right := asked_values(solution), slipped(solution, right, exposed)):
            flaws.append(f"the slip `{exposed.id}` does not show in it")
        elif found := flaw(solution, maker.slips, maker.may_be_untidy):
            flaws.append(found)
        elif printed := maker.printed(text, solution):
            flaws.clear()
            misses = misses if misses > BOLD_DRAWS else 0
            yield printed


def _key(solution: Solution) -> list[set[object]]:
    return [{(each.quantity, each.of, each.value) for each in part.answers if each.asked} for part in solution.parts]


def _slip(id: str) -> Slip:
    by_id = {slip.id: slip for slip in all_slips()}
    if id not in by_id:
        raise InputError(f"There is no slip `{id}`. `examprep check --format json` gives the id of each that it finds.")
    return by_id[id]
