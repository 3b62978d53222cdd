"""What each number in a sentence is: by its symbol, else its unit, else the words before it, else a parallel clause."""

from collections import Counter
from collections.abc import Mapping, Sequence

from examprep.reading.bandits.counts import by_unit, by_verdict, counts_things, find_allocations, find_shares, pair
from examprep.reading.bandits.cues import LEVELS, cue_in, role_of_symbol
from examprep.reading.bandits.facts import BELIEFS, MEANS, OUTCOMES, TALLIES, WORDS
from examprep.reading.bandits.forms import is_past, is_plural, is_story
from examprep.reading.bandits.names import index_of
from examprep.reading.bandits.odds import by_chance, find_mix, find_policy
from examprep.reading.bandits.places import STOPS
from examprep.reading.bandits.readings import Reading, readings_of
from examprep.reading.bandits.series import by_echo, by_likeness, find_log, find_news, find_rows, find_stream
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import has, says, until
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import key

STRAY = ("rewards", "total", "pulls", "count", "level")
ANCHORS = ("name", "arm-only", "pull", "round", "prize", "doer", "pronoun", "method", "each", *LEVELS, *OUTCOMES)
STATISTICS = ("failure", "average", "count", "estimate", "true", "times")
MEMORY = 12  # earlier numbers that a clause may be parallel to


def read_roles(
    passages: Sequence[Passage], known: Mapping[Token, str], has_beliefs: bool, is_tracked: bool
) -> list[list[Reading]]:
    """The numbers of each passage, of which the first is the stem."""
    found = [_roles_in(passage, known, has_beliefs) for passage in passages]
    is_regret = any(each.has("regret") for each in passages) and not has_beliefs
    is_regret &= not any(each.has("ucb", "estimate", "observed") for each in passages)
    for own in found:
        stem = [] if own is found[0] else found[0]
        find_shares(own)
        find_allocations(own if is_regret else [])
        find_rows(own)
        find_mix(own)
        find_news(own, stem)
        if is_tracked:
            find_stream(own, bool(stem))
    seen = Counter(word for passage in passages for line in passage.lines for word in {*map(key, line.tokens)})
    for each in (each for own in found for each in own if each.role in STRAY and _is_stray(each.sentence, seen)):
        each.role = ""
    return found


def _is_stray(sentence: Sentence, seen: Counter[str]) -> bool:
    """Whether it tells of something else: it has words of its own, and none of ours or of the rest of the story."""
    words = [word for word in sentence.tokens if word.kind == "word" and not word.has("vague")]
    own = [word for word in words if is_story(word) or word.has("learner")]
    is_tied = has(words, *ANCHORS) or any(word.symbol and word.text not in "Aa" for word in words)
    is_tied |= any(word.kind != "word" and word.use for word in sentence.tokens) or says(words[:3], "it", "it's")
    is_tied |= sum(word.is_value or word.kind in ("group", "call") for word in sentence.tokens) > 1
    is_new = all(seen[key(word)] == 1 for word in own)
    return bool(own and sentence.previous) and is_new and not is_tied and not sentence.is_request


def _roles_in(passage: Passage, known: Mapping[Token, str], has_beliefs: bool) -> list[Reading]:
    found: list[Reading] = []
    for sentence in passage.sentences:
        own = readings_of(sentence, passage)
        for at, reading in enumerate(own):
            earlier = own[max(at - MEMORY, 0) : at]
            if (roles := {known.get(value, "") for value in reading.values}) != {""}:
                reading.role = roles.pop() if len(roles) == 1 else ""
            else:
                reading.role = _role(reading, earlier, found[-MEMORY:], has_beliefs)
            if earlier:
                pair(earlier[-1], reading)
        find_policy(own)
        find_log(own)
        found += own
    return found


