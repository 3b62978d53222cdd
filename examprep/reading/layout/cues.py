"""The little that layout needs to know about wording: what asks, what gives data, what leans on earlier text."""

import re

from examprep.reading.documents.signs import TABLE

_VERBS = (
    "find|compute|calculate|determine|give|state(?= (?:the|a|an|both|all|your|wh\\w+|how|[VQ]\\())|write|show|derive|"
    "evaluate|estimate|explain|describe|discuss|prove|compare|report|list|name|identify|work out|obtain|express|solve|"
    "update|apply|perform|carry out|run|fill|complete|justify|define|draw|sketch|say|tell|deduce|extract|repeat|redo|"
    "verify|check|tabulate|decide|recompute|revise|improve|locate|quantify|read off|argue|comment|indicate|provide|"
    "specify|establish|supply|quote|infer|record(?= the| [VQG])|do|what|which|how|why"
)
_TELLING = (  # the same words, where they label, narrate or say how to answer
    r"(?:estimate|update|run|list|name|check|report|comment|draw) ?[:=]|(?:obtain|give) (?:an? (?:\w+ )?reward|[-+\d])"
    r"|(?:give|show|explain|justify|write|report|state) (?:all )?(?:your|answers|the answers?|reasons)\b"
    r"|which (?:gives|pays|leads|ends|yields|earns|brings|takes|has|is (?:a |terminal|worth))\b"
)
_REQUEST = re.compile(
    r"\?|(?:=|_{3}) *$|\b(?:to (?:find|compute|calculate|determine|work out)|sought|wanted) ?:?\s*\Z|\bsought:|"
    rf"(?:^|[.,:;)\]]\s|\b(?:and|then|now|please|hence|also) )[^\w\n]{{0,12}}(?!{_TELLING})(?:{_VERBS})\b",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBER = re.compile(r"(?<![\w.^])(?!(?:19|20)\d\d\b)\d*\.?\d+")


def asks(chars: str) -> bool:
    return bool(_REQUEST.search(chars))


def has_data(chars: str, numbers: int = 3) -> bool:
    """Whether there is a table, or at least so many numbers."""
    return TABLE in chars or len(_NUMBER.findall(chars[:5000])) >= numbers


def leans_back(chars: str) -> bool:
    """Whether a text opens by referring to what came before it."""
    return bool(
        re.search(
            r"(?i)\b(?:same|above|previous|preceding|instead|again|redo|repeat|continu(?:e|ing) "
            r"|your (?:answer|result))|^\W*(?:now|then|next|and|what if|after th)",
            chars[:200],
        )
    )


def stands_alone(chars: str) -> bool:
    return asks(chars) and has_data(chars) and not leans_back(chars)


def looks_ahead(chars: str) -> bool:
    """Whether a paragraph sets the scene for what follows it."""
    return bool(
        re.match(
            r"(?i)\W*(?:now\b|next\b|from (?:now|here)|(?:suppose|assume|consider|we|let us)\b.{0,20}\bnow\b"
            r"|then suppose|(?:for|in) (?:the (?:next|following|remain\w+|rest)|parts?\b|questions?\b|what follows))",
            chars,
        )
    )
