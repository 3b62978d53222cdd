"""Reading questions on bandits: the facts that hold for a part, what it asks, and the problem that they make."""

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.bandits.asks import Context, asks_of
from examprep.reading.bandits.evidence import gather
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.ledger import ledger
from examprep.reading.bandits.requests import Request, requests
from examprep.reading.bandits.settings import settings
from examprep.reading.bandits.theory import theory_part
from examprep.reading.paper import Paper, Passage, Piece
from examprep.reading.parameters import Parameters
from examprep.reading.tokens import take
from examprep.solving.engine import rerun

PASSING = ("round", "window", "log-time", "hint")  # said of one part only


class Reader:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.names, self.facts = gather(paper)
        self.parameters = Parameters(paper)
        self.asked: dict[Piece, list[Request]] = {}

    def part(self, piece: Piece) -> Part:
        if theory := theory_part(piece):
            return self.parameters.applied(theory, piece)
        asked = self.asked[piece] = requests(piece, self.names) or self._repeated(piece)
        if not asked or _is_foreign(piece):
            return Part()
        facts = self._facts(piece)
        book = ledger(self.names.all, facts, any(p.has("thompson", "prior", "posterior", "flat", "success", "distribution") for p in self.paper.passages))
        given = self.parameters.applied(Part(), piece)
        context = Context(piece, book, facts, given, self.names)
        asks = asks_of(asked, context)
        part = Part(ask=list(asks), **settings(context, asks))
        part = _with_step_sizes(self.parameters.applied(part, piece), context)
        _check_ties(part, piece)
        return part

    def _repeated(self, piece: Piece) -> list[Request]:
        """ "And if c = 0.5?" asks again what the part before it asked."""
        has_news = any(token.use and token.is_value for token in piece.own.tokens)
        is_short = sum(len(line.tokens) for line in piece.requests) < 9
        if not piece.earlier or not has_news or not (is_short or any(line.has("again", "pronoun") or "it" in line.text.split() for line in piece.requests)):
            return []
        return self.asked.get(piece.earlier[-1], [])

    def _facts(self, piece: Piece) -> list[Fact]:
        """Those of its own scope, and those of earlier parts that were not mere suppositions."""
        own = [fact for fact in self.facts if fact.passage in piece.scope]
        stated = {(fact.role, fact.arm) for fact in own if not fact.is_later and fact.role not in ("rewards", "pull")}
        earlier: list[Passage] = [other.own for other in piece.earlier if not other.own.has("instead")]
        if piece.own.has("instead"):
            earlier = [p for p in earlier if not any(f.passage is p and f.role in ("rewards", "pull") for f in self.facts)]
        carried = [
            fact
            for fact in self.facts
            if fact.passage in earlier
            and fact.role not in PASSING
            and (fact.is_later or (fact.role, fact.arm) not in stated)
        ]
        return sorted(own + carried, key=lambda fact: fact.start)


def _is_foreign(piece: Piece) -> bool:
    """States and discounts belong to the other families, unless the text names a bandit or one of its methods."""
    words = [token for passage in piece.scope for token in passage.tokens]
    is_ours = any(word.has("ucb", "thompson", "regret", "posterior") or word.text.casefold().startswith(("bandit", "arm")) for word in words)
    has_states = any(word.has("state") and word.text not in ("State", "v") or (word.kind == "call" and word.base in "Qq" and len(word.items) > 1) for word in words)
    return any(word.has("foreign") for word in words) or (has_states and not is_ours)


def _check_ties(part: Part, piece: Piece) -> None:
    """We give every tied arm. A rule that breaks ties otherwise than at random is harmless only if there is no tie."""
    for line in (line for passage in piece.scope for line in passage.sentences if line.has("tie")):
        words = line.tokens[line.tokens.index(line.tagged("tie")[0]) :][:12]
        rule = [word for word in words if word.has("danger", "best", "recent") or word.kind == "ordinal" or word.text.startswith(("alphabet", "favo", "earl", "lower", "smaller", "left"))]
        take(rule, "how ties are broken")
        chooses = [changed(ask, find="choice") for ask in part.asks if ask.quantity in ("choice", "probability", "expected-reward", "ucb", "regret") and (ask.method or ask.quantity == "ucb")]
        chooses = [changed(ask, method=ask.method or "ucb") for ask in chooses]
        answers = rerun(Question(parts=[changed(part, ask=list(chooses))])).parts[0].answers if rule and chooses else []
        if any(a.quantity == "choice" and len(a.value) > 1 for a in answers) or (rule and any("explor" in ask.quantity for ask in part.asks)):
            piece.doubts.append("Arms tie here, and the question's own rule for ties cannot be applied.")


def _with_step_sizes(part: Part, context: Context) -> Part:
    """A sample average has no step size, even where the question gives one for another estimate."""
    if part.alpha is None or not context.averaged or context.piece.own.has("alpha") and not context.piece.own.has("averaging"):
        return part
    asks = [ask if any(ask is each for each in context.averaged) else changed(ask, alpha=part.alpha) for ask in part.asks]
    return changed(part, ask=list(asks), alpha=None)
