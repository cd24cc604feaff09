"""Which hypotheses and facts the prose gives a step. In each text, STEP stands for a display in a, b and c."""

import pytest

from tests.reading.paper.snippets import premises_read, scenes


@pytest.fixture
def context(tmp_path):
    return lambda text: premises_read(scenes(tmp_path, text.replace("STEP", r"\[ a + b + c \le a b c + 7 \]"))[-1])


def lemma(statement, proof="STEP"):
    return rf"\begin{{lemma}} {statement} \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}"


def listed(*items):
    return r"\begin{enumerate}" + "".join(rf"\item {item} " for item in items) + r"\end{enumerate}"


@pytest.mark.parametrize(
    ("text", "hypotheses"),
    [
        (r"Let $a, b$ be positive real numbers. Then STEP.", ["a > 0", "b > 0"]),
        (r"Let $a$ be real and $b$ a positive integer. Then STEP.", ["b > 0", "b in Integers"]),
        (r"Let $a$ be positive, $b \in \R$. Then STEP.", ["a > 0"]),
        (r"Let $a$ be positive and $b$ real. Then STEP.", ["a > 0"]),
        (r"Let $0 < a, b < 1$. Then STEP.", ["0 < a", "0 < b", "a < 1", "b < 1"]),
        (r"For positive constants $a$ and $b$ and all $c \ge 1$, STEP.", ["a > 0", "b > 0", "c >= 1"]),
        (r"STEP for all $a > 1$.", ["a > 1"]),
        (r"STEP, where $a > 1$.", ["a > 1"]),
        (r"Fix $a > 0$, and choose $b > a$ so that $c < b$. Then STEP.", ["a > 0", "b > a", "c < b"]),
        (r"Suppose that $a \le b$ for a constant $b > 0$. Then STEP.", ["a <= b", "b > 0"]),
        (r"Suppose that $b > 0$ whenever $a > 0$. Then STEP.", ["Implies(a > 0, b > 0)"]),
        (r"Let $a > 0$ through the integers. Then STEP.", ["a > 0", "a in Integers"]),
        (r"Let $a$ be the number of edges. Then STEP.", ["a >= 0", "a in Integers"]),
        (r"Let $a > 0$ (the case $a < 0$ is similar). Then STEP.", ["a > 0"]),
        (r"Let $a > 0$ (resp. $a < 0$). Then STEP.", ["a > 0"]),
        (r"For $a > 0$ this is clear, and for $a \le 0$ we have STEP.", ["a <= 0"]),
        (r"Let $a > 1$. Now let $a < 0$. Then STEP.", ["a < 0"]),
        (r"\begin{proof} Case 1: $a > 0$. This is easy. Case 2: $a \le 0$. Then STEP. \end{proof}", ["a <= 0"]),
        (r"\section{A} Throughout, we assume $a > 1$. \section{B} We have STEP.", ["a > 1"]),
        (lemma(r"If $a > 1$ then $b < 2$."), ["a > 1"]),
        (lemma(r"The method with step size $a \le 1$ satisfies $b \le 2$."), ["a <= 1"]),
        (lemma(r"Let $a > 0$. (i) If $b > 0$ then $ab > 0$. (ii) If $c > 0$ then $ac > 0$."), ["a > 0"]),
        (
            lemma("Suppose that the following hold:" + listed("$a > 0$;", "$b > 0$.") + "Then $c > 0$."),
            ["a > 0", "b > 0"],
        ),
        (lemma(r"All $a$ with $a > 1$ fulfil the inequality $a^2 > b$."), ["a > 1"]),
        (lemma(r"Let $c > 0$. Then there exists $a$ with $a \le b$."), ["c > 0"]),
        (
            r"\begin{assumption}\label{A} $a > 1$. \end{assumption}" + lemma(r"Under Assumption \ref{A}, $b > 2$."),
            ["a > 1"],
        ),
    ],
)
def test_hypotheses(context, text, hypotheses):
    assert context(text) == [hypotheses, []]


NOT_OF_THE_NUMBER = [
    "Let $a$ be positive or zero.",
    "Let $a$ be a negative or positive number.",
    "Let $a$ be the negative log-likelihood.",
    "Let $a$ be a false positive rate.",
    "Let $a$ be a positive multiple of $b$.",
    "Let $a$ be the expected number of balls.",
    "Take the positive example $a$.",
    "Let $a$ and $b$ be positive and negative, respectively.",
    "Suppose that one of $a$ and $b$ is positive.",
    "Suppose that $a$ minus $b$ is positive.",
]
ONLY_SPOKEN_OF = [
    "Suppose that $a > 0$ or $b > 0$.",
    "Suppose $a > 0$ implies $b > 0$.",
    "Suppose that if $a > 0$ then $b > 0$.",
    "Suppose that we do not have $a > 0$.",
    "Suppose that $a > 0$ fails.",
    "We drop the assumption that $a > 0$.",
    "Previous work assumed $a > 0$.",
    "Let $a$ be the probability that $b > 0$.",
    "Let $E$ be the event that $b > 0$ and $c > 0$.",
    "Let $S$ be the set of all $b > 0$.",
    "We say that $a$ is good if $a > 1$.",
    "Repeat until $a > 1$.",
    "It may happen that $a > 1$.",
    "Is $a > 1$?",
    "We want to show that $a > 1$.",
    "Our claim is that $a > 1$.",
    "The bound is tight for $a = b$.",
    "The function increases for $a > 1$.",
]
OUT_OF_SCOPE = [
    "If $a > 0$ we are done.",
    "For $a > 0$ the claim is clear.",
    "For example, let $a = 3$.",
    "Assume for contradiction that $a > 1$. This is absurd.",
    r"\section{A} Let $a > 1$. \section{B}",
    r"Note\footnote{Let $a > 2$.} this.",
    r"\begin{assumption} $a > 1$. \end{assumption}",
    lemma("Let $a > 1$. Then $b > 2$.", "Clear."),
]


