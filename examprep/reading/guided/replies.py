"""What a typed reply sets: the value that was asked for, or the values that it names, as in `kitchen=3, hall=7`."""

import re

from examprep.errors import InputError
from examprep.problem.checking import OTHER_SPELLINGS
from examprep.problem.naming import names_of
from examprep.problem.question import Question
from examprep.problem.setting import dotted, unknowns
from examprep.problem.setup import CONVENTIONS, Setup, given
from examprep.reading.guided import dialogue
from examprep.reading.guided.arms import ARM_FACTS
from examprep.reading.guided.dialogue import Need

KEYS = {*Setup.__struct_fields__, *CONVENTIONS, "lambda", "find"}
SPELLINGS = OTHER_SPELLINGS | {"discount": "gamma", "lr": "alpha", "eps": "epsilon", "v": "V", "q": "Q"}
_NAME = r"\w+\*?\((?:[^()=]|\([^()=]*\))*\)|\w[^\s=:,;()]*"
_NAMED = re.compile(rf"(?:^|[\s,;]+(?:and )?)({_NAME})\s*=\s*")
_PAIR = re.compile(rf"(?!\d)({_NAME})(?::\s*|\s+(?:is )?)([-−+]?[\d.][\d./%]*(?:,\d+)?)(?:[\s,;]+(?:and )?|$)")


def with_reply(question: Question, need: Need, reply: str) -> Question:
    """The same question if the reply names no value, and none was asked for."""
    named = _named(reply, need)
    settings = [(_key(name, need, question), value) for name, value in named]
    if need.example and not (settings and all(key for key, _ in settings)):
        settings = []  # a table, written with equals signs
    if not settings and need.kind == "value":
        settings = [(need.key, reply)]
    for at, (key, value) in enumerate(settings):
        if not key:
            raise InputError(f"It is not clear what “{named[at][0]}” is. Type {_advice(need)}.")
        question = dialogue.with_value(question, need.part, key, value)
    return question


def _named(reply: str, need: Need) -> list[tuple[str, str]]:
    """The names and values of `a=1, b=2`, or of `a 1; b: 2` where one number is expected."""
    before, *pieces = _NAMED.split(reply)
    if pieces and not before:
        values = [value.strip(" ,;") for value in pieces[1::2]]
        if all(values):
            return list(zip(pieces[::2], values, strict=True))
    if whole := re.fullmatch(rf"({_NAME})\s*=\s*(.+)", reply, re.DOTALL):
        return [(whole[1], whole[2])]
    return _PAIR.findall(reply) if need.kind != "task" and need.takes_a_number and not _PAIR.sub("", reply) else []


def _key(name: str, need: Need, question: Question) -> str:
    """The problem file's key for a name, which may be that of a state, an action or an arm. Empty if there is none."""
    data = dialogue.data_of(question, need.part)
    names, arms = names_of(Question(**given(data))), data.bandit or {}
    table, *path = need.key.split(".")
    beside = {"V": f"V.{name}", "initial": f"V.{name}"} if not arms else {}
    if len(path) == 2:
        beside = {"Q": f"Q.{path[0]}.{name}", "bandit": f"bandit.{name}.{path[1]}"}
    sibling = beside.get(table, "")
    if sibling and name in names[{"Q": "action", "bandit": "arm"}.get(table, "state")]:
        return sibling
    key = dotted(re.sub(r"^([vq])(?:\*|_?\d(?=\())?\(", lambda head: f"{head[1].upper()}(", name, flags=re.I))
    head = key.partition(".")[0]
    fact, _, arm = name.removesuffix(")").partition("(")
    if arms and not need.example and fact in ARM_FACTS and fact != "prior":
        owners = [arm] if arm else path[:1] if table == "bandit" else list(arms)
        return f"bandit.{owners[0]}.{fact}" if len(owners) == 1 else ""
    if head in arms and "." in key:
        return f"bandit.{key}"
    if (head in KEYS or head in SPELLINGS) and not (need.example and head in ARM_FACTS and head != need.key):
        return SPELLINGS.get(head, head) + key.removeprefix(head)
    if len(head) > 2 and head.lower() in KEYS:
        return head.lower() + key.removeprefix(head)
    if key in unknowns(question):
        return key
    return sibling if table != "bandit" else ""


def _advice(need: Need) -> str:
    if need.kind == "value":
        return f"{need.what} alone, or name a value as in gamma=0.9"
    return "a correction as in gamma=0.9, V(A)=2, Q(A, left)=2 or pulls(A)=5"
