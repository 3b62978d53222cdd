import random
import re

import pytest

from examprep.errors import InputError
from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Figure, Table


def read(source):
    return questions(open_document(source, "pasted"))


def words(block):
    if isinstance(block, Table):
        return " // ".join("|".join(cell.chars for cell in row) for row in block.rows)
    return f"figure {block.caption}".strip() if isinstance(block, Figure) else block.text.chars


def outline(section):
    """`label<title>[marks] block ¶ block {part} {part} ○option`"""
    head = section.label + (f"<{section.title}>" if section.title else "")
    head += f"[{section.marks}]" if section.marks is not None else ""
    parts = [f"{{{outline(child)}}}" for child in section.children]
    options = [f"○{option.label} {option.text}" for option in section.options]
    return " ".join(filter(None, [head, " ¶ ".join(map(words, section.blocks)), *parts, *options]))


def outlines(source):
    return [outline(question) for question in read(source)]


PARTS = [
    ("Rewards 1, 2.\n(a) Find G.\n(b) Why?", "Rewards 1, 2. {a Find G.} {b Why?}"),
    ("Rewards 1, 2. 1. Find G. 2. Why?", "Rewards 1, 2. {1 Find G.} {2 Why?}"),
    ("Find (i) the target and (ii) the error.", "Find {i the target and} {ii the error.}"),
    ("Data.\nTask 1: Find G.\nTask 2: Why?", "Data. {1 Find G.} {2 Why?}"),
    ("Data.\nPart A. Find G.\nPart B - Why?", "Data. {A Find G.} {B Why?}"),
    ("Data.\n**a)** Find G.\n- (b) Why?", "Data. {a Find G.} {b Why?}"),
    ("Data.\n(a) (i) Find G.\n(ii) Why?\n(b) How?", "Data. {a {i Find G.} {ii Why?}} {b How?}"),
    ("Data.\n1. First:\n   1. Find G.\n   2. Why?\n2. How?", "Data. {1 First: {1 Find G.} {2 Why?}} {2 How?}"),
    ("Data.\n(a) Find G, as for (b) later.\n(b) Redo (a).", "Data. {a Find G, as for (b) later.} {b Redo (a).}"),
    ("Question 3 [6 marks]\nData.\n3.1 Find G. [2]\n3.2 Why? [4]", "3[6] Data. {3.1[2] Find G.} {3.2[4] Why?}"),
    ("Find the return for\na) γ = 0.5\nb) γ = 1", "Find the return for {a γ = 0.5} {b γ = 1}"),
    ("What is Q?\n(a) SARSA\n(b) Q-learning", "What is Q? {a SARSA} {b Q-learning}"),
    ("Rewards 1, 2, 3.\nQ1. Find G_0.\nQ2. Find G_1.", "Rewards 1, 2, 3. {1 Find G_0.} {2 Find G_1.}"),
    ("Q1. Rewards 1, 2, 3. Find G.\nQ2. Now γ = 0.5?", "{1 Rewards 1, 2, 3. Find G.} {2 Now γ = 0.5?}"),
    (
        r"Data. \begin{enumerate}\item Find G. \begin{enumerate}\item Why? \item How?\end{enumerate}\item When?"
        r"\end{enumerate}",
        "Data. {1 Find G. {a Why?} {b How?}} {2 When?}",
    ),
    (r"\question[3] Data. \begin{parts}\part[1] Why? \part[2] How?\end{parts}", "1[3] Data. {a[1] Why?} {b[2] How?}"),
    ("Data.\n(a) Find G.\n\nNow let γ = 1.\n\n(b) Find G.", "Data. {a Find G.} {b Now let γ = 1. ¶ Find G.}"),
    ("Data.\n(a) Find G.\n(b) Find V.\n\nUse γ = 1.", "Data. ¶ Use γ = 1. {a Find G.} {b Find V.}"),
    ("Data.\n(a) Find G.\n(b) Find V from:\n\nr = 1", "Data. {a Find G.} {b Find V from: ¶ r = 1}"),
    ("Data.\n(a) TD target\n(b) TD error\nShow your working.", "Data. {a TD target} {b TD error\nShow your working.}"),
    ("Data.\n1 - Find G. /2\n2 - Why?", "Data. {1[2] Find G.} {2 Why?}"),
    ("Find G for (a) γ=0 and (b) γ=1, given r=2.", "given r=2. ¶ Find G for {a γ=0 and} {b γ=1,}"),
    ("(a) Find G.\n\nNow γ = 1.\n\n(b) (2 points) Why?", "{a Find G.} {b[2] Now γ = 1. ¶ Why?}"),
]
NOT_PARTS = [
    "Log:\n1) pull A, reward 1\n2) pull B, reward 0\nAverages please",
    "Steps:\n1. Run left from A, for 1.\n2. Do nothing in B, for 0.\nWhat is Q?",
    "A: 0.5\nB: 0.7\nWhich is greedy?",
    "The discount is 1. Find V(A). The step is 2. Explain.",
    "We saw:\n1. In A, go right, get 2.\n2. In B, go left, get 0.\nFind Q.",
    "Find Q after these:\n1. (A, right, 2, B)\n2. (B, left, 0, A)",
    "Either:\n(a) take 5 now;\n(b) take 1 for ever.\nWhich is better?",
    "Q1: 0.5\nQ2: 0.7\nWhich is greedy?",
    "The goal (10 points) or the pit (5 points). Which?",
    "A, right, 1\nB, left, 2\nFind G.",
    "t 1 2 3 4 5\na1 1 1 0\na2 0 1\nPosterior?",
    "The best solution is unique. Answer to 2 decimals.",
]
OPTIONS = [
    ("V(E) is:\na) 0.45\nb) 0.5", "V(E) is: ○a 0.45 ○b 0.5"),
    ("Which is closest?\nA. 10.3    B. 11.1    C. 13", "Which is closest? ○A 10.3 ○B 11.1 ○C 13"),
    ("Which arm? (A) arm 1 (B) arm 2", "Which arm? ○A arm 1 ○B arm 2"),
    ("It becomes:\n[ ] Beta(8, 8)\n[x] Beta(7, 9)", "It becomes: ○ Beta(8, 8) ○ Beta(7, 9)"),
    ("Is it greedy?\n○ yes ○ no", "Is it greedy? ○ yes ○ no"),
    ("What is G?\n1.5\n2\n2.5", "What is G? ○ 1.5 ○ 2 ○ 2.5"),
    (r"Which? \begin{choices}\choice 1 \CorrectChoice 2\end{choices}", "Which? ○A 1 ○B 2"),
]
CLUTTER = [
    ("Let\nG = r + γ G.   (3)\nFind G.", "Let\nG = r + γ G.\nFind G."),
    ("Data.\n(a) Find G.   (4)\n(b) Why? [2M, CO1]", "Data. {a[4] Find G.} {b[2] Why?}"),
    ("Q.1 (b) An agent gets 2. Find G.", "1 {b An agent gets 2. Find G.}"),
    ("Q4a) An agent gets 2. Find G.", "4 {a An agent gets 2. Find G.}"),
    ("Q1(a) = 2 and Q1(b) = 3. Which?", "Q1(a) = 2 and Q1(b) = 3. Which?"),
    ("Exercise 8 (4 punti)\nFind G.", "8[4] Find G."),
    ("## Problem 2: a trial (12 pts)\n\nFind G.", "2<a trial>[12] Find G."),
    ("Q3. Discount 0.9\nFind G.", "3 Discount 0.9\nFind G."),
    ("2031-02-q72031Q07Banditshard4 pts\n\nFind G.", "2031-02-q7<Bandits>[4] Find G."),
    ("Question 5: . . . . . . . . . .\nFind G = ______\n\nPage 3 of 9", "5 Find G ="),
    ("Find G.\nSolution: 1 + 2 = 3,\n\nso 3.", "Find G."),
    ("Data.\n(a) Find G.\nAnswer: 3\n(b) Why? (Answer: 4)", "Data. {a Find G.} {b Why?}"),
    ("Data.\n(a) Why?\n(b) How?\n\n**Solution**\n(a) 3\n(b) 4", "Data. {a Why?} {b How?}"),
    (r"Find G. \begin{solution}It is 3.\end{solution}", "Find G."),
    ("![](mdp.png)\n\nFigure 1: The MDP.\n\nFind V.", "figure Figure 1: The MDP. ¶ Find V."),
    ("Rewards: ``` t 1 2 a1 1 0 ``` Find G.", "Rewards:\nt 1 2 a1 1 0\nFind G."),
    (
        "An agent walks along a corridor and is paid a reward of\n2 on each step.\n- left: 1\n- right: 3",
        "An agent walks along a corridor and is paid a reward of 2 on each step.\nleft: 1\nright: 3",
    ),
]


