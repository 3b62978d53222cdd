import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from examprep.errors import InputError
from examprep.marking.scheme import Scheme
from examprep.practice.drill.script import Script
from examprep.practice.drill.session import Drill, Focus, card_of
from examprep.practice.progress.report import progress, weak_points_sheet
from examprep.practice.progress.standing import next_subject, standings
from examprep.practice.progress.store import Attempt
from examprep.practice.variants import KINDS
from examprep.problem.file import load
from examprep.rendering.formats import render_document

RETURNS = Focus(kind="return")


def text_of(drill, exercise):
    return drill.script(exercise).scheme.question.text


def drilled(subjects, is_right, rounds, seed):
    attempts, rng = [], Random(seed)
    for at in range(rounds):
        subject = next_subject(subjects, standings(attempts), rng)
        attempts.append(Attempt(at, subject, "td", is_right(at), 1))
    return [attempt.subject for attempt in attempts]


@pytest.mark.parametrize("seed", range(5))
def test_a_miss_comes_back_twice_and_nothing_else_repeats(seed):
    order = drilled(list("abcdefghijklmnopqrst"), lambda at: at > 0, 20, seed)
    assert [at for at, subject in enumerate(order) if subject == order[0]] == [0, 3, 9]
    assert len(set(order)) == 18


@pytest.mark.parametrize("seed", range(5))
def test_a_student_who_misses_everything_still_meets_every_subject(seed):
    order = drilled(list("abcdefgh"), lambda at: False, 24, seed)
    assert set(order) == set("abcdefgh")
    assert all(order[at] != order[at + 1] for at in range(23))


def test_a_slip_is_named_remembered_printed_and_cleared(discounted):
    drill = Drill(seed=1)
    first = drill.next(RETURNS)
    [part] = drill.submit(first, {0: discounted(text_of(drill, first), first=1)}).parts
    slip = part.slips[0]
    assert "first reward" in slip.name
    assert (slip, 1) in progress().slips
    assert slip.name in " ".join(render_document(weak_points_sheet(), "text").lower().split())

    for is_last in (False, True):
        again = drill.next(RETURNS)
        assert drill.is_a_return(again)
        assert text_of(drill, again) != text_of(drill, first)
        drill.submit(again, {0: discounted(text_of(drill, again))})
        assert bool(progress().slips) != is_last
    assert [(each.attempts, each.percent) for each in progress().topics if each.attempts] == [(3, 67)]
    with pytest.raises(InputError, match="no weak points"):
        weak_points_sheet()


def test_only_a_first_unaided_answer_is_clean(discounted):
    drill = Drill(seed=2)
    retried, hinted = drill.next(RETURNS), drill.next(RETURNS)
    drill.submit(retried, {0: "1000"})
    drill.store.take_hint(hinted.id, 0)
    for exercise in (retried, hinted):
        assert drill.submit(exercise, {0: discounted(text_of(drill, exercise))}).parts[0].right
    assert (progress().attempts, progress().clean) == (2, 0)


@pytest.mark.parametrize("typed", ["", "  ", "1 or 2", "9^9^9"])
def test_what_cannot_be_read_is_not_held_against_the_student(typed):
    drill = Drill(seed=3)
    with pytest.raises(InputError):
        drill.submit(drill.next(RETURNS), {0: typed})
    assert progress().attempts == 0


def test_two_windows_on_one_question_both_count():
    one, other = Drill(seed=4), Drill()
    exercise = one.next(RETURNS)
    one.save(exercise, {0: "7"})
    copy = other.store.take_over(other.unfinished(Focus()))
    assert (other.script(copy).typed, copy.problem) == ({0: "7"}, exercise.problem)
    one.submit(exercise, {0: "1"})
    other.submit(copy, {0: "2"})
    assert progress().attempts == 2
    assert one.unfinished(Focus()) is None


def test_a_card_is_marked_by_its_checklist():
    drill = Drill(seed=5)
    exercise = drill.next(Focus(topic="TD", cards=True))
    attempt = drill.mark_card(exercise, [0, 0, 99])
    assert (attempt.score, attempt.out_of) == (1, len(card_of(exercise).checklist))
    assert progress().cards == [card_of(exercise)]


def test_an_exam_counts_once_and_only_what_came_in_time(discounted, monkeypatch):
    drill = Drill(seed=6)
    exam = drill.start_exam(RETURNS, questions=2, minutes=10)
    early, late = drill.store.exercises_of(exam.id)
    assert early.problem != late.problem
    drill.save(early, {0: discounted(text_of(drill, early))})
    monkeypatch.setattr(time, "time", lambda: exam.started + 660)
    answer = {0: discounted(text_of(drill, late))}
    with pytest.raises(InputError, match="over"):
        drill.save(late, answer)
    for _ in range(2):
        assert [marks.score / marks.out_of for marks in drill.hand_in(exam, {late: answer})] == [1, 0]
    assert (progress().attempts, len(progress().exams), drill.open_exam()) == (2, 1, None)


def test_blanks_from_a_stale_window_erase_no_answer(discounted):
    drill = Drill(seed=7)
    exam = drill.start_exam(RETURNS, questions=1)
    [exercise] = drill.store.exercises_of(exam.id)
    drill.save(exercise, {0: discounted(text_of(drill, exercise))})
    assert drill.hand_in(exam, {exercise: {0: ""}})[0].parts[0].right


def test_a_paper_spreads_over_the_topics():
    assert len({KINDS[kind].topic for kind, _ in Drill(seed=8).paper(Focus(), 4)}) == 4


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_gives_full_marks_for_the_answers_that_it_reveals(kind):
    drill = Drill(seed=9)
    exercise = drill.next(Focus(kind=kind))
    revealed = [item.right_answer for part in drill.script(exercise).marks(reveal=True).parts for item in part.items]
    marks = drill.submit(exercise, dict(enumerate(revealed)))
    assert marks.score == marks.out_of > 0


def test_a_later_or_damaged_record_is_refused_and_left_alone(record):
    path = record / "progress.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    for content, message in ((path.read_bytes(), "later examprep"), (b"not a database" * 100, "move it away")):
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            Drill().next(RETURNS)
        assert path.read_bytes() == content


def test_a_value_that_two_asks_share_has_one_box():
    arms = "bandit: {a: {pulls: 5, total: 4}, b: {pulls: 3, total: 1}}"
    [question] = load(f"examprep: 1\n{arms}\nparts: [{{ask: [ucb, {{find: choice, method: ucb}}]}}]")
    assert [item.prompt for item in Script(Scheme(question)).items.values()] == ["UCB(a)", "UCB(b)", "choice"]
