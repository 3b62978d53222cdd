"""Which scripts are one student's attempts, and in what order they were made."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from examprep.marking.classes.responses import Script

# The letters that Unicode does not take apart, and apostrophes
_PLAIN_LETTERS = str.maketrans("øłđðħı", "olddhi", "'’`") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
_ZONE = re.compile(r" (?:[A-Z]{3,5}(?:[-+][\d:]+)?|[-+]\d{4})$")
_TIME_FORMS = [
    f"{day} {clock}"
    for day in ("%d %B %Y", "%B %d %Y", "%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y")
    for clock in ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
]


def by_student(scripts: Iterable[Script], ids_are_names: bool) -> list[list[Script]]:
    """Each student's attempts, oldest first. Rows that share an id but may be two people are held apart."""
    groups: dict[str, list[Script]] = {}
    for script in scripts:
        if script.left_out != "not a student":
            groups.setdefault(script.id.casefold() if "@" in script.id else script.id, []).append(script)
    students = []
    for id, attempts in groups.items():
        names = {_name_key(script.name) for script in attempts} - {""}
        if id and len(names) < 2 and not (ids_are_names and len(attempts) > 1):
            students.append(sorted(_by_time(attempts), key=lambda script: script.attempt))
            continue
        for script in attempts:
            script.id = f"{script.id} ({script.where})".strip()
            script.is_unidentified = True
            students.append([script])
    return students


def _by_time(attempts: list[Script]) -> list[Script]:
    """A table may be sorted by anything. Its own order stands only where the times do not settle another."""
    if len(attempts) < 2 or not all(script.time for script in attempts):
        return attempts
    times = [" ".join(_ZONE.sub("", script.time).replace(",", " ").split()) for script in attempts]
    orders = []
    for form in _TIME_FORMS:
        with suppress(ValueError):
            moments = [datetime.strptime(time, form) for time in times]
            orders.append(sorted(range(len(attempts)), key=moments.__getitem__))
    return [attempts[at] for at in orders[0]] if orders and orders.count(orders[0]) == len(orders) else attempts


def _name_key(name: str) -> str:
    """The same whatever the accents, letter case, punctuation and order of the words."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted(re.sub(r"[-,.]", " ", bare).split()))