@pytest.mark.parametrize("text", [*NOT_OF_THE_NUMBER, *ONLY_SPOKEN_OF, *OUT_OF_SCOPE])
def test_a_sentence_that_gives_nothing(context, text):
    assert context(f"{text} We have STEP.") == [[], []]


@pytest.mark.parametrize(
    "text",
    [
        "Without assuming $a > 0$, we have STEP.",
        "If $a > 0$ there is nothing to prove; otherwise STEP.",
        "The case $a > 0$ was treated above, so STEP.",
        "STEP, with equality if $a = b$.",
        "STEP, and hence $a > 1$.",
        r"\begin{proof} Then $a > 1$. Indeed, STEP. \end{proof}",
        r"\begin{proof} Then $a > 1$, because STEP. \end{proof}",
        lemma("Suppose that one of the following holds:" + listed("$a > 0$;", "$b > 0$.") + "Then $c > 0$."),
        lemma("Suppose that" + listed("$a > 0$, or", "$b > 0$.") + "Then $c > 0$."),
    ],
)
def test_a_step_gets_nothing_from_another_case_or_from_its_own_aim(context, text):
    assert context(text) == [[], []]


@pytest.mark.parametrize(
    "claim",
    [
        r"$a \le b$.",
        "The solution $a$ is positive.",
        "The algorithm returns $a > 1$.",
        "There is $a > 1$ such that $b < a$.",
        "The optimum is $a = b/2$.",
        r"$b \le c$.\footnote{This holds even in the case that $a = 1$.}",
        r"$b \le c$, with equality if $a = 1$.",
    ],
)
def test_a_theorem_is_no_premise_of_its_own_proof(context, claim):
    assert context(lemma(claim)) == [[], []]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("STEP since $a > 1$.", ["a > 1"]),
        (r"This means \[ a^2 \le b, \] which is equivalent to STEP.", ["a**2 <= b"]),
        (r"It suffices to show \[ a^2 \le b. \] We have STEP.", []),
        (r"We know that \[ a^2 \le b. \] Hence STEP.", ["a**2 <= b"]),
        (
            r"\section{A} \begin{equation}\label{e} a^2 \le b \end{equation} \section{B} By \eqref{e}, STEP.",
            ["a**2 <= b"],
        ),
        (r"\section{A} \begin{equation}\label{e} a^2 \le b \end{equation} \section{B} We have STEP.", []),
        (
            r"\begin{lemma}\label{L} If $c > 1$ then \[ a \le b c. \] \end{lemma} By Lemma \ref{L}, STEP.",
            ["Implies(c > 1, a <= b*c)"],
        ),
    ],
)
def test_facts(context, text, facts):
    assert context(text) == [[], facts]


def test_the_hypothesis_of_an_induction_is_for_one_index(context):
    step = r"\[ a_{n+1} + 1 \le 2 \]"
    assert context(rf"Let $a_n \le 1$ for all $n$. Then {step}")[0] == ["a(n + 1) <= 1", "a(n) <= 1"]
    assert context(rf"\begin{{proof}} By induction. Assume that $a_n \le 1$. Then {step} \end{{proof}}")[0] == [
        "a(n) <= 1"
    ]


def test_a_mean_at_one_time_says_nothing_of_another(context):
    hypotheses, _ = context(r"Let $\E_t[g_t] = 0$. Then \[ \E_t[g_{t+1} + g_t] = 0. \]")
    assert hypotheses == ["E(g(t)) == 0"]


def test_a_step_gets_a_bounded_number_of_premises(context):
    hypotheses, _ = context("Let " + ", ".join(f"$b < {n}$" for n in range(1, 200)) + ". Then STEP.")
    assert 0 < len(hypotheses) <= 16


def test_a_function_takes_its_values_where_the_text_says(context):
    hypotheses, _ = context(r"Let $f : X \to [0, 1]$. Then \[ f(x)^2 \le f(x). \]")
    assert hypotheses == ["ForAll(f(x) >= 0 and f(x) <= 1, x)"]


