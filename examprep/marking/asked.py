"""Which of a part's answers carry marks.

A solver may give more than is asked: the next arm with the indices, or every arm's posterior for "its posterior". A
student owes only what the part's own words ask for. Without words, a part is marked on all that its `ask` gives.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from examprep.solving.solution import Answer, PartSolution

_COMPUTE = "compute|calculate|evaluate|work out|tabulate|estimate"
_REQUEST = re.compile(
    rf"(?i)\?|\b(?:{_COMPUTE}|find|give|what|which|who|determine|state|write|say|show|list|report)\b(?!,)"
)
_CHOICE = re.compile(
    r"(?i)(?<!for )(?<!in )(?<!of )\bwhich\b(?! (?:are|is an?|was))|\bwho(?:se|m)?\b|\bwhere\b(?! \S+ (?:=|is))"
    r"|\bwhat (?:arm|action|does|do|will|would)\b|\b(?:choos|chose|choice|select|pick|decision|recommend|prefer)"
    r"|\b(?:identify|name|say|winner|wins|leader|argmax|whether|rank them|(?-i:A_t))\b|(?-i:A_\{\d)"
    r"|(?<!the )\bnext\b(?! (?:round|step))"
    r"|\b(?:arm|action|one) (?:to|that|it)\b|\bnext (?:arm|action|move|one|pull)\b"
    r"|\b(?:and|with) (?:then )?(?:decide|(?:the|your) (?!\w* ?ind))"
)
_VALUES = re.compile(
    rf"(?i)\b(?:{_COMPUTE}|ind(?:ex|exes|ices)|scores?|bounds|values|ucbs|posteriors|distributions|numbers|figures)\b"
    r"|\b(?:bound|value|posterior|ucb1?) (?:of|for)\b|\b(?:for (?:each|every|all|both)|(?:give|report) (?:both|all))\b"
    r"|\b(?:working|work|justif\w+|calculations|quantities)\b"
)
_ONE_ARM = re.compile(
    r"(?i)\b(?:its|(?:that|the(?: chosen)?) \w+'s|(?:of|for|about) (?:that|this) \w+"
    r"|(?:played|chosen|pulled|selected) (?:arm|one)"
    r"|(?:of|for) the (?:\w+ ){0,3}(?:played|chosen|chose|pulled|selected|shown|used|tried|picked|that was))\b"
)
_ARTICLE = re.compile(r"(?:(?<![Aa]rm )\ba|(?:^|(?<=[.?] ))A)(?= (?!is|was|has)[a-z\d])")
_EVERY_ARM = re.compile(
    r"(?i)\b(?:each|every|all|both|others?|two|three|four|posteriors|distributions|means|averages)\b"
)
_SEVERAL = re.compile(rf"{_EVERY_ARM.pattern}|\b(?:and|values|actions|probabilities|estimates|returns|states|arms)\b")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def marked_answers(
    answers: Sequence[Answer], part: PartSolution, words: str, earlier: Sequence[Answer]
) -> list[Answer]:
    """`earlier` are the answers that carry marks in the parts before."""
    request = _request(words)
    marked = [answer for answer in answers if answer.asked]
    choices = [answer for answer in marked if answer.quantity == "choice"]
    if choices and not part.part.options:
        marked = _choice_or_values(answers, part, request, earlier)
    elif choices and not _VALUES.search(request):
        marked = [answer for answer in marked if answer.quantity != "ucb"]
    return _for_one_name(_for_one_arm(marked, part, request, earlier), request)


def _sentences(words: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"(?<=[.?!])\s+|\n\s*\n", words.replace("’", "'"))]


def _request(words: str) -> str:
    """From the first sentence that asks for something."""
    sentences = _sentences(words)
    first = next((at for at, sentence in enumerate(sentences) if _REQUEST.search(sentence)), 0)
    return " ".join(sentences[first:]).strip()


def requests_in(words: str) -> str:
    """The sentences that ask for something, or else the last, without the data that stands before their verbs."""
    sentences = _sentences(words.strip())
    verbs = ((each, _REQUEST.search(each)) for each in sentences)
    asking = [each[each.rfind(": ", 0, verb.start()) + 1 :] for each, verb in verbs if verb]
    return " ".join(asking or sentences[-1:])


def _choice_or_values(
    answers: Sequence[Answer], part: PartSolution, request: str, earlier: Sequence[Answer]
) -> list[Answer]:
    """The arm, the values that decide it, or both. Indices that an earlier part has marked do not count again."""
    asks = {ask.find for ask in part.part.asks}
    says_values, says_choice = bool(_VALUES.search(request)), bool(_CHOICE.search(request))
    wants_values = says_values or not request or ("ucb" in asks and not says_choice)
    wants_choice = says_choice or not says_values or "choice" in asks
    done = {(answer.name, answer.value) for answer in earlier}

    def is_marked(answer: Answer) -> bool:
        if answer.quantity == "choice":
            return answer.asked and wants_choice
        if answer.quantity == "ucb" and ("ucb" in asks or not answer.asked):
            return wants_values and (answer.asked or (answer.name, answer.value) not in done)
        return answer.asked

    return list(filter(is_marked, answers))


def _for_one_arm(marked: list[Answer], part: PartSolution, request: str, earlier: Sequence[Answer]) -> list[Answer]:
    """ "Its posterior" is that of the one arm that the words name, or else of the one that was chosen last."""
    arms = {answer.of[0] for answer in marked if len(answer.of) == 1 and answer.quantity != "ucb"}
    is_a_bandit = any(setup.bandit or setup.history for setup in part.setups)
    if len(arms) < 2 or not is_a_bandit or not _ONE_ARM.search(request) or _EVERY_ARM.search(request):
        return marked
    words = _ARTICLE.sub("", part.part.text or request)
    spelt = {arm: f"[Aa]rm {arm}" if arm.isdigit() else re.escape(arm) for arm in arms}
    named = [arm for arm in arms if re.search(rf"(?<!\w){spelt[arm]}(?!\w)", words)]
    before = takewhile(lambda answer: not answer.of, marked)  # a choice that comes later is made from these values
    chosen = [answer.value for answer in (*earlier, *before) if answer.quantity == "choice"]
    meant = tuple(named or (chosen[-1] if chosen else ()))
    return [x for x in marked if x.of in ((), meant)] if len(meant) == 1 and arms.issuperset(meant) else marked


def _for_one_name(marked: list[Answer], request: str) -> list[Answer]:
    """Of several values of one quantity, a short request for "the value of A" wants just that one."""
    is_one_quantity = len({answer.quantity for answer in marked}) == 1 and all(len(x.of) == 1 for x in marked)
    if not is_one_quantity or _SEVERAL.search(request) or re.search(r"[.?] +\w", request):
        return marked
    named = [answer for answer in marked if is_named(answer.of[0], request)]
    is_its_object = named and re.search(rf"\b(?:of|for|in) (?:state |arm )?{re.escape(named[0].of[0])}\b", request)
    return named if len(named) == 1 and is_its_object else marked


def is_named(name: str, request: str) -> bool:
    """`s1` may be written `s_{1}`, and a number counts only as an index."""
    text = re.sub(r"[_{}$]", "", request if name == "a" else _ARTICLE.sub("", request)).translate(_SUBSCRIPTS)
    before = r"(?:(?<=[A-Za-z(])|(?<=arm |ate |ion ))" if name.isdigit() else r"(?<!\w)"
    return bool(re.search(rf"{before}{re.escape(name.replace('_', ''))}(?![\w']|\.\d)", text, re.I * (len(name) > 1)))
