"""Completing the list of arms with those that the story names, describes or only counts."""

from collections.abc import Sequence

from examprep.reading.bandits.facts import MEANS, OF_AN_ARM
from examprep.reading.bandits.forms import as_label, as_number, is_plural
from examprep.reading.bandits.names import MOST_ARMS, Names, is_place_name
from examprep.reading.bandits.places import spots_in
from examprep.reading.bandits.readings import Reading
from examprep.reading.bandits.story import in_full, listed_names, parallel_names
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import has, says
from examprep.reading.sentences.tokens import Token, take

DESCRIBING = (*MEANS, "level", "gap", "posterior", "beta")
STAND_INS = ("another", "another arm", "other arm", "the other", "best")  # for the word "arm"
RECORDS = ("estimate", "average", "total", "rewards", "beta", "posterior")


def complete(names: Names, readings: list[Reading], sentences: Sequence[Sentence]) -> None:
    vectors = _vectors(readings)
    is_numbered = all(name[-1].isdecimal() for name in names.all) or {"A"} < {*names.all} <= {*"ABCDEFGH"}
    is_greedy = any(line.has("epsilon", "epsilon-greedy") for line in sentences)
    is_greedy |= any(each.role in ("epsilon", "exploit") for each in readings)
    count = len(vectors[0].values) if vectors and is_numbered else _counted(readings, names, is_greedy)
    if not names.all:
        told = parallel_names(readings, sentences)
        words = listed_names(sentences, count or len(told), told)
        for word, name in zip(words, in_full(words, sentences), strict=True):
            names.alias(word, names.add(name))
        names.are_guessed = bool(told)
    if not names.all and not vectors:
        _label_described(readings, names)
    if not names.all and not vectors:
        count = _implied(readings, sentences, count)
    places = spots_in(sentences, "each")
    names.fill(count or 2 * any(says(here.token, "both") and here.following.has("arm") for here in places))
    _label_by_value(readings, vectors, names)


def _vectors(readings: list[Reading]) -> list[Reading]:
    """Lists with a value for each arm, unlike the outcomes and chances of one arm."""
    lists = [each for each in readings if not each.is_one]
    paying = {each.sentence for each in lists if _lists_outcomes(each)}
    lists = [each for each in lists if each.role in (*OF_AN_ARM, "failure-rate", "ratio") and each.role != "rewards"]
    return [each for each in lists if each.sentence not in paying]


def _lists_outcomes(reading: Reading) -> bool:
    are_prizes = reading.role in MEANS and reading.near(-1).has("chance")
    are_prizes = are_prizes and not all(0 <= each.value <= 1 for each in reading.values)
    has_chances = has(reading.mention.after[:6], "chance") and not has(reading.mention.after[:6], "select", "wh", "ask")
    has_chances |= has(reading.mention.lead[-4:], "even") and has(reading.mention.lead, "prize", "pay")
    return are_prizes or has_chances or has(reading.mention.tail[:3], "even", "of-the-time", "rest")


def _counted(readings: list[Reading], names: Names, is_greedy: bool) -> int:
    stated = [each for each in readings if each.role == "arms" and each.first.value > 1]
    played = [each for each in stated if names.all and says(each.near(-1), "these", "those", "first", "last")]
    stated = [each for each in stated if each not in played]
    is_bare = not any(each.role in OF_AN_ARM for each in readings)  # then only the arms are left to be counted
    is_bare &= sum(each.role == "things" for each in readings) == 1
    if not names.all and is_greedy and (counts := _lone_count(readings)):
        return int(take(counts, "number of arms")[0])
    things = [each for each in readings if each.role == "things"]
    things = [each for each in things if is_bare or _counts_arms(each) or str(each.first.value) in names.all]
    things = [each for each in things if not has([each.near(-1), *each.mention.tail[:3]], "worse", "leftover")]
    has_story_names = len(names.all) > 1 and max(map(len, names.all)) > 2
    return next((int(each.first.value) for each in stated + ([] if has_story_names else things)), 0)


def _counts_arms(things: Reading) -> bool:
    """As "three parking spots" and "all three estimates" do."""
    return has(things.mention.tail[:3], "arm") or (says(things.near(-1), "all") and things.near(1).has("estimate"))


