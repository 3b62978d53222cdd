"""Moodle XML: a cloze question for each question, with a gap for each value that carries marks."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor, lcm, log10
from pathlib import Path, PurePath

from examprep.errors import InputError
from examprep.marking.comparing import Key
from examprep.marking.precision import Precision
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.notation.names import printable
from examprep.practice.export.markup import foreign_html, inert
from examprep.practice.papers import worked_blocks
from examprep.practice.setting_out import question_blocks
from examprep.problem.naming import names_of
from examprep.problem.question import Question
from examprep.rendering.formats import render_template
from examprep.solving.engine import solve


@dataclass(frozen=True)
class Cloze:
    name: str
    title: str
    text: str  # HTML, with its gaps
    solution: str


@dataclass(frozen=True)
class Option:
    key: Key
    percent: int
    feedback: str = ""
    is_rounded: bool = False  # already, so that it gets no tolerance of its own


def cloze(question: Question, templates: Path | None = None) -> Cloze:
    """Raises an InputError if Moodle could not mark the question fairly."""
    scheme = Scheme(question)
    items = [item for part in scheme.parts for item in part.items]
    if not scheme.solution.complete or not items:
        raise InputError(scheme.solution.reason or "It has no value to mark.")
    scale = lcm(*(_marks_a_gap(item).denominator for item in items))  # Moodle's weights are whole numbers
    lines = [line for part in scheme.parts for line in _answer_lines(scheme, part, scale)]
    text = re.sub(r"\{(?=\d*:|#)", "&#123;", foreign_html(question_blocks(question), templates))  # or it opens a gap
    name = PurePath(question.source).stem if question.source else ""
    return Cloze(
        name=": ".join(filter(None, [name, scheme.title])) or "Question",
        title=scheme.title,
        text=f"{text} <p><em>{_instruction(scheme.precision)}</em></p> {' '.join(lines)}",
        solution=foreign_html(worked_blocks(solve(question)), templates),
    )


def shown_text(question: Question) -> str:
    """The question's words as Moodle repeats them in its Responses file."""
    return html.unescape(re.sub(r"<[^<>]*>", " ", foreign_html(question_blocks(question))))


def quiz(clozes: Sequence[Cloze], name: str, templates: Path | None = None) -> str:
    """Variants share a title, and get a category of their own, from which a quiz can draw one at random."""
    counts = Counter(each.title for each in clozes)
    categories: dict[str, list[Cloze]] = {}
    for each in clozes:
        path = [name, each.title] if each.title and counts[each.title] > 1 else [name]
        categories.setdefault("/".join(step.replace("/", "//") for step in path), []).append(each)
    return render_template("practice/moodle.xml", templates, categories=categories) + "\n"


def _instruction(precision: Precision) -> str:
    wanted = (
        f"{precision.decimals} decimal places"
        if precision.decimals is not None
        else f"{precision.figures} significant figures"
    )
    return f"Write numbers as decimals, not fractions, exactly or to at least {wanted}."


def _marks_a_gap(item: Item) -> Fraction:
    return item.out_of / (2 if item.key.kind == "beta" else 1)


def _answer_lines(scheme: Scheme, part: PartScheme, scale: int) -> Iterator[str]:
    label = f"({part.id}) " if len(scheme.parts) > 1 else ""
    for item in part.items:
        if not (weight := int(_marks_a_gap(item) * scale)):
            raise InputError(f"Moodle cannot give {item.prompt} no marks. Change `marking.points`.")
        options = list(_options(scheme, item))
        if item.key.kind == "choice":
            gap = _gap(weight, "MULTICHOICE", _menu(_offered(scheme, item), options))
        elif item.key.kind in ("value", "beta") and not item.key.symbols:
            gaps = [
                _gap(weight, "NUMERICAL", _numbers(options, place, scheme.precision))
                for place in range(len(item.key.values))
            ]
            gap = f"Beta({', '.join(gaps)})" if item.key.kind == "beta" else gaps[0]
        else:
            raise InputError(f"Moodle cannot mark {item.prompt}, which is neither a number nor a choice.")
        prompt = html.escape(inert(label + item.prompt)).replace("{", "&#123;")
        yield f"<p>{prompt} = {gap}</p>"


