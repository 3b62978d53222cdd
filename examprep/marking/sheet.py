"""Cutting a student's answer sheet into the answers to each part."""

import re
from collections.abc import Sequence

from examprep.errors import InputError

MAX_ANSWER = 20_000  # characters, of one part

_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_LABEL = r"(?:\d{1,3}|[a-z]|[ivx]{2,4})"
_MARKER = re.compile(
    rf"""(?:^[ \t>#*_•-]* | (?<=\s)(?=\(?{_LABEL}\)\s|part\b|\d\.\s+[^\W\d]))
    (?: (?:(?:part|question|exercise|problem|task|answer|ans|q|ex)\.?[ ]*)+
        (?P<named>\(?{_LABEL}\)?(?:[. ]?\({_LABEL}\)|\.{_LABEL}|[a-z](?![a-z]))*)
        (?:[ ]*[.:)\-–—](?!\d)|(?=\s|$))(?![ ]*=)
      | (?P<bare>[(\[]?{_LABEL}(?:[.)]?[ ]?\({_LABEL}|\.{_LABEL}(?=[.):])|(?<=\d)[a-z]+)*)
        (?:[)\]][.:]?|\.\)|[.:](?!\d)|[ ]+[-–—](?=[ ]+[^\d\s])|(?=\t)|(?<=\#[ ]\w)$) )
    [*_]*[ \t]*""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def pieces_of(label: str) -> list[str]:
    return re.findall(r"\d+|[a-z]+", label.casefold())


def split_sheet(text: str, ids: Sequence[str], number: str = "") -> dict[str, str]:
    """The text under each part's label. `number` is the question's own, which may come first, as in 8a."""
    if len(text) > MAX_ANSWER * len(ids):
        raise InputError(f"The answers are longer than {MAX_ANSWER:,} characters a part. Keep to this one question.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\\item\[([^\]\n]{1,8})\]", r"\1", text)
    numbered = re.compile(rf"^({re.escape(number)}\.\d)(?= +[^-+*/=×\s]| +-\d)", re.MULTILINE)
    if number and len(numbered.findall(text)) > 1:  # 8.1 and 8.2 are labels; one of them alone may be a value
        text = numbered.sub(r"\1)", text)
    for id in (id for id in ids if re.fullmatch(r"\d+(?:\.\d+)+", id)):  # no value, in 5.2.1 or in "5.2 V ="
        before = r"\s" if id.count(".") > 1 else r" +[^\W\d][\w*]*(?:\([^()]*\))? ?="
        text = re.sub(rf"(?m)^ *({re.escape(id)})(?={before})", r"\1)", text)
    markers = [(found, pieces_of(found["named"] or found["bare"])) for found in _MARKER.finditer(text)]
    labels = [pieces_of(id) for id in ids]
    styles = [labels]
    if all(len(label) == 1 for label in labels):  # a student may write 1, 2, 3 for a, b, c
        styles += [[[name] for name in names[: len(ids)]] for names in (list("123456789"), list("abcdefghi"), _ROMAN)]
    starts = max((_starts(markers, style, pieces_of(number), text) for style in styles), key=len)
    if len(ids) == 1:
        return {ids[0]: text[starts[0][1].end() :] if starts and _opens(starts[0][1], text) else text}
    if not starts:
        return _unlabelled(text, ids)
    ends = [found.start() for _, found in starts[1:]] + [len(text)]
    answers: dict[str, str] = {}
    for (index, found), end in zip(starts, ends, strict=True):
        answers[ids[index]] = f"{answers.get(ids[index], '')}\n{text[found.end() : end].strip()}".strip()
    return answers


def _opens(found: re.Match[str], text: str) -> bool:
    """In a question of one part, a label counts only at the top, with something after it."""
    is_at_the_top = not re.search(r"=|^\W*\d", text[: found.start()])
    return is_at_the_top and bool(text[found.end() :].strip()) and ":" not in found[0]


def _starts(
    markers: list[tuple[re.Match[str], list[str]]], labels: list[list[str]], number: list[str], text: str
) -> list[tuple[int, re.Match[str]]]:
    fitting = []
    current: list[str] = []
    for found, pieces in markers:
        if len(pieces) > len(number) > 0 and pieces[: len(number)] == number and pieces not in labels:
            pieces = pieces[len(number) :]
        label = pieces if pieces in labels or pieces in [each[:1] for each in labels] else current[:-1] + pieces
        current = label if label in labels else [*label, ""]
        under = [index for index, each in enumerate(labels) if each[: len(label)] == label]
        fitting += [(index, found) for index in under[:1]]
    # "1:" or "A:" also names an arm or a state, so those count only where no other kind of label is used
    fitting = [each for each in fitting if each[1]["named"] or ":" not in each[1][0]] or fitting
    starts: list[tuple[int, re.Match[str]]] = []
    for index, found in fitting:
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        is_next = bool(starts) and index == starts[-1][0] + 1 and line.count("(") <= line.count(")")
        stands_alone = found[0].strip()[:-1].isdigit() and index in dict(starts)
        if (is_next and re.search(r"(?:[\d).;,]|\w)\s+$", line) and not re.search(r"\b(?:arm|is|so)\s+$", line)) or (
            not line.strip() and not (stands_alone and (":" in found[0] or text[found.end() :][:1] in ("", "\n")))
        ):
            starts.append((index, found))
    return starts


def _unlabelled(text: str, ids: Sequence[str]) -> dict[str, str]:
    for blocks in (re.split(r"\n\s*\n", text.strip()), [line for line in text.split("\n") if line.strip()]):
        if len(blocks) == len(ids):
            return dict(zip(ids, blocks, strict=True))
    if text.strip():
        raise InputError(
            f"The answers do not say which part they belong to. Start each with its label: "
            f"{', '.join(f'`{id}.`' for id in ids)}."
        )
    return {}
