"""Every fact in a paper. Structures are read first, then roles, then the names that only the story gives, then owners."""

from collections.abc import Iterator

import sympy

from examprep.reading.amounts import token_at
from examprep.reading.bandits import logs
from examprep.reading.bandits.beliefs import as_values
from examprep.reading.bandits.facts import OF_AN_ARM, REST, Fact
from examprep.reading.bandits.formulas import stated_formulas
from examprep.reading.bandits.names import MOST_ARMS, Names, spot
from examprep.reading.bandits.payouts import lotteries, take_scale
from examprep.reading.bandits.prose import named_in, told_facts
from examprep.reading.bandits.roles import Reading, read_roles
from examprep.reading.bandits.rounds import named_rounds
from examprep.reading.bandits.story import listed_names, story_names
from examprep.reading.bandits.tables import table_facts
from examprep.reading.bandits.wording import as_number, clauses, is_plural, is_whole, prepare
from examprep.reading.candidates import mentions
from examprep.reading.paper import Paper, Passage, Sentence
from examprep.reading.tokens import Token, descend, take


def gather(paper: Paper) -> tuple[Names, list[Fact]]:
    prepare(paper)
    names, facts = Names(), []
    names.first = next((int(t.value) for p in paper.passages for t in p.tokens if t.has("numbering") and t.is_value), 1)
    sentences = [sentence for passage in paper.passages for sentence in passage.sentences]
    has_thompson = any(passage.has("thompson", "posterior", "prior") for passage in paper.passages)
    for passage in paper.passages:
        facts += stated_formulas(passage)
        for sheet in passage.sheets:
            facts += table_facts(sheet, passage, names)
        facts += logs.indexed_pulls(passage, names)
    distributions = {}
    for sentence in sentences:
        take_scale(sentence)
        _take_initial(sentence)
        _name_by_listing(sentence, names)
        for token, role, value in as_values(sentence, has_thompson):
            distributions[token] = role
            token.kind, token.value, token.items, token.tags = "number", sympy.Tuple(*value) if isinstance(value, tuple) else value, [], frozenset({"distribution"})
    for passage in paper.passages:
        facts += [*logs.paired_pulls(passage, names), *logs.flattened_rounds(passage), *logs.listed_pulls(passage, names)]
    spot(sentences, names)
    for passage in paper.passages:
        facts += named_rounds(passage, names)
        for sentence in passage.sentences:
            _outcome_as_reward(sentence, passage is not paper.stem or bool(named_in(sentence, names)))
    readings = {passage: read_roles(passage.sentences, has_thompson, distributions) for passage in paper.passages}
    _complete(names, [each for own in readings.values() for each in own], sentences)
    for sentence in sentences:
        for at in named_in(sentence, names):
            if sentence.tokens[at].kind == "word" and not sentence.tokens[at].has("untried"):
                sentence.tokens[at].tags, sentence.tokens[at].symbol = frozenset({"name"}), frozenset()
    readings = {passage: read_roles(passage.sentences, has_thompson, distributions) for passage in paper.passages}
    for passage in paper.passages:
        facts += lotteries(passage, names)
        facts += told_facts(passage, readings[passage], names)
        facts += _remainders(passage, names)
    if not names.all:
        names.add("1")
    for sentence in sentences:
        lasts = [t for at, t in enumerate(sentence.tokens) if t.kind == "ordinal" and t.value <= len(names.all) and any(u.has("arm") for u in sentence.tokens[at : at + 4])]
        take(lasts, "an arm")
        _take_story_words(sentence, names)
        if any(token.use == "bonus formula" for token in descend(sentence.tokens)):
            for line in (sentence, sentence.previous or sentence):
                take([token for token in line.tagged("unknown-method") if not token.has("named-variant")], "the stated bonus")
        take([sentence.tokens[at] for at in named_in(sentence, names) if sentence.tokens[at].kind != "word"], "an arm")
    return names, sorted(facts, key=lambda fact: fact.start)


