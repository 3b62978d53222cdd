"""Every fact in a paper: structures first, then roles, then the names that only the story gives, then owners."""

from functools import partial

from examprep.reading.bandits import logs, outcomes, spotting
from examprep.reading.bandits.chatter import take_harmless, take_sum_limits
from examprep.reading.bandits.distributions import as_numbers, beta_of, lotteries
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.forms import as_word
from examprep.reading.bandits.formulas import deviations, mark_index_letters, mark_temperature_letters, stated_formulas
from examprep.reading.bandits.glossary import learn_words
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.plans import ties
from examprep.reading.bandits.prose import told_facts
from examprep.reading.bandits.roles import read_roles
from examprep.reading.bandits.roster import complete
from examprep.reading.bandits.rounds import named_rounds
from examprep.reading.bandits.tables import table_facts, tuple_table
from examprep.reading.bandits.wording import prepare
from examprep.reading.sentences.paper import Paper, Sentence
from examprep.reading.sentences.tokens import Token


def gather(paper: Paper) -> tuple[Names, list[Fact]]:
    lines = [line for passage in paper.passages for line in passage.lines]
    sentences = [sentence for passage in paper.passages for sentence in passage.sentences]
    prepare(lines)
    for passage in paper.passages:
        take_sum_limits(passage)
    spotting.label_series(lines)
    learn_words(lines)
    starts = [token for line in lines for token in line.tagged("numbered-from") if token.is_value]
    names = Names(int(starts[0].value) if starts else 1)
    has_beliefs = any(line.has("thompson", "posterior", "prior") or any(map(beta_of, line.tokens)) for line in lines)
    facts, known = _structures(paper, names, has_beliefs)
    mark_index_letters(sentences)
    mark_temperature_letters(sentences)
    spotting.spot(sentences, names)
    for passage in paper.passages:
        facts += [*named_rounds(passage, names), *ties(passage)]
        for sentence in passage.sentences:
            outcomes.number_events(sentence, passage is not paper.stem or bool(names.among(sentence.tokens)))
    _as_names_only(sentences, names)
    is_tracked = len(names.all) < 2 and any(line.has("alpha", "weighting", "of-the-way", "averaging") for line in lines)
    roles = partial(read_roles, known=known, has_beliefs=has_beliefs, is_tracked=is_tracked)
    complete(names, [each for own in roles(paper.passages) for each in own], sentences)
    spotting.label_known(sentences, names)
    _as_names_only(sentences, names)
    facts += [fact for passage in paper.passages for fact in lotteries(passage, names)]
    for passage, readings in zip(paper.passages, roles(paper.passages), strict=True):
        facts += told_facts(passage, readings, names)
    if not names.all:
        subjects = [token.subject for line in sentences for token in line.tokens if token.subject]
        calls = [subject.names for subject in subjects if subject.base in ("Q", "N")]
        names.add("a" if ["a"] in calls else "1")
    for sentence in sentences:
        take_harmless(sentence, names)
    return names, sorted(facts, key=lambda fact: fact.start)


def _structures(paper: Paper, names: Names, has_beliefs: bool) -> tuple[list[Fact], dict[Token, str]]:
    """The facts of formulas, tables and logs, and the role of each distribution."""
    facts: list[Fact] = []
    known: dict[Token, str] = {}
    for passage in paper.passages:
        outcomes.number_runs(passage)
        facts += deviations(passage) if passage.has("hoeffding") or paper.stem.has("hoeffding") else []
        facts += stated_formulas(passage)
        for sheet in passage.sheets + tuple_table(passage):
            facts += table_facts(sheet, passage, names)
        facts += logs.pulls(logs.indexed_pulls(passage, names), passage)
        for sentence in passage.sentences:
            spotting.label_listed(sentence, names)
            outcomes.take_scale(sentence)
            known |= as_numbers(sentence, has_beliefs)
        facts += logs.pulls(logs.paired_pulls(passage, names), passage)
        facts += logs.pulls(logs.alternating_pulls(passage, names), passage)
        facts += logs.flattened_rounds(passage)
        facts += logs.pulls(logs.listed_pulls(passage, names), passage)
    return facts, known


def _as_names_only(sentences: list[Sentence], names: Names) -> None:
    """An arm called "Express" or "dock" is no cue and no danger."""
    for sentence in sentences:
        for word in (sentence.tokens[at] for at in names.among(sentence.tokens)):
            if word.kind == "word":
                as_word(word, "name")
                word.symbol = frozenset()
