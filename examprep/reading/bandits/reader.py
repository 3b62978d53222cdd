"""Reading questions on bandits: the facts that hold for a part, what it asks, and the problem that they make."""

from dataclasses import replace
from operator import attrgetter

import sympy

from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.reading.bandits.asks import asks_of
from examprep.reading.bandits.chatter import take_agreeing, take_prices
from examprep.reading.bandits.checks import doubts
from examprep.reading.bandits.conflicts import conflicts
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.entering import as_one_run, entered
from examprep.reading.bandits.evidence import gather
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.leftovers import overlooked
from examprep.reading.bandits.misreadings import misreadings
from examprep.reading.bandits.names import GROUPS, REST, Names
from examprep.reading.bandits.places import numbers_in, spots_in, tagged_spots
from examprep.reading.bandits.qualifiers import qualified
from examprep.reading.bandits.requests import Request, method_in
from examprep.reading.bandits.settings import settings
from examprep.reading.bandits.theory import theory_part
from examprep.reading.bandits.wishes import wishes
from examprep.reading.facts.parameters import Parameters
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Paper, Piece
from examprep.reading.sentences.references import cited
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token, take

PASSING = ("round", "window", "log-time", "rounded", "k", "remainder")  # said of one part only
EVENTS = ("rewards", "pull")
PLAYS = ("pulls", "pull", "chance", "remainder", "left")
ADDING = ("continues", "too", "also", "together", "combined", "overall")
IDLE = ("again", "ask", "wh", "plain", "common", "determiner", "name", "arm", "owner", "parameter", "epsilon", "link")
BINARY = ("thompson", "prior", "posterior", "flat", "success", "drawn")  # signs that rewards are 0 or 1
SHORT = 9  # words


