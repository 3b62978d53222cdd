"""Lines to blocks: which line breaks only wrap a sentence, and which mean something."""

import re
from dataclasses import replace

from examprep.reading.documents.signs import BULLET, CELL, CODE, FIGURE, FRESH, HEADING, HOLE, ROW, RULE, TABLE
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.blocks import Block, Figure, Paragraph, Table
from examprep.reading.layout.cues import asks

Tables = dict[int, Table]  # by the place of the sign that stands for each

_LEAD = f" \t{HEADING}{CODE}{FRESH}{ROW}{CELL}{BULLET}"
_SHORT, _FULL = 45, 65  # a line below the first length was ended on purpose; one above the second may fill the page
_PAGE = 170  # a longer line was not wrapped at all
SENTENCE_LINES = 4
_LINKS = re.compile(
    r"(?:\b(?:the|an|of|to|in|on|at|by|for|from|with|and|or|is|are|that|which|its|has|not|under|after|using|than)"
    r"|[a-z]{2} a|\S [-+×·∈~>]|.\()$"
)
# A blank that stands where data should, not an answer: as a parameter's value, or ahead of more numbers or the question
_HOLE = (
    r"(?:(?<=[γαλε] = )|(?<=[γαλε]=)|(?<=gamma = )|(?<=gamma=)|(?<=alpha = )|(?<=alpha=))_{3,}"
    r"|(?<![_)])(?<!\) )(?<!\)=)(?<!\) = )_{3,}+(?=[,.;]? [A-Za-z][^_?]{0,200}?(?:\?| -?\d))"
)
_HOLE_IN_CONDITION = r"(\b(?:when|if) [^.,:?_]{1,30} (?:is|=) )_{3,}(?=\?)"  # "... when the discount is ___?"
_BROKEN_OPENING = r"\A( *[^\s\ue000-\ue009].*[^.?!:\s\ue000-\ue009]) *\n *+(?==|[a-z]{2,}\b(?! ?[:=(]))"
_OPENER = r"(?:The|An?|It|Its|We|You|I|If|In|With|Use|Take|Let|All|Each|Every|After|Assume|Suppose|Consider) "
_FRAME = re.compile(r"[+|┌└├╔╚][-=+|: ─-╿]{3,}")
_NAMED = re.compile(r"[\w' ]{1,20}: |\(?(?:\d\d?|[a-z])[.)] ")
_ASSIGNMENT = re.compile(r"[^\s=]{1,20}(?: ?\([^()]*\))? ?[=→←]")
_FIELDS = re.compile(r"(?=.*\d)[A-Za-z]\w*(?:, [-+\w.']+){2,}(?<!\.)")  # mat, sit, +2, door
_BRACKETED = re.compile(r"[(<\[][^ ]*+(?: \S++){0,8}(?<=[)>\]])")


def blocks_of(text: Text, tables: Tables, *, follows_label: bool = False) -> list[Block]:
    blocks: list[Block] = []
    lines: list[Text] = []
    if follows_label:  # the label's line may have been full, however little of it is the part's
        text = text.keep(_BROKEN_OPENING, after=" ")
    for line in (*text.split("\n"), Text()):
        bare = line.chars.strip(_LEAD)
        if bare and bare[0] not in (TABLE, FIGURE, RULE) and not _FRAME.fullmatch(bare):
            lines.append(line)
            continue
        if lines and (paragraph := unwrapped(lines)):
            _add_paragraph(blocks, paragraph)
        lines = []
        if bare.startswith(TABLE):
            blocks.append(tables[line.strip(_LEAD).place()])
        elif bare.startswith(FIGURE) and (bare != FIGURE or blocks[-1:] != [Figure(Text())]):
            blocks.append(Figure(tidy(line.strip(_LEAD + FIGURE))))
    return blocks


def _add_paragraph(blocks: list[Block], text: Text) -> None:
    last = blocks[-1] if blocks else None
    caption = re.match(r"(Caption): |Fig(?:ure|\.) ?\d+ ?[:.] ", text.chars)
    if caption and caption[1]:
        text = text[caption.end() :]
    if caption and isinstance(last, Figure):
        blocks[-1] = replace(last, caption=text)
    elif caption and not caption[1]:
        blocks.append(Figure(text))
    elif isinstance(last, Paragraph) and _is_broken_sentence(last.text.chars, text.chars):
        blocks[-1] = Paragraph(join((last.text, text), " "))
    else:
        blocks.append(Paragraph(text))


def _is_broken_sentence(before: str, after: str) -> bool:
    return len(before) < 2000 and bool(
        re.search(r"[a-z]{2} [a-z]+$", before[-30:]) and re.match(r"[a-z]{2,}[ .,](?![=:])", after)
    )


