"""Questions that give the rewards or the dynamics: returns, backups, sweeps and exact values."""

from dataclasses import replace
from itertools import pairwise

from examprep.problem.fields import changed
from examprep.problem.model import HERE
from examprep.problem.question import Part
from examprep.reading.facts.parameters import Parameters
from examprep.reading.facts.runs import MOST_STEPS
from examprep.reading.planning.asides import take_asides
from examprep.reading.planning.asking import wants_by_part
from examprep.reading.planning.corridors import drawn_row, whole_row
from examprep.reading.planning.dice import weigh_faces
from examprep.reading.planning.discounts import name_discount, unstated_discount
from examprep.reading.planning.drafts import model_part, scope_tokens, stream_part
from examprep.reading.planning.equations import call_subscripted, take_equations
from examprep.reading.planning.facts import END, Facts
from examprep.reading.planning.literals import literal_sheets
from examprep.reading.planning.methods import Method
from examprep.reading.planning.model import Model
from examprep.reading.planning.names import Names
from examprep.reading.planning.passages import read_passage
from examprep.reading.planning.phrasing import simplify
from examprep.reading.planning.qualifiers import check_qualifiers
from examprep.reading.planning.schedules import Progress
from examprep.reading.planning.sizes import check_periods
from examprep.reading.planning.spellings import respell
from examprep.reading.planning.sweeps import Sweeps, sweeps_by_passage
from examprep.reading.planning.symbols import add_certain_names
from examprep.reading.planning.syntax import STATE
from examprep.reading.planning.tables import Table, table
from examprep.reading.planning.wants import UNREAD, Want
from examprep.reading.sentences.clauses import Tokens, clause, tagged
from examprep.reading.sentences.paper import Doubt, Paper, Passage, Piece
from examprep.reading.sentences.spots import says

MOST_PARTS = 60
LONGEST_SENTENCE = 2 * MOST_STEPS + 100  # tokens


