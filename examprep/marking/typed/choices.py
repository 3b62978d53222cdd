"""Which arm or action a sentence chooses."""

import re
import unicodedata
from collections.abc import Sequence

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import SEVERAL, Unreadable
from examprep.marking.typed.names import (
    Names,
)
from examprep.marking.typed.vocabulary import BESIDE_A_CHOICE, BLAME, IN_A_REASON, check_known

NO_NAME = "it names no arm or action"

_ROMAN = {"II": "2", "III": "3", "IV": "4"}
_AGAINST = words.NEGATIONS | words.RETRACTIONS | words.REJECTIONS
_SMALLER = {"less", "least", "lower", "lowest", "smaller", "smallest"}
_WHY = {"greedy", "explore", "exploration", "exploit", "exploitation", "best", "vs"}
_UNDECIDED = {"both", "either", "any", "all", "tie", "tied", "random", "randomly", "whichever", "anything", "depends"}
_REMARK = re.compile(
    rf"\b(?:{'|'.join(sorted(words.REASONS))}|with|than|beats?|over|instead|rather|after|before|compared|despite"
    r"|(?:al|even )?though|exceeds|outperforms|dominates)\b|>"
)
_CONCLUSION = re.compile(rf"(?<=\S)\s*→(?=\s*\w)|\b(?:(?:{'|'.join(sorted(words.CONCLUSIONS))})\b|answer:)(?! far)")
_CLAUSE = re.compile(r"[;\n()]|[.,!?:](?!\d)|(?<!\d),| - |\b(?=but\b)")
# "From a1 to a2" and "a1 has the higher mean, but a2 ..." choose the second that they name
_PASSED_OVER = re.compile(
    r"(?i)^not [\w ]+?,? but\b|(?<=switch )from [\w ]+?(?= to )|(?<=switches )from [\w ]+?(?= to )"
    r"|^[\w ']+ (?:close|similar),? but\b"
    r"|^[\w ]+ has (?:the|a) \w+ (?:\w+ )?(?:mean|average|estimate),? (?:but|yet)\b"
    r"(?=.*\b(?:chosen|selected|picks|chooses|selects|index|ucb)\b)(?!.*\b(?:can|may|might|could|still|also)\b)"
)
# Everyday speech, in which a direction is no move and a number is no arm
_IDIOM = re.compile(
    r"(?i)\b(?:(?:that|this|thats|that's|all|top|bottom|upper|give|gave|messed|mixed|made|time is) (?:right|left|up)"
    r"|up to (?:you|me)|right now|(?:no|without a) doubt|out of (?:the|all|these) \w+"
    r"|left (?:it )?(?:blank|empty|unanswered))\b"
)
_NEIGHBOUR = re.compile(
    r"(?i)\b(?:next to|(?:one|arm|action) (?:following|under)|(?:right|left) of|(?:far|back) from|only to)\b"
    r"|\b(?:mov|chang|switch|turn|go|walk|step|run)\w* (?:on )?from(?! s\d| state)|\bimprov\w* (?:up)?on\b"
    r"|\b(?:is|comes?|came) (?:only )?second\W*$|\b(?:can|must|should) go\W*$"
)
_PUT_BEHIND = re.compile(r"[<≠]|!=|second.best|\bis out\b|\d out of|was \w+ last|\d\^\d")
_LISTED = re.compile(r"\b(?:or|and|then)\s+\w+(?<!ed)\s*$|(?:[/+]|\d-)\s*\w+\s*$|^\s*\w+\s*(?:/|or\b|and\b)")
# A tie, a choice that is never made, or one that hangs on something that the question does not say
_NO_COMMITMENT = re.compile(
    r"^as \w+ as\b|^with (?:a )?(?:prob\w*|chance)(?: of)? (?:0|zero)\W*$|^with (?:0%?|zero|no) (?:prob|chance)"
    r"|^if (?!(?:we|you|i|it|the agent|ties|acting|using)\b)"
)
_ALL_OF_THEM = re.compile(
    r"(?i)\W*(?:both|either|any|all)(?: (?:of them|one|actions?|arms?))?"
    r"(?: (?:is|are))?(?: (?:equally )?(?:optimal|good|greedy|best|tied?))?\W*"
)
# Turns of phrase, and their plain forms
_PLAINER = [
    (r"(?i)(\bprefer\w* (?:\w+ ){0,2})to(?= (?:arm |action )?\w+\W*$)(?<!I prefer to)", r"\1over"),
    (r"(?i)\b(turn|come|came|work|stand)(?:s|ed)? out\b", r"\1"),
    (r"(?i)\b(?:edge|beat)s? out\b", "beats"),
    (r"(?i)( (?:or|and) \w+)[ ,(]+(?:a )?tied?\W*$", r"\1"),
    (r"(?i)\bw\.r\.t\.?", "with respect to"),
    (r"\bQ ?\+ ?bonus\b", "index"),
    (r"(?i)\bby a \w+ (?:margin|amount)\b", ""),
    (r"\b[AaIi](?:_[tn] ?\+ ?1|_?\([tn](?: ?\+ ?1)?\))", "choice"),
    (r"(?<!\w)'([\w ]+)'(?!\w)", r"\1"),
]


