"""Reading a whole paper once: its methods, names, notations, tables and prose, in the order in which each helps the next."""

from examprep.reading.learning.facts import Facts
from examprep.reading.learning.logs import read_log
from examprep.reading.learning.prose import Narration
from examprep.reading.learning.sequences import read_sequences, stated_layouts
from examprep.reading.learning.spotting import spot_declared, spot_names
from examprep.reading.paper import Doubt, Paper, Passage
from examprep.reading.tokens import take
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

    def symbols(passage: Passage) -> None:
        facts[passage].entries += stated_entries(passage, names)
        for call in (token for token in passage.tokens if token.kind == "call" and token.use is None):
            if call.means("value", "trace") and not call.subject:
                key_of(call, names)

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

    def told_names(passage: Passage) -> None:
        names.join_phrases()
        for sentence in passage.sentences:
            spot_names(sentence, names, uses_actions)

    def prose(passage: Passage) -> None:
        Narration(facts[passage], names, minimises).read(passage)

    for stage in (symbols, declarations, tables, notations, told_names, prose):
        for passage in paper.passages:
            try:
                stage(passage)
            except Doubt as doubt:
                doubts.setdefault(passage, doubt)
    if minimises:
        take((token for line in lines for token in line.tagged("minimise", "cost")), "costs, to be kept small")
    return {passage: doubts.get(passage) or facts[passage] for passage in paper.passages}


def speaks_of_actions(paper: Paper) -> bool:
    tokens = [token for passage in paper.passages for token in passage.tokens]
    return any(
        token.has("sarsa", "expected-sarsa", "q-learning", "double-q", "best-action")
        or (token.means("value") and is_for_actions(token) and (token.kind == "call" or len(token.text) > 1 or not any(t.kind == "call" and t.base == "V" for t in tokens)))
        for token in tokens
    )
