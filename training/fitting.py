"""From examples to the weights that `examprep.reading.linear` loads."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from examprep.reading.linear import ALWAYS, Weights

FEWEST_EXAMPLES = 40  # of a class; on rarer ones a model has no opinion
LEAST_WEIGHT = 0.15
SMOOTHING = 0.5  # added to each feature's count in each class

Example = tuple[set[str], str]


def fitted(examples: list[Example], fewest_uses: int, freedom: float = 1) -> Weights:
    """A logistic regression, without its rare features and small weights. `freedom` is the inverse of its penalty."""
    counts = Counter(name for _, name in examples)
    examples = [(present | {ALWAYS}, name) for present, name in examples if counts[name] >= FEWEST_EXAMPLES]
    uses = Counter(feature for present, _ in examples for feature in present)
    columns = DictVectorizer()
    rows = columns.fit_transform({each: 1 for each in present if uses[each] >= fewest_uses} for present, _ in examples)
    classes, labels = np.unique([name for _, name in examples], return_inverse=True)
    by_class = (_of_two if len(classes) == 2 else _regression)(rows, labels, freedom)
    return {
        str(name): {
            feature: round(float(weight), 2)
            for feature, weight in zip(columns.feature_names_, weights, strict=True)
            if abs(weight) >= LEAST_WEIGHT
        }
        for name, weights in zip(classes, by_class, strict=True)
    }


def _regression(rows: Any, labels: Any, freedom: float) -> Any:
    return LogisticRegression(C=freedom, fit_intercept=False, max_iter=300).fit(rows, labels).coef_


def _of_two(rows: Any, labels: Any, freedom: float) -> Any:
    """A feature that mostly occurs in one class is penalised less (Wang and Manning, 2012)."""
    first, second = (SMOOTHING + np.ravel(rows[labels == label].sum(axis=0)) for label in (0, 1))
    scale = abs(np.log(second / second.sum()) - np.log(first / first.sum())) / 2
    [weights] = _regression(rows.multiply(scale), labels, freedom) * scale
    return np.vstack([0 * weights, weights])  # only their difference counts


def save(weights: Weights, path: Path) -> None:
    path.write_text(json.dumps(weights, ensure_ascii=False, indent=0, separators=(",", ":")) + "\n", encoding="utf-8")
