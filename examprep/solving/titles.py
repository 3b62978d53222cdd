"""What a method is called on the page."""

from examprep.solving import bandits, planning


def method_title(method: str) -> str:
    if title := bandits.METHODS.get(method) or planning.METHODS.get(method):
        return title
    from examprep.solving.learning.methods import METHODS

    return METHODS[method].title if method in METHODS else method
