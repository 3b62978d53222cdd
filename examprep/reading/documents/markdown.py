"""Markdown, and the little HTML that is found in it."""

import re

from examprep.reading.documents.characters import clean, script
from examprep.reading.documents.signs import BULLET, CELL, CODE, FIGURE, FRESH, HEADING, HIDE, ROW, RULE
from examprep.reading.documents.text import Text, join

_TAGS = "b|i|u|em|strong|span|div|center|font|code|pre|small|mark|ul|ol|thead|tbody|table|details|summary|html|body"


def hide_code(text: Text, *, inline: bool) -> Text:
    """Mark the lines of code, and keep its characters from being read as markup."""
    if "```" in text.chars or "~~~" in text.chars or "\\begin{" in text.chars:
        text = _fenced(text)
    if inline and "`" in text.chars:
        return text.sub(r"(?<!`)(`{1,2})([^`\n]+)\1", lambda match: text.group(match, 2).translate(HIDE))
    return text


def _fenced(text: Text) -> Text:
    fence = (
        r"```+(?:[\w+-]*[ \t]*(?=\n))?|^~~~\w*$|\\(?:begin|end)\{(?:verbatim|lstlisting|minted)\}(?:\[.*\]|\{\w+\})?"
    )
    fences = list(re.finditer(fence, text.chars, re.MULTILINE))
    pieces: list[Text | str] = []
    done = 0
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        code = text[opening.end() : closing.start()].strip("\n").translate(HIDE)
        pieces += text[done : opening.start()], "\n", join((join((CODE, line)) for line in code.split("\n")), "\n")
        pieces += "" if text.chars.startswith("\n", closing.end()) else "\n"
        done = closing.end()
    return join([*pieces, text[done:]])


def repair(text: Text) -> Text:
    text = text.keep(r'\A\s*"([^"]+)"\s*\Z')  # the whole question in quotes
    if "<" in text.chars or "&" in text.chars:
        text = _html(text)
    if "](" in text.chars:
        text = text.keep(r"!\[([^\[\]\n]*)\]\([^()\n]*\)", f"\n{FIGURE}", "\n")
        text = text.keep(r"\[([^\[\]\n]+)\]\((?:https?:|#|\.{0,2}/)[^()\s]*\)")
    text = text.sub(r"(?m)^(?: {0,3}>(?: |$))+", "")
    if "#" in text.chars or ":::" in text.chars:
        text = _headings(text)
    text = text.sub(r"(?m)^ *(?:[-=─━═]{3,}|\*{3,}|(?:[-*] ){2,}[-*]) *$", RULE)
    text = text.keep(r"(?m)^([ \t]*)(?:[-*+](?= +(?![ =]))|[•◦▪‣●■·](?=\s)|•)", after=BULLET)
    if "~~" in text.chars:
        text = text.sub(r"(?<!~)~~(?=[^\s~])[^~\n]++(?<=\S)~~(?!~)", "")  # struck out
    if "*" in text.chars:
        text = text.keep(r"(?<![\w)\]*])\*\*(?=\S)((?>(?:[^*\n]|\*(?!\*)|\n(?!\n))+)\*?)\*\*")
        text = text.keep(r"(?<![\w)\]*^'])\*(?=[^\s*])([^*\n]++)(?<=[^\s^_])\*(?![\w*])")
    if "_" in text.chars:
        text = text.keep(r"(?<![\w)\]}'*\u0300-\u036f])(__?)(?=[^\s_])([^_\n]++)(?<=\S)\1(?!\w)")
    return text


def _headings(text: Text) -> Text:
    text = text.sub(r"(?m)^:::+ *$", "").keep(r"(?m)^:::+ *(?:exercise|question|problem|quiz)\b([^{\n]*).*", HEADING)
    text = text.sub(r"(?m)^:::+ *(?:solution|answer)\b.*", "Solution:")
    # A single # in the midst of other lines, or above code, opens a comment. Before columns it heads one.
    heading = (
        r"(?m)^ {0,3}(#{2,6}|(?:(?<=\n\n)|\A)#(?!.*\n(?:# |\w+ = ))|#(?= (?:Q|Exerc|Prob|Sol|Ans|\d))) +(?=[^\s=])"
        r"(?!(?<=  )[a-zA-Z' ]+\S  [a-zA-Z' ]+$)"
    )
    return text.sub(heading, lambda match: HEADING * len(match[1]))


def _html(text: Text) -> Text:
    text = text.sub(r"<!--(?>(?:[^<>]|<(?!!--)|(?<!--)>)*)>", "")
    scripted = text.sub(
        r"<su([bp])>([^<>\n]*)</su[bp]>(\w?)",
        lambda match: join(
            (script("_" if match[1] == "b" else "^", text.group(match, 2)), " " * len(match[3]), text.group(match, 3))
        ),
    )
    text = scripted.sub(r"<img\b[^<>]*>", f"\n{FIGURE}\n")
    if "</" in text.chars:
        text = text.sub(r"</t[dh]>\s*+<t[dh]\b[^<>]*>", CELL).sub(r"</t[dh]>\s*+(?:</tr>\s*+)?", "")
        text = text.sub(r"<tr\b[^<>]*>\s*+<t[dh]\b[^<>]*>", "\n" + ROW).sub("</table>", "\n")
        text = text.sub(r"<h([1-6])>", lambda match: "\n" + HEADING * int(match[1])).sub(r"</?p>|</h[1-6]>", "\n\n")
        text = text.sub("<li>", f"\n{BULLET} ").sub(rf"</?(?:{_TAGS}|li)(?: [\w-]+=[^<>]*)?>", "")
    text = text.sub(r"(?m)^.*<br ?/?>.*", lambda match: _line_breaks(text.group(match)))
    return text.sub(r"&(?:[A-Za-z]{2,8}|#\d{1,6}|#x[0-9A-Fa-f]{1,5});", _entity)


def _line_breaks(line: Text) -> Text:
    return line.sub(r"<br ?/?>", " " if line.chars.lstrip().startswith(("|", ROW)) else "\n" + FRESH)


def _entity(match: re.Match[str]) -> str:
    from html import unescape

    return clean(Text.of(unescape(match[0]))).chars
