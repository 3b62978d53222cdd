"""The checks that follow the families' readings: parts side by side, the second opinion, and stand-in names."""

from examprep.problem.file import load
from examprep.problem.question import Part
from examprep.reading.checks import coherence, opinion, plausibility
from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.sentences.paper import paper
from examprep.reading.sentences.tokens import take
from examprep.reading.sentences.vocabulary import vocabulary
from examprep.solving.engine import rerun
from tests.reading.verdicts import solved_parts


def doubts(*parts):
    return [part.doubts for part in coherence.with_doubts(list(parts))]


def piece(text):
    [section] = questions(open_document(text, "question.txt"))
    return paper(section, vocabulary("bandits")).pieces[0]


def test_a_part_after_an_unread_one_is_doubted():
    assert doubts(Part(ask="posterior", doubts=["?"]), Part(ask="posterior-mean")) == [["?"], [coherence.AFTER_UNREAD]]


def test_an_essay_or_a_later_unread_part_stops_nothing():
    assert doubts(Part(kind="essay"), Part(ask="V"), Part(ask="Q", doubts=["?"])) == [[], [], ["?"]]


def test_an_unread_part_does_not_stop_another_section():
    assert doubts(Part(label="1.a", ask="V", doubts=["?"]), Part(label="2.a", ask="Q")) == [["?"], []]


def test_an_unread_subpart_stops_the_next_part():
    assert all(doubts(Part(label="b.i", ask="V", doubts=["?"]), Part(label="c", ask="Q")))


def test_two_parts_read_as_one_problem_are_both_doubted():
    assert all(doubts(Part(label="a", ask="V", sweeps=2), Part(label="b", ask="V", sweeps=2)))


def test_parts_that_differ_in_data_or_go_on_are_not_alike():
    assert not any(doubts(Part(ask="V", sweeps=1), Part(ask="V", sweeps=2), Part(ask="V", sweeps=2, continues=True)))


def test_the_second_opinion_objects_only_to_an_unlikely_quantity():
    request = piece("Two coins have true means 0.5 and 0.7, and each was tossed 10 times. Compute the regret.")
    assert opinion.doubts(request, {"posterior"})
    assert not opinion.doubts(request, {"regret"})
    assert not opinion.doubts(request, {"baseline"})


def test_a_stand_in_name_is_not_given_as_the_questions_own():
    text = "Q-learning: the current Q-value is 2, the reward is 1, the best next Q-value is 4, α = 0.5, γ = 0.5. New Q?"
    [answer] = solved_parts(text)[0]["answers"]
    assert (answer["of"], answer["value"]) == ([], 2 + 0.5 * (1 + 0.5 * 4 - 2))


def test_a_printed_s_and_a_are_kept():
    text = "Q(s, a) = 2, the reward is 1, the best next Q-value is 4, α = 0.5, γ = 0.5. Update Q(s, a) by Q-learning."
    assert solved_parts(text)[0]["answers"][0]["of"] == ["s", "a"]


def test_an_answer_that_is_none_of_the_options_is_doubted():
    text = "The rewards are 2 and 4, and gamma = 0.5. The return is\n(A) 3\n(B) {}\n(C) 6"
    assert solved_parts(text.format(4))[0]["option"] == "B"
    assert solved_parts(text.format(5))[0]["reason"] == "The answer would be none of the options."
    assert solved_parts(text.format("none of these"))[0]["status"] == "solved"


def plausibility_doubts(text, *parts):
    *earlier, trial = rerun(load(f"examprep: 1\ngamma: 0.5\nparts: [{', '.join(parts)}]")[0]).parts
    request = piece(text)
    take(request.own.tokens, "data")
    return plausibility.doubts(request, trial, earlier)


def test_a_stated_parameter_must_play_a_part():
    text, data = "With epsilon = 0.5, what is V(s)?", "ask: V(s), epsilon: 0.5, Q: {s: {l: 1, r: 3}}"
    assert plausibility_doubts(text, f"{{{data}, policy: greedy}}")
    assert not plausibility_doubts(text, f"{{{data}, policy: epsilon-greedy}}")


def test_a_supposition_must_change_the_answer():
    text, first = "What would the return be had the rewards been swapped?", "{ask: return, rewards: [1, 2]}"
    assert plausibility_doubts(text, first, first)
    assert not plausibility_doubts(text, first, "{ask: return, rewards: [2, 1]}")
