"""The words that may stand around a chosen name or a distribution. Any other may undo it, so a person decides."""

import re
from collections.abc import Collection

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import Unreadable

_GRAMMAR = """a according again ahead all also always am an and any are as at back based be been being both by can did
    do does each either every far first following for forever from had has have he hence here how i in into is it its
    itself just let me more most much must my need next now of on once one only onto or ought our overall own per same
    shall she should simply so still such that the their them then there therefore these they this those thus to toward
    under up upon us very via want was we were what when where which who will would you your"""
_CHOOSING = """achieve act advise aim ans answer appear apply arg argmax assign attain became become believe bet buy
    calculate calculation came change choice choose chose chosen collect come commit compute conclude conclusion
    continue converge decide decision determine display draw drawn drew drive earn emerge end execute expect exploit
    exploitation exploration exploratory explore favor favour find follow found gave get give given go goes going gone
    got guess head identify improve improvement indicate invest keep kept land lead learn learnt led look made make
    max maximise maximiser maximize maximizer maximum move observe obtain offer opt order output pay perform pick play
    point prefer preferable preference prescribe press prevail proceed pull pursue push reach receive reckon recommend
    recommendation remain result return run said sample say see seem select selection serve settle show shown solution
    stay step stick suggest suppose switch take taken tell test think thought told took travel tried try turn update
    use visit walk went win winner won yield"""
_PRAISE = """actual attractive basic best better big certain clear close comfortable correct current definite
    deterministic dominant easy entire evident exact fair favorite favourite final good great greedy high hopefully
    ideal indeed large likely main marginal maybe mere mostly narrow natural new obvious optimal optimistic optimum
    perhaps presumably pretty probable probably profitable promising proper pure obv obvs quite rational real right
    safe sensible slight sole strict strong superior sure top ultimate unique valuable"""
_THINGS = """action ad advert advertisement agent algorithm alpha arm article average bandit banner beta bonus bound
    box button cafe candidate case cell chance channel coin confidence design direction door drug empirical episode
    eps epsilon estimate exit function gambler gamma goal hat headline immediate index indexes indices item iteration
    lcb learner learning lever long machine mc mean method movie mu no nr number option page part path payoff pi plan
    player policy posterior probability product question restaurant reward road robot round route rule sarsa score
    server side situation slot softmax square star state strategy table target td term theta thompson time timestep
    total treatment trial true ts ucb upper urn user utility value variant version way wrt robbins monro"""
_COURTESY = "ok okay well yes um uh hmm please thanks sir qed imo lol course"
_ABROAD = """acción aktion antwort azione ação braccio bras brazo braço choisir choisit das den der die el elegir
    elige es est gewählt hebel il ist la le lo resposta respuesta risposta réponse se wird wähle wählen è é"""
