"""One state's actions and their values by turns: "next state: push 8, pull 1", "B has left = 3, right = 7"."""

from itertools import takewhile

from examprep.reading.facts.values.entries import THERE, Entry, entry
from examprep.reading.facts.values.names import Names
from examprep.reading.learning.prose.mending import heading_of
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import has, says, spots
from examprep.reading.sentences.tokens import take

OTHER_KINDS = ("chance", "policy", "behaviour", "return", "trace", "tally", "feature", "reward", "cost", "episode")


def row_entries(line: Sentence, names: Names) -> list[Entry]:
    """Nothing unless the row runs to the end of its sentence, and no word says that it holds something else."""
    for spot in (spot for spot in spots(line.tokens) if says(spot.following, ":", "has", "offers")):
        state = THERE if spot.token.has("next-state") or says(spot.token, "next") else names.state(spot.token)
        rest = takewhile(lambda token: not token.has("gamma", "alpha"), line.tokens[spot.at + 2 :] if state else [])
        row = [token for token in rest if not says(token, *",=:/", "and")]
        pairs = list(zip(row[::2], row[1::2], strict=False))
        has_values = all(value.kind == "number" and not value.use for _, value in pairs)
        has_actions = all(name.kind == "word" and not (name.means("data") or names.state(name)) for name, _ in pairs)
        is_row = len(row) == 2 * len(pairs) > 2 and has_values and has_actions
        heading = heading_of(line) or Sentence([])
        is_other = has(spot.lead, *OTHER_KINDS) or (heading.has(*OTHER_KINDS) and not heading.has("value"))
        if state and is_row and not is_other and sum(value.value for _, value in pairs) != 1:
            take((name for name, _ in pairs), "a name")
            return [entry("value", state, names.add("action", name.name), value) for name, value in pairs]
    return []
