import sympy

from examprep.notation.grammar import parse_expression
from examprep.problem.file import load
from examprep.solving.engine import AS_STATED, rerun


def solved(text, replay=AS_STATED):
    """The parts of a problem file, which may leave out its first line."""
    return rerun(load(text if "examprep: 1" in text else f"examprep: 1\n{text}")[0], replay).parts


def asked(part):
    assert part.status == "solved", part.reason
    return [answer.value for answer in part.answers if answer.asked]


def model(rows):
    """`model:` from rows such as `s go X 0.5 2`: state, action, next, chance and reward, with `_` for none."""
    keys = ("state", "action", "next", "chance", "reward")
    fields = ([f"{k}: {v}" for k, v in zip(keys, row.split(), strict=True) if v != "_"] for row in rows.split(";"))
    return "model:\n" + "".join(f"  - {{{', '.join(each)}}}\n" for each in fields)


def check(part, expected):
    """`expected` lists the answers in order. One with four decimals may be rounded; ties are joined by `or`."""
    for value, text in zip(asked(part), expected.split(", "), strict=True):
        if isinstance(value, tuple):
            assert " or ".join(value) == text
        elif len(text.partition(".")[2]) == 4:
            assert abs(value - parse_expression(text)) <= sympy.Rational(1, 20000), (value, text)
        else:
            assert sympy.cancel(value - parse_expression(text)) == 0, (value, text)