def _lone_count(readings: list[Reading]) -> list[Token]:
    """All that ε-greedy's chances need besides ε is the number of arms, whatever they are called and however often."""
    counts = [each for each in readings if each.role not in ("", "epsilon", "exploit")]
    if not counts or any(each.first.value != counts[0].first.value or not each.is_one for each in counts):
        return []
    words = [*counts[0].mention.tail[:2], counts[0].near(-2)]
    is_count = counts[0].role == "count" and 1 < counts[0].first.value <= MOST_ARMS and any(map(is_plural, words))
    return [each.first for each in counts] if is_count and not has(words, "unit", "prize", "learner") else []


def _implied(readings: list[Reading], sentences: Sequence[Sentence], stated: int) -> int:
    """How many nameless arms are spoken of, by "the third" or "the other". A question may be about one of many."""
    places = [here for here in spots_in(sentences) if here.token.use is None]
    ordinals = {int(here.token.value) for here in places if here.token.kind == "ordinal" and is_place_name(here)}
    has_groups = any(here.token.has("each", "best", "leftover", "worse") for here in places)
    if any(each.role in RECORDS for each in readings) and not has_groups and not ordinals:
        return 0
    told = [here for here in places if not has(here.tokens, "opinion") or any(word.is_value for word in here.tokens)]
    others = [here.token for here in told if not here.following.has("unit")]
    has_other = says(others, "the other", "other arm", "other one")
    return stated or (max(ordinals) if len(ordinals) > 1 else 2 * has_other)


def _label(token: Token, name: str) -> None:
    as_number(token, 0)
    as_label(token, "arm")
    token.text, token.subject = name, None


def _label_described(readings: list[Reading], names: Names) -> None:
    """Number the arms that are only described: "70% on the arm with mean 0.9, 30% on the arm with mean 0.4"."""
    described = {each: noun for each in readings if each.is_one and (noun := _described(each))}
    nouns = list(described.values())
    is_grouped = any(each.role in OF_AN_ARM and has(each.mention.lead, "worse", "each") for each in readings)
    has_others = any(each.sentence.has("worse", "leftover") for each in readings)
    are_all = not is_grouped and all(each in described for each in readings if each.role in (*MEANS, "gap"))
    if 1 < len({*nouns}) == len(nouns) <= MOST_ARMS and (not has_others or (are_all and len(nouns) == 2)):
        for number, (each, noun) in enumerate(described.items(), 1):
            each.role = "average" if each.role == "level" else each.role
            _label(noun, names.add(str(number)))


def _described(reading: Reading) -> Token | None:
    """The word for the arm that has this mean: "an arm with", "the best has", "another arm, whose"."""
    lead = reading.mention.lead
    is_mean = reading.role in DESCRIBING and (reading.role != "level" or has(lead, "level"))
    if not is_mean or has(lead, "worse", "each"):
        return None
    words = reading.mention.before[-len(lead) - 2 :] if says(lead[:1], "with", "whose") else lead
    nouns = [word for word in words if word.has("arm-only", "pronoun") or says(word, *STAND_INS)]
    return next((word for word in reversed(nouns) if not is_plural(word)), None)


def _label_by_value(readings: list[Reading], vectors: list[Reading], names: Names) -> None:
    """Once the means are listed, "the 0.7 one" and "the arm with Q = 3" are names."""
    means = next((each for each in vectors if each.role in MEANS and len(each.values) == len(names.all)), None)
    if means is None:
        return
    values = [token.value for token in means.values]
    for each in readings:
        is_adjective = says(each.near(-1), "the") and each.near(1).has("arm", "pronoun") and not is_plural(each.near(1))
        is_described = each.role in MEANS and any(says(word, "with", "whose", "of") for word in each.mention.lead[-4:])
        is_described &= has(each.mention.lead[-6:], "arm", "pronoun") and not names.among(each.clause)
        if each.is_one and (is_adjective or is_described) and values.count(each.first.value) == 1:
            _label(each.first, names.all[values.index(each.first.value)])
