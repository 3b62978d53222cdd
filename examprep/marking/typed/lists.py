"""Typed lists of values, and Beta distributions."""

import re

from examprep.marking.typed import words
from examprep.marking.typed.claims import check_remark
from examprep.marking.typed.cleaning import Unreadable, closing_bracket, split_outside_brackets
from examprep.marking.typed.values import Value, read_value, same, value_of
from examprep.marking.typed.vocabulary import BESIDE_A_BETA, check_known

_PARAMETER = re.compile(
    r"(?<![\w\\])(?:(?P<alpha>alpha|α|a)|beta|β|b)(?:_?\{?\w{1,4}\}?|[₀-₉'′])??\s*(?:[=:]|\bis\b|(?<=[aαβ] )(?=\d))\s*"
    r"(?P<value>(?:[\d.+\-*/= ]|,(?=\d))*\d)",
    re.IGNORECASE,
)
_BRACKET = re.compile(r"(?P<family>[^\W\d]\w*)?(?P<gap>\s*)[(\[{]")
_BETA_NAMES = {"beta", "b", "be", "β", "betadist", "dbeta", "bêta", "бета"}
_FAMILIES = {
    "gamma", "normal", "gaussian", "n", "binomial", "bin", "bernoulli", "uniform", "u", "dirichlet", "poisson",
    "weibull", "pareto", "exponential",
}  # fmt: skip
_ASIDE = re.compile(r"\([^()]*[a-z]{3}[^()]*\)|\b(?:because|since)\b[^.\n]*")
_BESIDE_A_STEP = (
    "the|and|on|at|in|times?|steps?|timesteps?|rounds?|only|both|was|were|is|are|definitely|certainly|must|"
    "have|be|been|possibly|may|could|might|exploratory|exploration|explored|random|answer|ans"
)
_STEPS = re.compile(
    rf"(?i)(?=.*\d)(?>[\s,;:=∈.(){{}}\[\]]|(?<![a-z])(?:{_BESIDE_A_STEP}|t)(?![a-z])_?|(?<![a-z])a_?(?=\d)"
    r"|\d++(?:st|nd|rd|th)?(?!\.\d))+",
    re.DOTALL,
)
_TWO_LISTS = re.compile(r"(?is)\d.*\b(?:possibly|may|could|might|definitely|must)\b.*\d")
_AND_MORE = re.compile(r"(?i)\b(?:too|also|as well)\b")
_DOUBTS = words.NEGATIONS | words.RETRACTIONS | {"or", "either", "between", "anything", "reversed", "swapped"}


def split_list(text: str) -> list[str]:
    """The items of "1, 2", "(0,5; 1,5)" or "1 and 2". A bare comma separates only if nothing else does."""
    text = text.strip().rstrip(".")
    if text.startswith(("(", "[", "{")) and closing_bracket(text, 0) == len(text) - 1:
        text = text[1:-1]
    for separator in (r";|\n", r",\s+(?:and\s)?|\sand\s", ",", r"(?<=[\d%])\s+(?=-?[\d.])"):
        if len(items := split_outside_brackets(text, separator)) > 1:
            return [item.strip() for item in items]
    return [text]


def read_list(text: str, symbols: frozenset[str] = frozenset()) -> list[list[Value]]:
    labelled = re.fullmatch(r"(?:[^=:]*[=:])?\s*([(\[{].*[)\]}])\.?", text, re.DOTALL)
    items = split_list(labelled[1]) if labelled else []
    return [
        read_value(item, symbols)
        for item in (items if len(items) > 1 else split_list(re.sub(r"^[^\d=:]*[=:]", "", text)))
    ]


def read_steps(text: str) -> list[list[Value]]:
    """The time steps that the text says were exploratory: `t = 4 and 5`, `the 4th and 5th, because ...`."""
    for aside in _ASIDE.findall(text):
        check_remark(aside)
    listed = _ASIDE.sub(" ", text)
    if not _STEPS.fullmatch(listed) or _TWO_LISTS.search(listed) or _AND_MORE.search(text):
        raise Unreadable("it is no plain list of time steps")
    return [[value_of(step)] for step in dict.fromkeys(re.findall(r"\d+", listed))]


