"""Words that would stop an answer, taken where they are known to change nothing."""

from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import Line, Place, has, is_plural, says, tagged
from examprep.reading.paper import Sentence
from examprep.reading.tokens import descend, take

OURS = ("data", "unit", "pull", "select", "explore", "greedy", "best", "each", "arm", "round", "even", "count", "recent")


def take_harmless(sentence: Sentence, names: Names) -> None:
    named = names.among(sentence.tokens)
    line = Line(sentence.tokens)
    stated = {here.number for here in line if here[0].is_value or here[0].kind == "ordinal" or here.at in named}
    for here in line:
        if here[0].use:
            continue
        if _refers_to_arm(here, names, named, sentence):
            here[0].take("an arm")
        elif _is_story(here, sentence, stated):
            here[0].take("story")
    if any(token.use == "bonus formula" for token in descend(sentence.tokens)):  # then "our variant" is defined
        words = tagged(sentence.tokens + (sentence.previous.tokens if sentence.previous else []), "unknown-method")
        take([word for word in words if not word.has("named-variant")], "the stated bonus")


def _refers_to_arm(here: Place, names: Names, named: dict[int, str], sentence: Sentence) -> bool:
    """A label, "the fourth and last genre", or "variant" as the word for an arm."""
    token = here[0]
    if token.kind == "ordinal" and token.value <= len(names.all) and has(here.after(3), "arm"):
        return True
    if token.has("arm") and token.has("unknown-method") and not has([*here.before(3), *here.after(3)], "method"):
        return is_plural(token) or here.at + 1 in named or here[-1].has("each", "wh", "namelike") or not sentence.has("method")
    return here.at in named and token.kind != "word"


def _is_story(here: Place, sentence: Sentence, stated: set[int]) -> bool:
    token, before = here[0], here[-1]
    if token.has("denial"):
        is_personal = says(before, "i") and not here[1].has("pull", "count")
        return is_personal or not (sentence.is_request or here.number in stated or has(here.clause, *OURS))
    if token.has("complaint"):
        return not stated or sentence.has("claim")
    if token.has("failure"):  # "a skip is a failure", "the regret in lost sales"
        return sentence.has("regret") or (sentence.has("success") and not stated)
    if token.is_value:  # "question 1c", "Marks: 60", "(List 2)"
        is_numbering = token.kind == "formula" and before.has("reference")
        is_heading = sentence.previous is None and before.text.istitle() and here[-2].is_mark("(") and here[1].is_mark(")")
        return is_numbering or is_heading or has(token.subjects, "precision")
    return token.text.endswith("ing") and not token.tags and here[1].has("method")
