"""Reading a whole paper once: its methods, names, notations, tables and prose, in the order in which each helps the next."""

from itertools import pairwise

from examprep.reading.learning.facts import Facts
from examprep.reading.learning.linear import read_linear
from examprep.reading.learning.logs import read_log
from examprep.reading.learning.prose import Narration
from examprep.reading.learning.references import take_marks
from examprep.reading.learning.requests import model_key
from examprep.reading.learning.sequences import read_sequences, stated_layouts
from examprep.reading.learning.spotting import spot_declared, spot_names, spot_plain_states
from examprep.reading.learning.tallies import read_tallies
from examprep.reading.paper import Doubt, Paper, Passage, Sentence, Sheet
from examprep.reading.statements import link_subjects
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import is_for_actions
from examprep.reading.values.names import Names
from examprep.reading.values.symbols import key_of, stated_entries
from examprep.reading.values.tables import table_entries


def gather(paper: Paper, names: Names, on_actions: bool) -> dict[Passage, Facts | Doubt]:
    """Each passage's facts, or why it has none."""
    facts = {passage: Facts() for passage in paper.passages}
    doubts: dict[Passage, Doubt] = {}
    lines = [line for passage in paper.passages for line in passage.lines]
    stated = stated_layouts(lines)
    minimises = any(line.has("minimise") for line in lines)
    uses_actions = on_actions or any(line.has("behaviour", "importance", "ratio", "model-based", "model") for line in lines)

    asks_for_model = any(t.has("model-based", "model", "reward-model") or (t.kind == "call" and t.means("model")) for line in lines for t in line.tokens)
    is_linear = any(line.has("feature", "linear") for line in lines) or any(t.subject and t.subject.base == "w" for line in lines for t in line.tokens if t.kind != "word")
    uses_actions |= asks_for_model

    def symbols(passage: Passage) -> None:
        if is_linear:
            read_linear(passage, facts[passage], names)
        facts[passage].entries += stated_entries(passage, names)
        for call in (token for token in passage.tokens if token.kind == "call" and token.use is None):
            if call.means("value", "trace") and not call.subject:
                key_of(call, names)
            elif call.means("model", "reward-model") and len(call.items) > 1:
                model_key(call, names)

    def declarations(passage: Passage) -> None:
        names.join_phrases()
        for sentence in passage.sentences:
            spot_declared(sentence, names)

    def tables(passage: Passage, guess: bool = False) -> None:
        for sheet in passage.sheets:
            facts[passage].entries += table_entries(sheet, names, guess)
            read_log(sheet, facts[passage], names)

    def notations(passage: Passage) -> None:
        read_sequences(passage, facts[passage], names, stated, uses_actions)
        tables(passage, guess=True)

    def listings(passage: Passage) -> None:
        """A table of names and their numbers reads as the sentences that it stands for."""
        for line in (line for sheet in passage.sheets for line in _as_sentences(sheet)):
            passage.sentences.insert(0, line)
            facts[passage].entries += stated_entries(Passage(passage.section, [line]), names)

    def told_names(passage: Passage) -> None:
        names.join_phrases()
        for sentence in passage.sentences:
            spot_names(sentence, names, uses_actions)

    def plain_names(passage: Passage) -> None:
        if passage is paper.stem:
            spot_plain_states([line for each in paper.passages for line in each.sentences], names)

    def prose(passage: Passage) -> None:
        if asks_for_model:
            read_tallies(passage, facts[passage], names)
        Narration(facts[passage], names, minimises).read(passage)

    for line in lines:
        take_marks(line)
    for stage in (symbols, declarations, tables, notations, listings, told_names, plain_names, prose):
        for passage in paper.passages:
            try:
                stage(passage)
            except Doubt as doubt:
                doubts.setdefault(passage, doubt)
    for line in lines:
        _clear_harmless(line, names)
        take((one for word, one in pairwise(line.tokens) if one.text == "one" and word.has("td-error", "method")), "a pronoun")
    if minimises:
        take((token for line in lines for token in line.tagged("minimise", "cost")), "costs, to be kept small")
    return {passage: doubts.get(passage) or facts[passage] for passage in paper.passages}


def _as_sentences(sheet: Sheet) -> list[Sentence]:
    rows = sheet.rows if len(sheet.rows[0]) == 2 and len(sheet.rows) > 2 else sheet.transposed.rows
    lines = []
    for name, value in rows if len(rows[0]) == 2 else ():
        if name.tokens and value.tokens and not any(token.use for token in value.tokens) and (len(rows) > 2 or value.tokens[0].is_value) and not value.has("value"):
            tokens = [*name.tokens, Token("mark", "=", name.tokens[-1].end, name.tokens[-1].end), *value.tokens]
            link_subjects(tokens)
            lines.append(Sentence(tokens, "\n"))
    return lines[::-1]


def _clear_harmless(line: Sentence, names: Names) -> None:
    """Words that only look dangerous: a name, the nouns "square" and "triple", and "the model is not known"."""
    has_data = any(token.use and not token.has("method") and not any(s.has("alpha", "gamma") for s in (token, *token.subjects)) and token.use != "what is asked" for token in line.tokens if token.is_value)
    is_about_knowing = line.has("unknown", "model", "reward-model") and not has_data and not any(names.state(t) or names.action(t) or t.has("terminal", "best") for t in line.tokens)
    take((t for t in line.tokens if t.text.casefold() in ("thereafter", "from then on") and line.has("terminal")), "the end")
    take((token for token in line.tokens if token.kind == "group" and not token.use and (names.state(token) or (token.text[0] == "{" and all(names.knows("state", name) for name in token.names[:1])))), "a state")
    take(line.tagged("converges") if line.has("batch") else [], "batch updating")
    for token in line.tagged("danger"):
        is_negation = token.text.casefold() in ("skip", "cannot", "not", "neither", "nor", "don't", "doesn't", "isn't", "aren't")
        is_emphasis = token.text == "actually" and (token is not line.tokens[0] or line.tokens[1:2] and line.tokens[1].use == "given")
        if is_emphasis or names.state(token) or names.action(token) or (is_negation and is_about_knowing) or (token.has("state", "step") and not token.text.endswith("ed")):
            token.take("a name")


def speaks_of_actions(paper: Paper) -> bool:
    tokens = [token for passage in paper.passages for token in passage.tokens]
    return any(
        token.has("sarsa", "expected-sarsa", "q-learning", "double-q", "best-action")
        or (token.means("value") and is_for_actions(token) and (token.kind == "call" or len(token.text) > 1 or not any(t.kind == "call" and t.base == "V" for t in tokens)))
        for token in tokens
    )
