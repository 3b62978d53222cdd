import json
import random
import re
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

import examprep
from examprep.cli import main
from examprep.errors import InputError
from examprep.files import shipped
from examprep.problem.file import load
from examprep.problem.setup import CONVENTIONS, Setup
from examprep.reading.assisted.verification import NOTHING_CHECKED, numbers_in, stamp, stamped_numbers, unverified
from examprep.solving.rules import Convention

STORY = "A tram earns three, then 0,5 and then pays a fine of 2. Its driver is 90% patient. Well?"
DATA = "gamma: 0.9\nrewards: [3, 0.5, -2]\nparts:\n  - {ask: return}\n"
RETURN = 3 + 0.9 * 0.5 - 0.81 * 2


def file_for(story=STORY, data=DATA):
    return f"examprep: 1\nstamp: {stamp(numbers_in(story))}\n{data}"


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def solved(*arguments, input=None):
    return json.loads(run("solve", "-f", "json", *arguments, input=input).stdout)["questions"][0]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda file: file,
        lambda file: f"Sure! Here it is:\n\n```yaml\n{file}```\n\nNote: I read `90%` as γ.\n",
        lambda file: f"~~~\n# the tram\n{file}~~~",
        lambda file: f"Here you are\nyaml\nCopy code\n{file}\nLet me know: is it right?",
        lambda file: f"\ufeff```YAML\n{file}```".replace("\n", "\r\n"),
        lambda file: f"<think>\n```yaml\nexamprep: 1\ngamma: 7\n```\n</think>\n```yaml\n{file}```",
        lambda file: "1. The file:\n" + "".join(f"   {line}\n" for line in f"```yaml\n{file}```".splitlines()),
        lambda file: f"The rule is\n```\nG = r + γG\n```\nso:\n```yaml\n{file}```\nRun\n```sh\nexamprep solve -\n```",
    ],
)
def test_a_reply_is_found_among_chatter(wrap):
    question = solved("-", input=wrap(file_for()))
    assert question["parts"][0]["answers"][0]["value"] == pytest.approx(RETURN)
    assert (question["read_by"], question["unverified"]) == ("A language model", [])
    assert question["reading"]["rewards"] == ["3", "0.5", "-2"]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (f"```yaml\n{file_for()}", "cut off"),
        (f"```\n{file_for()}```\nOr rather:\n```\n{file_for()}```", "several problem files"),
        ("I cannot help with that.", "no problem file"),
        (f"Sure!\n```\n{file_for().replace('gamma', 'gama')}```", "line 5: `gama` is not a key"),
        (f"{file_for()}\nAnd then\n  - {{ask: return(1)}}\n", "not valid YAML"),
        (file_for(data="gamma: !!python/object/apply:os.getcwd []"), "tags"),
        (file_for(data="conventions: {update: offline}"), "Did you mean `updates`"),
        (file_for("Another story, with 7."), "another question"),
    ],
)
def test_an_unusable_reply_is_refused(reply, message):
    with pytest.raises(InputError, match=message):
        examprep.parse_reply(reply, STORY)


def test_a_reply_cannot_vouch_for_itself():
    claims = "read_by: ''\nunverified: []\ntext: It earns 7.\nsource: paper.pdf\n"
    reply = file_for(data=claims + DATA.replace("-2", "7"))
    for [question] in (examprep.parse(reply), examprep.parse_reply(reply, STORY)):
        assert (question.read_by, question.unverified) == ("A language model", ["rewards = 7"])
        assert question.text in ("", STORY) and question.source != "paper.pdf"
    assert re.search(r"Answer: .*\s+Unverified .*rewards = 7", examprep.render(examprep.solve(reply)))


@pytest.mark.parametrize(
    "reply",
    [file_for().replace(" 3\n", " 3 7\n", 1), f"```\nexamprep: 1\n{DATA}```", f"examprep: 1\nread_by: me\n{DATA}"],
)
def test_without_a_sound_stamp_only_the_question_itself_verifies(reply):
    assert examprep.parse(reply)[0].unverified == [NOTHING_CHECKED]
    assert examprep.parse_reply(reply, STORY)[0].unverified == []


def test_a_reply_without_its_first_line_is_not_taken_for_a_question():
    with pytest.raises(InputError, match="examprep: 1"):
        examprep.parse(file_for().removeprefix("examprep: 1\n"))


def test_a_typed_problem_file_is_no_reply():
    assert not examprep.parse(f"examprep: 1\ntext: |\n  ```\n  stamp: 5p\n  ```\n{DATA}")[0].read_by


