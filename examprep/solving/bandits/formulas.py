"""Each bandit method's rules, in the order in which a student writes them."""

from examprep.solving import exploration
from examprep.solving.bandits import bonuses, estimates, gradient, policies, posteriors, regret, thompson, ucb
from examprep.solving.rules import Rule

RULES: dict[str, tuple[Rule, ...]] = {
    "ucb": (estimates.sample_mean, bonuses.ucb1_bonus, ucb.ucb_index),
    "thompson": (posteriors.beta_update, thompson.largest_draw),
    "posterior-mean": (posteriors.beta_update, posteriors.beta_mean),
    "greedy": (estimates.sample_mean,),
    "epsilon-greedy": (estimates.sample_mean, exploration.greedy_chance, exploration.exploring_chance),
    "softmax": (exploration.softmax_chance,),
    "gradient": (gradient.preference_chance, gradient.played_preference, gradient.other_preference),
    "optimal": (regret.best_mean, regret.gap_to_best, regret.pseudo_regret),
    "uniform": (policies.equal_chance,),
}