def _role(reading: Reading, earlier: list[Reading], above: list[Reading], has_beliefs: bool) -> str:
    mention = reading.mention
    if _is_not_ours(reading):
        return ""
    if reading.near(1).has("of-the-way"):
        return "alpha" if _is_share_moved(reading) else ""
    if role := _by_idiom(reading):
        return role
    if earlier and earlier[-1].role in ("arms", "things", "horizon") and mention.lead == mention.before:
        mention.before = earlier[-1].mention.lead + mention.before  # "the means of the four arms are"
    cue = cue_in(mention.lead, mention.tail)
    role = counts_things(reading) or by_verdict(reading) or _by_subject_count(reading, earlier)
    role = role or by_echo(reading, earlier) or _by_symbol(reading, cue or cue_in(mention.before), earlier, has_beliefs)
    if role := role or by_unit(reading, cue, earlier) or by_chance(reading, earlier):
        return role
    model = by_likeness(reading, earlier)
    if role := _fitted(reading, cue, model, earlier, has_beliefs) or model or ("rewards" if _is_row(reading) else ""):
        return role
    role = _fitted(reading, cue_in(mention.before) or _by_heading(reading), "", earlier, has_beliefs)
    role = role or _by_form(reading) or by_likeness(reading, above, is_above=True)
    is_draw = reading.sentence.has("draw") or says(reading.sentence.tokens, "thompson sample", "thompson samples")
    return role or ("count" if reading.is_whole else "draw" if is_draw and has_beliefs else "level")


def _by_idiom(reading: Reading) -> str:
    first, before, after = reading.first, reading.near(-1), reading.near(1)
    is_article = says(before, "a", "another") and not before.has("name")
    is_referred = reading.near(-2).has("up-to") or has(reading.mention.lead, "average")
    if first.has("percent") and after.has("epsilon"):  # "a 5% exploration rate"
        return "epsilon"
    if _is_step(reading):
        return "alpha"
    if first.has("outcome") or (is_article and reading.is_whole and not reading.mention.tail):  # "I get a 0"
        return "rewards"
    if says(reading.mention.lead, "bernoulli") and says(reading.mention.lead, "parameter", "parameters"):
        return "mean"
    if first.has("untried") or (first.has("spelt") and before.has("them", "earlier") and is_referred):
        return "pulls"
    is_start = first.value == 0 and after.has("start") and reading.near(2).has("estimate", "level")
    return "start" if is_start else ""  # "zero initial estimates"


def _is_not_ours(reading: Reading) -> bool:
    """A formula, a shared parameter, a difference, or the arm in "the chance that A_7 = 2"."""
    stated = reading.mention.subjects
    is_parameter = has(stated or reading.mention.lead[-2:], "alpha", "gamma", "lambda") or has(stated, "epsilon")
    is_asked = reading.sentence.is_request and any("played" in each.symbol and each.sub for each in stated)
    is_nameless = any(says(each, "with", "and", "where", "for") for each in stated)  # its symbol was lost in copying
    are_numbers = all(each.value is not None and each.value.is_number for each in reading.values)
    is_nameless |= any(each.kind == "formula" and each.text.startswith(("ln", "log")) for each in stated)
    return is_parameter or is_asked or is_nameless or _is_difference(reading) or not are_numbers


def _is_difference(reading: Reading) -> bool:
    """As in "2 below the estimate", "5 more times than B", "it pays 2 more" and "it rises by 2"."""
    unit = reading.near(1).has("currency", "metric", *OUTCOMES) and not reading.near(1).has("relative")
    word, is_last = reading.near(1 + unit), reading.near(2 + unit).is_mark(STOPS)
    is_change = says(reading.near(-1), "by") and word.is_mark(STOPS)
    is_change &= not has(reading.mention.lead, "pull", *OUTCOMES)
    is_compared = says(reading.mention.tail[: 6 if word.has("comparative") else 3], "than")
    if is_change or is_compared or reading.near(-1).is_mark("><≥≤"):
        return True
    is_paid = has(reading.mention.lead, "pay") and not has(reading.mention.lead, "pull")
    is_gain = says(word, "higher", "lower", "less", "better", "worse", "larger", "smaller")
    is_gain |= is_paid and says(word, "more")
    return is_gain if is_last else word.has("relative")


def _is_share_moved(reading: Reading) -> bool:
    """ "It moves a fifth of the way to the reward", unlike "one of the gaps" or "half of the error is noise"."""
    is_moved = has(reading.clause, "moving")
    is_estimate = reading.sentence.has("estimate", "prize", "average", "level")
    return is_moved and is_estimate and not is_plural(reading.near(1)) and bool(0 < reading.first.value < 1)


