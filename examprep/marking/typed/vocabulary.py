"""The words that may stand around a chosen name or a distribution. Any other may undo it, so a person decides."""

import re
from collections.abc import Collection

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import Unreadable

_GRAMMAR = """a an the this that these those it its i me my we us our you your he she they them their one there here
    is are was were be been being am has have had do does did will would should shall must ought can need want let to
    of in on at for from by as into onto toward under per via and or then now next again also still just only simply
    always first once more most very much far so what which who when where how both either any all each every own
    itself same such upon up ahead back according based following therefore thus hence overall"""
_CHOOSING = """choose chose chosen choice select selection pick play pull take took taken try tried sample draw drew
    drawn use go goes went gone going move step head turn walk run travel proceed continue keep kept stick stay remain
    switch prefer preference preferable favour favor recommend recommendation suggest advise decide decision opt bet
    win won winner explore exploration exploratory exploit exploitation act perform execute apply follow get got give
    gave given yield return output achieve attain reach obtain make made come came end become became lead led point
    say said tell told show shown indicate think thought believe guess reckon suppose find found see look seem appear
    conclude conclusion answer ans result solution maximise maximize maximiser maximizer maximum max argmax arg offer
    serve display test visit push press buy order prescribe assign compute calculate calculation expect learn learnt
    converge update improve improvement change observe receive earn collect pay commit settle drive aim land identify
    determine pursue invest emerge prevail"""
_PRAISE = """best better good great high large big top optimal optimum optimistic greedy right correct proper
    promising likely probable probably certain definite clear obvious sure strict unique slight marginal evident
    natural final actual indeed exact safe strong dominant ideal sensible rational attractive profitable valuable
    superior deterministic perhaps maybe presumably hopefully ultimate basic real pretty quite fair new current narrow
    close easy comfortable favourite favorite"""
_THINGS = """arm action machine option bandit lever slot number no nr index indices indexes value estimate mean
    average score bound upper confidence bonus reward payoff probability chance posterior policy strategy rule
    algorithm method agent learner player robot gambler user state cell square direction way side path route round
    time timestep episode iteration trial case situation question part empirical true total term long immediate ucb
    lcb thompson ts sarsa td mc learning softmax epsilon eps pi mu theta gamma alpha beta star hat drug treatment ad
    advert advertisement banner button variant version design page restaurant cafe coin door channel server item
    product headline article movie road plan box urn candidate utility function table goal exit target wrt"""
_COURTESY = "ok okay well yes um uh hmm please thanks sir qed imo lol course"
_ABROAD = """bras brazo braço braccio hebel aktion acción ação azione der die das den el la le il lo ist es est é è
    wählen wähle wird gewählt choisit choisir elegir elige se antwort respuesta réponse risposta resposta"""
# Beside the name itself: none of these can make it the loser.
BESIDE_A_CHOICE = frozenset(f"{_GRAMMAR} {_CHOOSING} {_PRAISE} {_THINGS} {_COURTESY} {_ABROAD}".split()).union(
    words.NUMBERS, words.ORDINALS
)
_REASONING = """not never neither nor none nothing cannot yet even though although despite but however while whereas
    because since due owing with without within than rather instead over above below between against vs versus compare
    comparison relative if whether until till after before during about around through across off out down among
    amongst other another rest alternative else otherwise some many few little less least enough too already often
    rare seldom frequent twice half double almost nearly hardly barely approx approximate rough lot bit could may
    might sometimes possible potential whose why reason cause imply assume assumption consider low small short tiny
    wide tight near closer away late early old last previous prior initial start fast quick slow cheap huge
    significant equal tie break broken different difference gap margin similar beat exceed outweigh outperform
    dominate surpass overtake compensate offset boost inflate add plus minus sum increase decrease grow rise raise
    drop fall shrink reduce minimise minimize minimum min cost lose lost loss paid gain incur risk risky avoid hit
    bump fail failure success successful succeed uncertain uncertainty optimism face principle unexplored
    underexplored untried unplayed unpulled unvisited unsampled known know unknown information data evidence
    observation count history variance spread width interval radius distribution mass density mode rate ratio regret
    penalty negative positive infinite infinity inf discount factor future horizon cumulative terminal terminate wall
    cliff edge pit trap hole obstacle treasure grid corner row column battery energy finish avoidance bellman equation
    formula definition sqrt ln log exp root size criterion behaviour behavior random stochastic transition outcome
    click conversion profit money worth weight work hold matter help allow ensure guarantee produce provide bring put
    set depend shift flip cover check note notice remember like thing fact example lecture slide book hint
    respectively decimal place rounding percent enter leave stand lie arrive closest straight direct advantage benefit
    appeal balance trade tradeoff build carry contribute credit deserve effect encourage error extra force further
    gather idea ignore include interest involve kick lack lift limit measure miss neglect occur happen open optimise
    optimize overestimate underestimate peak performance phase position progress quality range rank record represent
    require respect satisfy seek sense single skew concentrate speak spend stage statistic strength support tend
    throughout tip track trust vary weak weigh zero anyway certainly currently alone along something everything
    anything fewer full hand immediately later myopic patient period plain previously recent soon simple steady
    temporary theory typical usual unless whereby bigger deplete empty rescue car engine overheat cool warm hot charge
    fuel price stock demand customer dealer card bust game slip wind lake"""
# What is said against a name, which a reason may only say of a rival.
BLAME = frozenset(["worse", "worst", "bad", "poor", "inferior", "suboptimal", "beaten", "dominated", "wrong", "loser"])
IN_A_REASON = BESIDE_A_CHOICE | BLAME | frozenset(_REASONING.split())
_BAYES = """parameter param shape conjugate conjugacy scipy stats likelihood bernoulli uniform flat bayes bayesian
    belief distributed pdf proportional propto pseudo heads tails post dist betadist dbeta bêta бета loi verteilung
    distribución"""
BESIDE_A_BETA = (IN_A_REASON - BLAME - {"other", "before", "unless", "flip"}) | frozenset(_BAYES.split())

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