# Beside the name itself: none of these can make it the loser.
BESIDE_A_CHOICE = frozenset(f"{_GRAMMAR} {_CHOOSING} {_PRAISE} {_THINGS} {_COURTESY} {_ABROAD}".split()).union(
    words.NUMBERS, words.ORDINALS
)
_REASONING = """about above accurate across add adjacent advantage after against allow almost alone along already
    alternative although among amongst amount another anything anyway apart appeal approx approximate around arrive
    ascend aside assume assumption attempt avoid avoidance away backup balance barely battery beat because before
    behavior behaviour belief bellman below benefit besides between beyond bigger bit book boost bootstrap border
    boundary break bring broken build bump bust but cancel cannot car card carry catch cause certainly charge cheap
    check click cliff climb closer closest coefficient column compare comparison compensate component concentrate
    confident consider considerable constant contribute conversion cool corner cost could count cover credit criterion
    cross cumulative currently customer danger dangerous data dealer decay decimal decline decrease decrement
    definition delay demand denominator density depend deplete descend deserve despite destination deviation
    difference different direct discount distance distribution divide dominate double doubt down drop due during early
    edge effect effective efficient else empty encourage energy engine enough ensure enter environment equal equation
    error escape especially essential evaluate evaluation even everything evidence example exceed exp experience
    explain extra face fact factor fail failure fall fast few fewer fill finish fit flip float force formula fraction
    frequency frequent fuel full further furthermore future gain gamble game gap gather general grid grow guarantee
    guidance half hand happen hardly help hint history hit hold hole horizon hot however huge hurt idea identical if
    ignore immediately imply important imprecise inaccurate incentive include increase increment incur inf infinite
    infinity inflate information initial instead insufficient interest interval involve jump justify kick know
    knowledge known lack lag lake last late later least leave lecture less level lie lift like likelihood limit little
    ln location log lookahead lose loss lost lot low many margin mass match matter may measure meet might min minimise
    minimize minimum minus miss mode model money moreover motivate multiply myopic near nearly necessary negative
    neglect neighbor neighbour neither never nevertheless noise noisy none nonetheless nor not note nothing notice
    noticeable numerator observation obstacle occur off offset often old open optimise optimism optimize other
    otherwise out outcome outperform outweigh over overcome overestimate overexplored overheat overtake owing paid
    parameter particular pass patient peak penalise penalize penalty percent percentage performance period phase pit
    place plain plus position positive possible potential precise predict prediction prevent previous previously price
    principle prior problem process produce profit progress proportion provide put quality quantity quick radius raise
    random range rank rare rate rather ratio reason recent record reduce reflect regardless regret relative relevant
    reliable remember remove repeat represent require rescue reset respect respectively rest reveal rise risk risky
    root rough rounding row satisfy save scale scarce seek seldom send sense separate sequence set setting share shift
    short shrink signal significant similar simple since single size skew slide slip slow small some something
    sometimes somewhat soon sparse speak spend spread sqrt stage stand standard start statistic steady stochastic
    stock stop straight strength substantial subtract succeed success successful successor suffer sufficient sum
    support surpass sweep system temporary tend terminal terminate than theory thing though through throughout tie
    tight till tilt tiny tip too track trade tradeoff trail trajectory transition trap treasure treat trigger trust
    twice typical uncertain uncertainty underestimate underexplored undersampled unexplored unknown unless unplayed
    unpulled unreliable unsampled unseen unsure untested until untried unvisited usual variance vary versus vs wait
    wall warm waste weak weigh weight whatever whenever whereas whereby wherever whether while whose why wide widen
    width wind with within without work worth yet zero"""
# What is said against a name, which a reason may only say of a rival.
BLAME = frozenset(["worse", "worst", "bad", "poor", "inferior", "suboptimal", "beaten", "dominated", "wrong", "loser"])
IN_A_REASON = BESIDE_A_CHOICE | BLAME | words.REASONS | frozenset(_REASONING.split())
_BAYES = """bayes bayesian bernoulli betadist bêta conjugacy conjugate dbeta dist distribución distributed flat heads
    hyperparameter loi param pdf post proportional propto pseudo scipy shape stats tails uniform verteilung бета"""
_NOT_THIS_ONE = "other than before old previous unless flip above below beyond near close apart besides unsure"
BESIDE_A_BETA = (IN_A_REASON - BLAME - set(_NOT_THIS_ONE.split())) | frozenset(_BAYES.split())

# Two letters or more, and no part of a symbol such as Q_t, UCB1 or N(a)
_WORD = re.compile(r"(?<![\w\\'^])(?<!state )(?:[^\W\d_α-ω]{2,}(?:'[a-z]+)?(?![\w(])|[^\x00-\u2e7f])")
_CONTRACTION = re.compile(r"(?:'s|'d|'ll|'ve|'re|'m)$")
_ENDING = re.compile(r"(?:s|es|ed|ing|ly|ally|er|est)$")


def check_known(text: str, known: frozenset[str], names: Collection[str] = ()) -> None:
    """Refuse text with a word that is neither known, in some form, nor part of a name."""
    for word in _WORD.findall(text.lower()):
        forms = _stems(word)
        if known.isdisjoint(forms) and forms.isdisjoint(names):
            raise Unreadable(f'the word "{word}" may change what the answer means')


def _stems(word: str) -> set[str]:
    word = "not" if word.endswith("n't") else _CONTRACTION.sub("", word)
    stem = _ENDING.sub("", word)
    if stem == word or len(stem) < 2:
        return {word}
    return {word, stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub(r"i$", "y", stem)}
