"""The words around an answer, by what they do to it."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIONS = _words(
    "not no never neither nor none cannot can't cant isn't isnt aren't wasn't don't dont doesn't doesnt didn't won't "
    "wont wouldn't shouldn't couldn't except excluding avoid avoids avoided unlike nope doubt disagree "
    "kidding joking nicht kein pas niet ikke inte non não nie"
)
RETRACTIONS = _words("wrong incorrect false mistake impossible ignore unlikely rejected unknown scratch disregard")
REJECTIONS = _words(
    "worse worst suboptimal loses bad inferior other nothing drop drops eliminate eliminated reject discard skip stop "
    "beaten dominated away"
)
# What follows one of these is a second answer, even inside a remark.
ALTERNATIVES = _words(
    "or else otherwise maybe perhaps possibly alternatively actually wait could might oops sorry correction either"
)
BOUNDS = _words(
    "less more greater smaller larger bigger higher lower fewer least most above below between within exceeds exceed "
    "beyond upto than range unless"
)
SCALINGS = _words(
    "twice double doubled triple half halved halves third thirds quarter quarters tenths hundredths hundred thousand "
    "million billion thousands millions dozen inverse reciprocal opposite complement negated negative "
    "minus plus times factorial power"
)
CONCLUSIONS = _words("so therefore thus hence giving consequently finally")
REASONS = _words("because since as where given using assuming when if due which whose while whereas cause bc cos")
PREPOSITIONS = _words("after over in at for on per from by with under during across before through via against")
LINKS = _words(
    "is are was be it's its that's equals equal gives give yields becomes become get gets got obtain remains stays"
)
# A number straight after one of these names a thing: "arm 2", "step 3".
INDEXED = _words(
    "arm action state step episode round time iteration sweep part question machine option lever bandit visit trial"
)
# Only these may stand right beside a value. Any other word might change it, so a person decides.
QUANTITIES = _words(
    "answer ans result value values regret return reward rewards payoff mean average estimate index ucb bound score "
    "probability prob chance chances likelihood error td target trace ratio weight total sum utility worth loss cost "
    "expectation gap bonus posterior q-value td-error state-value action-value threshold discount factor solution"
)
HARMLESS = QUANTITIES | _words(
    "about approx approximately around roughly nearly almost circa ca exactly precisely just simply only still now "
    "then also again always indeed clearly probably maybe perhaps think guess believe say have has had find found "
    "obtained computed calculated expect expected final new updated overall altogether cumulative discounted rounded "
    "truncated exact ish the an a i we it my our this each both all unit units point points pts pt step steps round "
    "rounds pull pulls plays episode episodes sweeps iterations timesteps dollars dollar euros euro eur usd pounds "
    "coins clicks wins successes utils here respectively too unchanged "
    "lost loses earns receives collects incurs pays positive optimal thanks accumulates accumulated contributes shows "
    "suffers earned received collected incurred gains gained scores estimated averages totals makes made reaches "
    "takes needs requires lose earn receive collect incur pay gain accumulate need "
    "definitely certainly obviously surely likely presumably actually basically essentially effectively really "
    "hopefully suppose reckon um uh hmm ok okay well yes lol qed please sir correct right net long-run "
    "tokens credits marks chips gold utility utilities bits nats trials samples times visits moves actions updates "
    "rupees rs yuan yen pesos francs kr chf gbp inr bucks punkte puntos pontos punti environ etwa ungefähr aprox"
)
# What a sentence may call its value, as in "1.71 is the highest index".
DESCRIPTIONS = HARMLESS | _words(
    "what best highest largest maximum true sample empirical upper confidence pseudo td state action arm greedy "
    "first-visit every-visit n-step q-learning sarsa should would will must needed required enough necessary"
)
EARLIER = _words("old initial initially previous previously starting original")
# Labels of values that are given or on the way, and so are not the answer when another value stands beside them.
WORKING = _words(
    "gamma γ alpha α epsilon ε lambda λ delta δ Δ mu μ n t k c r gap gaps bonus target error mean pulls count "
    "reward old prior max ln log"
)
# One of these tells what a number in a remark is, if not a second answer.
EXPLAINING = (QUANTITIES | WORKING | INDEXED | EARLIER | PREPOSITIONS) - _words("answer ans result solution") | _words(
    "was not than of vs versus see eq equation page slide lecture chapter table rule formula discount rate q v td prior"
)
NUMBERS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
]  # fmt: skip
TENS = {"thirty": 3, "forty": 4, "fifty": 5, "sixty": 6, "seventy": 7, "eighty": 8, "ninety": 9}
ORDINALS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
