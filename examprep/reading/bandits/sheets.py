"""What a table's cells hold: values, the arms' names, and headers that name a statistic."""

from collections import Counter

from examprep.reading.bandits.cues import LEVELS, role_of_symbol, role_of_words
from examprep.reading.bandits.facts import OF_AN_ARM, OUTCOMES
from examprep.reading.bandits.forms import is_past, is_plural, is_unknown
from examprep.reading.bandits.names import Names
from examprep.reading.facts.candidates import vector
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, stem, take


def values_in(cell: Sentence) -> list[Token]:
    values = (each for token in cell.tokens for each in ([token] if token.is_value else vector(token)))
    return [value for value in values if value.value is not None and value.value.is_number]


def are_named(cells: list[Sentence]) -> bool:
    return all(any(token.kind in ("word", "label", "call") for token in cell.tokens) for cell in cells)


def header_role(cell: Sentence) -> str:
    """A role of a Fact, `news` for a further reward, or `α` or `β` for one Beta parameter."""
    words = [word for word in cell.tokens if word.kind in ("word", "call") or word.text == "#" or word.has(*OUTCOMES)]
    shapes = [word.base for word in words if word.base in ("α", "β")]
    if len(shapes) == 1:
        return shapes[0]
    is_pair = len(shapes) == 2
    if is_pair or (cell.has("prior", "posterior") and not cell.has("draw", "average")):
        return "beta"
    if len(words) > 2 and is_plural(words[0]) and says(words[1], "with") and not cell.has("denial", "prize", *LEVELS):
        return "failures" if cell.has("failure") else "total"  # "overs with a wicket"
    is_counted = any(word.has("pull", "round") and (is_plural(word) or is_past(word)) for word in words[:2])
    if is_counted and not cell.has(*LEVELS, *OUTCOMES, "draw", "prize", "sum") and all(map(is_past, words[1:2])):
        return "pulls"
    if len(words) == 2 and words[0].has("afterwards", "recent") and (words[1].has("prize") or is_unknown(words[1])):
        return "news"
    if cell.has("chance") and any(word.has("select") and is_past(word) for word in words):
        return "chance"
    by_word = role_of_words([word for word in words if len(word.base) != 1])
    symbols = [word for word in words if word.text not in "akt" and (len(words) == 1 or word.text not in "ABCFILSRTWX")]
    by_symbol = next(filter(None, map(role_of_symbol, symbols)), "")
    if by_word in ("average", "") and by_symbol in OF_AN_ARM:
        return "mean" if cell.has("true") else "estimate" if cell.has("observed") else by_symbol
    if by_word in ("rewards", "") and cell.has("true"):
        return "mean"
    return by_word


def names_in(cells: list[Sentence], names: Names) -> list[str]:
    """Each cell as a name, without the words that all share: the a1 of "Reward from a1"."""
    distinct = {cell.text: cell for cell in cells}.values()
    spread = Counter(word for cell in distinct for word in {stem(token.text) for token in cell.tokens})
    found = []
    for cell in cells:
        words = [token for token in cell.tokens if token.kind != "mark"]
        own = [word for word in words if spread[stem(word.text)] < max(len(distinct), 2)] or words
        own = own[1:] if len(own) > 1 and own[0].has("arm") else own
        if not own:
            raise Doubt("A row of the table has no name.")
        is_glossed = any(token.is_mark("(:") for token in cell.tokens)
        name = names.add(_joined(own[:1] if is_glossed else own))
        for word in own:
            if spread[stem(word.text)] == 1 and word.kind == "word":
                names.alias(word.name, name)
        take(own[:1] if is_glossed else words, f"the arm {name}")
        found.append(name)
    return found


def _joined(words: list[Token]) -> str:
    return "".join(("-" if word.hyphenated else " ") + _name(word) for word in words)[1:]


def _name(word: Token) -> str:
    """The arm of R(a1) and of r_A too."""
    return word.names[-1] if word.kind == "call" else word.sub if "reward" in word.symbol and word.sub else word.name