@pytest.mark.parametrize(("source", "expected"), PARTS + [(text, text) for text in NOT_PARTS] + OPTIONS + CLUTTER)
def test_one_question(source, expected):
    assert outlines(source) == [expected]
    assert outlines("\ufeff" + source.replace("\n", "\r\n") + "\r\n\r\n") == [expected]


@pytest.mark.parametrize(
    "table",
    [
        "| | L | R |\n|---|--:|---|\n| s1 | 1 | |\n| **s2** | | −4 |",
        "\tL\tR\ns1\t1\t\ns2\t\t-4",
        ",L,R\ns1,1,\ns2,,-4",
        ";L;R\ns1;1;\ns2;;-4",
        "      L     R\ns1    1\ns2         -4",
        "```\n      L     R\n---------------\ns1    1\ns2         -4\n```",
        "+----+---+----+\n|    | L | R  |\n+====+===+====+\n| s1 | 1 |    |\n| s2 |   | -4 |\n+----+---+----+",
        r"\begin{tabular}{c|cc} & L & R\\\hline s1 & $1$ & \\ s2 & & $-4$\end{tabular}",
        r"\[\begin{array}{ccc} & L & R\\ s1 & 1 & \\ s2 & & -4\end{array}\]",
        "<table><tr><th></th><th>L</th><th>R</th></tr><tr><td>s1</td><td>1</td><td></td></tr>"
        "<tr><td>s2</td><td></td><td>-4</td></tr></table>",
    ],
)
def test_every_form_of_a_table_keeps_its_blanks(table):
    assert outlines(f"The values:\n{table}\nFind V.") == ["The values: ¶ |L|R // s1|1| // s2||-4 ¶ Find V."]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "run  states  rewards\n1    A B C   1 0 2\n2    B C     3 4",
            "run|states|rewards // 1|A B C|1 0 2 // 2|B C|3 4",
        ),
        ("discount    0.9\nstep size   0.1", "discount 0.9\nstep size 0.1"),
        ("from \\ to   A   B\nA           0   1", "from / to|A|B // A|0|1"),
        ("s\\a   L   R\nA     0   1", "s/a|L|R // A|0|1"),
        ("A B\nleft 1 2\nright 3 4", "|A|B // left|1|2 // right|3|4"),
        ("t   | 1 2 3\narm | 2 1 1", "t|1|2|3 // arm|2|1|1"),
        ("arm;mean\nA;0,5\nB;0,4", "arm|mean // A|0,5 // B|0,4"),
        ("| s' | p(s' | s) |\n|--|--|\n| x | 1 |", "s'|p(s' | s) // x|1"),
        ("Arm       Mean reward\nRed arm   75 %", "Arm|Mean reward // Red arm|75 %"),
        ("s  r    s  r\nA  1    C  3\nB  2", "s|r // A|1 // B|2 // C|3"),
        ("s  V            s  π\nA  1            A  L\nB  2            B  R", "s|V // A|1 // B|2 ¶ s|π // A|L // B|R"),
        ("          ′\ns    a   s    r\nA    go  B    1", "s|a|s'|r // A|go|B|1"),
    ],
)
def test_other_tables(table, expected):
    assert outlines(table) == [expected]