class Reader:
    def __init__(self, paper: Paper) -> None:
        self.foreign = set(filter(_is_foreign, paper.pieces))
        self.names, self.facts = (Names(), []) if len(self.foreign) == len(paper.pieces) else gather(paper)
        self.parameters = Parameters(paper)
        self.is_binary = any(each.has(*BINARY) for each in paper.passages)
        self.asked: dict[Piece, list[Request]] = {}

    def part(self, piece: Piece) -> Part:
        if theory := theory_part(piece):
            return self.parameters.applied(theory, piece)
        if piece in self.foreign:
            return Part()
        asked = self.asked[piece] = wishes(piece, self.names) or self._repeated(piece)
        if not asked:
            return Part()
        facts = self._facts(piece)
        is_regret = all("regret" in each.quantity for each in asked) and not piece.has("minimise", "cost")
        run = as_one_run(facts) if is_regret else []
        facts = run or facts
        book = entered(["1"] if run else self.names.all, facts, self.is_binary)
        context = Context(piece, facts, book, self.parameters.applied(Part(), piece))
        asks = asks_of(asked, context)
        part = self.parameters.applied(Part(**settings(context, asks)), piece)
        take_agreeing(context)
        take_prices(context, asks)
        piece.doubts += [*doubts(part, context), *conflicts(context), *misreadings(context)]
        piece.doubts += [*overlooked(context, self.names), *qualified(asked, asks, context)]
        return _with_step_sizes(part, context)

    def _repeated(self, piece: Piece) -> list[Request]:
        """ "And if c = 0.5?" and "Do likewise for B" ask again what the part before asked."""
        words = [word for line in piece.requests for word in line.tokens]
        before = self.asked.get(piece.earlier[-1], []) if piece.earlier and _refers_back(words, piece) else []
        arms = list(dict.fromkeys(self.names.among(words).values()))
        done = {arm for request in before for arm in request.arms}
        is_changed = _changes_case(words, piece) or any(fact.passage is piece.own for fact in self.facts)
        if arms and done and done.isdisjoint(arms) and all(map(_is_idle, words)):
            before = [replace(request, arms=arms) for request in before if request.arms]
        elif not is_changed or any(request.arms and arms and request.arms != arms for request in before):
            return []
        take(tagged(words, "wh", "again") if before else [], "what is asked")
        if has(words, "method", "policy", "even", "in-turn", "always"):
            return [_by_other_method(request, words) for request in before]
        return before

    def _facts(self, piece: Piece) -> list[Fact]:
        """Those of its own scope, and those of earlier parts that were no mere suppositions and are not replaced."""
        own = [fact for fact in self.facts if fact.passage in piece.scope]
        stated = {(fact.role, fact.arm) for fact in own if not fact.is_later and fact.role not in EVENTS}
        earlier = {other.own for other in piece.earlier if not other.own.has("instead")}
        carried = [fact for fact in self.facts if fact.passage in earlier and fact.role not in PASSING]
        carried = [fact for fact in carried if fact.is_later or (fact.role, fact.arm) not in stated]
        facts = self._without_other_plays(_without_undone(own, carried, piece), piece)
        favoured = [fact.passage for fact in sorted(facts, key=attrgetter("start")) if fact.role == "greedy"]
        facts = [fact for fact in facts if fact.role != "greedy" or fact.passage is favoured[-1]]
        if sole := next((fact for fact in own if len(self.names.all) > 1 and _is_sole(fact, own)), None):
            sole.is_loose = False
            others = [fact for fact in facts if fact.role == "pull" or (fact.role == "pulls" and fact.arm)]
            facts = [fact for fact in facts if fact is sole or fact not in others]
            only = Token("word", "only", sole.start, sole.start)
            facts.append(Fact("pulls", sympy.S.Zero, [only], sole.passage, REST))
        return sorted(facts, key=attrgetter("start"))

    def _without_other_plays(self, facts: list[Fact], piece: Piece) -> list[Fact]:
        """A part that asks for the regret of its own way of playing does not add it to another."""
        plays = [fact for fact in facts if fact.role in PLAYS and (fact.arm or fact.role != "pulls")]
        own = [fact for fact in plays if fact.passage is piece.own]
        is_whole = any(fact.role != "pulls" or fact.arm in GROUPS for fact in own)
        is_whole |= not own and piece.own.has("even", "in-turn", "epsilon-greedy")
        is_added = any(fact.is_later for fact in own if fact.role == "pulls") or says(piece.own.tokens, *ADDING)
        is_added |= piece.own.has("afterwards") and not any(fact.role == "remainder" for fact in own)
        if not is_whole or is_added or not all(each.quantity == "regret" for each in self.asked[piece]):
            return facts
        is_rival = piece.own.has("instead", "learner") or says(piece.own.tokens, "would", "had")
        is_rival &= not any(fact.role == "remainder" for fact in own)
        others = [fact for fact in plays if fact not in own and (is_rival or fact.passage not in piece.scope)]
        passages = {fact.passage for fact in others}
        rounds = [fact for fact in facts if fact.role in ("pulls", "horizon") and fact not in plays]
        if any(fact.passage is piece.own for fact in rounds):
            others += [fact for fact in rounds if fact.passage in passages]
        return [fact for fact in facts if fact not in others]


def _refers_back(words: list[Token], piece: Piece) -> bool:
    is_short = 0 < len(words) < SHORT and not has(words, "precision")
    is_other = any(other in piece.earlier[:-1] for other in cited(piece).values()) or has(words, "regret", "index")
    return (is_short or has(words, "again", "pronoun") or says(words, "it")) and not is_other


def _changes_case(words: list[Token], piece: Piece) -> bool:
    """By a number, by another way of playing, or by "after both" when the part before asked about some rounds."""
    has_number = any(token.use and (token.is_value or token.kind == "ordinal") for token in piece.own.tokens)
    is_all = any(says(here.after(2), "both", "all", "whole") for here in tagged_spots(words, "up-to"))
    return has_number or is_all or (has(words, "again", "pronoun") and has(words, "even", "in-turn", "always"))


def _by_other_method(request: Request, words: list[Token]) -> Request:
    kept = [word for word in request.words if not word.has("method", "even", "best")]
    return replace(request, method=method_in(words), words=kept + words)


def _is_idle(word: Token) -> bool:
    """Whether it asks for nothing of its own."""
    return word.kind != "word" or word.use is not None or (word.has(*IDLE) and not word.has("askable", "danger"))


