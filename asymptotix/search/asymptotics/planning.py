"""Choosing a method for each integral, sum and coefficient of a term, and gathering what the methods give."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from asymptotix.errors import Divergent, NoAnswer, NotApplicable, NotShown
from asymptotix.search.asymptotics.methods import METHODS, Method
from asymptotix.search.asymptotics.plans import Leaf, Plan, Setting
from asymptotix.search.asymptotics.workspace import rewrite_of
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.kernel.rules import convergence
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.summands import factors_of
from asymptotix.trusted.kernel.theorems import Theorem, Unproved
from asymptotix.trusted.language.conditions import Conditions
from asymptotix.trusted.language.terms import ZERO, Term, outer_binders

Extent = tuple[Term | None, int]
_Path = tuple[tuple[Term, Method], ...]  # the binders on the way to one, with their methods


@dataclass
class Findings:
    """`unproved` holds the expansions for which a hypothesis resists."""

    near: Conditions = ()
    rewrites: list[Theorem] = field(default_factory=list)
    known: list[Theorem] = field(default_factory=list)
    unproved: list[Unproved] = field(default_factory=list)
    plans: dict[Term, tuple[Method, Plan]] = field(default_factory=dict)

    @property
    def statements(self) -> tuple[Asymptotic, ...]:
        proved = (theorem.statement for theorem in self.known if isinstance(theorem.statement, Asymptotic))
        return (*proved, *(error.statement for error in self.unproved))


class Planner:
    """With `family`, only methods of that family, and restatements, are used."""

    def __init__(self, setting: Setting, family: str = "") -> None:
        self.setting, self.family = setting, family
        self._chosen: dict[Term, tuple[Method, Plan]] = {}
        self._rejected: set[tuple[Term, Method]] = set()
        self._results: dict[tuple[Leaf, Extent], Theorem | Unproved] = {}

    def gather(self, terms: Iterable[Term], extent: Extent) -> Findings:
        findings = Findings()
        self._visit(terms, extent, (), findings)
        return findings

    def reject(self, terms: Iterable[Term]) -> bool:
        """Give up the methods chosen for the terms' own binders. False if there are none."""
        binders = {binder for term in terms for binder in outer_binders(term) if binder in self._chosen}
        for binder in binders:
            method, _ = self._chosen.pop(binder)
            self._rejected.add((binder, method))
        return bool(binders)

    def _visit(self, terms: Iterable[Term], extent: Extent, path: _Path, findings: Findings) -> None:
        for binder in (binder for term in terms for binder in outer_binders(term)):
            if any(binder == earlier for earlier, _ in path) and not any(
                binder == s.function for s in findings.statements
            ):
                raise NoAnswer(f"{binder} is only restated as itself")
            covered = any(binder == s.function or binder in s.waves for s in findings.statements)
            if binder.has(self.setting.x) and binder not in findings.plans and not covered:
                if binder not in self._chosen:
                    wanted, _ = extent
                    self._chosen[binder] = self._choose(binder, wanted, path)
                self._follow(binder, *self._chosen[binder], extent, path, findings)

    def _follow(
        self, binder: Term, method: Method, plan: Plan, extent: Extent, path: _Path, findings: Findings
    ) -> None:
        findings.plans[binder] = method, plan
        findings.near = tuple(dict.fromkeys(findings.near + plan.near))
        findings.rewrites += [plan.rewrite] if plan.rewrite else []
        left = [rewrite_of(plan.rewrite).replacement] if plan.rewrite else []
        for leaf in plan.leaves:
            result = self._result(leaf, extent)
            if isinstance(result, Unproved):
                findings.unproved.append(result)
            else:
                findings.known.append(result)
            left += [result.statement.main] if isinstance(result.statement, Asymptotic) else []
        self._visit(left, extent, (*path, (binder, method)), findings)

    def _result(self, leaf: Leaf, extent: Extent) -> Theorem | Unproved:
        if (leaf, extent) not in self._results:
            try:
                self._results[leaf, extent] = leaf(*extent)
            except Unproved as error:
                if error.statement.approach != self.setting.approach:
                    raise NoAnswer(str(error)) from None
                self._results[leaf, extent] = error
        return self._results[leaf, extent]

    def _choose(self, binder: Term, wanted: Term | None, path: _Path) -> tuple[Method, Plan]:
        """The first method whose first terms are proved, or else the first that gives any."""
        failures, fallback = [], None
        for method in METHODS:
            allowed = method.family in (self.family, "") or not self.family
            if (
                not allowed
                or sum(method == used for _, used in path) >= method.nesting
                or (binder, method) in self._rejected
            ):
                continue
            try:
                if (plan := method.plan(self.setting, binder)) is None:
                    continue
                self._follow(binder, method, plan, (wanted, 0), path, trial := Findings())
            except NoAnswer as error:
                failures.append(error.with_traceback(None))
                continue
            if not trial.unproved:
                return method, plan
            fallback = fallback or (method, plan)
        if fallback is None:
            raise self._refusal(binder, failures, bool(path))
        return fallback

    def _refusal(self, binder: Term, failures: list[NoAnswer], is_part: bool) -> NoAnswer:
        """The plain cause if there is one, and else what stopped the first methods that applied."""
        close, x, body, variable = self.setting.close, self.setting.x, binder.body, binder.variable
        with suppress(NoAnswer):
            close.apply(convergence.diverges, binder)
            return Divergent(f"{binder} diverges")
        if binder.head == "Coeff" and not body.has(x):
            try:
                laurent_part(close.without(variable).context, body, variable, ZERO, -1)
            except NoAnswer:
                return NoAnswer(f"{body} has no power series at {variable} = 0")
        for wave in body.walk():
            if wave.head in ("sin", "cos") and wave.has(variable) and wave.has(x):
                failures = [NoAnswer(f"{wave} oscillates ever faster, and no method here treats that")]
        # The methods for a peak take logarithms, and so ask in vain that a negative base be positive.
        if _alternates(binder) and body.has(x) and any(isinstance(failure, NotShown) for failure in failures):
            failures = [NoAnswer("its terms alternate and depend on the limit, and no method here treats that")]
        telling = [failure for failure in failures if not isinstance(failure, NotApplicable)]
        reasons = "; ".join(list(dict.fromkeys(map(str, telling or failures)))[:2])
        kind = NotApplicable if failures and not telling else NoAnswer
        if is_part and reasons:
            return kind(reasons)
        refusal = f"no method of {self.family} expands {binder}" if self.family else f"no method expands {binder}"
        return kind(f"{refusal}: {reasons}" if reasons else refusal)


def _alternates(binder: Term) -> bool:
    """Whether it is a sum, whose terms have a power of a negative number that moves with the index."""
    if binder.head != "Sum":
        return False
    k = binder.variable
    return any(factor.exponent.has(k) and (factor.base.value or 0) < 0 for factor in factors_of(binder.body, k))
