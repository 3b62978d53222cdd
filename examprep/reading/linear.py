"""The reader's small learned models: each feature that is present adds a weight to each class's score.

`python -m training` fits the weights to the labelled questions of the tests.
"""

import json
import math
from functools import cache
from pathlib import Path

Weights = dict[str, dict[str, float]]  # by class, then feature
ALWAYS = ""  # the feature that everything has


def chances_of(present: set[str], path: Path) -> dict[str, float]:
    """Each class's chance: a softmax of the summed weights."""
    features = [ALWAYS, *present]
    scores = {name: math.fsum(filter(None, map(weights.get, features))) for name, weights in _weights(path).items()}
    highest = max(scores.values())
    odds = {name: math.exp(score - highest) for name, score in scores.items()}
    total = sum(odds.values())
    return {name: each / total for name, each in odds.items()}


@cache
def _weights(path: Path) -> Weights:
    weights: Weights = json.loads(path.read_text(encoding="utf-8"))
    return weights
