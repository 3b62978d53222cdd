"""Reading a whole paper once: symbols, names, tables, notations and prose, in an order in which each helps the next."""

from examprep.reading.facts.values.entries import is_for_actions
from examprep.reading.facts.values.names import SORTS, Names
from examprep.reading.facts.values.slips import check_spelling
from examprep.reading.facts.values.symbols import key_of, model_key, stated_entries
from examprep.reading.facts.values.tables import table_entries
from examprep.reading.learning.facts import Facts
from examprep.reading.learning.notation.layouts import stated_layouts
from examprep.reading.learning.notation.linear import read_linear
from examprep.reading.learning.notation.logs import read_log
from examprep.reading.learning.notation.rows import row_entries
from examprep.reading.learning.notation.sequences import read_sequences
from examprep.reading.learning.notation.tallies import read_counted_returns, read_tallies
from examprep.reading.learning.prose import guards, spotting
from examprep.reading.learning.prose.hedges import refuse_hedges
from examprep.reading.learning.prose.narration import Narration
from examprep.reading.learning.prose.plain_names import spot_plain_names
from examprep.reading.sentences.paper import Doubt, Paper, Passage, Sentence, Sheet
from examprep.reading.sentences.spots import EDGE, first, has, says
from examprep.reading.sentences.statements import link_subjects
from examprep.reading.sentences.tokens import Token, take


def speaks_of_actions(paper: Paper) -> bool:
    """Whether it is about action values. A lone Q beside P or V(Q) is a state."""
    tokens = [token for passage in paper.passages for token in passage.tokens]
    has_v = any(token.kind == "call" and token.base == "V" for token in tokens)
    is_state = has_v or any(token.text == "P" for token in tokens)
    symbols = [t for t in tokens if t.means("value") and not (is_state and t.text[:2] in ("Q", "q", "Q'"))]
    return has(tokens, "on-actions", "best-action") or any(map(is_for_actions, symbols))


