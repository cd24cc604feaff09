"""The best exp-concavity of the squared and the logistic loss.

exp(-eta L) has the second derivative eta (eta L'^2 - L'') exp(-eta L), so the best eta is the least value of L''/L'^2.
"""

import asymptotix as ax
from asymptotix.derivation.lemma import Reference


def _best_eta(paper: ax.Derivation, name: str, loss: str, *, worst: str, size: str, note: str) -> Reference:
    """`loss` is a formula in z, for |z| <= |worst|. L''/L'^2 is least at z = worst, a multiple of `size`."""
    radius = worst.lstrip("-")
    best = paper.evaluate(
        f"{name}-eta", f"Derivative({loss}, z, 2, {worst})/Derivative({loss}, z, 1, {worst})**2", where=f"{size} > 0",
        headline=True, title=f"The best exp-concavity of the {name} loss", note=note,
    )  # fmt: skip
    paper.claim(
        f"{name}-exp-concave", f"Concave(exp(-eta*{loss}), z, -{radius} <= z <= {radius})", let="",
        where=f"0 < eta <= {best}", title=f"The {name} loss is exp-concave up to that $eta$",
    )  # fmt: skip
    paper.claim(
        f"{name}-sharp", f"Derivative(exp(-eta*{loss}), z, 2, {worst}) > 0", where=f"eta > {best}",
        title="For any larger $eta$, concavity fails at the edge",
    )  # fmt: skip
    return best


def state(paper: ax.Derivation) -> None:
    paper.section("Exp-concave losses")
    _best_eta(
        paper, "squared", "z**2", worst="2*B", size="B",
        note="$z$ is the residual. The label and the prediction are at most $B$ in size, so $z$ is at most $2*B$.",
    )  # fmt: skip
    logistic = _best_eta(
        paper, "logistic", "log(1 + exp(-z))", worst="-r", size="r",
        note="$z$ is the label times the prediction, and is at most $r$ in size.",
    )  # fmt: skip
    paper.evaluate(
        "logistic-unbounded", f"Limit({logistic}, r, oo)", title="On the whole line, no positive $eta$ works",
        note="The talk's example is sound, since an earlier slide bounds the losses and the parameters.",
    )  # fmt: skip