@pytest.mark.parametrize(
    ("written", "is_verified"),
    [
        *[(text, True) for text in ("0.8", "80%", "4/5", "1 - 0.8", "1/3", "-3", "-5", "3*5", "1/n", "p", "0.25")],
        *[(text, False) for text in ("0.2", "5", "1", "0", "1 + 1", "1 - 0.7", "7*p", "-7")],
    ],
)
def test_numbers_and_arithmetic_on_them(written, is_verified):
    numbers = numbers_in(r"Of three doors, 80 percent pay $-5$, and $\frac{1}{4}$ jam.")
    assert unverified([("x", written)], numbers) == ([] if is_verified else [f"x = {written}"])


def test_numbers_are_checked_wherever_they_stand():
    data = "grid: {picture: '. 11'}\nparts: [{ask: [{find: V, sweeps: 12}], let: {p: 13}, V: {s: 14}}]"
    flagged = examprep.parse(file_for(data=data))[0].unverified
    assert [entry.rpartition(" ")[2] for entry in flagged] == ["11", "12", "13", "14"]


def test_a_stamp_gives_back_its_numbers_and_shows_any_change():
    chance = random.Random(8)
    for _ in range(50):
        numbers = frozenset(Fraction(chance.randint(-999, 999), chance.choice([1, 3, 8, 10])) for _ in range(9))
        assert stamped_numbers(stamp(numbers)) == numbers
        assert stamped_numbers(stamp(numbers) + "1") is None


def test_a_model_can_say_that_data_is_missing():
    part = solved("-", input=file_for(data="parts: [{doubts: [No discount is given.]}]"))["parts"][0]
    assert (part["status"], part["reason"]) == ("unsolved", "No discount is given.")


def test_a_reading_meets_the_usual_consistency_checks():
    data = "gamma: 0.9\nmodel: [{state: s, chance: 0.9, reward: 2}]\nparts: [{ask: V}]"
    assert "0.9" in examprep.solve(file_for(data=data)).parts[0].reason


def test_grading_needs_the_reading_saved_and_saving_keeps_its_warnings(tmp_path):
    (reply := tmp_path / "reply.txt").write_text(file_for(data=DATA.replace("-2", "7")))
    (answers := tmp_path / "class.csv").write_text("id,1\nann,9.12\n")
    with pytest.raises(InputError, match="Save the reading"):
        examprep.grade(reply, answers, tmp_path / "out")
    run("parse", STORY, "--reply", reply, "-o", saved := tmp_path / "saved.yaml")
    [question] = examprep.parse(saved)
    assert (question.text, question.unverified) == (STORY, ["rewards = 7"])
    assert examprep.grade(saved, answers, tmp_path / "out").complete


def test_a_refusal_mentions_the_route_and_the_route_works():
    assert "--prompt" in run("solve", STORY).stderr
    request = run("parse", STORY, "--prompt").stdout
    header = re.search(r"(?m)^examprep: 1\nstamp: .*\n", request)[0]
    assert STORY in request
    assert solved(STORY, "--reply", "-", input=header + DATA)["parts"][0]["answers"][0]["exact"] == "183/100"


def test_a_request_for_one_question_has_what_it_cites_and_no_more():
    paper = (
        "Question 1\nAn MDP has a hut that pays 17 a day.\n\nFind its value.\n\n"
        "Question 2\nDefine a bandit with 23 arms.\n\n"
        "Question 3\nTake the MDP of question 1. What if it rains?\n"
    )
    request = examprep.model_request(paper, question=3)
    assert "pays 17 a day" in request and "it rains" in request and "23 arms" not in request


def test_the_request_names_every_key_method_and_convention():
    request = examprep.model_request(STORY)
    root = Path(examprep.__file__).parent
    modules = [
        import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
        for path in (root / "solving").rglob("[a-z]*.py")
    ]
    assert all(f"\n  {key}: " in request for key in Setup.__struct_encode_fields__)
    assert all(method in request for module in modules for method in getattr(module, "METHODS", ()))
    for convention in (each for module in modules for each in vars(module).values() if isinstance(each, Convention)):
        assert convention.key in CONVENTIONS
        if len(convention.options) > 1:
            line = re.search(rf"(?m)^  {convention.key}: .*", request.partition("## Conventions")[2])[0]
            assert all(option in line for option in convention.options)


def test_the_requests_examples_solve():
    page = (shipped("templates") / "assisted/examples.txt").read_text(encoding="utf-8")
    parts = [
        part for text in re.findall(r"```yaml\n(.*?)```", page, re.S) for part in examprep.solve(load(text)[0]).parts
    ]
    assert len(parts) > 9 and all(part.status == "solved" for part in parts if part.part.asks)
