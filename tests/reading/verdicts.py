"""Judging a reading against a labelled question: right, refused (in whole or part), or wrong."""

import json
import math
import re
from pathlib import Path
from zlib import crc32

import sympy

import examprep

BATCHES = Path(__file__).parent / "batches"
HELD_OUT = 8  # the edits and essay parts of one question in so many are never trained on


def cases():
    return [
        json.loads(line) for path in sorted(BATCHES.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()
    ]


def is_held_out(case):
    return crc32(case["id"].encode()) % HELD_OUT == 0


def solved_parts(text, suffix=".txt"):
    from examprep.reading.reader import read

    solutions = examprep.solve(read(text, "question" + suffix))
    assert examprep.render(solutions, "text")  # whatever is read can be printed
    parts = json_parts(solutions)
    assert not any("The fault is ours" in part.get("reason", "") for part in parts), parts
    return parts


def json_parts(solutions):
    document = json.loads(examprep.render(solutions, "json"))
    return [part for question in document["questions"] for part in question["parts"]]


def values(case, text):
    return [answer["value"] for part in solved_parts(text, case["suffix"]) for answer in part["answers"]]


def verdict(case, parts):
    given = [(part["label"], answer) for part in parts for answer in part["answers"]]
    spare, absent = list(given), []
    for wanted in case["expect"]:
        values = [wanted["value"], *wanted.get("also", [])]
        rivals = [each for each in spare if _is_about(wanted, *each)]
        match = next((each for each in rivals if any(_agree(value, each[1]["value"]) for value in values)), None)
        spare.remove(match) if match else absent.append(wanted)
    for wanted in absent:
        homes = [part for part in parts if same_label(wanted["part"], part["label"])]
        claimed = homes and all(part["status"] == "solved" for part in homes)
        matched = any(same_label(wanted["part"], each[0]) and each not in spare for each in given)
        if any(_is_about(wanted, *each) for each in spare) or (claimed and not matched):
            return "wrong"
    if any(label in (impossible, "") or impossible == "" for label, _ in spare for impossible in case["unanswerable"]):
        return "wrong"
    return "refused" if absent else "right"


def same_label(a, b):
    short, long = sorted((re.findall(r"\w+", label.lower()) for label in (a, b)), key=len)
    return not short or short in (long[: len(short)], long[-len(short) :])


def _same_name(a, b):
    def forms(name):
        name = str(name).lower().replace("γ", "gamma").replace("′", "'")
        return [
            re.sub(r"[\s_(){}+]", "", form)
            for form in (name, name.split(" ", 1)[-1], re.sub(r"^[a-z]+(?=\d)", "", name))
        ]

    return forms(a)[0] in forms(b) or forms(b)[0] in forms(a)


def _is_about(wanted, label, answer):
    same_kind = (
        len({wanted["quantity"], answer["quantity"]} - {"choice", "policy"}) == 0
        or wanted["quantity"] == answer["quantity"]
    )
    names = (wanted["of"], answer["of"])
    same_names = not all(names) or (len(names[0]) == len(names[1]) and all(map(_same_name, *names)))
    return same_kind and same_names and same_label(wanted["part"], label)


def _agree(wanted, value):
    if isinstance(wanted, list) != isinstance(value, list):
        return False
    if isinstance(wanted, list):
        if wanted and isinstance(wanted[0], str):
            return len(wanted) == len(value) and all(any(_same_name(a, b) for b in value) for a in wanted)
        return len(wanted) == len(value) and all(map(_agree, wanted, value))
    return math.isclose(_at_a_point(wanted), _at_a_point(value), rel_tol=1e-6, abs_tol=1e-9)


def _at_a_point(value):
    text = re.sub(r"\b(?!sqrt|log|exp)[a-zA-Z]\w*", lambda name: f"(0.{sum(map(ord, name[0]))})", str(value))
    return float(sympy.sympify(text))
