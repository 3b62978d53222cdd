"""A method written out in symbols, from the very rules that solve it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Formula
from examprep.notation.names import Name
from examprep.problem.setup import Setup
from examprep.solving.bandits import bonuses, estimates
from examprep.solving.bandits import formulas as bandits
from examprep.solving.learning import formulas as learning
from examprep.solving.learning.methods import METHODS
from examprep.solving.planning import formulas as planning
from examprep.solving.rules import Rule
from examprep.solving.updating import move_towards
from examprep.solving.work import Work

RULES = bandits.RULES | learning.RULES | planning.RULES


def answer(work: Work) -> None:
    for rule in rules_for(work.setup, work.use):
        work.show(rule)
        work.answer("rule", Name("rule", (rule.title,)), (rule.text,))
    if work.setup.conventions:
        work.note("This is the usual form, whatever conventions the question fixes.")


def rules_for(setup: Setup, use: Callable[[Rule], Callable[..., Any]] = lambda rule: rule) -> tuple[Rule, ...]:
    """`use` gives what a replay puts in a rule's place, so that a slip can be written out too."""

    def in_use(rules: Iterable[Rule]) -> tuple[Rule, ...]:
        return tuple(rule if use(rule) is rule else replace(rule, compute=use(rule)) for rule in rules)

    method = _full_name(setup)
    if method in learning.RULES:
        base = METHODS.get(method) or METHODS[method.removeprefix("n-step-").removesuffix("-lambda")]
        table = "Q" if base.learns == "Q" else "V"
        return _spelled_out(in_use(learning.RULES[method]), table)
    if method in planning.RULES and not (setup.bandit and method in bandits.RULES):
        return in_use(planning.RULES[method])
    stated = {bonuses.ucb1_bonus: bonuses.bonus_rule(setup)[0]}
    if setup.alpha is not None:
        (update,) = in_use([move_towards])
        stated[estimates.sample_mean] = _rewritten(update, "Q(a)", old=_symbol("Q(a)"), target=_symbol("R"))
    return in_use(stated.get(rule, rule) for rule in bandits.RULES[method])


def _full_name(setup: Setup) -> str:
    method = setup.method
    if method is None:
        raise Missing("method", "the method whose rule is wanted")
    if setup.weights or setup.features or setup.minimise:
        raise Unsolvable("Rules are written out only for tables of values, and for rewards, not costs.")
    if setup.lam is not None and "lambda" not in method:
        method += "-lambda"
    if setup.n not in (None, 1) and not method.startswith("n-step"):
        method = f"n-step-{method}"
    if method not in RULES:
        raise Unsolvable(f"There is no rule for `{method}`. There is one for: {', '.join(RULES)}.")
    return method


def _spelled_out(rules: tuple[Rule, ...], table: str) -> tuple[Rule, ...]:
    """The solver updates in small steps (target, error, new value). The textbook joins them in one line."""
    entry, any_entry = ("Q(S, A)", "Q(s, a)") if table == "Q" else ("V(S)", "V(s)")
    has_trace = "e" in rules[-1].symbols.values()
    known, kept = {"old": _symbol(entry)}, []
    for rule in rules:
        if rule.result in ("target", "weighted"):
            known["target"] = known["unweighted"] = _filled(rule.formula, known)
        elif rule.result == "δ" and not has_trace:
            known["δ"] = _filled(rule.formula, known)
        elif rule.result == "new" and has_trace:
            kept.append(_rewritten(rule, any_entry, old=_symbol(any_entry)))
        else:
            kept.append(_rewritten(rule, entry if rule.result == "new" else rule.result, **known))
            if rule.result.startswith("G"):
                known["target"] = _symbol(rule.result)
    return tuple(kept)


def _rewritten(rule: Rule, result: str, **known: Formula) -> Rule:
    formula = _filled(rule.formula, known)
    return replace(rule, compute=lambda: formula, result=result, symbols={})


def _filled(formula: Formula, known: Mapping[str, Formula]) -> Formula:
    if formula.op == "symbol":
        return known.get(formula.args[0], formula)
    return Formula(formula.op, tuple(_filled(x, known) if isinstance(x, Formula) else x for x in formula.args))


def _symbol(text: str) -> Formula:
    return Formula("symbol", (text,))
