"""Whether a part's words plainly ask for a value.

A part may be read as asking for more than it does. That does no harm to a solution, but would cost a perfect script
marks, so leaving a value out costs nothing unseen unless the words show that it is owed.
"""

import re
from collections.abc import Sequence

from examprep.marking.asked import is_named, requests_in
from examprep.solving.solution import Answer

_WORDS = {
    "choice": r"which|who|where|choos|chose|choice|select|pick|next|greedy|best|optimal|action|decid|name|win",
    "policy": r"which|polic|action|best|greedy|optimal|choos|choice",
    "ucb": r"ind(?:ex|ices)|score|bound|ucb1?s|ucb1?[- ]value|ucb1?[(_]|values|working|work\b|calculations",
    "posterior": r"posteriors|posterior(?! mean)|distribution|belief|beta",
    "mean": r"mean|average|estimate|expect|\bQ(?![a-z])",
    "probability": r"probabilit|chance|likel|P\(|π",
    "V": r"value|worth|estimate|\bV(?![a-z])",
    "Q": r"value|estimate|\bQ(?![a-z]|-l)",
    "return": r"return|\bG(?![a-z])",
    "td_error": r"error|δ|delta",
    "P": r"probabilit|\bP(?![a-z])",
    "R": r"reward|\bR(?![a-z])",
}
_SEVERAL = re.compile(
    r"(?i)\b(?:each(?! \w+ed to)|every(?!-| \w+ action)|all|both|respectively|distribution"
    r"|(?:the|these) (?:two|three|four|five)"
    r"|values|ind(?:ices|exes)|scores|bounds|ucbs|posteriors|distributions|means|averages|estimates|probabilities"
    r"|chances|returns|errors|targets|preferences|weights|gaps|bonuses|states|value function|vector)\b"
)
_JOINED = re.compile(r"(?i)\b(?:and|then|also|with(?! \S+ ?=)|hence|working|work|calculations)\b|[.?;] +\w")
_NARROWED = re.compile(r"(?i)\b(?:only|not|but|instead|changed?|changes|modified|is updated|is terminal|that is)\b")


def is_plainly_owed(answer: Answer, marked: Sequence[Answer], words: str) -> bool:
    """`marked` are all that carry the part's marks. Without words, all that its `ask` gives is owed."""
    request = requests_in(words)
    if not request or len(marked) == 1:
        return True
    kin = [each for each in marked if each.quantity == answer.quantity]
    if _NARROWED.search(request) or (len(kin) < len(marked) and not _names_the_quantity(answer, request)):
        return False
    if len(kin) == 1:
        return True
    named = [each for each in kin if each.of and all(is_named(name, request) for name in each.of)]
    are_all_listed = len({each.of for each in named}) == len(kin) and _JOINED.search(request)
    is_passed_over = named and answer not in named
    return bool(are_all_listed or (_SEVERAL.search(request) and not is_passed_over))


def _names_the_quantity(answer: Answer, request: str) -> bool:
    words = _WORDS.get(answer.quantity, re.escape(answer.quantity))
    return bool(_JOINED.search(request) and re.search(words, request, re.IGNORECASE))
