"""What LaTeX's commands and environments stand for."""

from examprep.reading.documents.signs import BULLET, FRESH


def _names(listing: str) -> list[str]:
    return listing.split()


def _pairs(listing: str) -> dict[str, str]:
    words = _names(listing)
    return dict(zip(words[::2], words[1::2], strict=True))


SYMBOLS = _pairs(
    """alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta θ iota ι kappa κ lambda λ
    mu μ nu ν xi ξ pi π rho ρ varrho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ
    Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω ell l
    to → rightarrow → longrightarrow → mapsto → longmapsto → Rightarrow → Longrightarrow → implies → leadsto →
    rightsquigarrow → textrightarrow → leftarrow ← gets ← longleftarrow ← Leftarrow ← uparrow ↑ downarrow ↓
    leftrightarrow ↔ Leftrightarrow ↔ iff ↔ cdot · cdotp · times × div / pm ± mp ∓ ast * star * circ ∘ mid | vert |
    lvert | rvert | Vert ‖ lVert ‖ rVert ‖ textbar | simeq ≈ approx ≈ cong ≈ sim ~ equiv ≡ doteq = triangleq =
    coloneqq := le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ propto ∝ in ∈ notin ∉
    subset ⊂ subseteq ⊆ cup ∪ cap ∩ setminus ∖ emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ lnot ¬ land ∧ wedge ∧
    lor ∨ vee ∨ infty ∞ dots … ldots … cdots … dotsc … dotsb … vdots … ddots … textellipsis … langle < rangle >
    textless < textgreater > lbrace { rbrace } lbrack [ rbrack ] lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ sum Σ prod Π int ∫
    partial ∂ nabla ∇ prime ' top T intercal T bot ⊥ perp ⊥ colon : bigcirc ○ Circle ○ square □ Box □ checkmark ✓
    euro € pounds £ textdollar $ textpercent % percent % textminus - textendash - textemdash — bullet • textbullet • S §
    LaTeX LaTeX TeX TeX fillin ____ hrulefill ____ dotfill ____"""
)
FUNCTIONS = frozenset(_names("ln log exp max min arg argmax argmin sup inf lim sin cos tan tanh Pr det mod bmod"))
ACCENTS = _pairs(
    """hat \u0302 widehat \u0302 bar \u0304 overline \u0304 tilde \u0303 widetilde \u0303 dot \u0307 check \u030c"""
)
SPELLING_ACCENTS = _pairs("""' \u0301 ` \u0300 " \u0308""")
SPACES = dict.fromkeys(_names("quad qquad enspace enskip thinspace space hfill hfil newblock"), " ") | {
    **dict.fromkeys(_names("par smallskip medskip bigskip newpage clearpage pagebreak vfill"), "\n\n"),
    **dict.fromkeys(("newline", "linebreak"), "\n" + FRESH),
}
FRACTIONS = frozenset(_names("frac dfrac tfrac cfrac nicefrac sfrac"))
# Commands that show their last argument, with the number of arguments to pass over first.
STYLES = {
    **dict.fromkeys(
        _names("""mathrm mathbf mathit mathsf mathtt mathcal mathbb mathbbm mathds mathscr mathfrak boldsymbol bm pmb
        vec operatorname mathop mathrel mathbin mathord boxed underline underbrace overbrace ensuremath num smash"""),
        0,
    ),
    **dict.fromkeys(("textcolor", "colorbox", "href", "scalebox", "raisebox", "rotatebox", "parbox"), 1),
    **dict.fromkeys(("resizebox", "multirow"), 2),
}
PROSE = frozenset(
    _names("""text textrm textbf textit textsc textsf texttt textsl textup textnormal emph mbox hbox fbox makebox
    framebox makecell thead shortstack centerline uline enquote uplevel fullwidth""")
)
# Commands that show nothing, with the number of their arguments.
SILENT = {
    **dict.fromkeys(
        _names("""left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm limits nolimits
        displaystyle textstyle scriptstyle nonumber notag centering raggedright raggedleft noindent indent hline
        toprule midrule bottomrule addlinespace maketitle tableofcontents protect relax strut bf it em rm sf tt sc sl
        cal bfseries itshape ttfamily scshape sffamily rmfamily normalfont tiny scriptsize footnotesize small
        normalsize large Large LARGE huge Huge printanswers noprintanswers addpoints answerline allowbreak xspace
        arraybackslash nopagebreak droppoints boldmath"""),
        0,
    ),
    **dict.fromkeys(
        _names("""label ref eqref pageref cref Cref autoref cite citep citet tag vspace phantom hphantom vphantom
        color cline cmidrule rowcolor cellcolor documentclass usepackage usetikzlibrary pagestyle thispagestyle title
        author date url index lhead chead rhead lfoot cfoot rfoot fillwithlines fillwithdottedlines makeemptybox
        geometry solution sol answer ans"""),
        1,
    ),
    **dict.fromkeys(("setlength", "addtolength", "setcounter", "addtocounter", "newtheorem", "rule"), 2),
    **dict.fromkeys(("newenvironment", "renewenvironment", "definecolor", "header", "footer"), 3),
}
DEFINITIONS = frozenset(_names("newcommand renewcommand providecommand def DeclareMathOperator"))
HEADINGS = {"chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4, "subparagraph": 5}
ITEMS = frozenset(_names("item part subpart subsubpart choice CorrectChoice correctchoice task"))

# The label of each kind of list, written for its first item. An enumerate's depends on its depth.
ENUMERATE = ("1.", "(a)", "i.", "A.")
LISTS = {
    **dict.fromkeys(("itemize", "description", "compactitem"), BULLET),
    **dict.fromkeys(("enumerate", "compactenum", "inparaenum"), ""),
    **dict.fromkeys(("choices", "oneparchoices"), "A."),
    **dict.fromkeys(("checkboxes", "oneparcheckboxes"), "○"),
    "parts": "(a)",
    "tasks": "a)",
    "subparts": "i.",
    "subsubparts": "A.",
}
QUESTIONS = frozenset(_names("problem exercise question prob exer ex homeworkproblem esercizio aufgabe exercice"))
UNSEEN = frozenset(
    _names("""solution solutions sol soln answer answers solutionorbox solutionorlines solutionordottedlines
    solutionbox comment thebibliography""")
)
DRAWINGS = frozenset(_names("tikzpicture picture pspicture tikzcd forest"))
TABLES = {"tabular": 1, "longtable": 1, "tblr": 1, "tabularx": 2, "tabulary": 2, "array": 1}  # and their arguments
MATRICES = frozenset(_names("matrix pmatrix bmatrix Bmatrix vmatrix smallmatrix"))
EQUATIONS = frozenset(
    _names("""equation align aligned alignat flalign gather gathered eqnarray multline split displaymath math cases
    dcases""")
)
BOXES = {"minipage": 1, "multicols": 1, "subfigure": 1, "subtable": 1, "wrapfigure": 2, "wraptable": 2}
