"""`python -m training` fits the reader's two linear models to the labelled questions of the tests."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from examprep.reading import routing
from examprep.reading.checks import opinion
from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.linear import ALWAYS, Weights
from examprep.reading.sentences.paper import paper
from examprep.reading.sentences.vocabulary import vocabulary
from tests.reading.verdicts import cases, same_label

FAMILY = {"bandit": "bandits", "update": "learning", "bellman": "planning"}
WORDS = "words"  # what an essay part asks for
FEWEST_EXAMPLES = 40  # of a class; on rarer ones a model has no opinion
LEAST_WEIGHT = 0.15

Example = tuple[set[str], str]


def asked(case: dict[str, Any], label: str) -> set[str]:
    """A part without expected values asks for words, unless it is a computation that lacks its data."""
    quantities = {each["quantity"] for each in case["expect"] if same_label(each["part"], label)}
    is_essay = not quantities and (not case["unanswerable"] or case.get("note") == "essay")
    return {WORDS} if is_essay else {opinion.SAME_QUANTITY.get(each, each) for each in quantities}


def fitted(examples: list[Example], fewest_uses: int) -> Weights:
    """A logistic regression, without its rare features and small weights."""
    counts = Counter(name for _, name in examples)
    examples = [(present | {ALWAYS}, name) for present, name in examples if counts[name] >= FEWEST_EXAMPLES]
    uses = Counter(feature for present, _ in examples for feature in present)
    columns = DictVectorizer()
    rows = columns.fit_transform({each: 1 for each in present if uses[each] >= fewest_uses} for present, _ in examples)
    model = LogisticRegression(fit_intercept=False, max_iter=300).fit(rows, [name for _, name in examples])
    weights: Weights = {}
    for feature, column in zip(columns.feature_names_, model.coef_.T, strict=True):
        for name, weight in zip(model.classes_, column, strict=True):
            if abs(weight) >= LEAST_WEIGHT or feature == ALWAYS:
                weights.setdefault(feature, {})[str(name)] = round(float(weight), 2)
    return weights


def save(weights: Weights, path: Path) -> None:
    """One feature a line."""
    lines = (json.dumps(dict([each]), ensure_ascii=False, separators=(",", ":"))[1:-1] for each in weights.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    families: list[Example] = []
    requests: list[Example] = []
    for case in cases():
        family = FAMILY[case["topic"]]
        for section in questions(open_document(case["text"], "question" + case["suffix"])):
            families.append((routing.features(section), family))
            for piece in paper(section, vocabulary(family)).pieces:
                requests += [(opinion.features(piece), quantity) for quantity in sorted(asked(case, piece.label))]
    save(fitted(families, fewest_uses=15), routing.WEIGHTS)  # rarer words belong to a story
    save(fitted(requests, fewest_uses=4), opinion.WEIGHTS)


main()
