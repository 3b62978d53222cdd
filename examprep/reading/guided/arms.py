"""Arms typed on one line, arm by arm or fact by fact."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from examprep.errors import InputError
from examprep.problem.bandit import Arm
from examprep.reading.guided.rows import NAME, NONE, Rows, cut, grouped, sized, words_of

MOST_ARMS = 100
ARM_FACTS = Arm.__struct_fields__
LISTS = ("rewards", "pays", "prior", "posterior")  # the facts of an arm that are several numbers
FACT_WORDS = {"successes": "total", "average": "estimate", "sample": "draw", "reward": "rewards", "pull": "pulls"} | {
    f"{fact}s": fact for fact in ("mean", "gap", "total", "estimate", "draw", "chance", "preference")
}


def described_arms(rows: Rows) -> dict[str, Any]:
    if len(rows) == len(rows[0]) == 1:
        raise InputError(f"“{rows[0][0]}” says nothing about an arm. Type it as in the example.")
    arms: dict[str, dict[str, Any]] = {}
    rows = [[FACT_WORDS.get(word, word) for word in row if word.lower() != "arm"] or row for row in rows]
    if len(rows) == 1 and rows[0][0] in ARM_FACTS:
        rows = [["1", *rows[0]]] if set(rows[0]) & set(LISTS) else _by_fact(rows[0])
    for name, *words in _by_arm(rows) if rows[0][0] in ("arms", *ARM_FACTS) else _one_arm_each(rows):
        facts: dict[str, list[str]] = {}
        for word in words:
            if word in facts:
                raise InputError(f"Arm {name} has {word} twice. Put a semicolon before each arm.")
            if word in ARM_FACTS:
                values = facts[word] = []
            elif facts:
                values.append(word)
            else:
                raise InputError(f"Say what {word} is, after the arm's name: A rewards {word}, or A pulls {word}.")
        arms.setdefault(name, {}).update({key: _arm_fact(key, each) for key, each in facts.items()})
    return {"bandit": arms}


def _by_fact(row: list[str]) -> Rows:
    starts = [at for at, word in enumerate(row) if word in ARM_FACTS]
    return [row[start:end] for start, end in pairwise([*starts, len(row)])]


def _one_arm_each(rows: Rows) -> Rows:
    """A name between a value and a fact starts another arm, as B does in `A mean 1, B mean 2`."""
    found: Rows = []
    for row in rows:
        for at, word in enumerate(row):
            is_between = 2 < at < len(row) - 1 and row[at - 1] not in ARM_FACTS and row[at + 1] in ARM_FACTS
            if not at or (is_between and word not in ARM_FACTS and NAME.fullmatch(word)):
                found.append([])
            found[-1].append(word)
    return found


def arms_with(fact: str) -> Callable[[Rows], dict[str, Any]]:
    """Where one fact is asked for, it need not be named: `A 2; B 5`, or `2 5`. A mean then stands for an estimate."""

    def read(rows: Rows) -> dict[str, Any]:
        words = words_of(rows)
        if not any(FACT_WORDS.get(word, word) in ARM_FACTS for word in words):
            if len(rows) == 1 and not any(map(NAME.fullmatch, words)):
                rows = [[fact, *words]]
            else:
                rows = [[name, fact, value] for name, value in cut(rows, "arm", fact)]
        return estimated_arms(rows) if fact == "estimate" else described_arms(rows)

    return read


def estimated_arms(rows: Rows) -> dict[str, Any]:
    """For a learner, who knows no true mean."""
    return described_arms([["estimate" if word in ("mean", "means") else word for word in row] for row in rows])


def _by_arm(rows: Rows) -> Rows:
    """Turn a row for each fact, `mean 0.2 0.6`, into a row for each arm."""
    names = rows[0][1:] if rows[0][0] == "arms" else [str(number) for number in range(1, len(rows[0]))]
    facts = sized([row for row in rows if row[0] != "arms"], "fact", *names)
    if unknown := [row[0] for row in facts if row[0] not in ARM_FACTS]:
        raise InputError(f"An arm has no “{unknown[0]}”. Start each row with one of: {', '.join(ARM_FACTS)}.")
    if listed := [row[0] for row in facts if row[0] in LISTS]:
        raise InputError(f"Name the arm before its {listed[0]}: A {listed[0]} ...; B {listed[0]} ...")
    return [
        [name, *(word for row in facts if row[at] != NONE for word in (row[0], row[at]))]
        for at, name in enumerate(names, 1)
    ]


def _arm_fact(key: str, words: list[str]) -> Any:
    if key == "pays":
        return grouped(words, "reward", "chance")
    return words[0] if len(words) == 1 and key != "rewards" else words


def numbered_arms(rows: Rows) -> dict[str, Any]:
    if rows[0][0] not in map(str, range(1, MOST_ARMS + 1)):
        raise InputError(f"The number of arms is a whole number from 1 to {MOST_ARMS}.")
    return {"bandit": {str(number + 1): {} for number in range(int(rows[0][0]))}}