def _is_step(reading: Reading) -> bool:
    """ "With step 0.1" and "the step is constant, equal to 0.1", unlike "at the next step 0.5 is paid"."""
    back, links = 1, (":", "=", ",", "and", "constant", "fixed")
    while back < 6 and (reading.near(-back).has("equals") or says(reading.near(-back), *links)):
        back += 1
    before = reading.near(-back - 1)
    is_size = before.kind == "mark" or says(before, "with", "using", "use", "and", "constant", "fixed", "update")
    is_size |= says(before, "a", "the", "its") and not says(reading.near(-back - 2), "at", "in", "on", "after", "for")
    return says(reading.near(-back), "step") and is_size and bool(0 < reading.first.value < 1)


def _by_subject_count(reading: Reading, earlier: list[Reading]) -> str:
    """After a count in the subject: "the mean of 9 rewards is 3.2"."""
    count = earlier[-1] if earlier else reading
    is_some = count.near(-1).has("afterwards", "recent", "earlier") or count.near(-1).kind == "ordinal"
    is_linked = reading.near(-1).has("equals") or reading.near(-2) is count.near(1)
    is_stated = is_linked and len(reading.mention.before) < 8 and not reading.near(1).has("unit")
    cue = cue_in(count.mention.lead[:-1]) if count.role == "pulls" and (is_some or count.near(-1).has("span")) else ""
    return cue if is_stated and cue in (*MEANS, "total") else ""


def _by_symbol(reading: Reading, cue: str, earlier: list[Reading], has_beliefs: bool) -> str:
    """A letter can mean several things, so a firm word beside it overrules it: "temperature T", "empirical mean μ"."""
    subject, sentence = reading.first.subject or next(iter(reading.mention.subjects), None), reading.sentence
    subject = subject or (reading.near(-1) if reading.near(-1).text in ("n", "N", "t", "Q") else None)
    if reading.near(-2).is_mark("|") and "played" in reading.near(-3).symbol:
        return "arms"
    if subject is not None and any(sign in token.text for token in reading.here.before(3) for sign in "Σ∑"):
        return "total" if subject.means("reward") else ""
    if subject is None or subject.kind not in ("word", "call"):
        return ""
    is_key = reading.near(-1).is_mark(":") and reading.near(-2) is subject
    if is_key and len(subject.base) == 1 and subject.base not in "nNQμ" and not subject.sub.isalpha():
        return ""  # the name of "S: 1, 0"
    role = role_of_symbol(subject)
    if subject.has("start"):
        return "start"
    if subject.has("temperature", "inverse") or cue == "temperature":
        return "inverse" if sentence.has("inverse") else "temperature"
    if cue in ("c", "horizon") and reading.is_one and (subject.has("constant") or subject.text in "cCnNTH"):
        return cue
    if not role:
        return ""
    if subject.text == "m" and reading.near(1).has("times", "pull"):
        return "pulls"  # explore-then-commit's
    if role in (*MEANS, "draw"):
        return _kind_of_mean(subject, role, cue, reading, earlier, has_beliefs)
    if role == "arms":
        is_counted = reading.is_whole and not reading.near(1).has(*OUTCOMES) and not is_past(reading.near(1))
        role = role if is_counted else ""
        return "k" if reading.near(-3).has("round") else role
    if subject.text == "T" and reading.is_one and index_of(subject) is None:
        return "horizon"
    return cue if role == "rewards" and cue in MEANS else role


