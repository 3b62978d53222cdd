"""The answer to a question that takes a yes or a no, such as whether some conditions hold."""

import re

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import SEVERAL, Unreadable

YES_OR_NO = ("yes", "no")

_SUBJECT = r"(?:(?:it|this|they|both|(?:the |both )?conditions) )?"
_HOLDS = r"(?:satisf(?:y|ies|ied)|meets?|met|holds?|fulfil+(?:s|ed)?)(?: (?:them|it|both|(?:both |the )?conditions))?"
_FORMS = {
    "yes": rf"yes|yeah|yep|true|it does|{_SUBJECT}(?:(?:is|are|does|do) )?{_HOLDS}",
    "no": rf"no|nope|false|it does(?: not|n'?t)|{_SUBJECT}(?:(?:is|are|does|do)(?: not|n'?t)|not) {_HOLDS}",
}
_CLAUSE = re.compile(rf"[;:,()!\n→]|\.(?!\d)| - |\b(?=(?:{'|'.join(sorted(words.REASONS | words.CONCLUSIONS))})\b)")
_CONCLUDING = re.compile(rf"^(?:{'|'.join(sorted(words.CONCLUSIONS))})\b")
_DOUBTS = words.ALTERNATIVES | words.RETRACTIONS | {"if", "unless", "depends", "sometimes", "partly", "sure"}
_AGAINST_A_YES = words.NEGATIONS | {"but", "only", "except", "fails", "fail", "violates", "violated"}


def read_yes_or_no(text: str) -> str | None:
    """What the text opens with or ends in, whatever reasons come with it. None if it does neither."""
    text = {"y": "yes", "n": "no"}.get(text.lower().rstrip("."), text)
    clauses = [clause for each in _CLAUSE.split(text.lower()) if (clause := _CONCLUDING.sub("", each).strip())]
    verdicts = [next((word for word, form in _FORMS.items() if re.fullmatch(form, each)), None) for each in clauses]
    closing = verdicts[-1:] if clauses[-1:] in (["yes"], ["no"]) else []  # a closing "true" may be of one condition
    if not (verdict := next(filter(None, verdicts[:1] + closing), None)):
        return None
    reasons = " ".join(clause for clause, found in zip(clauses, verdicts, strict=True) if not found)
    against = _AGAINST_A_YES if verdict == "yes" else set() if closing else {"yes"}
    if len(set(verdicts) - {None}) > 1 or (_DOUBTS | against).intersection(re.findall(r"[a-z']+", reasons)):
        raise Unreadable(SEVERAL)
    return verdict
