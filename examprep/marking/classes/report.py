"""The class report: the marks, the hardest parts, the commonest slips, and what deserves a second look."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from examprep.marking.classes.grading import Result
from examprep.marking.classes.papers import Papers
from examprep.marking.marks import ItemMarks, Marks, marks_text
from examprep.marking.slips.slip import Slip
from examprep.marking.typed.values import Value
from examprep.rendering.document import Block, Bullets, Document, Figure, Heading, Panel, Paragraph, Styled, Table
from examprep.rendering.svg import Canvas

FEWEST_AGREEING, SHARE_AGREEING = 3, 0.3  # of those who answered, for a warning
MOST_BARS, MOST_SLIPS = 12, 15
LARGEST_FLOAT = 10**300

Place = tuple[str, str, str]  # the variant, the part and the value


class Tally:
    """What the report needs of each script, so that the scripts themselves need not be kept."""

    def __init__(self) -> None:
        self.shares: dict[str, list[float]] = defaultdict(list)
        self.pending: Counter[str] = Counter()
        self.slips: Counter[Slip] = Counter()
        self.answered: Counter[Place] = Counter()
        self.wrong: dict[Place, Counter[object]] = defaultdict(Counter)
        self.examples: dict[tuple[Place, object], ItemMarks] = {}
        self.numbers: list[tuple[Result, tuple[float, ...]]] = []

    def add(self, result: Result, marks: Marks) -> None:
        self.slips.update(dict.fromkeys((slip for part in marks.parts for slip in part.slips), 1))
        for part in marks.parts:
            self.pending[part.id] += part.pending
            if part.id and part.out_of and not part.pending:
                self.shares[part.id].append(float(part.score) / float(part.out_of))
            for item in part.items:
                place = (result.script.variant, part.id, item.name)
                self.answered[place] += item.reading is not None
                if item.verdict == "wrong" and item.reading:
                    answer = _rounded(item.reading.finals) or item.read_as
                    self.wrong[place][answer] += 1
                    if self.wrong[place][answer] == FEWEST_AGREEING:
                        self.examples[place, answer] = item
        items = [item for part in marks.parts for item in part.items if item.out_of]
        if result.script.variant and any(item.verdict == "wrong" for item in items):
            self.numbers.append((result, _rounded(v for item in items if item.reading for v in item.reading.finals)))

    def warnings(self, papers: Papers) -> list[str]:
        return [*self._agreements(), *self._other_variants(papers)]

    def _agreements(self) -> Iterable[str]:
        for (place, answer), item in self.examples.items():
            count, answered = self.wrong[place][answer], self.answered[place]
            is_choice = not isinstance(answer, tuple)  # of two arms, the wrong one is a common guess
            if count > answered / 2 if is_choice else count >= SHARE_AGREEING * answered:
                where = f"Part {place[1]}" + (f" of variant {place[0]}" if place[0] else "")
                cause = f"It is consistent with {item.slips[0].name}." if item.slips else "No known slip gives it."
                yield (
                    f"{where}: {count} of {answered} agree on {item.read_as} for {item.name}, which is not the key. "
                    f"{cause} Check the key and the wording."
                )

    def _other_variants(self, papers: Papers) -> Iterable[str]:
        keys = {
            _rounded(value for part in quiz.parts.values() for item in part.items for value in item.key.values): name
            for name, quiz in papers.used.items()
        }
        for result, numbers in self.numbers:
            if len(numbers) > 1 and keys.get(numbers, result.script.variant) != result.script.variant:
                yield (
                    f"The numbers of student {result.id} are the key of variant {keys[numbers]}, not of "
                    f"{result.script.variant}. Check which paper they had."
                )


def report(
    title: str, results: Sequence[Result], tally: Tally, notes: Sequence[str], warnings: Sequence[str]
) -> Document:
    blocks: list[Block] = [Bullets(notes)]
    if warnings:
        blocks.append(Panel("problem", "Worth a second look", [Paragraph(warning) for warning in warnings]))
    scores = [float(result.score) for result in results if result.score is not None]
    if scores and (out_of := max(result.out_of for result in results)):
        middle = f"Mean {statistics.fmean(scores):.2f} and median {statistics.median(scores):.2f}"
        whose = f", for the {len(scores):,} of {len(results):,} students who have a total" * (
            len(scores) < len(results)
        )
        blocks += [Heading("Marks"), Paragraph(f"{middle}, out of {marks_text(out_of)}{whose}.")]
        blocks.append(_histogram(scores, float(out_of)))
    if tally.shares:
        means = sorted((statistics.fmean(shares), id) for id, shares in tally.shares.items())
        bars = [
            (f"Part {id}", mean, f"{mean:.0%}" + f" ({tally.pending[id]:,} pending)" * bool(tally.pending[id]))
            for mean, id in means
        ]
        blocks += [Heading("Parts, hardest first"), _bars(bars, 1, "The share of each part's marks that was earned")]
    blocks.append(Heading("Commonest slips"))
    if common := sorted(tally.slips.items(), key=lambda entry: (-entry[1], entry[0].id))[:MOST_SLIPS]:
        bars = [(slip.id, float(count), str(count)) for slip, count in common]
        blocks.append(_bars(bars, common[0][1], "Students whose answers are consistent with each slip"))
        rows = [(Styled("code", slip.id), f"{slip.title}. {slip.why}") for slip, _ in common]
        blocks.append(Table(["Slip", "What it is"], rows))
    else:
        blocks.append(Paragraph("No answer is consistent with a known slip."))
    return Document(title, blocks, subtitle="Class report")


def _rounded(values: Iterable[Value]) -> tuple[float, ...]:
    return tuple(round(float(value.number) + 1e-9, 2) for value in values if abs(int(value.number)) < LARGEST_FLOAT)


def _histogram(scores: list[float], out_of: float) -> Figure:
    widths = (factor * 10.0**power for power in range(-2, 9) for factor in (1, 2, 2.5, 5))
    width = next(width for width in widths if out_of / width < MOST_BARS)
    counts = Counter(math.floor(score / width + 1e-9) for score in scores)
    canvas, bars = Canvas(), math.floor(out_of / width + 1e-9) + 1
    for bar in range(bars):
        height = 150 * counts[bar] / max(counts.values())
        canvas.box(complex(48 * bar + 3, -height), complex(42, height), fill=0.3)
        canvas.text(complex(48 * bar + 24, -height - 10), str(counts[bar] or ""))
        canvas.text(complex(48 * bar + 24, 14), f"{bar * width:g}")
    canvas.line(0j, complex(48 * bars))
    caption = "Students by total mark; each bar runs from its mark up to the next"
    return Figure(canvas.svg(caption), caption)


def _bars(bars: Sequence[tuple[str, float, str]], most: float, caption: str) -> Figure:
    canvas = Canvas()
    for row, (name, value, text) in enumerate(bars):
        canvas.text(complex(-8, 26 * row + 9), name, "end")
        canvas.box(complex(0, 26 * row), complex(320 * value / most, 18), fill=0.3)
        canvas.text(complex(320 * value / most + 8, 26 * row + 9), text, "start")
    return Figure(canvas.svg(caption), caption)
