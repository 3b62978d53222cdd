import pypdfium2
import pytest

import examprep
from examprep.marking.slips import all_slips
from examprep.practice.papers import answer_key
from examprep.practice.revision import revision_sheet
from examprep.rendering.formats import render_document

LATEX = r"""\section*{Question 3}
A bandit has true means $\mu_1=0.6$ and $\mu_2 = 0.4$.
\begin{tabular}{l|cc}
Arm & Pulls & Successes \\ \hline
$a_1$ & 10 & 7 \\
$a_2$ & 5 & 2
\end{tabular}
\begin{enumerate}
\item Compute the pseudo-regret. (2 points)
\item Compute the UCB1 index $\bar x_i + \sqrt{\frac{2\ln t}{n_i}}$ of each arm. (3 points)
\end{enumerate}"""


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_revision_sheet_has_two_pages(paper, width):
    document = pypdfium2.PdfDocument(examprep.sheet(paper=paper))
    assert [round(page.get_width()) for page in document] == [width, width]


def test_a_topic_has_its_own_formulas_examples_and_traps():
    text = " ".join(examprep.sheet(format="text", topics=["bandits"]).split())
    for expected in ("Gap:", "UCB1 bonus:", "= 2.2", "Beta(5, 2)", "The best arm adds no regret"):
        assert expected in text
    assert "Bellman" not in text


def test_a_personal_sheet():
    slip = next(slip for slip in all_slips() if slip.id == "max-in-sarsa")
    text = " ".join(render_document(revision_sheet(kinds=["sarsa"], slips=[slip], cards=["v-and-q"]), "text").split())
    for expected in ("its target has no max", "One SARSA update", "takes one input"):
        assert expected in text
    assert "UCB" not in text


def test_where_the_solutions_go():
    def paper(solutions):
        return pages(examprep.sheet(["return-with-tail", "td-one-step"], solutions=solutions))

    assert "65" not in "".join(paper("none"))
    assert "65" in paper("inline")[0].partition("Question 2")[0]
    assert ["65" in page for page in paper("back")][:2] == [False, True]
    assert "followed by a reward" not in "".join(paper("only"))
    assert paper("none")[0].count("[1 mark]") == 3
    assert "5 marks" in paper("none")[0]


def test_handouts_bear_their_variants_names():
    printed = pages(examprep.sheet(examprep.generate("return", 3, seed=1), handouts=True))
    assert [f"Variant return-00{number}" in page for number, page in enumerate(printed, 1)] == [True] * 3


def test_latex_keeps_its_formulas_and_loses_its_commands():
    markdown = examprep.sheet([LATEX], "markdown")
    assert r"\sqrt{\frac{2\ln t}{n_i}}" in markdown
    assert "| 10 | 7 |" in markdown
    assert not any(command in markdown for command in ("tabular", "item", "Question 3"))


def test_a_problem_file_without_words_prints_its_data():
    text = examprep.sheet(["examprep: 1\ngamma: 0.5\nrewards: [7, 8]\nparts: [{ask: return, marks: 2}]"], "text")
    assert all(expected in text for expected in ("0.5", "7, 8", "Find the return.", "[2 marks]"))


def test_users_text_stays_text():
    text = 'The rewards are 1 and 2. With γ = 0.5, find the return. <script>x</script> #read("a") $\\nosuch{b}$'
    assert "<script>" not in examprep.sheet([text], "html", title="<script>")
    page = pages(examprep.sheet([text]))[0]
    assert '#read("a")' in page
    assert r"\nosuch{b}" in page


def test_a_long_question_runs_on_to_the_next_page():
    rows = "\n".join(f"  a{i}: {{mean: 0.5, pulls: {1000 + i}}}" for i in range(70))
    assert "1069" in "".join(pages(examprep.sheet([f"examprep: 1\nbandit:\n{rows}\nparts: [{{ask: regret}}]"]))[1:])


def test_a_key_opens_with_just_the_answers():
    problem = "examprep: 1\ngamma: 0.5\nrewards: [{}, 4]\nparts: [{{label: a, ask: return}}]"
    questions = [question for first in (1, 5) for question in examprep.parse(problem.format(first))]
    front = pages(render_document(answer_key(questions), "pdf"))[0]
    assert "3" in front and "7" in front and "Answers" in front and "0.5" not in front


def test_a_heading_with_marks_is_not_printed_twice():
    text = "Question 1 (2 points)\nAn episode has the rewards 2, 5 and 3. With γ = 0.5, find the return."
    printed = " ".join(examprep.sheet([text], "text").split())
    assert (printed.count("Question 1"), "[2 marks]" in printed) == (1, True)
