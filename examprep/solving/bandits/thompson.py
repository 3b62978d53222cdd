"""Thompson sampling: draw once from each posterior, and play the largest draw."""

from collections.abc import Mapping

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Formula, Operand, compare, total
from examprep.notation.names import Name
from examprep.solving.bandits.facts import MOST_PULLS, check_names
from examprep.solving.bandits.integrals import exact_chances, numerical_chances
from examprep.solving.bandits.posteriors import Beta, beta_mean, beta_text, posterior
from examprep.solving.bandits.record import Arms, by_arm
from examprep.solving.rules import rule
from examprep.solving.solution import Densities
from examprep.solving.work import Work

CHOICE = Name("A_{TS}")
EXACT_PULLS = 1500
BY_HAND = 12  # the highest power of x that is integrated on the board
PLACES = 9  # of a numerical chance
SMALLEST_PARAMETER = sympy.Rational(1, 1000)


@rule("Chance of the largest draw", "P(i)")
def largest_draw() -> Operand:
    """Shown in symbols only: `integrals` does the work."""
    return Formula("symbol", ("∫_0^1 f_i(x) Π_{j≠i} F_j(x) dx",))


@rule("Integral of Σ c x^k from 0 to 1", "P(i)", coefficients=["c_k"], powers=["k"])
def polynomial_integral(coefficients: Operand, powers: Operand) -> Operand:
    return total(c / (k + 1) for c, k in zip(coefficients, powers, strict=True))


def posteriors(work: Work, arms: Arms) -> dict[str, Beta]:
    return by_arm(work, arms.all, posterior)


def given_draws(arms: Arms) -> dict[str, sympy.Expr]:
    return {arm.name: arm.given.draw for arm in arms.all if arm.given.draw is not None and not arms.has_chosen}


def by_draws(work: Work, arms: Arms, draws: Mapping[str, sympy.Expr]) -> tuple[str, ...]:
    check_names(draws, arms.by_name)
    for name in arms.by_name:
        if name not in draws and arms.rounds < len(work.setup.history or []):
            raise Missing(f"history.{arms.rounds}.draws.{name}", f"the draw of arm {name} for pull {arms.rounds + 1}")
        if name not in draws:
            raise arms.by_name[name].missing("draw", "the draw")
    chosen = work.best(f"draws/{arms.rounds}", CHOICE, draws)
    work.reason("Thompson sampling plays the arm with the largest draw, whatever the posterior means are.")
    return chosen


def chances(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    """Each arm's chance of being played next."""
    betas = work.once(posteriors, arms)
    for name, parameters in betas.items():
        if not all(each.is_number and SMALLEST_PARAMETER <= each <= 2 * MOST_PULLS for each in parameters):
            raise Unsolvable(
                f"Thompson's chances need parameters that are numbers from 0.001 to {2 * MOST_PULLS:,}, "
                f"but {name} has {beta_text(parameters)}."
            )
    work.show(Densities(betas))
    work.reason(
        "Thompson sampling draws one sample from each posterior and plays the largest, so an arm's chance is that of "
        "its draw beating all the others. Here f is a posterior's density and F its distribution function.",
        leads=True,
    )
    work.show(largest_draw)
    found = work.use(integrated)(work, betas)
    rows = [(name, beta_text(each), beta_mean(*each), found[name]) for name, each in betas.items()]
    work.table(["Arm", "Posterior", "Mean", "Chance of being played"], rows)
    return found


def integrated(work: Work, betas: Mapping[str, Beta]) -> dict[str, sympy.Expr]:
    degree = total(a + b - 1 for a, b in betas.values())
    if degree - len(betas) > EXACT_PULLS or not all(x.is_Integer for each in betas.values() for x in each):
        work.note(f"These chances come from numerical integration, and are good to {PLACES} decimal places.")
        floats = numerical_chances([(float(a), float(b)) for a, b in betas.values()])
        return {name: sympy.Float(round(chance, PLACES)) for name, chance in zip(betas, floats, strict=True)}
    if degree - 1 <= BY_HAND:
        return _integrated_by_hand(work, betas)
    work.note("Each integrand is a polynomial, too long to write out, and is integrated exactly.")
    fractions = exact_chances([(int(a), int(b)) for a, b in betas.values()])
    return {name: sympy.Rational(chance) for name, chance in zip(betas, fractions, strict=True)}


def _integrated_by_hand(work: Work, betas: Mapping[str, Beta]) -> dict[str, sympy.Expr]:
    x = sympy.Symbol("x")
    scales = {name: a * sympy.binomial(a + b - 1, a) for name, (a, b) in betas.items()}
    densities = {
        name: scales[name] * x.as_poly() ** (a - 1) * (1 - x.as_poly()) ** (b - 1) for name, (a, b) in betas.items()
    }
    cdfs = {name: density.integrate() for name, density in densities.items()}
    integrands = {name: sympy.prod((cdfs[j] for j in betas if j != name), densities[name]) for name in betas}
    work.table(
        ["Arm", Name("f"), Name("F"), "Integrand"],
        [(name, *(column[name].as_expr() for column in (densities, cdfs, integrands))) for name in betas],
    )
    found = {}
    for name, integrand in integrands.items():
        terms = integrand.terms()[::-1]
        inputs = {"coefficients": [c for _, c in terms], "powers": [sympy.Integer(k) for (k,), _ in terms]}
        found[name] = work.step(f"thompson/{name}", Name("P", (name,)), polynomial_integral, **inputs)
    return found


def likeliest(work: Work, arms: Arms) -> tuple[str, ...]:
    chosen = work.best("likeliest", CHOICE, work.once(chances, arms))
    means = {name: beta_mean(*each) for name, each in work.once(posteriors, arms).items()}
    work.reason(f"So {' or '.join(chosen)} is the likeliest to be played, though any arm can be.")
    if any(compare(mean, means[chosen[0]]) > 0 for name, mean in means.items() if name not in chosen):
        work.note("That is not the arm with the highest posterior mean: the whole shape of each posterior counts.")
    return chosen