def test_aligned_tables_with_random_blanks():
    chance = random.Random(1)
    for _ in range(200):
        rounds, width = chance.randint(3, 12), chance.randint(6, 9)
        played = [chance.randrange(3) for _ in range(rounds)]
        rows = [["round", *map(str, range(1, rounds + 1))]] + [
            [f"a{arm}", *(str(chance.randint(-20, 20)) if choice == arm else "" for choice in played)]
            for arm in sorted(set(played))
        ]
        align = chance.choice([str.ljust, str.rjust, str.center])
        source = "\n".join(row[0].ljust(8) + "".join(align(cell, width) for cell in row[1:]) for row in rows)
        assert outlines(source) == [" // ".join(map("|".join, rows))], source


RETURN, REGRET = "Rewards 1, 2, 3. Find G.", "Means 0.1, 0.4; pulls 3, 7. Regret?"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"{RETURN}\n\n{REGRET}", [f"{RETURN} ¶ {REGRET}"]),
        (f"{RETURN}\n\n---\n\n{REGRET}", [RETURN, REGRET]),
        (f"Quiz 4\n\n1. {RETURN}\n2. {REGRET}", [f"1 {RETURN}", f"2 {REGRET}"]),
        (f"Q1. {RETURN}\nAnswer: 6\nQ2. {REGRET}", [f"1 {RETURN}", f"2 {REGRET}"]),
        (f"# Returns\n{RETURN}\n\n# Bandits\n{REGRET}", [f"<Returns> {RETURN}", f"<Bandits> {REGRET}"]),
        (f"Q1. {RETURN}\nQ2. {REGRET}\n\nSolutions\n\nQ1. It is 6.\nQ2. 0.9", [f"1 {RETURN}", f"2 {REGRET}"]),
        (
            f"Use γ = 1 throughout.\nExercise 1\n{RETURN}\nExercise 2\n{REGRET}",
            [f"1 Use γ = 1 throughout. ¶ {RETURN}", f"2 Use γ = 1 throughout. ¶ {REGRET}"],
        ),
        (
            "Problem 1\nA pays 1, 2 or 3.\n(a) Find V.\nProblem 2\nTake the MDP of Problem 1.\n(a) Find Q.",
            ["1 A pays 1, 2 or 3. {a Find V.}", "2 A pays 1, 2 or 3. ¶ Take the MDP of Problem 1. {a Find Q.}"],
        ),
    ],
)
def test_several_questions(source, expected):
    assert outlines(source) == expected


