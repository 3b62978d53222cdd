"""Whether a folder's marks are for this question, perhaps corrected or reworded, or for another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

import msgspec

from examprep.marking.answers import as_text
from examprep.marking.classes.papers import Papers
from examprep.marking.classes.responses import Script
from examprep.marking.typed.cleaning import is_blank
from examprep.problem.question import Question
from examprep.problem.setup import given

KEPT_STUDENTS = 100


class Likeness(msgspec.Struct):
    """What a question is known by. All but its number is kept as short digests."""

    number: str
    facts: list[str]  # its data and what it asks
    words: list[str]
    answers: dict[str, list[str]]  # by student
    key: str = ""  # changes with its data, its marks and its marking rules

    def is_like(self, other: "Likeness") -> bool:
        """New numbers are a corrected key if the students' answers are the same, and otherwise a new question."""
        is_renumbered = bool(self.number and other.number) and self.number != other.number
        students = self.answers.keys() & other.answers.keys()
        before, now = ([id + answer for id in students for answer in each.answers[id]] for each in (self, other))
        answers_agree = len(set(before) & set(now)) > 2 / 3 * min(len(before), len(now))
        if self.facts == other.facts and (self.facts or self.words == other.words):
            return answers_agree or not is_renumbered
        is_close = _are_close(self.facts, other.facts) or _are_close(self.words, other.words)
        return is_close and not is_renumbered and (answers_agree or not self.answers)


def likenesses(papers: Papers, scripts: Sequence[Script]) -> dict[str, Likeness]:
    """By variant and, in a quiz, by the question's number."""
    sat: dict[str, list[Script]] = defaultdict(list)
    for script in sorted(scripts, key=lambda script: _digest(script.id)):
        if not isinstance(script.answers, str) and len(sat[script.variant]) < KEPT_STUDENTS:
            sat[script.variant].append(script)
    found = {}
    for variant, questions in papers.questions.items():
        for place, question in enumerate(questions):
            answers: dict[str, set[str]] = defaultdict(set)
            for script in sat[variant]:
                for text in _answers(script, papers, place):
                    answers[_digest(script.id)].add(_digest(text))
            found[f"{variant}/{question.number if questions[1:] else ''}"] = Likeness(
                question.number,
                sorted(set(map(_digest, _facts(question)))),
                sorted(set(map(_digest, _words(question)))),
                {id: sorted(each) for id, each in answers.items()},
                _digest(repr([*sorted(_facts(question)), question.marking, *(part.marks for part in question.parts)])),
            )
    return found


def are_alike(earlier: Mapping[str, Likeness], now: Mapping[str, Likeness]) -> bool:
    """Questions and variants may come and go, but none may take another's place."""
    shared = earlier.keys() & now.keys()
    return bool(shared) and all(earlier[key].is_like(now[key]) for key in shared)


def _answers(script: Script, papers: Papers, place: int) -> list[str]:
    assert not isinstance(script.answers, str)
    quiz = papers.quiz(script.variant)
    scheme = quiz.schemes[place]
    texts = (as_text(script.answers.get(quiz.id_of(scheme, part), "")) for part in scheme.parts)
    return [text for text in texts if not is_blank(text)]


def _facts(question: Question) -> Iterator[str]:
    yield from _leaves("", given(question))
    for place, part in enumerate(question.parts):
        yield from _leaves(str(place), given(part))
        yield from (f"{place} {ask.find} {given(ask)}" for ask in part.asks)


def _leaves(path: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(f"{path}.{key}", each)
    else:
        yield f"{path}={value}"


def _words(question: Question) -> list[str]:
    return re.findall(r"\w+", " ".join([question.title, question.text, *(x.text for x in question.parts)]).casefold())


def _are_close(one: list[str], other: list[str]) -> bool:
    return 2 * len(set(one) & set(other)) >= max(len(one), len(other), 1)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:8]
