"""What was pasted or dropped, kept in memory while the server runs. Nothing of it is written to disk."""

import secrets
from collections import OrderedDict
from typing import Generic, TypeVar

from flask import abort

from examprep.web.pages import page

Kept = TypeVar("Kept")


class Shelf(Generic[Kept]):
    """What it holds never changes: a correction gets a new address, so the browser's Back undoes it."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.kept: OrderedDict[str, Kept] = OrderedDict()

    def put(self, thing: Kept) -> str:
        token = secrets.token_urlsafe(12)
        self.kept[token] = thing
        if len(self.kept) > self.room:
            self.kept.popitem(last=False)
        return token

    def get(self, token: str) -> Kept:
        if token not in self.kept:
            abort(page("failure", "This question is no longer open. Paste it again, or drop its file.", 410))
        self.kept.move_to_end(token)
        return self.kept[token]
