"""The topics of the course, in the order in which it teaches them."""

from collections.abc import Collection
from difflib import get_close_matches

from examprep.errors import InputError

MOST_LISTED = 35
TOPICS = {
    "basics": "Basics",
    "bandits": "Bandits",
    "bellman": "Returns and Bellman equations",
    "monte-carlo": "Monte Carlo",
    "td": "Temporal-difference learning",
    "traces": "n-step returns and traces",
    "control": "SARSA and Q-learning",
    "off-policy": "Importance sampling",
}


def one_of(typed: str, names: Collection[str], what: str) -> str:
    """The name that was typed, in any letter case, or an error that says which there are."""
    wanted = "-".join(typed.casefold().replace("_", " ").split())
    for name in names:
        if name.casefold() in (wanted, typed.casefold()):
            return name
    if len(names) <= MOST_LISTED:
        raise InputError(f"There is no {what} `{typed}`. Choose from: {', '.join(names)}.")
    close = get_close_matches(wanted, names, 3)
    advice = f"Did you mean {' or '.join(close)}?" if close else "`examprep bank` lists them."
    raise InputError(f"There is no {what} `{typed}`. {advice}")