def read_choice(text: str, options: Sequence[str], ordered: bool = False) -> list[str]:
    """The options that the text chooses; a name that is none of them comes back as typed.

    If `ordered`, the options are all that there are, in the question's order, so "the second" can be placed.
    """
    names = Names(options, ordered)
    text = re.sub(r"[{}]", "", unicodedata.normalize("NFKC", text).replace("′", "'")).replace("^*", "*")
    text = re.sub(r"(?i)\b(a)[-(\[](\d+)[)\]]?", r"\1\2", re.sub(r"(?i)\bno\. ?(?=\d)", "number ", text))
    if not any(option in _ROMAN for option in options):
        text = re.sub(r"(?<=[Aa]rm )(?:III?|IV)\b", lambda found: _ROMAN[found[0]], text)
    if not {"stick", "stay", "go", "continue"} & set(names.by_key):
        text = re.sub(r"(?i)\b(?:stick|stay|go|continue)(?:e?s|ing)? (?:with|on|at)\b", "pick", text)
    if whole := names.exactly(text):
        return [whole]
    if ordered and _ALL_OF_THEM.fullmatch(text) and (len(options) == 2 or not re.search("(?i)both|either", text)):
        return list(options)
    for phrase, plain in _PLAINER:
        text = re.sub(phrase, plain, text)
    text = re.sub(r"(?<=[\w*])\((?:[^(),]*,[^()]*\)|[^()]*\)(?=\s*=\s*[^\W\d]))", "", text)  # Q(s, left), π(s) = left
    whole_text = text = re.sub(r"\ba_(?=[A-Z]\b)", "arm ", _IDIOM.sub("", text))
    text = _PASSED_OVER.sub("", text)
    *working, conclusion = _CONCLUSION.split(text)
    if working and names.mentioned(conclusion) and not re.search(r"\bor\b", working[-1]):
        text = conclusion
    chosen: list[str] = []
    for clause in _CLAUSE.split(text):
        chosen += _chosen_in(clause, names, decided=bool(chosen))
    if not chosen:
        raise Unreadable(NO_NAME)
    check_known(whole_text, IN_A_REASON, names.words)
    _check_blame(whole_text, chosen, names)
    return list(dict.fromkeys(chosen))


def _chosen_in(clause: str, names: Names, decided: bool) -> list[str]:
    cut = _REMARK.search(clause.lower())
    main, remark = (clause[: cut.start()], clause[cut.start() :]) if cut else (clause, "")
    if re.search(r"\b(?:or|otherwise|else|maybe|equally)\b", remark.lower()) and names.mentioned(remark):
        raise Unreadable(SEVERAL)
    said = set(re.findall(r"[a-z']+", main.lower())) - {name.lower() for name in names.options}
    found = names.mentioned(main)
    if decided and re.search(r"\b(?:can|may|could|might) (?:still|also)\b|\b(?:still|sometimes|chance)\b", main):
        return []  # "a1 is likelier, but a2 can still be played"
    if decided and found and re.search(r"[=≈<]\s*-?\d|\d[.,]\d", main) and not said & words.ALTERNATIVES:
        return []  # figures that back the choice up
    if said & _AGAINST or (found and (said & _SMALLER or _PUT_BEHIND.search(main))):
        if decided and (found or len(said) > 3 or "sure" in said) and not said & words.ALTERNATIVES:
            return []  # "a2, not a1"
        raise Unreadable("it says what not to choose")
    if "but" in said and found and not decided:
        raise Unreadable("it says what not to choose")
    said -= {word for word in said if word.endswith("ly") and word not in _UNDECIDED}
    said -= {"both"} if decided and found else set()  # "left and right are both optimal"
    could_be_a_name = "=" not in main and said - words.HARMLESS - _WHY
    lone_word = decided and not (found or cut or names.are_numbered) and len(said) == 1 and could_be_a_name
    if len(found) < 2 and (
        _LISTED.search(main.lower()) or "or" in said or (said & _UNDECIDED and len(said) < 5) or lone_word
    ):
        raise Unreadable(SEVERAL)
    if found:
        check_known(main, BESIDE_A_CHOICE, names.words)
        if _NEIGHBOUR.search(main):
            raise Unreadable("it names one only to point at another")
        if _NO_COMMITMENT.match(remark.lower()):
            raise Unreadable("it does not settle on one")
    return found


def _check_blame(text: str, chosen: list[str], names: Names) -> None:
    """In "a2, as a1 is worse" a rival takes the blame. In "a2, which is worse" there is none to take it."""
    for clause in _CLAUSE.split(text):
        said = set(re.findall(r"[a-z]+", clause.lower()))
        is_denied = re.search(r"\b(?:not|never) (?:be |the |an? )*(?:chosen|picked|selected|best|optimal)\W*$", clause)
        has_rival = set(names.mentioned(clause)) - set(chosen) or said & {"other", "others", "rest", "else"}
        if (said & BLAME or is_denied) and not has_rival:
            raise Unreadable("it says what not to choose")
