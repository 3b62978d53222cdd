"""Words that make a number without a sign a loss, or may do so."""

from examprep.reading.sentences.clauses import STOP, Tokens, around, clause, preceding, tagged, token_at, word_at
from examprep.reading.sentences.spots import has, is_strange, says
from examprep.reading.sentences.tokens import Token


def cost_words(tokens: Tokens, at: int, cue: Token) -> list[Token]:
    """The words that make an unsigned reward negative: "costs 2", "a toll of 2", "you pay 2"."""
    lead = [token for token in preceding(tokens, at, 4) if token.start < cue.start]
    has_payer = tagged(lead[-1:], "payer") or (word_at(tokens, at + 1) == "to" and is_strange(token_at(tokens, at + 2)))
    is_joined = cue.text == "paying" or says(lead[-1:], "and", "but", "then")
    is_contrasted = is_joined and tagged(around(tokens, at, STOP), "receives")
    is_paying = says(cue, "pay", "pays", "paying") and (has_payer or is_contrasted) and not tokens[at].has("signed")
    is_income = cue.has("charge") and tagged(tokens[clause(tokens, at, STOP).start : at], "receives", "takes-in")
    return [cue] if (cue.has("cost") and not is_income) or is_paying else []


def may_be_outlay(tokens: Tokens, at: int, cue: Token | None) -> bool:
    """As in "you give 3", "the walk takes 3", "takes the 3 back", "buy a ticket for 3" and "pays 3 for repairs"."""
    before, after = token_at(tokens, at - 1), word_at(tokens, at + 1)
    if after in ("back", "away") and says(preceding(tokens, at, 2), "takes", "take", "gives", "give"):
        return True
    if cue is None or cue.start > tokens[at].start:
        return has(tokens[clause(tokens, at).start : at], "outlay") or before.has("loses-worth") or before.text == "by"
    subject = token_at(tokens, tokens.index(cue) - 1) if cue in preceding(tokens, at, 3) else cue
    if cue.text.startswith(("take", "keep")):
        is_person = subject.has("payer", "and") or (is_strange(subject) and subject.text.istitle())
        return (cue.text.endswith("s") and not is_person) or after == "from"
    is_price = says(cue, "pay", "pays", "paying") and after == "for" and has(tokens, "receives", "sells")
    return (is_price and not subject.has("payer")) or (cue.text == "give" and says(subject, "you", "i", "we"))


def is_measure(tokens: Tokens, at: int, cue: Token | None) -> bool:
    """The numbers of "10 minutes" and "a travel time of 10" are rewards only as costs."""
    noun = token_at(tokens, at - 2 if word_at(tokens, at - 1) == "of" else at + 1)
    return (noun.has("measure") or noun.text == "seconds") and not (cue and cue.has("cost"))