def _take_story_words(sentence: Sentence, names: Names) -> None:
    """A "not" changes nothing in a clause that has no number, no arm and none of our words."""
    tokens, numbers, named = sentence.tokens, clauses(sentence.tokens), named_in(sentence, names)
    ours = ("data", "unit", "pull", "select", "explore", "greedy", "best", "each", "arm", "round", "even", "estimate", "count", "recent")
    busy = {numbers[at] for at, t in enumerate(tokens) if t.is_value or t.kind == "ordinal" or at in named or t.has(*ours)}
    for at, token in enumerate(tokens):
        if token.has("danger") and numbers[at] not in busy and token.text.casefold().endswith(("not", "n't", "never")) and not sentence.is_request:
            token.take("story")
        is_personal = token_at(tokens, at - 1).text in ("I", "i") and token.text.endswith(("not", "n't", "dont", "cant"))
        is_label = token.kind == "formula" and token_at(tokens, at - 1).has("reference") or token.is_value and token.subject is not None and token.subject.has("precision")
        if is_personal and not token_at(tokens, at + 1).has("pull", "count") or is_label or (token.has("failure") and token.has("danger") and (sentence.has("regret") or sentence.has("success") and not any(t.is_value for t in tokens))):
            token.take("story")
        if token.text in ("wrong", "mistake", "incorrect", "actually") and (sentence.has("claim") or not named and not any(t.is_value or t.kind == "ordinal" for t in tokens)):
            token.take("story")
        near = tokens[max(at - 3, 0) : at + 4]
        if token.text.casefold().startswith("variant") and not any(t.has("method") for t in near) and (is_plural(token) or at + 1 in named or token_at(tokens, at - 1).has("each", "wh", "arm", "namelike") or not sentence.has("method")):
            token.take("an arm")
        if token.text.endswith("ing") and not token.tags and token_at(tokens, at + 1).has("method"):
            token.take("story")


def _take_initial(sentence: Sentence) -> None:
    """The 1 of Q_1(a) = 0 and the 0 of Q_0 = 5 are times, not arms."""
    for token in sentence.tokens:
        subject = token.subject
        if subject and "estimate" in subject.symbol and subject.sub in ("0", "1") and subject.base == "Q":
            others = [t.subject for t in sentence.tokens if t.subject and t.subject.base == "Q" and t.subject.sub.isdecimal()]
            if all(other.sub == subject.sub for other in others):
                subject.sub, subject.tags = "", subject.tags | {"start"}