def _without_undone(own: list[Fact], carried: list[Fact], piece: Piece) -> list[Fact]:
    """A part that tells of pulls "instead", or supposes them as an earlier part did, undoes those told before."""
    events = [fact for fact in own if fact.passage is piece.own and fact.role in EVENTS]
    before = [fact for fact in carried if fact.role in EVENTS]
    is_rival = any(map(_is_supposed, before)) and any(map(_is_supposed, events)) and not piece.own.has("continuing")
    is_redone = any(has(line.tokens[:2], "redo") for line in piece.requests)
    is_redone &= not any(each.is_later for each in events)
    is_instead = is_redone or piece.own.has("instead")
    if not events or not (is_rival or is_instead or piece.own.has("restart")):
        return own + carried
    told = [fact for fact in own if fact.role == "rewards" and fact not in events and is_instead]
    is_lone = len(told) == 1 == len(told[0].value) and not events[0].is_later
    news = [fact for fact in told if fact.is_later or is_lone]
    if news and not (len(news) == len(events) == 1 and len(news[0].tokens) == len(events[0].tokens)):
        raise Doubt("It is not clear which rewards this part replaces.")
    if len(undone := news or before) == len(events) == 1:
        events[0].arm = events[0].arm or undone[0].arm
    passages = {fact.passage for fact in before}
    return [fact for fact in own + carried if fact not in news and fact.passage not in passages]


def _is_sole(fact: Fact, facts: list[Fact]) -> bool:
    """Whether it gives one arm every pull: "all 80 nights", "20 times and nothing else"."""
    if fact.role != "pulls" or fact.arm in (None, *GROUPS) or fact.passage is not facts[-1].passage:
        return False
    plays = [each for each in facts if each.role in ("pulls", "pull") and each.passage is fact.passage and each.arm]
    if len(plays) > 1 or any(each.role == "remainder" for each in facts):
        return False
    places = (here for here in numbers_in(fact.passage.sentences) if here.token is fact.tokens[0])
    is_unbounded = not any(each.role in ("pulls", "horizon") and each is not fact for each in facts)
    return any(_is_all(here, is_unbounded) for here in places)


def _is_all(count: Spot, is_unbounded: bool) -> bool:
    """The 80 of "all 80 nights" or, where no other count is given, the 30 of "the regret of playing B 30 times"."""
    is_priced = any(says(here.after(3), "of", "from", "comes from") for here in tagged_spots(count.lead, "regret"))
    is_priced &= is_unbounded and not has(count.tokens, "leftover")
    return is_priced or says(count.previous, "all") or has([*count.lead, *count.after(4)], "solely")


def _is_supposed(fact: Fact) -> bool:
    """Whether it is told after "if" or "suppose"."""
    places = (here for here in spots_in(fact.passage.sentences) if here.token is fact.tokens[0])
    return any(says(here.before(here.at), "if", "suppose", "supposing", "assume") for here in places)


def _is_foreign(piece: Piece) -> bool:
    """States, returns and discounts belong to the other families, unless a bandit or its method is named."""
    words = [token for passage in piece.scope for token in passage.tokens]
    has_next_state = any(token.base in ("s", "S") and token.sup == "'" for token in words)
    prizes = tagged_spots(words, "prize")
    has_return = any(says(here.token, "return") and says(here.previous, "that", "each") for here in prizes)
    has_states = any(map(_speaks_of_states, tagged_spots(words, "state", "undiscounted")))
    has_states |= has_next_state or has_return
    is_foreign = has_states or (has(words, "foreign") and not has(words, "averaging"))
    return is_foreign and not has(words, "ucb", "thompson", "regret", "posterior", "bandit")


def _speaks_of_states(here: Spot) -> bool:
    is_verb = says(here.token, "state", "states") and here.following.has("determiner", "wh", "each")
    return not is_verb and not says(here.token, "stated", "stating")


def _with_step_sizes(part: Part, context: Context) -> Part:
    """A sample average has no step size, even where the question gives one for another estimate."""
    own = context.piece.own
    is_own = own.has("alpha") or any(fact.passage is own for fact in context.stated("alpha"))
    if part.alpha is None or not context.averaged or (is_own and not own.has("averaging")):
        return part
    plain = {id(ask) for ask in context.averaged}
    asks = [ask if id(ask) in plain else changed(ask, alpha=part.alpha) for ask in part.asks]
    return changed(part, ask=asks, alpha=None)
