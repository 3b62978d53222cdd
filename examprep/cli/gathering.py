"""The questions that `generate`, `sheet` and `export` work on: inputs, fresh variants, or a slice of the bank."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from examprep.api.inputs import Source, is_text
from examprep.api.practising import generate, is_kind
from examprep.cli.console import complain, tell
from examprep.cli.inputs import Batch, read_all
from examprep.problem.question import Question


def drawn(source: Source, count: int, seed: int | None, **options: Any) -> list[Question]:
    """Variants, with a word on how to get the same again, and on running out."""
    chosen = fresh_seed() if seed is None else seed
    found = generate(source, count, chosen, tell=tell, **options)
    if seed is None:
        tell(f"--seed {chosen} gives these questions again.")
    if (made := len({each.source for each in found})) < count:
        tell(f"Distinct variants ran out: only {made} of the {count} that you asked for were found fit to set.")
    return found


def fresh_seed() -> int:
    return random.randrange(100_000)


def gathered(
    sources: Sequence[str | Path], question: str | None, count: int, seed: int | None, templates: Path | None
) -> Batch:
    """Each kind gives `count` variants. Any other input is read as `solve` reads it."""
    batch = Batch()
    kinds = [source for source in sources if isinstance(source, str) and not is_text(source) and is_kind(source)]
    if kinds and seed is None:
        seed = fresh_seed()
        tell(f"--seed {seed} gives these questions again.")
    for source in sources:
        found = (
            Batch(drawn(source, count, seed, templates=templates))
            if source in kinds
            else read_all([source], question, {})
        )
        batch.questions += found.questions
        batch.errors += found.errors
    return batch


def from_bank(topics: Sequence[str], difficulty: str | None) -> list[Question]:
    from examprep.practice import bank

    found = [
        each for topic in dict.fromkeys(topics) or [""] for each in bank.entries(topic, difficulty, complain=complain)
    ]
    return [each.question for each in found]