class Reader:
    """Reads the whole question at once, since a name may first be plain in its last part."""

    def __init__(self, paper: Paper) -> None:
        sentences = [sentence for passage in paper.passages for sentence in passage.sentences]
        if len(paper.pieces) > MOST_PARTS or any(len(sentence.tokens) > LONGEST_SENTENCE for sentence in sentences):
            raise Doubt(f"A question may have up to {MOST_PARTS} parts, and a list up to {MOST_STEPS} numbers.")
        for sentence in sentences:
            simplify(sentence)
        weigh_faces(sentences)
        respell(sentences)
        for sentence in sentences:
            call_subscripted(sentence)
            take_equations(sentence)
            name_discount(sentence)
        self.parameters = Parameters(paper)
        self.sweeps = sweeps_by_passage(paper)
        self.swept: dict[Piece, int] = {}
        self.names = names = Names(paper)
        tables = {
            each: [table(sheet, each, names) for sheet in (*each.sheets, *literal_sheets(each))]
            for each in paper.passages
        }
        for passage, each in ((key, each) for key, found in tables.items() for each in found if not key.has("exact")):
            if isinstance(each, Progress) and each.asked == (self.sweeps[passage] or Sweeps(each.asked)).count > 0:
                self.sweeps[passage] = Sweeps(each.asked, is_total=True)
        names.row = drawn_row(paper.stem, names)
        add_certain_names(sentences, names)
        names.find()
        for sentence in sentences:
            take_asides(sentence)
        self.wants = wants_by_part(paper, names, self.sweeps)
        self.facts: dict[Passage, Facts | Doubt] = {}
        names.row = whole_row(paper.stem, names)
        self._read(paper, tables)

    def _read(self, paper: Paper, tables: dict[Passage, list[Table]]) -> None:
        known = Facts()
        for passage in paper.passages:
            wants = [want for piece in paper.pieces if passage in piece.scope for want in self.wants[piece]]
            try:
                facts = self.facts[passage] = read_passage(passage, tables[passage], self.names, known, wants)
            except Doubt as doubt:
                self.facts[passage] = doubt
            else:
                known.rows += facts.rows
                known.plans = facts.plans | known.plans
                known.Q |= facts.Q

    def part(self, piece: Piece) -> Part:
        wants = [want for want in self.wants[piece] if want.quantity != UNREAD]
        unread = [f"This was not understood: {want.index}." for want in self.wants[piece] if want.quantity == UNREAD]
        quantities = list(dict.fromkeys(want.quantity for want in wants))
        if not wants or (self.parameters.values("alpha", piece) and {"V", "Q", "policy"} & set(quantities)):
            return Part()  # a step size means learning from experience
        try:
            part = self._draft(piece, wants)
            check_qualifiers(piece, wants, has_policy=bool(part.policy))
            check_periods(piece)
            is_explored = self.parameters.values("epsilon", piece) and (part.policy or piece.own.has("epsilon"))
            if is_explored and part.policy != "epsilon-greedy":
                raise Doubt("It is not clear what ε is for.")
            if "P" in quantities and all(row.chance is None and row.reward is None for row in part.model or []):
                raise Doubt("No transition probabilities were found.")
        except Doubt as doubt:
            part = Part(ask=[*quantities], doubts=[str(doubt)])
        if part.gamma is None:
            is_redone = bool(piece.earlier) and self.wants[piece] is self.wants[piece.earlier[-1]]
            part = changed(part, gamma=unstated_discount(piece, self.parameters, is_redone))
        part = self.parameters.applied(changed(part, unread=unread), piece)
        is_number_wanted = any(says(request.tokens, "numerical", "numeric", "number") for request in piece.requests)
        if is_number_wanted and part.gamma is not None and part.gamma.is_Symbol and "solution" not in quantities:
            raise Doubt("A number is asked for, but the discount factor is not given.")
        return part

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
        are_several = len({state for want in wants for state in want.states}) > 1
        pairs = (pair for request in piece.requests for pair in pairwise(request.tokens))
        are_several |= any(word.has("every") and noun.has("state-noun") for word, noun in pairs)
        is_alone = not (facts.rows or facts.V or facts.Q or are_several)
        if (None, None) in facts.plans and not own.rows and (is_alone or (own.plans and piece.scope[1:])):
            return stream_part(piece, facts, wants, self.names)
        if (None, None) in facts.plans and are_several:
            raise Doubt("It is not clear which state each reward belongs to.")
        model = self._model(piece, facts, needs_landings=any(want.quantity not in ("mean", "R") for want in wants))
        self._check_states(model, wants)
        return model_part(piece, model, Method(piece, model, own, self.sweeps, self.swept), wants, self.names)

    def _check_states(self, model: Model, wants: list[Want]) -> None:
        """If a state that is asked about was missed, what was said of it may have gone to another."""
        asked = {state for each in self.wants.values() for want in each for state in want.states}
        if any(want.quantity == "V" and not want.states for want in wants) and not model.plans:
            asked.update(self.names.declared)
        known = {"s", *model.states, *model.acting, *model.terminal, *model.facts.V}
        if len(asked) > 1 and model.outcomes and (missing := asked - known):
            raise Doubt(f"It is not clear what happens in {min(missing)}.")
        placed = {*asked, *self.names.declared, *model.facts.landings, *model.facts.V, *model.terminal}
        for state in (state for state in model.facts.sources if model.actions and not model.actions_in(state)):
            if state not in placed:
                raise Doubt(f"It is not clear whether {state} is a state or an action.")

    def _model(self, piece: Piece, facts: Facts, needs_landings: bool) -> Model:
        wants = [want for part, each in self.wants.items() for want in each if not part.wants_words]
        wants = sorted(wants, key=lambda want: not want.actions)  # a state that has an action is surely no landing
        asked = [state for want in wants for state in want.states if want.quantity != "P" or want.index]
        facts = facts.without_banned().with_action({action for want in wants for action in want.actions})
        is_vague = len(facts.sources) == 1 and facts.sources[0] in self.names.weak - {*asked, *facts.landings, *facts.V}
        if is_vague and facts.landings.isdisjoint(asked) and set(asked) <= {"s"}:
            facts = facts.homeless()  # the casino of "At the casino, betting pays 2" may be only scenery
        acting = {state for want in wants if want.actions for state in want.states}  # even if it is called Stop
        unending = acting.intersection(self.names.terminal)
        facts = replace(facts, terminal=[state for state in facts.terminal if state not in unending])
        tokens = scope_tokens(piece)
        if not tagged(tokens, "chance", "even") and (facts.policy or tagged(tokens, "best")):
            facts = facts.with_moves_as_actions()
        if any(_pays_on_entry(line.tokens) for passage in piece.scope for line in passage.sentences):
            facts = facts.paid_on_entry()
        has_future = facts.V or tagged(tokens, "gamma", "forever", "undiscounted") or facts.landings - {END}
        return Model(
            facts,
            home=self._home(facts, asked),
            implied=self.names.implied,
            needs_landings=needs_landings and bool(has_future),
        )

    def _home(self, facts: Facts, asked: list[str]) -> str:
        """The state meant where none is named: the one asked about, or else the one that nothing leads to."""
        if facts.sources and all(state is not None for state, _ in facts.keys):
            return facts.sources[0]
        taken = {*facts.landings, *facts.V, *facts.terminal, *facts.sources}
        unplaced = [state for state in self.names.states if state not in taken and state not in self.names.weak]
        valued = [state for state in facts.V if state not in facts.landings and not facts.landings.isdisjoint(asked)]
        valued = [] if set(asked) & set(facts.V) else valued  # it is then the landing that is asked about
        return [*(state for state in asked if state not in taken), *valued, *asked, *facts.sources, *unplaced, HERE][0]


def _pays_on_entry(tokens: Tokens) -> bool:
    """As "rewards are paid on entering a state" says, of all the states at once."""
    places = [at for at, token in enumerate(tokens) if token.has("on-entry")]
    return any(not tagged(tokens[at : min(at + 4, clause(tokens, at).stop)], STATE) for at in places)
