"""Fit the reader's second opinion to the labelled questions of the tests: `python -m training.opinion`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.opinion import ALWAYS, SAME_QUANTITY, WEIGHTS, features
from examprep.reading.paper import paper
from examprep.reading.vocabulary import vocabulary
from tests.reading.verdicts import cases, same_label

FAMILY = {"bandit": "bandits", "update": "learning", "bellman": "planning"}
WORDS = "words"  # what an essay part asks for
FEWEST_EXAMPLES = 40  # of a quantity; on rarer ones the model has no opinion
FEWEST_USES = 3  # of a feature
LEAST_WEIGHT = 0.1

Example = tuple[set[str], str]


def examples(labelled: Iterable[dict[str, Any]]) -> Iterator[Example]:
    """Each part's features, once for each quantity that it asks for."""
    for case in labelled:
        for section in questions(open_document(case["text"], "question" + case["suffix"])):
            for piece in paper(section, vocabulary(FAMILY[case["topic"]])).pieces:
                yield from ((features(piece), quantity) for quantity in sorted(_asked(case, piece.label)))


def _asked(case: dict[str, Any], label: str) -> set[str]:
    """A part without expected values asks for words, unless it is a computation that lacks its data."""
    asked = {each["quantity"] for each in case["expect"] if same_label(each["part"], label)}
    is_essay = not asked and (not case["unanswerable"] or case.get("note") == "essay")
    return {WORDS} if is_essay else {SAME_QUANTITY.get(each, each) for each in asked}


def fitted(seen: list[Example], fewest_uses: int = FEWEST_USES) -> dict[str, dict[str, float]]:
    counts = Counter(quantity for _, quantity in seen)
    seen = [example for example in seen if counts[example[1]] >= FEWEST_EXAMPLES]
    uses = Counter(feature for present, _ in seen for feature in present)
    columns = DictVectorizer()
    rows = columns.fit_transform({each: 1 for each in present if uses[each] >= fewest_uses} for present, _ in seen)
    model = LogisticRegression(fit_intercept=False, max_iter=300).fit(rows, [quantity for _, quantity in seen])
    return {
        feature: kept
        for feature, column in zip(columns.feature_names_, model.coef_.T, strict=True)
        if (
            kept := {
                str(quantity): round(float(weight), 2)
                for quantity, weight in zip(model.classes_, column, strict=True)
                if abs(weight) >= LEAST_WEIGHT or feature == ALWAYS
            }
        )
    }


def save(weights: dict[str, dict[str, float]], path: Path = WEIGHTS) -> None:
    lines = (
        json.dumps({key: value}, ensure_ascii=False, separators=(",", ":"))[1:-1] for key, value in weights.items()
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    save(fitted(list(examples(cases()))))