def _name_by_listing(sentence: Sentence, names: Names) -> None:
    """ "Actions, called 1, 2, 3 and 4" and "arm a = 2" name arms with bare numbers."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if is_whole(token) and token.subject and token.subject.text == "a" and token.use is None:
            token.kind, token.tags, token.subject = "label", frozenset({"arm"}), None
    for at, token in enumerate(tokens[:-2]):
        is_range = token.value in (0, 1) and (tokens[at + 1].is_mark("-…") or tokens[at + 1].text in ("to", "through")) and is_whole(tokens[at + 2]) and tokens[at + 2].value <= MOST_ARMS
        if is_range and any(t.has("arm") for t in tokens[max(at - 4, 0) : at]) and not any(t.has("round", "pay", "prize") for t in tokens[max(at - 3, 0) : at]):
            for number in range(int(token.value), int(tokens[at + 2].value) + 1):
                names.add(str(number))
            take([token, tokens[at + 2]], "the arms")
    for mention in mentions(sentence):
        near = [token for token in mention.before if token.kind == "word"][-4:]
        is_named = any(t.has("arm") for t in mention.before) and not any(t.has("pay", "prize", "average", "pull", "estimate", "expected", "level", "gap", "count") and not t.has("arm") and t.text != "called" for t in near)
        if is_named and logs.is_counting(mention.values) and mention.values[0].value <= 1 and not mention.subjects and not any(t.has("unit") for t in mention.tail[:1]):
            for value in mention.values:
                value.kind, value.tags = "label", frozenset({"arm"})


def _outcome_as_reward(sentence: Sentence, is_pointed: bool) -> None:
    """ "It is pulled and fails" tells a reward of 0."""
    tokens, numbers = sentence.tokens, clauses(sentence.tokens)
    is_defined = any(t.text in ("counts as", "count as", "means", "=") for t in tokens) or sum(t.text in ("is", "are") for t in tokens) > 1 and len(sentence.tagged("success", "failure")) > 1 and not sentence.has("afterwards")
    is_event = (is_pointed or sentence.has("afterwards") or any(t.text in ("pulled", "played", "chosen", "selected", "tried") for t in tokens)) and not is_defined
    told = [t for at, t in enumerate(tokens) if t.kind == "number" and t.value in (0, 1) and not t.has("times") and not token_at(tokens, at + 1).has("unit", "afterwards")]
    outcomes = sentence.tagged("success", "failure")
    if len(told) == len(outcomes) == 1 and told[0].value == int(outcomes[0].has("success")) and not told[0].use:
        outcomes[0].tags, told[0].tags = frozenset({"common"}), told[0].tags | {"outcome"}
    if told or sentence.has("chance", "rate", "of-the-time", "count", "each", "flat") or not is_event:
        return
    for at, token in enumerate(tokens):
        before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
        own = [t for t, number in zip(tokens, numbers, strict=True) if number == numbers[at]]
        is_noun = before.text in ("a", "another") and not after.has("equals", "pay", "condition")
        is_verb = token.text.endswith(("ed", "won", "lost")) or token.text in ("fails", "succeeds", "wins", "loses", "clicks", "converts", "recovers", "skips", "ignores", "buys", "misses", "likes", "opens", "does not click", "doesn't click", "pays out") and not before.is_value
        is_plain = not any(t.is_value and not t.has("times") or t.has("wh", "hindsight", "expected") or t.text in ("or", "either", "=") or t.is_value and t.value != 1 for t in own) and after.text != "or"
        if token.kind == "word" and token.has("success", "failure") and token.use is None and (is_noun or is_verb) and is_plain and not any(t.has("times") for t in own):
            if not (at and sentence.is_request and any(t.has("wh", "ask") for t in tokens[:at]) and not any(t.has("aside") for t in tokens[:at])):
                as_number(token, int(token.has("success")), "outcome")


def _complete(names: Names, readings: list[Reading], sentences: list[Sentence]) -> None:
    """Name the arms that the story names, or that are only counted."""
    counts = [int(each.first.value) for each in readings if each.role == "arms" and each.first.value > 1]
    things = [int(each.first.value) for each in readings if each.role == "things" and any(word.has("arm") for word in each.mention.tail[:3]) and not any(word.has("worse", "rest") for word in each.mention.tail[:3] + [each.near(-1)])]
    counts = counts or things[:1] * (len(names.all) < 2 or max(map(len, names.all)) < 3)
    lengths = [len(each.values) for each in readings if each.role in (*OF_AN_ARM, "failure-rate") and each.role != "rewards" and len(each.values) > 1 and not (each.near(1).has("chance", "rest") or each.near(2).has("chance", "even") and each.near(1).text == "with")]
    if not all(name[-1].isdecimal() for name in names.all):
        lengths = []
    count = next(iter(lengths or counts), None)
    if not names.all:
        told = story_names(readings, sentences)
        listed = listed_names(sentences, count or len(told) or None)
        is_listed = len(listed) > len(told) and (count or told) or len({*listed} & {*told}) > 0 and len(listed) == len(told)
        for name in listed if is_listed else told:
            names.add(name)
    if count is None and not names.all:
        ordinals = {int(t.value) for line in sentences for at, t in enumerate(line.tokens) if t.kind == "ordinal" and t.use is None and (token_at(line.tokens, at + 1).has("arm", "pronoun") or token_at(line.tokens, at - 1).text == "the" and not is_plural(token_at(line.tokens, at + 2)) and not token_at(line.tokens, at + 1).is_value)}
        count = max(ordinals) if len(ordinals) > 1 else None
    has_one = not names.all and not lengths and any(each.role in ("estimate", "average", "total", "rewards", "beta", "posterior") for each in readings) and not any(line.has("each", "best", "rest") or any(t.kind == "ordinal" for t in line.tokens) for line in sentences)
    if count and not has_one:
        names.fill(max([count, *counts[:1]]) if not lengths else count)


def _remainders(passage: Passage, names: Names) -> Iterator[Fact]:
    """ "The rest on B" and "committed to B" give an arm whatever rounds are left."""
    for sentence in passage.sentences:
        named = named_in(sentence, names)
        for token in sentence.tagged("commit"):
            at = sentence.tokens.index(token)
            if arm := next((name for place, name in named.items() if 0 < place - at < 5), None):
                yield Fact("remainder", None, [token], passage, arm)
