"""From a model's reply, chatter and all, to questions that say who read them and what could not be verified."""

import re
from dataclasses import dataclass

from examprep.errors import InputError
from examprep.problem.fields import changed
from examprep.problem.file import Written, load_each
from examprep.problem.question import Part, Question
from examprep.reading.assisted.verification import Numbers, numbers_in, stamped_numbers, unverified

ANY_MODEL = "A language model"

_START = re.compile(r"""[ \t{]*"?examprep"?[ \t]*:[ \t]*["']?\d""", re.I)
_STAMP = re.compile(r"""[ \t]*"?stamp"?[ \t]*:(.*?),?[ \t]*""", re.I)
_FENCE = re.compile(r"[ \t]*(?:```|~~~)")
_YAML_LINE = re.compile(r"""\s|$|[-#\]}]|["']?[a-z_]+["']?:|(?:V|Q2?):""")
_THINKING = re.compile(r"\A.*</think>", re.S)


@dataclass(frozen=True)
class Original:
    """The question as the user gave it. An image has no `text`."""

    source: str
    text: str
    images: tuple[str, ...] = ()  # as data addresses


def is_reply(text: str, saved: bool) -> bool:
    """Whether a problem file came from a chat. In one that is `saved` as a file, `read_by` is our own record."""
    lines = text.splitlines()
    has_read_by = not saved and re.search(r"(?im)^\W*read[-_ ]by\W*:", text)
    unindented = [line for line in lines if not line[:1].isspace()]
    is_fenced = any(_FENCE.match(line) for line in (lines if _is_indented(lines) else unindented))
    return bool(has_read_by) or is_fenced or any(map(_STAMP.fullmatch, lines if is_fenced else unindented))


def _is_indented(lines: list[str]) -> bool:
    return next((line[0].isspace() for line in lines if _START.match(line)), False)


def read_reply(
    reply: str, name: str, original: Original | None = None, read_by: str = ANY_MODEL
) -> list[Question | InputError]:
    """Each question of the reply, or the error in its place. Errors count lines as the reply does."""
    lines = _problem_lines(reply, name)
    stamps = [stamped_numbers(match[1]) for line in lines if (match := _STAMP.fullmatch(line))]
    numbers = _true_numbers(next((each for each in stamps if each is not None), None), original, name)

    def distrusted(question: Question, written: Written) -> Question:
        return changed(
            question,
            source=original.source if original else name,
            text="",
            parts=soundly_started([changed(part, text="") for part in question.parts]),
            marking=None,
            evidence=[],
            read_by=read_by,
            unverified=unverified(written, numbers),
        )

    found = load_each("\n".join("" if _STAMP.fullmatch(line) else line for line in lines), name, distrusted)
    if original and len(found) == 1 and isinstance(found[0], Question):
        return [changed(found[0], text=original.text)]
    return found


def _true_numbers(stamped: Numbers | None, original: Original | None, name: str) -> Numbers | None:
    if original is None:
        return stamped
    numbers = numbers_in(original.text)
    if stamped is not None and stamped != numbers:
        raise InputError(
            f"{name}: this reply is to another question than {original.source}. "
            "Give the same INPUT and --question as you gave to `parse --prompt`."
        )
    return numbers


def soundly_started(parts: list[Part]) -> list[Part]:
    if not parts:
        return [Part(doubts=["The reply asks for nothing."])]
    if parts[0].continues:
        return [changed(parts[0], doubts=["This part continues from one that the reply leaves out."]), *parts[1:]]
    return parts


def _problem_lines(reply: str, name: str) -> list[str]:
    """The reply's lines, with all but those of the problem file blanked."""
    lines = _THINKING.sub(lambda thoughts: "\n" * thoughts[0].count("\n"), reply.removeprefix("\ufeff")).splitlines()
    fences = [at for at, line in enumerate(lines) if _FENCE.match(line)]
    starts = [at for at, line in enumerate(lines) if _START.match(line)]
    if not starts:
        raise InputError(f"{name}: there is no problem file in it. One begins with the line `examprep: 1`.")
    before = [fence for fence in fences if fence < starts[0]]
    is_fenced = len(before) % 2 == 1
    start = before[-1] + 1 if is_fenced else starts[0] - (starts[0] > 0 and lines[starts[0] - 1].strip() == "{")
    end = next((fence for fence in fences if fence > starts[0]), None)
    if end is None and is_fenced:
        raise InputError(f"{name}: it is cut off, since its code block is never closed. Give the whole of it.")
    if end is None:
        end = _end_of_unfenced(lines, start)
    if starts[-1] > end:
        raise InputError(f"{name}: it holds several problem files. Keep one, with `---` between its questions.")
    indent = min(len(line) - len(line.lstrip()) for line in lines[start:end] if line.strip())
    return [""] * start + [line[indent:] for line in lines[start:end]]


def _end_of_unfenced(lines: list[str], start: int) -> int:
    """Closing chatter is dropped only if no data follows it, so that a stray line never cuts a file short."""
    chatter = next((at for at in range(start + 1, len(lines)) if not _YAML_LINE.match(lines[at])), len(lines))
    is_closing = not lines[chatter - 1].strip() and not any(re.match(r"[\s-]*\{?[a-z_]+:", x) for x in lines[chatter:])
    return chatter if is_closing else len(lines)
