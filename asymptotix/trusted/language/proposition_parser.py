"""Reading propositions: comparisons, connectives, quantifiers, and the properties of functions and sets."""

from typing import NoReturn

from asymptotix.trusted.language.combining import RELATIONS, chained, is_optimiser, related, within
from asymptotix.trusted.language.conditions import Approach, free_in
from asymptotix.trusted.language.counts import is_said_to_be_real
from asymptotix.trusted.language.name_parser import HOLDERS
from asymptotix.trusted.language.operators import LAWS, PROPERTIES
from asymptotix.trusted.language.orders import bounds_of, has_order_term
from asymptotix.trusted.language.parser import bounds_by_infinity
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    any_of,
    bound_by,
    compare,
    conjuncts,
    defined,
    for_all,
    has_dimension,
    is_known_almost_surely,
    needs,
    negation,
    proposition_of,
    relation_of,
)
from asymptotix.trusted.language.quantity_parser import INTEGERS_ONLY, PREDICATES, SYNONYMS, WORDS, QuantityParser
from asymptotix.trusted.language.sorts import CHANCE, COMMON, OMEGA, REAL, Kind
from asymptotix.trusted.language.terms import ZERO, Term, make
from asymptotix.trusted.language.tokens import Token

_SETS_OF_NUMBERS = ("Integers", "Naturals", "Naturals0", "Reals")
_OF_SETS = {"Convex": "ConvexSet", "ConvexSet": "ConvexSet", "Compact": "Compact"}
_OVER_ALL_VALUES = ("Mean", "Sum", "Product", "Sup", "Inf", "Lambda")
_ON_CONVEX_SETS = ("Convex", "Concave", "StronglyConvex", "ConvexSet")


