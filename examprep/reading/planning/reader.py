"""Questions that give the rewards or the dynamics: returns, backups, sweeps and exact values."""

from dataclasses import replace
from itertools import pairwise

import sympy

from examprep.problem.fields import changed
from examprep.problem.model import HERE
from examprep.problem.question import Part
from examprep.reading.audit import is_essay
from examprep.reading.clauses import says, tagged
from examprep.reading.paper import Doubt, Paper, Passage, Piece
from examprep.reading.parameters import Parameters
from examprep.reading.planning import symbols
from examprep.reading.planning.asides import take_asides
from examprep.reading.planning.corridors import add_steps, drawn_row
from examprep.reading.planning.discounts import name_discount
from examprep.reading.planning.drafts import model_part, scope_tokens, stream_part
from examprep.reading.planning.equations import take_equations
from examprep.reading.planning.facts import ANY, END, Facts
from examprep.reading.planning.literals import literal_sheets
from examprep.reading.planning.methods import Method
from examprep.reading.planning.model import Model
from examprep.reading.planning.names import Names
from examprep.reading.planning.passages import read_passage
from examprep.reading.planning.requests import UNREAD, Want, wants_of
from examprep.reading.planning.sweeps import sweeps_in
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.planning.tables import Table


class Reader:
    """Reads the whole question at once, since a name may first be plain in its last part."""

    def __init__(self, paper: Paper) -> None:
        sentences = [sentence for passage in paper.passages for sentence in passage.sentences]
        for sentence in sentences:
            take_equations(sentence)
            name_discount(sentence)
        self.parameters = Parameters(paper)
        self.sweeps = {passage: sweeps_in(passage) for passage in paper.passages}
        self.swept: dict[Piece, int] = {}
        self.names = names = Names(paper)
        tables = {
            each: [Table(sheet, names) for sheet in (*each.sheets, *literal_sheets(each))] for each in paper.passages
        }
        row = drawn_row(paper.stem, names)
        symbols.add_certain_names(sentences, names)
        names.find()
        for passage in paper.passages:
            take_asides(passage)
        self.wants = self._wants(paper)
        self.facts: dict[Passage, Facts | Doubt] = {}
        known = Facts()
        for passage in paper.passages:
            wants = [want for piece in paper.pieces if passage in piece.scope for want in self.wants[piece]]
            try:
                facts = self.facts[passage] = read_passage(passage, tables[passage], names, known, wants)
                if passage is paper.stem:
                    add_steps(row or (names.declared if passage.has("in-a-row") else []), names, facts)
                known = replace(
                    known,
                    rows=known.rows + facts.rows,
                    plans=known.plans | facts.plans,
                    Q=known.Q | facts.Q,
                    unfinished=known.unfinished or facts.unfinished,
                )
            except Doubt as doubt:
                self.facts[passage] = doubt

    def _wants(self, paper: Paper) -> dict[Piece, list[Want]]:
        """A part's own; or those above it, as in "Find the return (a) for γ = 1"; or those of the part before it."""
        wants: dict[Piece, list[Want]] = {}
        above: dict[Passage, list[Want]] = {}
        for piece in paper.pieces:
            wants[piece] = wants_of(piece.requests, self.names) or self._closing_wants(piece.own, is_symbolic=True)
            if not wants[piece] and piece.scope[1:] and not piece.own.has("ask", "wh", "explain"):
                outer = piece.scope[-2]
                if outer not in above:
                    asked = [each for each in outer.sentences if each.is_request][-1:]
                    above[outer] = wants_of(asked, self.names) or self._closing_wants(outer, is_symbolic=False)
                wants[piece] = above[outer]
            if (
                not wants[piece]
                and self.sweeps[piece.own]
                and not piece.scope[1:]
                and not any(map(is_essay, piece.requests))
            ):
                wants[piece] = [] if piece.own.has("wh", "askable", "policy-iteration") else [Want("V")]
            if not wants[piece] and piece.earlier and _only_changes_data(piece) and not piece.own.has("comparing"):
                wants[piece] = wants[piece.earlier[-1]]
        return wants

    def _closing_wants(self, passage: Passage, is_symbolic: bool) -> list[Want]:
        """A request may be a bare phrase at the end: "G_0:", "Return from the start"."""
        for sentence in passage.sentences[-1:]:
            has_symbol = any(symbols.letter_of(token) and len(token.base) == 1 for token in sentence.tokens)
            is_data = any(token.is_value and not token.use for token in sentence.tokens)
            if not (sentence.is_request or is_data) and (has_symbol or not is_symbolic):
                found = wants_of([sentence], self.names)
                sentence.is_request = bool(found)
                return found
        return []

    def part(self, piece: Piece) -> Part:
        wants = [want for want in self.wants[piece] if want.quantity != UNREAD]
        unread = [f"This was not understood: {want.index}." for want in self.wants[piece] if want.quantity == UNREAD]
        is_learning = self.parameters.values("alpha", piece) and any(
            want.quantity in ("V", "Q", "policy") for want in wants
        )
        if not wants or is_learning:
            return Part()
        try:
            part = self._draft(piece, wants)
            if self.parameters.values("epsilon", piece) and part.policy not in (None, "epsilon-greedy"):
                raise Doubt("It is not clear what ε is for.")
        except Doubt as doubt:
            part = Part(ask=[*dict.fromkeys(want.quantity for want in wants)], doubts=[str(doubt)])
        return self.parameters.applied(changed(part, unread=unread, gamma=self._unstated_discount(piece, part)), piece)

    def _unstated_discount(self, piece: Piece, part: Part) -> sympy.Expr | None:
        """A symbol for "in closed form"; the 0.5 of "and with 0.5 instead?"; or that of a part that is being redone."""
        own, before = piece.own, piece.earlier[-1] if piece.earlier else None
        free = [
            t
            for t in own.tokens
            if t.kind == "number" and not t.use and not t.has("signed", "percent") and 0 < t.value < 1
        ]
        if part.gamma is not None:
            return part.gamma
        for request in piece.requests:
            if any(
                says([word], "in", "through") and name.has("gamma") and not name.use
                for word, name in pairwise(request.tokens)
            ):
                return sympy.Symbol("gamma")
        if before and len(free) == 1 and part.rewards and before.own.has("gamma") and own.has("same-again"):
            return free[0].take("discount factor")
        if self.parameters.values("gamma", piece):
            return None
        if own.has("in-symbols") and tagged(scope_tokens(piece), "gamma"):
            return sympy.Symbol("gamma")
        is_redone = before and self.wants[piece] is self.wants[before]
        return next(iter(self.parameters.values("gamma", before)), None) if before and is_redone else None

    def _own_facts(self, passage: Passage) -> Facts:
        facts = self.facts[passage]
        if isinstance(facts, Doubt):
            raise facts
        return facts

    def _facts(self, piece: Piece) -> Facts:
        """Those of its scope, with what earlier parts have added. What they changed lasts only after "suppose now"."""
        facts = Facts()
        for passage in piece.scope[:-1]:
            facts = facts.then(self._own_facts(passage))
        for other in piece.earlier:
            added = self.facts[other.own]
            if isinstance(added, Doubt) or ((None, None) in added.plans and (facts.rows or not facts.plans)):
                continue
            is_lasting = any(each.has("from-now") and not each.is_request for each in other.own.sentences)
            if not added.changes(facts) or (is_lasting and not piece.own.has("original")):
                facts = facts.then(added)
        return facts.then(self._own_facts(piece.own))

    def _draft(self, piece: Piece, wants: list[Want]) -> Part:
        facts, own = self._facts(piece), self._own_facts(piece.own)
        if piece.scope[1:] and piece.own.has("figure") and not (own.keys or piece.scope[0].has("figure")):
            raise Doubt("This part is about a figure, which cannot be read.")
        states = {state for want in wants for state in want.states}
        is_alone = not (facts.rows or facts.V or facts.Q) and len(states) < 2
        if (None, None) in facts.plans and not own.rows and (is_alone or (own.plans and piece.scope[1:])):
            return stream_part(piece, facts, wants, self.names)
        every_want = [want for each in self.wants.values() for want in each]
        facts = facts.without_banned().with_action({action for want in every_want for action in want.actions})
        if len(facts.sources) == 1 and facts.sources[0] in self.names.weak - {
            state for want in every_want for state in want.states
        } - facts.landings - set(facts.V):
            facts = facts.homeless()  # the casino of "At the casino, betting pays 2. Find V(s)"
        tokens = scope_tokens(piece)
        has_future = facts.V or tagged(tokens, "gamma", "forever", "undiscounted") or facts.landings - {END}
        model = Model(
            facts,
            home=self._home(facts, every_want),
            implied=self.names.implied,
            needs_landings=bool(has_future) and any(want.quantity not in ("mean", "R") for want in wants),
            is_endless=bool(tagged(tokens, "forever")) and not (facts.landings or facts.plans or facts.sources[1:]),
            has_edges=not tagged(tokens, "chance", "even") and bool(facts.policy or tagged(tokens, "best")),
        )
        return model_part(piece, model, Method(piece, model, own, self.sweeps, self.swept), wants, self.names)

    def _home(self, facts: Facts, wants: list[Want]) -> str:
        """The state meant where none is named: the one asked about, or else the one that nothing leads to."""
        if facts.sources and all(state is not None for state, _ in facts.keys):
            return facts.sources[0]
        asked = [state for want in wants for state in want.states]
        taken = {*facts.landings, *facts.V, *facts.terminal, *facts.sources, ANY}
        free = [state for state in self.names.states if state not in taken]
        return next(
            iter(
                [
                    *(state for state in asked if state in free),
                    *asked,
                    *facts.sources,
                    *(state for state in free if state not in self.names.weak),
                ]
            ),
            HERE,
        )


def _only_changes_data(piece: Piece) -> bool:
    """As "And for γ = 0.5?" and "Do the same for the policy that always waits" do."""
    has_news = any(token.is_value or token.has(ACTION, "undiscounted") for token in piece.own.tokens)
    is_bare = all(
        not is_essay(request) and (request.has("same-again") or all(t.tags or t.kind != "word" for t in request.tokens))
        for request in piece.requests
    )
    return has_news and is_bare and not piece.own.has(STATE)