def test_questions_come_out_of_a_chapter_alone():
    prose = "".join(f"On topic {name}\n\n{'Values improve as the agent acts. ' * 30}\n\n" for name in "ABCDEFGHIJKL")
    found = outlines(f"{prose}Self-test\n\nWhat is a policy?\n\n{REGRET}\n\nSummary\n\nThat was chapter 9.")
    assert found == ["<Self-test> What is a policy?", REGRET]


def test_a_section_spans_its_source():
    source = f"Q1. {RETURN}\nQ2. {REGRET}\n(a) Why?\n(b) How?\n"
    first, second = read(source)
    assert source[first.start : first.end] == f"Q1. {RETURN}"
    assert [source[part.start : part.end] for part in second.children] == ["(a) Why?", "(b) How?"]


def texts(section):
    yield section.title
    for block in section.blocks:
        if isinstance(block, Table):
            assert len({len(row) for row in block.rows}) == 1
            yield from (cell for row in block.rows for cell in row)
        else:
            yield block.caption if isinstance(block, Figure) else block.text
    yield from (option.text for option in section.options)
    for child in section.children:
        yield from texts(child)


def test_shredded_input_keeps_its_places_and_shows_no_private_sign():
    chance = random.Random(2)
    sources = [source for source, _ in PARTS + OPTIONS + CLUTTER] + list("\n\t|{}$\\*_#%`\f")
    for _ in range(1500):
        source = "".join(piece[chance.randrange(len(piece)) :] for piece in chance.sample(sources, 5))
        try:
            found = read(source)
        except InputError:
            continue
        for text in (text for question in found for text in texts(question)):
            assert len(text.chars) == len(text.places)
            assert all(0 <= place < len(source) for place in text.places)
            assert not re.search("[\ue000-\uf8ff]", text.chars), source


@pytest.mark.parametrize(
    "unit",
    ["{", "\\frac{", "\\sqrt", "x^", "\\begin{tabular}", "\\def\\a{\\a\\a}\\a", "(a) ", "**a ", "\\[", "-", " \n"],
)
def test_endless_nesting_and_repetition_do_not_hide_the_question(unit):
    found = read("Find G.\n\n$" + unit * 3000 + "$")
    assert "Find G." in outline(found[0])


@pytest.mark.parametrize("header", ["#   from   to", "row   next   prob.", "state   → dry   → wet"])
def test_a_header_may_hold_signs(header):
    [question] = read(f"Log:\n\n{header}\n1   0.5    0.5\n2   0.1    0.9\n\nFind V.")
    assert [len(block.rows) for block in question.blocks if isinstance(block, Table)] == [3]