def test_each_of_two_formulas_has_its_own_range(context):
    text = r"Suppose that $T(n) \le 1$ for $n < 9$ and $T(n) \le n$ for $n \ge 9$. Then \[ T(m) \le 2m. \]"
    assert context(text)[0] == ["ForAll(T(n) <= 1, n, n < 9)", "ForAll(T(n) <= n, n, n >= 9)"]


def test_a_row_may_use_the_rows_above_it_and_not_those_below(tmp_path):
    rows = scenes(tmp_path, r"We get \begin{align} 2a &\le b \\ 4a &\le 2b \end{align}")
    assert [premises_read(row)[1] for row in rows] == [[], ["2*a <= b"]]


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        (r"Let $u \in \R^m$ and $v \in \R^n$ be unit vectors. \[ \|u\| + \|v\| = 2 \]", "norm(u) == 1"),
        (r"Take i.i.d.\ Rademacher signs $s_1, \dots, s_n$. \[ \E[s_1 s_2] = 0 \]", "IndependentOver(s(i), (i, 1, n))"),
        (r"Let $X$ be a random variable supported on $[0, 1]$ with mean $m$. \[ \E[X^2] \le m \]", "E(X) == m"),
        (r"Let $A_1, A_2$ be events with $\Pr[A_1] \ge p$. \[ \Pr[A_1 \cup A_2] \ge p \]", "P(A(1)) >= p"),
    ],
)
def test_every_part_of_a_description_is_kept(context, text, hypothesis):
    assert hypothesis in context(text)[0]


@pytest.mark.parametrize("joint", [", where", ", with", " and some"])
def test_a_constant_after_a_range_is_not_quantified(context, joint):
    hypotheses, _ = context(rf"Suppose $a \le t b$ for all $t \ge 1${joint} $b > 0$. Then STEP.")
    assert hypotheses == ["ForAll(a <= t*b, t, t >= 1)", "b > 0"]


def test_a_later_hypothesis_ends_its_opposite(context):
    text = r"Let $a$ be positive. Then $a^3 > 0$. Similarly, if $a$ is negative, then STEP."
    assert context(rf"\begin{{lemma}} {text} \end{{lemma}}")[0] == ["a < 0"]


def test_the_value_that_holds_otherwise_is_no_hypothesis(context):
    hypotheses, _ = context(r"Let $a = 1$ when $b > 0$ and $a = 0$ otherwise, so that STEP.")
    assert not any("a == 0" in each for each in hypotheses)


@pytest.mark.parametrize(
    ("opening", "hypotheses"),
    [
        (r"Under the assumptions of Lemma~\ref{first}, the bound holds.", ["a > 1"]),
        (r"Under the assumptions of Lemma~\ref{first}, except the first, the bound holds.", []),
        (r"Unlike in the setting of Lemma~\ref{first}, the bound holds.", []),
        (r"The bound of Lemma~\ref{first} is tight.", []),
    ],
)
def test_a_theorem_may_borrow_the_hypotheses_of_another(context, opening, hypotheses):
    first = r"\begin{lemma} \label{first} Let $a > 1$. If $b > 0$, then \[ a^2 + b > a. \] \end{lemma}"
    assert context(first + lemma(opening))[0] == hypotheses


@pytest.mark.parametrize(
    "text",
    [
        r"If we let $E$ denote the event $a = b$, then STEP.",
        r"Let $E$ be the event \[ a + b > 3. \] Then STEP.",
        r"For $a \le 0$ and $a \ge b$, we have STEP.",
        r"If $c > 0$, let $a = 1/c$. Otherwise, let $a = 2c$. Then STEP.",
    ],
)
def test_events_and_options_are_no_premises(context, text):
    assert context(text) == [[], []]


def algorithm(lines):
    return rf"\begin{{algorithm}} \begin{{algorithmic}} {lines} \end{{algorithmic}} \end{{algorithm}}"


X, Y, Z = (f"Set ${name}_{{t+1}} = 2{name}_t$." for name in "xyz")


@pytest.mark.parametrize(
    "text",
    [
        rf"If $a > 0$, {X} Otherwise, {Y} {Z}",
        algorithm(rf"\If{{$a > 0$}} \State {X} \Else \State {Y} \EndIf \State {Z}"),
        algorithm(rf"\IF{{$a > 0$}} \IF{{$b > 0$}} \STATE {X} \ENDIF \STATE {Y} \ENDIF \STATE {Z}"),
        algorithm(r"\If{$a > 0$} \State $x_{t+1} = 2x_t$ \EndIf \State $z_{t+1} = 2z_t$"),
        algorithm(rf"\eIf{{$a > 0$}}{{ {X} }}{{ {Y} }} {Z}"),
        algorithm(rf"\uIf{{$a > 0$}}{{ {X} }} \Else{{ {Y} }} {Z}"),
    ],
)
def test_what_one_branch_sets_is_not_in_force_after_it(context, text):
    hypotheses, _ = context(text + r" Let $t \ge 1$. So \[ x_{t+1} + y_{t+1} + z_{t+1} \le x_t + y_t + z_t. \]")
    assert [each for each in hypotheses if "+ 1" in each] == ["z(t + 1) == 2*z(t)"]