def _options(scheme: Scheme, item: Item) -> Iterator[Option]:
    """The key, what is also accepted, and then the slips: Moodle takes the first that matches."""
    yield Option(item.key, 100)
    for key, rerun in scheme.reruns.accepted_at(item.place):
        yield Option(key, 100, "" if rerun.rounded else f"Accepted. {rerun.note}", rerun.rounded)
    slips: dict[Key, list[str]] = {}
    credit: dict[Key, int] = {}
    for key, rerun in scheme.reruns.slips_at(item.place):
        if (slip := rerun.slip) and not rerun.rounded and item.key.kind != "choice":  # a wrong arm names no slip
            slips.setdefault(key, []).append(f"{slip.name}. {slip.why}")
            credit[key] = max(credit.get(key, 0), int(100 * scheme.rules.slip_credit.get(slip.id, 0)))
    for key, reasons in slips.items():
        yield Option(key, credit[key], f"This is consistent with {' Or with '.join(reasons)}")


def _offered(scheme: Scheme, item: Item) -> Sequence[str]:
    """Its rivals. Where it has none, as in a state with one action, the question's other actions or arms."""
    names = names_of(scheme.question)
    for offered in (item.options, list(names["action"]), list(names["arm"])):
        if len(offered) > 1 and (offered is item.options or set(item.key.names) <= set(offered)):
            return offered
    raise InputError(f"Moodle cannot mark {item.prompt}, since a menu needs two choices and the question names fewer.")


def _menu(offered: Sequence[str], options: list[Option]) -> list[str]:
    right = {name for option in options for name in option.key.names}
    return [f"%{100 * (name in right)}%{_escaped(name)}" for name in offered]


def _numbers(options: list[Option], place: int, precision: Precision) -> list[str]:
    by_value: dict[str, list[Option]] = {}
    accepted: list[tuple[float, float]] = []
    for option in (each for each in options if each.key.kind == options[0].key.kind and not each.key.symbols):
        number = float(option.key.values[place].number)
        tolerance = 0 if option.is_rounded else _tolerance(number, precision)
        if not any(abs(number - right) <= near for right, near in accepted):
            by_value.setdefault(f"{_decimal(number)}:{_decimal(tolerance)}", []).append(option)
            accepted += [(number, tolerance)] * (option.percent == 100)
    written = []
    for value, (first, *rest) in by_value.items():
        feedback = _escaped(" ".join(dict.fromkeys(each.feedback for each in (first, *rest))))
        written.append(
            f"{'=' if first.percent == 100 else f'%{first.percent}%'}{value}" + f"#{feedback}" * bool(feedback)
        )
    return written


def _tolerance(number: float, precision: Precision) -> float:
    """Half a unit of the last digit that must be given, but never so much that 0 would pass."""
    size = floor(log10(abs(number))) if number else 0
    places = precision.decimals if precision.decimals is not None else (precision.figures or 1) - 1 - size
    return max(0.5 * 10.0 ** -max(places, -size if number else places), float(precision.tolerance or 0))


def _decimal(number: float) -> str:
    return f"{Decimal(f'{number:.10g}'):f}"


def _gap(weight: int, type: str, options: list[str]) -> str:
    return f"{{{weight}:{type}:{'~'.join(options)}}}"


def _escaped(text: str) -> str:
    """Inside a gap, ~ cannot be escaped, and a final backslash would escape the closing brace."""
    text = html.escape(inert(" ".join(printable(text).split())), quote=False).replace("~", "∼").replace("\\", "∖")
    return re.sub(r"[}#]", r"\\\g<0>", text)
