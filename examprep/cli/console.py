"""Writing to a terminal: any text on any console, with no control character getting through."""

import codecs
import io
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TypeVar

import click

from examprep.notation.names import GREEK, printable

Item = TypeVar("Item")

MOST_OPTIONS = 8  # that a prompt lists
_SPELLED = {letter: name for name, letter in GREEK.items()} | {
    "×": "*", "·": "*", "−": "-", "–": "-", "—": "-", "≈": "~=", "≤": "<=", "≥": ">=", "≠": "!=", "←": "<-", "→": "->",
    "↑": "^", "↓": "v", "√": "sqrt", "∞": "inf", "Σ": "sum", "Π": "prod", "Δ": "Delta", "′": "'", "’": "'", "‘": "'",
    "“": '"', "”": '"', "─": "-", "═": "=", "│": "|", "⋮": ":", "•": "*", "∫": "integral", "²": "^2", "³": "^3",
    "\u0304": "bar", "\u0302": "hat",
}  # fmt: skip


def prepare_console() -> None:
    """Where the console cannot show a character, spell it out."""
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    plain = _SPELLED.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return plain or char.encode("ascii", "backslashreplace").decode(), error.start + 1


def show(text: str) -> None:
    """Print a result on standard output."""
    print(printable(text).removesuffix("\n"), flush=True)


def tell(message: str) -> None:
    """Print a message on standard error. In a terminal, its lines break between words."""
    lines = printable(message).split("\n")
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns
        lines = [textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines]
    print(*lines, sep="\n", file=sys.stderr, flush=True)


def ask(prompt: str) -> str:
    """The line that is typed, with its line end, or nothing once the input has ended."""
    print(printable(prompt), end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().encode(errors="replace").decode()  # a console of another encoding gives lone surrogates


def value_prompt(name: str, options: Sequence[str], earlier: str = "") -> str:
    listed = f" ({', '.join(options)})" if 0 < len(options) <= MOST_OPTIONS else ""
    return f"  {name}{listed}{f' [{earlier}]' if earlier else ''}: "


def complain(error: Exception) -> None:
    tell(f"Error: {error}")


def is_interactive() -> bool:
    """Whether a person is there to answer a prompt."""
    return sys.stdin.isatty() and sys.stderr.isatty()


def with_progress(items: Sequence[Item], label: str) -> Iterator[Item]:
    """The items, with a progress bar on standard error if there are several and someone is watching."""
    hidden = len(items) < 2 or not sys.stderr.isatty()
    with click.progressbar(items, label=label, file=sys.stderr, show_pos=True, hidden=hidden) as bar:
        yield from bar
