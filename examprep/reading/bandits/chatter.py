"""Words that would stop an answer, taken where they are known to change nothing."""

import re
from collections import Counter

from examprep.reading.bandits.facts import WORDS, Fact
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import Line, Place, is_past, is_plural, is_unknown, is_whole
from examprep.reading.clauses import tagged
from examprep.reading.paper import Passage, Sentence
from examprep.reading.spots import has, says
from examprep.reading.tokens import descend, take
from examprep.reading.vocabulary import key

HEADING_LINES = 4
PLAIN_SUM = re.compile(r"Σ_\{i=1\}\^\{t-1\} (R_i ?·? ?)?1")  # of an arm's rewards, or of its pulls
CITATION = re.compile(
    r"[\[(] ?([A-Z]{2,4}\d{1,2} ?e?,? ?|(?=Eq|Sec|Ch|Ex))"  # a book's key, or else a place in it must follow
    r"((Eq|Sec|Ch|Ex)[a-z]*\.? ?)?(\d{1,2}(\.\d{1,2})?)? ?[\])]"
)
OURS = (
    "data",
    "unit",
    "pull",
    "select",
    "explore",
    "greedy",
    "best",
    "each",
    "arm",
    "round",
    "even",
    "count",
    "recent",
)


def take_headings(stem: Passage) -> None:
    """The numbers of opening lines such as "Quiz 3  Duration: 10 min", "Lecture 6 | 21/38" and "[4p]"."""
    openers = Counter(key(line.tokens[0]) for line in stem.sentences)
    for line in stem.sentences[:HEADING_LINES]:
        tokens = list(descend(line.tokens))
        is_marked = has(tokens, "heading", "reference") or re.fullmatch(r"\W*\d[\d /]*(p|pts?|points?)\W*", line.text)
        is_data = any(
            word.has(*OURS, "pay", "method", "bonus") and not word.has("bandit", "reference") for word in tokens
        )
        is_data |= any(
            says(word, "is", "are") or word.kind == "call" or (word.kind == "formula" and len(word.text) > 4)
            for word in tokens
        )
        values = [word for word in tokens if word.is_value]
        is_data |= (
            len(values) > 4
            or any(word.kind == "number" and "." in word.text for word in values)
            or openers[key(line.tokens[0])] > 1
        )
        is_notice = has(tokens[:2], "reference") and has(tokens, "heading") and line.end == "\n"
        if (
            (is_notice or (is_marked and not is_data))
            and not line.is_request
            and not any(word.is_mark("=→") for word in tokens)
        ):
            take([word for word in tokens if word.is_value or word.kind in ("label", "ordinal")], "a heading")


def take_citations(passage: Passage) -> None:
    """ "[SB18, Section 2.4]", "[Eq. 2.1]", and the "(RL2e 2.2)" that opens a question."""
    for line in passage.sentences:
        for token in line.tokens:
            if token.kind == "group" and not token.subject and CITATION.fullmatch(token.text):
                take(descend([token]), "a citation")
        closing = next((at for at, word in enumerate(line.tokens[:7]) if word.is_mark(")")), 0)
        if line.previous is None and CITATION.fullmatch(Sentence(line.tokens[: closing + 1]).text):
            take(line.tokens[:closing], "a citation")


def take_sum_limits(passage: Passage) -> None:
    """The "i = 1", "t - 1" and indicator that a typeset sum, copied from a PDF, leaves on lines of their own."""
    places = [here for line in passage.sentences for here in Line(line.tokens)]
    starts = [here[0] for here in places if here[0].text == "1" and here[-1].is_mark("=") and here[-2].text == "i"]
    take([here[0] for here in places if PLAIN_SUM.fullmatch(here[0].text)], "the usual definition")
    for here in places if starts else []:
        is_indicator = here[0].text == "1" and here[1].name == "Ai" and here[2].is_mark("=")
        if here[0] in starts or is_indicator or here[0].text.replace(" ", "") == "t-1":
            here[0].take("the limits of a sum")