def unwrapped(lines: list[Text]) -> Text:
    pieces: list[Text | str] = []
    width = max(len(line.chars.strip()) for line in lines)
    is_joined = False
    for index, line in enumerate(lines):
        if index:
            above, rest = lines[index - 1].chars, [each.chars for each in lines[index : index + SENTENCE_LINES]]
            is_joined = wraps(above, line.chars) or (
                _is_full(above, rest[0], width) and _runs_on(above, rest, is_joined)
            )
            pieces.append(" " if is_joined else "\n")
        pieces.append(line[1:].strip() if line.chars.startswith(CODE) else tidy(line))
    return join(pieces).strip()


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would not have fitted. Letters differ in width, so it need only come close."""
    return _SHORT < width < _PAGE and len(line.strip()) + len(following.split()[0]) >= 0.85 * width


def _runs_on(line: str, rest: list[str], is_continued: bool) -> bool:
    """Whether the line breaks off in a sentence, of a writer who closes sentences with a stop."""
    following = rest[0].strip()
    if _is_set_apart(line.removesuffix(":"), rest[0]) or _FIELDS.fullmatch(following):
        return False
    if line.endswith(":"):  # "… on each outing. Worm:", and then "3, 0, 4. Corn: …"
        return bool(re.search(r"[.?] \w+(?: \w+)?:$", line) and re.match(r"[^:]+\. ", following))
    if _NAMED.match(following) and not following[0].isdigit() and _NAMED.match(line.lstrip()):
        return False
    if not any(re.search(r"[.?](?:\s|$)", each) for each in rest):
        return False
    if re.match(r"\S+   ", following):
        return False  # a row, with its name set apart
    if is_continued:
        return True
    if line.split()[0] == following.split()[0] or ("→" in line and "→" in following):
        return False
    return bool(re.search(r"[\w)]{2}[.?] [A-Zα-ω]", line)) or _is_unfinished(line, following)


def _is_unfinished(line: str, following: str) -> bool:
    """Prose that ends in a word goes on, unless a new sentence opens. After a number, only lower case carries it on."""
    if len(re.findall(r" [a-z]{2,}", line)) < 4 or re.match(r"[\w' ]{1,20}: ", following):
        return False
    if re.search(r" [a-z]{2,}$", line):
        return not (following[0].isupper() and re.match(_OPENER, following))
    return not following[0].isupper() and "=" not in line and "→" not in line


def _opens_request(line: str) -> bool:
    """Some verbs are as often the names of actions."""
    word = re.match(r"(?!Run|Draw)[A-Z][a-z]+", line)
    return bool(word and asks(word[0]))


def _is_set_apart(line: str, following: str) -> bool:
    if line.startswith((CODE, HEADING)) or following.lstrip().startswith((CODE, HEADING, FRESH, BULLET, TABLE)):
        return True
    closes_list = line.startswith(BULLET) and following[:1].isupper() and not _LINKS.search(line[-12:])
    if line[-1:].isalnum() and (closes_list or _opens_request(following.strip())):
        return True
    return not following.strip() or line.rstrip().endswith(":") or bool(_BRACKETED.fullmatch(following.strip()[:200]))


def wraps(line: str, following: str) -> bool:
    """Whether the line ended only because the page did."""
    if _is_set_apart(line, following):
        return False
    line, following = line.strip(_LEAD)[-200:], following.strip()[:200]
    if re.match(r"= ?[-+]?\.?\d", following) and re.search(r"(?:^|\s)[^\s=]{1,6}$|\)$", line) and len(line) > _SHORT:
        return True
    if re.search(r"\d, -?[\d.]+,$", line) and re.match(r"-?\.?\d", following):
        return True  # a list of numbers goes on
    if len(line) > _SHORT and re.search(r"\([A-Za-z][^()]*$", line) and re.match(r"[^()]*\)", following):
        return True  # the bracket closes there
    if len(line) > 20 and (_LINKS.search(line[-12:]) or (_LINKS.fullmatch(following.split()[0]) and len(line) > 40)):
        return line.split()[0] != following.split()[0] or len(line) > _FULL
    if (
        re.search(r"[a-z]{2,},? [a-z]{2,},?$", line[-40:])
        and len(line) > 30
        and re.match(r"[a-z]{2,},? [a-z]{2,} [a-z]", following)
    ):
        return line.split()[0] != following.split()[0]
    if (
        len(line) < _SHORT
        or (_FIELDS.fullmatch(following) and line[-1] != ",")
        or line.split()[0] == following.split()[0]
    ):
        return False
    if line[-1] in "=,":
        return bool(re.match(r"-?\.?\d", following)) if line[-1] == "=" else not _opens_record(line, following)
    if len(re.findall(r"[a-z]{3,}", line)) < 3 or _NAMED.match(following):
        return False
    if re.search(r" [a-z]{2,}$", line[-20:]):
        return len(line) > _FULL or not following[0].isupper()
    return not _opens_record(following) and (line[-1] in ".?!;" or (len(line) > _FULL and following[0].islower()))


def _opens_record(*lines: str) -> bool:
    return all(_NAMED.match(line) or _ASSIGNMENT.match(line) or _BRACKETED.fullmatch(line) for line in lines)


def tidy(text: Text) -> Text:
    """One line without its bullet, its signs, its blanks to fill in and its needless spaces."""
    text = text.strip(_LEAD)
    if not re.search(r"\s[\s,.;)?\]}]|\( |___|[\t\n\ue000-\ue009]", text.chars):
        return text
    text = text.sub(_HOLE, HOLE).keep(_HOLE_IN_CONDITION, after=HOLE)
    text = text.sub(r"_{3,}", "").sub(r"[\s\ue000-\ue009]{2,}|[\t\n\ue000-\ue009]", " ")
    return text.sub(r"(?<=[^\s=,.→≈]) (?=[,.;?](?: |$)|[)}]|\](?<!\[ \]))|(?<=\() ", "").strip()
