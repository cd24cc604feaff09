"""Reading general propositions: comparisons, connectives, quantifiers, and the properties of functions and sets."""

from asymptotix.trusted.language.conditions import COMPARISONS, free_in
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    bound_by,
    compare,
    conjuncts,
    defined,
    for_all,
    needs,
    negation,
    proposition_of,
)
from asymptotix.trusted.language.quantity_parser import INTEGERS_ONLY, PREDICATES, SYNONYMS, QuantityParser
from asymptotix.trusted.language.sorts import CHANCE, LAWS, OMEGA, PROPERTIES, REAL, TRUTH, VECTOR, sort_of
from asymptotix.trusted.language.terms import ZERO, Term, make
from asymptotix.trusted.language.tokens import Token

_OF_SETS = {"Convex": "ConvexSet", "ConvexSet": "ConvexSet", "Compact": "Compact"}
_ON_CONVEX_SETS = ("Convex", "Concave", "StronglyConvex", "ConvexSet")


class GeneralParser(QuantityParser):
    def claim(self) -> Term:
        self._refuse_empty("statement")
        token = self._next
        proposition = self._closed(self._proposition(), token)
        self._finish()
        return proposition

    def hypotheses(self) -> list[Term]:
        """In `0 < c <= a(i)`, the first link is a condition even if i has no values."""
        found: list[Term] = []
        while (token := self._next).kind != "end":
            groups: dict[frozenset[str], list[Term]] = {}
            for part in conjuncts(self._kept(self._proposition(), token)) if token.text != "," else ():
                groups.setdefault(part.free & self.names.running_symbols, []).append(part)
            found += [self._closed(all_of(*group), token) for group in groups.values()]
            if not self._take(","):
                break
        self._finish()
        return found

    def _closed(self, proposition: Term, token: Token) -> Term:
        """`Implies(X >= 0, E(X) >= 0)` would need its condition at one outcome only, which nobody means."""
        if self._sorted(proposition, token).head == "Implies":
            condition, consequence = proposition.args
            loose = (condition.free - consequence.free) & (self.names.running_symbols | OMEGA.free)
            if any(
                part.head in ("Mean", "Sum", "Product") and part.args[1].name in loose for part in consequence.walk()
            ):
                self._fail("this condition is about one outcome or index; put it in `where`, or in ForAll", token)
        return self._kept(self.names.closed(proposition), token)

    def _proposition(self) -> Term:
        options = self._list(lambda: all_of(*self._list(self._negation, "and")), "or")
        return make("Or", *options) if len(options) > 1 else options[0]

    def _negation(self) -> Term:
        negations = 0
        while self._take("not"):
            negations += 1
        return negation(self._simple()) if negations % 2 else self._simple()

    def _simple(self) -> Term:
        token = self._next
        if token.text == "(" and self._is_proposition_ahead(self.position + 1):
            return self._enclosed(self._proposition)
        if token.text in PREDICATES:
            self.position += 1
            return self._sorted(self._enclosed(lambda: self._predicate(token)), token)
        if self._sort_of_name(token.text) == TRUTH:
            return self._sorted(self._primary(), token)
        sides, ops = [self._quantity()], []
        if self._next.text in ("in", "not"):
            return self._sorted(self._belonging(sides[0], token), token)
        while op := self._take(*COMPARISONS):
            ops.append(op)
            sides.append(self._quantity())
        if not ops:
            self._fail("a relation is missing: expected ==, !=, <, <=, >, >= or 'in'")
        if VECTOR not in map(sort_of, sides):
            return all_of(*map(compare, sides, ops, sides[1:]))
        if set(ops) - {"==", "!="}:
            self._fail("vectors have no order; compare their norms or inner products", token)
        sides = [self._sorted(side, token, VECTOR) for side in sides]
        return all_of(*map(_compare_vectors, sides, ops, sides[1:]))

    def _belonging(self, member: Term, token: Token) -> Term:
        negated = self._next.text == "not"
        if not self._sort_of_name(self._peek(1 + negated)):
            relations = self._membership(member)
            self._sorted(member, token, REAL)
            return all_of(*map(proposition_of, relations))
        self.position += negated
        self._expect("in")
        inside = self._holder(member)[0]
        return all_of(negation(inside), *needs(member)) if negated else inside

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
            return defined(self._built_in("E" if self._is_last_argument() else "Integral", token))
        if name == "Always":
            return make("ForAll", self._proposition(), OMEGA)
        if name == "Dimension":
            return make(name, self._quantity(REAL))
        if name == "Defined":
            return defined(self._quantity())
        return self._follows() if name == "Follows" else self._independent(token)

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

    def _independent(self, token: Token) -> Term:
        member = self._quantity()
        if token.text == "IndependentOver":
            (index,) = self._ranges(1)
        elif self._next.text != ",":
            indices = [running for running in self.names.running.values() if member.has(running.variable)]
            if not indices:
                self._fail("write Independent(X, Y), or Independent(X(i)) with a running variable i", token)
            if sum(len(running.span) == 2 for running in indices) > 1:
                self._fail("a family has one index; Independent(X(i, j), j) is a family over j, for each i", token)
            index = indices[-1]
        elif self._peek(1) in self.names.running and self._peek(2) == ")":
            (index,) = self._ranges(1)
        else:
            self._expect(",")
            return make(
                "Independent", make("Lambda", make("Tuple", member, *self._list(self._quantity)), OMEGA), CHANCE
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
        if self._sort_of_name(first.text) == TRUTH and self._is_last_argument():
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
        is_named = self._sort_of_name(first.text) and self._peek(1) in (",", ")")
        variables = self._arguments_of(first) if is_named else []
        self.position += bool(variables)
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


def _compare_vectors(left: Term, op: str, right: Term) -> Term:
    equal = compare(left, "==", right)
    return equal if op == "==" else all_of(negation(equal), *needs(left, right))
