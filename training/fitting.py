"""From examples to the weights that `examprep.reading.linear` loads."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from examprep.reading.linear import ALWAYS, Weights

FEWEST_EXAMPLES = 40  # of a class; on rarer ones a model has no opinion
LEAST_WEIGHT = 0.15

Example = tuple[set[str], str]


def fitted(examples: list[Example], fewest_uses: int) -> Weights:
    """A logistic regression, without its rare features and small weights."""
    counts = Counter(name for _, name in examples)
    examples = [(present | {ALWAYS}, name) for present, name in examples if counts[name] >= FEWEST_EXAMPLES]
    uses = Counter(feature for present, _ in examples for feature in present)
    columns = DictVectorizer()
    rows = columns.fit_transform({each: 1 for each in present if uses[each] >= fewest_uses} for present, _ in examples)
    model = LogisticRegression(fit_intercept=False, max_iter=300).fit(rows, [name for _, name in examples])
    # Of two classes, only the second gets weights
    by_class = model.coef_ if len(model.classes_) > 2 else np.vstack([0 * model.coef_, model.coef_])
    weights: Weights = {}
    for feature, column in zip(columns.feature_names_, by_class.T, strict=True):
        for name, weight in zip(model.classes_, column, strict=True):
            if abs(weight) >= LEAST_WEIGHT or feature == ALWAYS:
                weights.setdefault(feature, {})[str(name)] = round(float(weight), 2)
    return weights


def save(weights: Weights, path: Path) -> None:
    """One feature a line."""
    lines = (json.dumps(dict([each]), ensure_ascii=False, separators=(",", ":"))[1:-1] for each in weights.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