def _kind_of_mean(
    subject: Token, role: str, cue: str, reading: Reading, earlier: list[Reading], has_beliefs: bool
) -> str:
    models = [each for each in earlier if each.role not in BELIEFS]
    stated = {(other.base, other.sup): each.role for each in models for other in each.mention.subjects}
    twin = stated.get((subject.base, subject.sup), "")
    if subject.base == "θ" and role == "draw":
        above = reading.sentence.previous.tokens[-2:] if reading.sentence.previous else []
        words = [*above, *reading.sentence.tokens]
        is_drawn = has_beliefs and (has(words, "draw") or says(words, "posterior samples"))
        return cue if cue in MEANS else twin or ("draw" if is_drawn else "mean")
    lead = reading.mention.lead
    is_sample = has_beliefs and has(lead, "draw") and (has(lead, "posterior") or says(lead, "samples", "draws"))
    if is_sample and not has(lead, "average", "estimate", "expected"):
        return "draw"
    if role == "mean" and reading.sentence.has("true") and "*" in subject.text:
        return role
    if (cue, role) == ("failure-rate", "mean") and has(reading.mention.lead, "chance"):
        return cue  # "the failure probabilities are p1 = 0.1"
    is_true = cue == "mean" and (role != "estimate" or reading.sentence.has("true"))
    return cue if is_true or cue in ("estimate", "start", "baseline") else twin or role


def _fitted(reading: Reading, cue: str, model: str, earlier: list[Reading], has_beliefs: bool) -> str:
    """The cue's role, or the one next to it that the number's form allows."""
    words = reading.mention.lead + reading.mention.tail
    if cue == "rewards" and has_beliefs and all(0 < each.value < 1 for each in reading.values):
        return "draw"
    if cue == "pulls" and reading.near(-1).has("arm") and not reading.near(-1).has("unit"):
        return ""  # "it tries the prices 5, 8 and 12"
    if cue == "draw" and (reading.is_whole or not has_beliefs):
        is_one_draw = says(words, "sample", "draw")
        is_count = reading.is_whole and reading.first.value > 1 and not is_one_draw and model != "rewards"
        return "pulls" if is_count else "rewards"
    is_paid = says(reading.near(-1), "pays out", "paid out") and not has(words, "sum")
    if cue in TALLIES and len(reading.values) > 2 and (is_paid or all(each.value in (0, 1) for each in reading.values)):
        return "" if cue == "failures" else "rewards"
    if cue == "total" and all(each.has("fraction") for each in reading.values):
        return "ratio"
    if cue == "rewards" and reading.first.has("percent") and reading.sentence.has("chance"):
        return "mean"
    if cue in (*TALLIES, "horizon", "arms") and not reading.is_whole:
        if has(words, "expected" if cue == "pulls" else "sum"):
            return cue
        return {"failures": "failure-rate", "total": "average"}.get(cue, "") if reading.first.has("percent") else ""
    if cue == "rewards" and model in (*MEANS, "total") and reading.is_one and not reading.sentence.has("afterwards"):
        verbs = {word.text for word in reading.mention.lead if word.has("pay")}  # "A pays 2 on average and B pays 3"
        return model if any(word.text in verbs for each in earlier for word in each.mention.lead) else cue
    return model if cue == "average" and model in MEANS else cue


def _is_row(reading: Reading) -> bool:
    """ "Canal: 3, 8, 4" lists rewards, unless a heading says that each row gives two statistics."""
    heading = reading.sentence.heading
    is_paired = heading is not None and len(reading.values) < 4 and heading.has(*STATISTICS)
    return reading.near(-1).is_mark(":") and reading.near(-2).has("name") and not (reading.is_one or is_paired)


def _by_form(reading: Reading) -> str:
    """ "Left → 4" and a long row of 0 and 1 are rewards."""
    is_binary = len(reading.values) > 2 and all(each.value in (0, 1) for each in reading.values)
    is_dated = any(word.use == WORDS["round"] and word.kind == "ordinal" for word in reading.mention.lead)
    is_pointed = reading.near(-1).is_mark("→") and (reading.at < 5 or reading.near(-2).kind == "label")
    return "rewards" if is_binary or is_dated or is_pointed else ""


def _by_heading(reading: Reading) -> str:
    """From the line that opens its list: one with a colon, or the words above short rows."""
    heading = reading.sentence.heading or _above_rows(reading.sentence)
    is_opening = heading is reading.sentence.heading or (heading is not None and reading.at < 3 and heading.end == "\n")
    words = heading.tokens if heading and is_opening else []
    return cue_in(until(words) if any(word.is_value for word in words[-2:]) else words)


def _above_rows(row: Sentence) -> Sentence | None:
    """The nearest line before it without a number."""
    line = row.previous
    for _ in range(MEMORY):
        line = line.previous if line and any(word.is_value for word in line.tokens) else line
    return line