class PropositionParser(QuantityParser):
    def claim(self, moving: Term | None = None) -> Term:
        """`moving` is the variable of a limit."""
        self._refuse_empty("statement")
        token = self._next
        proposition = self._closed(self._proposition(), token, moving)
        self._finish()
        if [later.text for later in self.tokens[1:]] == ["in", "Reals", ""] and is_said_to_be_real(proposition):
            self._fail("this states nothing, since every symbol is real", token)
        return proposition

    def hypotheses(self) -> list[Term]:
        """In `0 < c <= a(i)`, the first link is a condition even if i has no values."""
        found: list[Term] = []
        while (token := self._next).kind != "end":
            groups: dict[tuple[frozenset[str], bool], list[Term]] = {}
            for part in conjuncts(self._kept(self._proposition(), token)) if token.text != "," else ():
                if not ((relation := relation_of(part)) and bounds_by_infinity(relation)):
                    key = part.free & self.names.running_symbols, is_known_almost_surely(part)
                    groups.setdefault(key, []).append(part)
            found += [self._closed(all_of(*group), token) for group in groups.values()]
            if not self._take(","):
                break
        self._finish()
        return found

    def _closed(self, proposition: Term, token: Token, moving: Term | None = None) -> Term:
        """`Implies(X >= 0, E(X) >= 0)` would need its condition at one outcome only, which nobody means."""
        if self._sorted(proposition, token).head == "Implies":
            condition, consequence = proposition.args
            loose = (condition.free - consequence.free) & (self.names.running_symbols | OMEGA.free)
            totals = (part for part in consequence.walk() if part.head in _OVER_ALL_VALUES)
            if any(part.variable.name in loose for part in totals):
                self._fail("this condition is about one outcome or index; put it in `where`, or in ForAll", token)
        return self._kept(self.names.closed(proposition, moving), token)

    def _proposition(self) -> Term:
        return any_of(*self._list(self._conjunction, "or"))

    def _conjunction(self) -> Term:
        first, *others = self._list(self._negation, "and")
        return all_of(first, *others) if others else first

    def _negation(self) -> Term:
        negations = 0
        while self._take("not"):
            negations += 1
        return negation(self._simple()) if negations % 2 else self._simple()

    def _simple(self) -> Term:
        token = self._next
        if token.text == "(" and self._is_proposition_ahead(self.position + 1):
            return self._enclosed(self._proposition)
        if self._is_predicate_at(self.position):
            self.position += 1
            if token.text == "Near":
                return self._sorted(self._enclosed(self._near), token)
            if token.text not in PREDICATES:
                return self._operation(token.text, token)
            return self._sorted(self._enclosed(lambda: self._predicate(token)), token)
        if self._kind_of_name(token.text) is Kind.TRUTH:
            return self._sorted(self._primary(), token)
        sides, ops = [self._quantity()], []
        with self._naming_clashes(token):
            if self._next.text in ("in", "not"):
                return self._sorted(self._belonging(sides[0], token), token)
            while op := self._take(*RELATIONS):
                ops.append(op)
                sides.append(self._quantity())
            if not ops:
                self._lacks_relation()
            return chained(sides, ops)

    def _lacks_relation(self) -> NoReturn:
        if self._next.kind != "end" and self._next.text not in (",", "and", "or", "|", *WORDS) and not self.depth:
            self._finish()
        self._fail("a relation is missing: expected ==, !=, <, <=, >, >= or 'in'")

    def _belonging(self, member: Term, token: Token) -> Term:
        is_negated = self._next.text == "not"
        name = self._peek(2 if is_negated else 1)
        if name in _SETS_OF_NUMBERS and not self._declared(name):
            relations = self._membership(member)
            self._sorted(member, token, REAL)
            return all_of(*map(proposition_of, relations))
        self._take("not")
        self._expect("in")
        inside = self._holding(member)
        return all_of(negation(inside), *needs(member)) if is_negated else inside

    def _holding(self, member: Term) -> Term:
        """That what is written next holds the member."""
        start = self._next
        if self._kind_of_name(start.text) in HOLDERS:
            return self._holder(member)[0]
        if not self._declared(start.text) and self._take("Simplex"):
            return make("InSimplex", member)
        if self._take("{"):
            listed = self._list(self._quantity)
            self._expect("}")
            return any_of(*(related(member, "==", other) for other in listed))
        if start.text in ("ArgMin", "ArgMax") and (optimiser := self._primary()).head == start.text:
            return is_optimiser(member, optimiser)
        if not any(self.tokens[place].text in ("±", "∓") for place, _ in self._ahead(self.position)):
            self._fail(
                f"expected a declared set, a list such as {{0, 1}}, or one of {', '.join(_SETS_OF_NUMBERS)}", start
            )
        return within(member, self._quantity(REAL))

    def _predicate(self, token: Token) -> Term:
        name = token.text
        if name in PROPERTIES:
            return self._of_set(token) if self._is_proposition_ahead(self.position) else self._of_function(token)
        if name in ("ForAll", "Exists"):
            return self._quantified(token)
        if name == "Implies":
            condition = self._proposition()
            self._expect(",")
            return make(name, condition, self._proposition())
        if name == "Integrable":
            return defined(self._builder("E" if self._is_last_argument() else "Integral", token)())
        if name == "Always":
            return make("ForAll", self._proposition(), OMEGA)
        if name == "Dimension":
            size = self._quantity(REAL)
            return has_dimension(self._size() if self._take(",") else COMMON, size)
        if name == "Defined":
            return defined(self._quantity())
        return self._follows() if name == "Follows" else self._independent(token)

    def _near(self) -> Term:
        """Such as `Near(a(n) == O(1/n), n -> oo, n in Integers)`: an order with a limit of its own."""
        token, stated = self._next, self._proposition()
        self._expect(",", "and a limit")
        variable = self._variable()
        self._expect("->")
        end, side = self._end_of_place(), 0
        if self.tokens[end - 1].text in ("+", "-"):
            side = 1 if self.tokens.pop(end - 1).text == "+" else -1
        approach = Approach.to(variable, self._sum(), side)
        allowed = all_of(*self._list(self._proposition)) if self._take(",") else TRUE
        if not approach.side or approach.point.has(variable) or not has_order_term(stated) or stated.head == "Lesssim":
            self._fail("write Near(f == g + O(r), x -> 0+), with an order and a limit from one side", token)
        bounds = [bound.unsigned(lambda _: False, is_stronger=True) for bound in bounds_of(stated, lambda _: False)]
        return all_of(*(bound.near(allowed, approach) for bound in bounds))

    def _end_of_place(self) -> int:
        *_, (place, _) = self._ahead(self.position)
        return place

    def _quantified(self, token: Token) -> Term:
        is_universal = token.text == "ForAll"
        body, ranges = self._proposition() if is_universal else negation(self._proposition()), self._ranges()
        self._require_nested(ranges, token)
        for running in reversed(ranges):
            body = for_all([running.variable], running.condition, body)
        return body if is_universal else negation(body)

    def _follows(self) -> Term:
        variable = self._quantity()
        self._expect(",", "and a distribution")
        token = self._next
        if (law := SYNONYMS.get(token.text, token.text)) not in LAWS:
            self._fail(f"unknown distribution {token.text!r}; the known ones are {', '.join(LAWS)}")
        self.position += 1
        parameters = self._arguments()
        if any(parameter.has(OMEGA) for parameter in parameters):
            self._fail("the parameters of a distribution cannot be random", token)
        return make(f"Is{law}", make("Lambda", variable, OMEGA), CHANCE, *parameters)

    def _quantity_or_field(self) -> Term:
        start = self._next
        is_generated = start.text in ("sigma", "history") and self._peek(1) == "("
        is_field = is_generated or self._kind_of_name(start.text) is Kind.FIELD
        return self._sorted(self._sum(), start, None) if is_field else self._quantity()

    def _independent(self, token: Token) -> Term:
        member = self._quantity()
        if token.text == "IndependentOver":
            (index,) = self._ranges(1)
        elif self._next.text != ",":
            indices = [running for running in self.names.running.values() if member.has(running.variable)]
            if not indices:
                self._fail("write Independent(X, Y), or Independent(X(i)) with a running variable i", token)
            if len([running for running in indices if len(running.span) == 2]) > 1:
                self._fail("a family has one index; Independent(X(i, j), j) is a family over j, for each i", token)
            index = indices[-1]
        elif self._peek(1) in self.names.running and self._peek(2) == ")":
            (index,) = self._ranges(1)
        else:
            self._expect(",")
            return make(
                "Independent",
                make("Lambda", make("Tuple", member, *self._list(self._quantity_or_field)), OMEGA),
                CHANCE,
            )
        family = bound_by("Lambda", (index.variable, OMEGA), make("Tuple", member, index.condition))
        return make("IndependentFamily", family, CHANCE)

    def _domain(self, head: str, token: Token) -> tuple[list[Term], Term]:
        """The variables of a property, and the condition on them."""
        ranges = self._ranges()
        if head in _ON_CONVEX_SETS and any(compare(r.variable, "in") in conjuncts(r.condition) for r in ranges):
            self._fail(INTEGERS_ONLY, token)
        return [r.variable for r in ranges], all_of(*(r.condition for r in ranges))

    def _of_set(self, token: Token) -> Term:
        """Such as Compact(K), Convex(K(i)) or Convex(norm(x) <= 1, x)."""
        if token.text not in _OF_SETS:
            self._fail(f"{token.text} is a property of functions, not of sets", token)
        head, first = _OF_SETS[token.text], self._next
        if self._kind_of_name(first.text) is Kind.TRUTH and self._is_last_argument():
            if not (variables := self._arguments_of(first)[-1:]):
                self._fail(f"{first.text} is not a set of numbers or of vectors")
            inside = self._holder(variables[0])[0]
        else:
            condition, (variables, domain) = self._proposition(), self._domain(head, token)
            inside = all_of(domain, condition)
        return make(head, bound_by("Lambda", variables, make("Tuple", ZERO, inside)))

    def _of_function(self, token: Token) -> Term:
        """Such as Convex(f), Lipschitz(f, L, K) or Concave(log(x), x, x > 0)."""
        head, first = token.text, self._next
        if head in ("ConvexSet", "Compact"):
            self._fail(f"{head} is a property of sets", token)
        is_named = self._declared(first.text) and self._peek(1) in (",", ")")
        variables = self._arguments_of(first) if is_named else []
        if variables:
            self.position += 1
        body = self._use(first, variables) if variables else self._quantity()
        constants = []
        for _ in range(PROPERTIES[head]):
            self._expect(",", f"and the constant of {head}")
            constants.append(self._quantity(REAL))
        if not variables:
            variables, inside = self._domain(head, token)
            if free_in(constants) & free_in(variables):
                self._fail(f"the constant of {head} depends on the function's variable", token)
        elif not self._take(","):
            inside = TRUE
        elif variables[1:]:
            self._fail(f"say which argument has this range, as in {head}(f(x, y), x, (y, K))")
        else:
            inside = self._holder(variables[0])[0]
        return make(head, bound_by("Lambda", variables, make("Tuple", body, inside)), *constants)