def take_scenery(stem: Passage, facts: list[Fact]) -> None:
    """Before any data, "with 14 hives" and "(age 52)" are scenery, if their word comes nowhere else."""
    first = min((fact.start for fact in facts if fact.role != "arms"), default=0)
    seen = Counter(key(token) for token in stem.tokens)
    for here in (
        here for line in stem.sentences for here in Line(line.tokens) if is_whole(here[0]) and here[0].use is None
    ):
        is_owned = here[-1].has("owning") and is_plural(here[1]) and not here[-2].has("pull", "pay", "select")
        noun = here[-1] if here[-2].is_mark("(") and here[1].is_mark(")") else here[1] if is_owned else here[0]
        if here[0].start < first and is_unknown(noun) and seen[key(noun)] == 1:
            here[0].take("story")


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
        return (
            is_plural(token)
            or here.at + 1 in named
            or here[-1].has("each", "wh", "namelike")
            or not sentence.has("method")
        )
    return here.at in named and token.kind != "word"


def _is_story(here: Place, sentence: Sentence, stated: set[int]) -> bool:
    token, before = here[0], here[-1]
    if says(token, "only"):  # "only the played arm's reward is revealed" says what a bandit is
        following = here.after(9)
        return (
            has(following, "revealed")
            and any(word.has("select") and is_past(word) and not word.has("revealed") for word in here.clause)
            and here.number not in stated
        )
    if token.has("checking"):
        return True
    if token.has("denial"):
        is_personal = says(before, "i") and not has(
            here.after(5), "pull", "count", "recent", "round", "arm", "left-out"
        )
        is_puzzled = says(sentence.tokens[0], "why") and says(here.after(4), "match", "agree") and not stated
        return (
            is_personal or is_puzzled or not (sentence.is_request or here.number in stated or has(here.clause, *OURS))
        )
    if token.has("source"):  # "left blank in the handout", but not "the bonus from the handout"
        return not sentence.has(
            "method", "rule", "bonus", "prior", "index", "weighting", "vague", "definition", "aside"
        )
    if token.has("cost") and is_unknown(here[1]) and not any(word.is_value for word in here.after(4)):
        return not has(here.clause, "pay", "average", "expected", "regret")  # "penalty takers"
    if says(token, "first"):  # "its first estimate", "at first"
        return (
            not sentence.is_request
            and not here[1].is_value
            and not any(says(word, "only", "just") for word in here.before(3))
            and (here[1].has("estimate", "average") or here[-1].has("owner"))
        )
    if token.has("complaint"):
        return not stated or sentence.has("claim")
    if (
        token.has("cost")
        and sentence.is_request
        and sentence.has("regret")
        and not any(word.is_value for word in here.after(2))
    ):
        return not has(here.before(2), "average", "expected")  # "what did that cost in regret?"
    if token.has("failure"):  # "a skip is a failure", "the regret in lost sales"
        is_unit = (
            sentence.is_request and has(here.before(8), "regret") and not any(word.is_value for word in here.after(8))
        )
        return is_unit or (sentence.has("success") and not stated)
    if token.has("spelt") and here[1].has("learner") and not here[1].has("arm"):
        return True
    if token.has("named-variant") and "window" in token.text:
        return any(word.use == WORDS["window"] for word in sentence.tokens) and not sentence.has("ucb")
    if token.is_value:  # "question 1c", "Marks: 60", "(List 2)"
        is_numbering = token.kind == "formula" and before.has("reference")
        is_heading = (
            sentence.previous is None and before.text.istitle() and here[-2].is_mark("(") and here[1].is_mark(")")
        )
        is_cited = (
            here[-1].is_mark("(") and here[-2].text.istitle() and re.fullmatch(r"(19|20)\d\d", token.text) is not None
        )
        return is_numbering or is_cited or is_heading or has(token.subjects, "precision", "heading")
    return not token.tags and here[1].has("method") and (token.text.endswith("ing") or here[1].text.endswith("ly"))
