"""Hoeffding's inequality, and the guarantees of UCB1 that follow from it (Auer, Cesa-Bianchi and Fischer, 2002)."""

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, exp, ln, sqrt, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.solving.bandits.bonuses import is_ucb1
from examprep.solving.bandits.record import Arms, Seen, pulls, rounds
from examprep.solving.bandits.regret import gap, gaps
from examprep.solving.rules import Convention, rule
from examprep.solving.work import Work

SIDES = Convention(
    "hoeffding",
    {"one-sided": "Hoeffding's bound is for a deviation on one side.", "two-sided": "Hoeffding's bound is two-sided."},
)
TERMS = Convention(
    "ucb-bound",
    {"leading": "UCB1's bound is its leading term, in ln T.", "full": "UCB1's bound includes the constant 1 + π²/3."},
)
LARGEST_DECAY = 10**5  # of n u², in exp(-2 n u²)


@rule("Hoeffding's bound", "δ", n="n", margin="u")
def one_sided_risk(n: Operand, margin: Operand) -> Operand:
    return exp(-(2 * n * margin**2))


@rule("Hoeffding's bound, two-sided", "δ", n="n", margin="u")
def two_sided_risk(n: Operand, margin: Operand) -> Operand:
    return 2 * one_sided_risk(n, margin)


@rule("Hoeffding's margin (m = 1 or 2 sides)", "u", n="n", risk="δ", sides="m")
def hoeffding_margin(n: Operand, risk: Operand, sides: Operand) -> Operand:
    return sqrt(ln(sides / risk) / (2 * n))


@rule("Pulls for a margin (m = 1 or 2 sides)", "n", margin="u", risk="δ", sides="m")
def hoeffding_pulls(margin: Operand, risk: Operand, sides: Operand) -> Operand:
    return ln(sides / risk) / (2 * margin**2)


@rule("UCB1's bound on a worse arm's pulls", "E[n_i]", rounds="T", gap="Δ_i")
def leading_pulls_bound(rounds: Operand, gap: Operand) -> Operand:
    return 8 * ln(rounds) / gap**2


@rule("UCB1's full bound on a worse arm's pulls", "E[n_i]", rounds="T", gap="Δ_i", pi="π")
def full_pulls_bound(rounds: Operand, gap: Operand, pi: Operand) -> Operand:
    return leading_pulls_bound(rounds, gap) + 1 + pi**2 / 3


@rule("UCB1's regret bound", "E[R_T]", rounds="T", gaps=["Δ_i"])
def leading_regret_bound(rounds: Operand, gaps: Operand) -> Operand:
    return total(8 * ln(rounds) / gap for gap in gaps)


@rule("UCB1's full regret bound", "E[R_T]", rounds="T", gaps=["Δ_i"], pi="π")
def full_regret_bound(rounds: Operand, gaps: Operand, pi: Operand) -> Operand:
    return leading_regret_bound(rounds, gaps) + (1 + pi**2 / 3) * total(gaps)


def hoeffding(work: Work, arm: Seen) -> tuple[Name, sympy.Expr]:
    """Whichever of the risk, the margin and the pulls is not given."""
    margin, risk = work.setup.margin, work.setup.risk
    if margin is None and risk is None:
        raise Missing("margin", "the margin, or else the risk, of Hoeffding's bound")
    if margin is not None and margin.is_positive is False:
        raise Unsolvable(f"The margin must be above 0, not {number_text(margin)}.")
    if risk is not None and risk.is_number and not 0 < risk <= 1:
        raise Unsolvable(f"The risk is a chance above 0 and at most 1, not {number_text(risk)}.")
    is_two_sided = work.convention(SIDES) == "two-sided"
    sides, bound = sympy.Integer(2 if is_two_sided else 1), two_sided_risk if is_two_sided else one_sided_risk
    work.reason(
        "For rewards between 0 and 1, δ bounds the chance that the mean of n of them is "
        f"{'more than u from' if is_two_sided else 'more than u below'} the true mean.",
        leads=True,
    )
    if risk is None and margin is not None:
        n = pulls(work, arm)
        if (n * margin**2).is_number and n * margin**2 > LARGEST_DECAY:
            raise Unsolvable(f"The bound is below exp(-{LARGEST_DECAY:,}), too small to write down.")
        return Name("δ", (arm.name,)), arm.step(work, "δ", bound, n=n, margin=margin)
    work.show(bound)
    if margin is None:
        value = arm.step(work, "u", hoeffding_margin, n=pulls(work, arm), risk=risk, sides=sides)
        return Name("u", (arm.name,)), sympy.expand_log(value, force=True) if value.free_symbols else value
    if arm.count is not None:
        raise Unsolvable("The margin, the risk and the pulls are all given. Leave out the one to find.")
    needed = arm.step(work, "n", hoeffding_pulls, margin=margin, risk=risk, sides=sides)
    if needed.is_number:
        needed = sympy.ceiling(needed)
        work.reason(f"Pulls come whole, so {needed} are needed.")
    return Name("n", (arm.name,)), needed


def pulls_bound(work: Work, arms: Arms, arm: Seen) -> sympy.Expr:
    inputs = {"rounds": work.once(_horizon, arms), "gap": gap(work, arms, arm)}
    if inputs["gap"] == 0:
        raise Unsolvable(f"{arm.name} is a best arm, and UCB1 bounds only the pulls of worse ones.")
    if work.convention(TERMS) == "full":
        return arm.step(work, "E[n]", full_pulls_bound, **inputs, pi=sympy.pi)
    return arm.step(work, "E[n]", leading_pulls_bound, **inputs)


def regret_bound(work: Work, arms: Arms) -> sympy.Expr:
    horizon, worse = work.once(_horizon, arms), [each for each in gaps(work, arms).values() if each != 0]
    if work.convention(TERMS) == "full":
        bound = work.step("bound", Name("E[R_T]"), full_regret_bound, rounds=horizon, gaps=worse, pi=sympy.pi)
    else:
        bound = work.step("bound", Name("E[R_T]"), leading_regret_bound, rounds=horizon, gaps=worse)
    work.reason("The sum is over the worse arms, and bounds the expected regret from above: it grows only as ln T.")
    if worse and all(each.is_number for each in (horizon, *worse)) and bound > (worst := horizon * max(worse)):
        work.note(f"At this horizon the bound says nothing: always playing the worst arm loses {number_text(worst)}.")
    return bound


def _horizon(work: Work, arms: Arms) -> sympy.Expr:
    if not is_ucb1(work.setup):
        raise Unsolvable("These bounds hold for UCB1's own bonus, not for another `c` or `bonus`.")
    horizon = work.setup.horizon
    if horizon is None and any(arm.count is None for arm in arms.all):
        raise Missing("horizon", "the number of rounds T")
    horizon = rounds(work, arms) if horizon is None else horizon
    if (horizon - 1).is_negative:
        raise Unsolvable(f"The bounds need at least one round, not {number_text(horizon)}.")
    return horizon