def read_beta(text: str) -> list[list[Value]]:
    """The two parameters of the one Beta distribution that the text commits to."""
    text = _conclusion(re.sub(r"([αβ]|\balpha|\bbeta)\s*(?:[→←]|stays|remains|becomes)(?=\s*\d)", r"\1 =", text))
    text = re.sub(r"(?i)(?<=beta)-(?=\()", "", text)
    said = set(re.findall(r"[a-z']+", text.lower()))
    if doubts := said & _DOUBTS:
        raise Unreadable(f'the word "{min(doubts)}" keeps it from being one distribution')
    if said & (_FAMILIES - {"n", "u", "uniform", "bernoulli"}) or re.search(r"(?i)uniform (?:on|over)", text):
        raise Unreadable("it names another family of distributions")
    check_known(text, BESIDE_A_BETA)
    pairs = _bracketed_pairs(text) + _named_parameters(text) or _bare_pair(text)
    if not pairs:
        raise Unreadable("it does not give two parameters, as in Beta(3, 4)")
    if not all(same(a[-1], b[-1]) for pair in pairs for a, b in zip(pair, pairs[-1], strict=True)):
        raise Unreadable("it gives more than one distribution")
    return pairs[-1]


def _conclusion(text: str) -> str:
    """The text without its prior, its working and its reasons."""
    prior = r"(?:prior\W+(?:is |was |of )?|from (?:an? |the )?)Beta ?\([^()]*\)|Beta ?\([^()]*\) (?:is the )?prior"
    text = re.sub(rf"{prior}|(?<=\))\s*(?:∝|\\propto)[^a-z]*$", " ", text, flags=re.IGNORECASE)
    main, *remarks = re.split(r"(?<=[)\d])[ ,(]+(?=(?:because|since|as|not|which|after|given|with mean)\b)", text)
    if not re.search(r"\d.*\d", main):
        main, remarks = text, []
    for remark in remarks:
        check_remark(remark)
    *working, result = re.split(r"→|\b(?:so|hence|therefore|thus|becomes|gives|update[sd] to)\b", main)
    hedged = re.search(r"\bor\b", " ".join(working))
    return result if re.search(r"\d.*\d", result) and not hedged else main


def _bracketed_pairs(text: str) -> list[list[list[Value]]]:
    pairs, at = [], 0
    while opening := _BRACKET.search(text, at):
        at = closing_bracket(text, opening.end() - 1) + 1
        inside = re.sub(r"^\s*[^\W\d]\w*\s*[|;]", "", text[opening.end() : at - 1])  # Beta(θ | 5, 2)
        family = (opening["family"] or "").lower()
        is_beta = re.sub(r"_?\d*$", "", family) in _BETA_NAMES
        items = split_list(inside)
        is_remark = not is_beta and re.search("[a-z]{3}", inside)
        if is_remark:
            check_remark(inside)
        if is_remark or _PARAMETER.search(inside) or not all(re.match(r"[-+\d.\\(½]", item) for item in items):
            continue
        if re.search(r"(?:[-+*/^]|^\d+)\s*$", text[: opening.start()]) or re.match(r"\s*[+*/^\d]", text[at:]):
            raise Unreadable("it does arithmetic on a distribution")
        if is_beta and len(items) != 2:
            raise Unreadable("a Beta distribution has two parameters")
        if len(items) == 2:
            if not is_beta and (family in _FAMILIES or (family and not opening["gap"])):
                raise Unreadable("it names another family of distributions")
            swapped = re.search(r"\((?:β|beta), ?(?:α|alpha)\)\s*=\s*$", text[: opening.end() - 1])
            pairs.append([read_value(item) for item in (items[::-1] if swapped else items)])
    return pairs


def _named_parameters(text: str) -> list[list[list[Value]]]:
    found = list(_PARAMETER.finditer(text))
    alphas = [read_value(match["value"]) for match in found if match["alpha"]]
    betas = [read_value(match["value"]) for match in found if not match["alpha"]]
    if any(re.match(r"\s*(?:[%^²]|\(\d+\))|[a-zA-Z]", text[match.end() :]) for match in found):
        raise Unreadable("a parameter is not a plain number")
    return [[alpha, beta] for alpha in alphas for beta in betas]


def _bare_pair(text: str) -> list[list[list[Value]]]:
    bare = re.fullmatch(
        r"(?:.*(?:beta|parameters|posterior)[:=\s<]*)?(\d[\d.,;+/ ]+(?:and [\d.]+)?)>?", text.strip(), re.I
    )
    items = split_list(bare[1].strip()) if bare else []
    return [[read_value(item) for item in items]] if len(items) == 2 else []
