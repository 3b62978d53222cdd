import csv
import re
from xml.etree import ElementTree

import examprep
from examprep.practice.cards import cards


def clozes(*questions):
    root = ElementTree.fromstring(examprep.export(questions, "moodle").content)
    return [each for each in root if each.get("type") == "cloze"]


def gaps(cloze):
    """Each gap's weight, type and options, by Moodle's own rules for where they end."""
    found = re.findall(r"\{(\d*):([A-Z]+):(.*?)(?<!\\)\}", cloze.findtext("questiontext/text"))
    return [(int(weight), type, options.split("~")) for weight, type, options in found]


def marked(gap, number):
    for option in gap[2]:
        share, value, tolerance, feedback = re.fullmatch(r"(=|%\d+%)(-?[\d.]+):([\d.]+)#?(.*)", option).groups()
        if abs(number - float(value)) <= float(tolerance) + 1e-12:
            return share == "=", feedback
    return False, ""


def test_a_cloze_marks_as_the_scheme_does():
    (cloze,) = clozes("bandit-three-parts")
    regret, first, _, arm, *betas, _ = found = gaps(cloze)
    assert [gap[1][0] for gap in found] == list("NNNMNNNNM")
    assert [gap[0] for gap in found] == [3, 2, 2, 2, 1, 1, 1, 1, 2]  # 1, 2 and 2 marks, in thirds
    assert [marked(first, x)[0] for x in (1.71, 1.712, 1.737, 1.7, 1.66)] == [True, True, True, False, False]
    assert "true means" in marked(first, 1.66)[1]
    assert "best arm" in marked(regret, 5.25)[1]
    assert arm[2] == ["%100%a1", "%0%a2"]
    assert [marked(gap, x)[0] for gap, x in zip(betas, (5, 2, 2, 3), strict=True)] == [True] * 4
    assert r"\(R_T" in cloze.findtext("generalfeedback/text")


def test_a_close_slip_is_not_within_the_tolerance():
    _, q_learning = gaps(clozes("sarsa-against-q-learning")[0])
    assert marked(q_learning, 2.7)[0]
    assert marked(q_learning, 2.68) == (False, marked(q_learning, 2.68)[1])
    assert "discounting the reward" in marked(q_learning, 2.68)[1]


def test_users_text_opens_no_gap_and_no_tag():
    problem = (
        'examprep: 1\ntitle: "<b>]]>"\ntext: "Beware {1:SA:=x} <script>"\nmethod: greedy\n'
        'bandit: {"x}~#\\\\": {estimate: 2}, "<i>": {estimate: 1}}\nparts: [{ask: choice}]'
    )
    (cloze,) = clozes(problem)
    assert gaps(cloze) == [(1, "MULTICHOICE", [r"%100%x\}∼\#∖", "%0%&lt;i&gt;"])]
    assert "<script>" not in cloze.findtext("questiontext/text")


def test_what_moodle_cannot_mark_is_left_out_and_named():
    exported = examprep.export(["two-gambles", "return-delayed"], "moodle")
    assert exported.count == 1
    assert "two-gambles" in exported.left_out[0]


def test_variants_get_a_category_of_their_own():
    root = ElementTree.fromstring(examprep.export(examprep.generate("td", 2), "moodle", name="Week 1/2").content)
    assert root.findtext("question/category/text") == "$course$/top/Week 1//2/One TD(0) update"


def notes(*questions, cards=()):
    lines = examprep.export(questions, "anki", cards=cards).content.splitlines()
    assert lines[:2] == ["#separator:Tab", "#html:true"]
    return list(csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"))


def test_a_deck():
    rows = notes("return-with-tail", "return-with-tail", cards=cards())
    assert len({front for front, _, _ in rows}) == len(rows) == len(cards()) + 1
    assert "= 65" in rows[-1][1]
    assert not any("$" in front + back or "<math" in back for front, back, _ in rows)


def test_a_notes_front_does_not_depend_on_what_is_exported_with_it():
    assert notes("td-chain", "return-delayed")[1][0] == notes("return-delayed")[0][0]


def test_a_state_with_one_action_gets_a_menu_of_the_questions_actions():
    (cloze,) = clozes("policy-iteration-machine")
    menus = [options for _, type, options in gaps(cloze) if type == "MULTICHOICE"]
    assert menus == [["%100%run", "%0%repair"], ["%0%run", "%100%repair"]]