class Gatherer:
    def __init__(self, paper: Paper, facts: dict[Passage, Facts], names: Names, on_actions: bool) -> None:
        self.paper, self.facts, self.names, self.on_actions = paper, facts, names, on_actions
        self.lines = [line for passage in paper.passages for line in passage.lines]
        tokens = [token for line in self.lines for token in line.tokens]
        self.layouts = stated_layouts(self.lines)
        self.minimises = has(tokens, "minimise")
        has_weights = any((token.subject or EDGE).base == "w" for token in tokens if token.kind != "word")
        self.is_linear = has_weights or has(tokens, "feature", "linear")
        self.has_model = has(tokens, "model-based", "model", "reward-model") or any(map(_asks_for_model, self.lines))
        is_named = any(t.has("behaviour") or (t.kind == "call" and t.means("behaviour")) for t in tokens)
        self.is_observed_first = has(tokens, "importance", "ratio") and has(tokens, "evaluates") and not is_named
        self.uses_actions = on_actions or self.has_model or has(tokens, "behaviour", "importance", "ratio")

    def gather(self) -> None:
        for line in self.lines:
            guards.take_legend(line)
        for stage in (self._symbols, self._declarations, self._tables, self._notations, self._names, self._prose):
            for passage, facts in self.facts.items():
                try:
                    stage(passage, facts)
                except Doubt as doubt:
                    facts.doubt = facts.doubt or str(doubt)
            self.names.join_phrases()
        for sort in SORTS:
            check_spelling(self.names.all(sort), (token for each in self.paper.passages for token in each.tokens))
        has_behaviour = any(each.kind == "behaviour" for facts in self.facts.values() for each in facts.entries)
        is_batch = any(line.has("batch") for line in self.lines) and not self.on_actions
        for line in self.lines:
            guards.weigh_words(line, self.names)
            if has_behaviour:
                guards.refuse_swapped_policies(line, self.names)
            if not self.has_model and any(t.use == "a convention" and self.names.either(t) for t in line.tokens):
                raise Doubt(f"A name in “{line.text}” may also say how the updates are made.")
            if has_behaviour and line.has("model") and not (line.is_request or line.has("policy", "behaviour")):
                take((t for t in line.tokens if t.kind == "number" and not t.use and 0 < t.value <= 1), "not needed")
            if line.has("minimise") and says(line.tokens, "irrelevant", "ignored", "ignore"):
                raise Doubt("It is not clear whether the values are costs or rewards.")
            take(line.tagged("converges") if is_batch else [], "batch updating")
            take(line.tagged("minimise", "cost", "least") if self.minimises else [], "costs, to be kept small")

    def _symbols(self, passage: Passage, facts: Facts) -> None:
        for line in passage.sentences:
            guards.refuse_gaps(line)
        if self.is_linear:
            read_linear(passage, facts, self.names)
        facts.entries += [each for line in passage.lines for each in stated_entries(line, self.names)]
        for call in (token for token in passage.tokens if token.kind == "call" and token.use is None):
            if call.means("value", "trace"):
                key_of(call, self.names)
            elif call.means("model", "reward-model") and len(call.items) > 1 + ("|" in call.text):
                model_key(call, self.names)

    def _declarations(self, passage: Passage, facts: Facts) -> None:
        for sentence in passage.sentences:
            spotting.free_names(sentence, self.names)
            spotting.spot_declared(sentence, self.names)

    def _tables(self, passage: Passage, facts: Facts, guess: bool = False) -> None:
        for sheet in passage.sheets:
            facts.entries += table_entries(sheet, self.names, guess)
            read_log(sheet, facts, self.names)

    def _notations(self, passage: Passage, facts: Facts) -> None:
        read_sequences(passage, facts, self.names, self.layouts, self.uses_actions)
        self._tables(passage, facts, guess=True)
        listed = [line for sheet in passage.sheets for line in _as_sentences(sheet)]
        passage.sentences[:0] = listed
        facts.entries += [each for line in listed for each in stated_entries(line, self.names)]

    def _names(self, passage: Passage, facts: Facts) -> None:
        for sentence in passage.sentences:
            spotting.spot_names(sentence, self.names, self.uses_actions)
        if passage is self.paper.passages[-1]:
            sentences = [line for each in self.paper.passages for line in each.sentences]
            has_symbols = any(each.entries or each.episodes for each in self.facts.values())
            spot_plain_names(sentences, self.names, self.on_actions, has_symbols)
            for sentence in sentences:
                if spotting.may_give_values(sentence):
                    spotting.spot_parallels(sentence, self.names)
                spotting.free_names(sentence, self.names)

    def _prose(self, passage: Passage, facts: Facts) -> None:
        if self.has_model:
            read_tallies(passage, facts, self.names)
        elif self.on_actions:
            facts.entries += [each for line in passage.sentences for each in row_entries(line, self.names)]
        for line in (line for line in passage.sentences if line.has("return")):
            read_counted_returns(line, facts, self.names)
        Narration(facts, self.names, self.minimises, self.is_observed_first).read(passage)
        for sentence in passage.sentences:
            guards.refuse_guesses(sentence)
        refuse_hedges(passage)


def _asks_for_model(line: Sentence) -> bool:
    """As in P(t | s, a) and "estimate the probability"."""
    is_estimated = line.is_request and line.has("chance") and says(line.tokens, "estimate", "estimated", "empirical")
    return is_estimated or any(token.kind == "call" and token.means("model") for token in line.tokens)


def _as_sentences(sheet: Sheet) -> list[Sentence]:
    """A table of names and their numbers reads as the sentences that it stands for: "reward = 5"."""
    rows = sheet.rows if len(sheet.rows[0]) == 2 < len(sheet.rows) else sheet.transposed.rows
    lines = []
    for name, value in rows if len(rows[0]) == 2 else ():
        is_free = not any(token.use for token in value.tokens) and not value.has("value")
        if name.tokens and value.tokens and is_free and (len(rows) > 2 or first(value.tokens).is_value):
            tokens = [*name.tokens, Token("mark", "=", name.tokens[-1].end, name.tokens[-1].end), *value.tokens]
            link_subjects(tokens)
            lines.append(Sentence(tokens, "\n"))
    return lines
