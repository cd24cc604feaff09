r"""The variables under a sum, a product, an extreme or a quantifier, each with its range and its conditions."""

from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom, split
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.latex.notation import RELATIONS
from asymptotix.reading.latex.sets import holding, is_first_integers, may_have_other_step, sort_of_members
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.counts import counted_by, is_whole_formula
from asymptotix.trusted.language.declarations import Running
from asymptotix.trusted.language.propositions import all_of, compare, conjuncts, in_range, relation_of
from asymptotix.trusted.language.sorts import LINEAR, REAL, Sort, declared, plain_name, sort_of_name
from asymptotix.trusted.language.terms import INFINITY, Term, add, is_infinite, make

_BREAKS = (",", ":", "mid", "\\\\", ";")
_COUNTING_LETTERS = tuple("ijklmn")


def variable_in(atoms: list[Atom], context: Context, place: str, sort: Sort | None = None) -> Term:
    """The variable that a letter is: of the sort given, or else the declared one, or else a number."""
    letter = variable_of(atoms[0]) if len(atoms) == 1 else None
    if letter is None:
        refuse(place, "expected one letter as the variable")
    own = context.sort_named(letter.name)
    is_value = own is not None and not own.parameters and own.kind in LINEAR
    return declared(sort or (own if own and is_value else REAL), letter.name)


def _is_letter(atoms: list[Atom]) -> bool:
    return len(atoms) == 1 and variable_of(atoms[0]) is not None


def is_integer(variable: Term, context: Context) -> bool:
    running = context.names.running.get(variable.name)
    said = (*context.names.implied, *(conjuncts(running.condition) if running else ()))
    return compare(variable, "in") in said or variable.name in context.doubts.integers


def _is_real(variable: Term, context: Context) -> bool:
    return compare(variable, "<=", variable) in context.names.implied or variable.name in context.doubts.reals


def _is_whole(end: Term, context: Context) -> bool:
    """Whether the end of a range is an integer, or may be taken for one as the end n of a sum is."""
    rest = add(*(part for part in end.summands if part.head not in ("floor", "ceiling") and not is_infinite(part)))
    known = context.doubts.integers | context.bound
    if rest.free & (context.doubts.reals - context.bound | context.integrated):
        return False
    return is_whole_formula(rest) and rest.free <= known | counted_by(rest, known)


def _end(term: Term, sign: Atom, context: Context, *, is_first: bool) -> Term:
    """The first or last integer that an inequality allows."""
    is_strict = sign.text in ("<", ">")
    if not _is_whole(term, context):
        term = make("floor" if is_first == is_strict else "ceiling", term)
    return term + (1 if is_first else -1) if is_strict and not is_infinite(term) else term


def _counting(variable: Term, first: Term, last: Term) -> Running:
    return Running(variable, in_range(variable, first, last), (first, last))


def _with_list_as_set(atoms: list[Atom]) -> list[Atom]:
    r"""i = 1, \dots, n as i \in \{1, \dots, n\}."""
    runs, signs = split(atoms, RELATIONS)
    if len(signs) != 1 or not signs[0].is_sign("=") or not any(atom.is_sign("...") for atom in runs[1]):
        return atoms
    return [*runs[0], replace(signs[0], text="in"), Atom("bracket", "{", signs[0].place, [runs[1]], closer="{")]


def _has_lower_bound(running: Running) -> bool:
    links = filter(None, map(relation_of, conjuncts(running.condition)))
    highs = (link.right if link.op[0] == "<" else link.left for link in links if link.op[0] in "<>")
    return bool(running.span) or running.variable in highs


def refuse_widening(condition: Term, running: Running, place: str) -> None:
    """A printed bound only narrows a declared range, so it must not reach beyond it."""
    link, variable = relation_of(condition), running.variable
    if len(running.span) != 2 or link is None or link.op[0] not in "<>" or variable not in (link.left, link.right):
        return
    bound = link.right if link.left == variable else link.left
    is_upper = (link.op[0] == "<") == (link.left == variable)
    inward = 0 if link.op[1:] else -1 if is_upper else 1
    first, last = running.span
    (base, offset), (first_base, start), (last_base, end) = map(_with_offset, (bound, first, last))
    if (base == first_base and offset + inward < start) or (base == last_base and offset + inward > end):
        advice = "declare the range that is meant, with 'let for'"
        refuse(place, f"this bound lies outside the declared range of {variable}, from {first} to {last}; {advice}")


def _with_offset(term: Term) -> tuple[Term, int]:
    """The term as a sum of a part with no integer summand, and an integer."""
    rest = add(*(part for part in term.summands if part.integer is None))
    return rest, sum(part.integer or 0 for part in term.summands)


class Ranges:
    """Reads the scripts of one operator. With `are_counted`, an inequality bounds an integer.

    `undecided` has the variables that inequalities bound, and that nothing calls integers or reals.
    """

    def __init__(self, operator: Atom, context: Context, *, are_counted: bool) -> None:
        self.operator, self.context, self.place, self.are_counted = operator, context, operator.place, are_counted
        self.found: list[Running] = []
        self.undecided: list[Term] = []
        self._in_intervals: list[Term] = []
        self._upper = operator.sup
        items, signs = split(_with_list_as_set(operator.sub or []), _BREAKS)
        letters: list[list[Atom]] = []
        is_condition = False
        for item, after in zip(items, [*signs, None], strict=True):
            if _is_letter(item) and not is_condition and after is not None and after.is_sign(","):
                letters.append(item)
                continue
            if item and (is_condition or self._is_condition(item, letters)):
                self._restrict(item)
            elif item:
                self._bind(letters, item)
            letters, is_condition = [], is_condition or (after is not None and after.is_sign(":", "mid"))
        if not self.found or self._upper is not None:
            self._refuse_form()

    def _refuse_form(self) -> None:
        name = self.operator.text if self.operator.text[0] == "\\" else f"\\{self.operator.text}"
        forms = rf"{name}_{{k=1}}^n, {name}_{{k \ge 1}} or {name}_{{k \in S}}"
        refuse(self.place, f"give both ends of the range, as in {forms}; or declare it, as in 'let for k from 1 to n'")

    def _read(self, atoms: list[Atom]) -> Term:
        return self.context.read(atoms, self.place)

    def _add(self, running: Running) -> None:
        if any(earlier.variable == running.variable for earlier in self.found):
            refuse(self.place, f"{plain_name(running.variable.name)} has two ranges here")
        name = plain_name(running.variable.name)
        if any(earlier.condition.has(running.variable) for earlier in self.found):
            refuse(self.place, f"{name} stands in a condition before it is brought in; list the variables first")
        own = self.context.sort_named(name)
        if own and not own.written_parameters and (own.is_random or own.kind not in LINEAR) and not running.span:
            self._refuse_declared(name)
        self.found.append(running)
        is_real = not running.span and not is_integer(running.variable, self.context)
        self.context = (self.context.integrating if is_real else self.context.binding)(running.variable)

    def _restrict(self, item: list[Atom]) -> None:
        if not self.found:
            self._refuse_form()
        self.found[-1] = self.found[-1].restricted(self.context.proposition(item, self.place))

    def _is_condition(self, item: list[Atom], letters: list[list[Atom]]) -> bool:
        """Whether an item after a comma says more of the variables so far, and brings in no new one."""
        if not self.found or letters:
            return False
        sides, signs = split(item, RELATIONS)
        subject = sides[1] if len(signs) == 2 else sides[0]
        if not _is_letter(subject) or variable_in(subject, self.context, self.place).name in self.context.bound:
            return True
        if _is_letter(item) or signs[0].is_sign("in"):
            return False
        if any(self.context.proposition(item, self.place).has(running.variable) for running in self.found):
            refuse(self.place, "this may be a further variable or a condition; write a second operator, or a colon")
        return False

    def _declared(self, variable: Term) -> Running:
        running = self.context.names.running.get(plain_name(variable.name), Running(variable))
        if self.are_counted and not running.span:
            self._refuse_form()
        return running if running.variable == variable else Running(variable)

    def _bind(self, letters: list[list[Atom]], item: list[Atom]) -> None:
        sides, signs = split(item, RELATIONS)
        form = "".join(sign.text[0] if sign.is_plain else "?" for sign in signs)
        subjects = [*letters, sides[0]]
        if not form:
            for letter in subjects:
                self._add(running := self._declared(variable_in(letter, self.context, self.place)))
                if running == Running(running.variable):
                    self._note_no_range(running.variable)
                    self._leave_open(running.variable)
        elif form == "=" and self._upper is not None:
            first, last = self._read(sides[1]), self._read(self._take_upper())
            for letter in subjects:
                self._add(_counting(variable_in(letter, self.context, self.place, REAL), first, last))
        elif form == "i":
            for letter in subjects:
                self._add(self._member(letter, signs[0], sides[1]))
        elif len(form) > 1 and set(form) == {"<"} and not letters:
            self._chain(sides, signs)
        elif form == ">" and self.are_counted and _is_letter(sides[0]) and not self._has_span(sides[0]):
            if self.context.names.taken and any(atom.is_letter("i", "j") for atom in sides[1]):
                self._refuse_second_variable(sides[1], signs[0])
            first = _end(self._read(sides[1]), signs[0], self.context, is_first=True)
            last = INFINITY if self._upper is None else self._read(self._take_upper())
            for letter in subjects:
                self._add(_counting(variable_in(letter, self.context, self.place, REAL), first, last))
        elif len(form) == 1 and not letters:
            self._compared(item, sides, signs[0])
        else:
            self._refuse_form()

    def _note_no_range(self, variable: Term) -> None:
        name = plain_name(variable.name)
        if (own := self.context.names.sort_named(name)) and own.parameters:
            self._refuse_declared(name)
        self.context.doubts.unranged[variable] = self.place

    def _refuse_declared(self, name: str) -> None:
        cause = f"{name} is declared, and is no constant number, vector or matrix, so it cannot be run over"
        refuse(self.place, f"{cause}; if another variable is meant, rename it")

    def _take_upper(self) -> list[Atom]:
        upper, self._upper = self._upper or [], None
        return upper

    def _has_span(self, letter: list[Atom]) -> bool:
        running = self.context.names.running.get(variable_in(letter, self.context, self.place).name)
        return running is not None and bool(running.span)

    def _member(self, letter: list[Atom], sign: Atom, atoms: list[Atom]) -> Running:
        variable = variable_in(letter, self.context, self.place, sort_of_members(atoms, self.context))
        first, *_ = parts = split(atoms, ("cap", "minus"))[0]
        inside = holding(variable, first, self.context, self.place)
        running = Running(variable, inside.condition, inside.span)
        if len(inside.span) == 2:
            start, last = inside.span
            if may_have_other_step(first, start, last):
                refuse(self.place, "this list may not go up by ones; write its second member too")
            last = _end(last, sign, self.context, is_first=False) if is_first_integers(first) else last
            running = _counting(variable, start, last)
        elif self.are_counted and not inside.span:
            self._refuse_form()
        elif not inside.span and len(first) == 1 and first[0].is_bracket("[", "("):
            self._in_intervals.append(variable)
        whole = conjuncts(holding(variable, atoms, self.context, self.place).condition) if parts[1:] else ()
        return running.restricted(*(part for part in whole if part not in conjuncts(inside.condition)))

    def _chain(self, sides: list[list[Atom]], signs: list[Atom]) -> None:
        """Such as 1 <= i < j <= n. Each variable ends at the last bound, and starts from the one before it."""
        variables = [variable_in(side, self.context, self.place) for side in sides[1:-1]]
        low, high = self._read(sides[0]), self._read(sides[-1])
        if not self.are_counted and not all(is_integer(variable, self.context) for variable in variables):
            for variable in variables:
                self._add(Running(variable))
                self._leave_open(variable)
            self._restrict(
                [part for side, sign in zip(sides, signs, strict=False) for part in (*side, sign)] + sides[-1]
            )
            return
        last = _end(high, signs[-1], self.context, is_first=False)
        for variable, before, sign in zip(variables, [low, *variables], signs, strict=False):
            self._add(_counting(variable, _end(before, sign, self.context, is_first=True), last))

    def _compared(self, item: list[Atom], sides: list[list[Atom]], sign: Atom) -> None:
        r"""Such as x > 0, j \ne i or \|x\| \le 1: the first letter is the variable."""
        subject, other = sides
        if not _is_letter(subject) and _is_letter(other) and all(atom.kind != "letter" for atom in subject):
            subject, other = (other, subject) if subject[0].kind != "bracket" else sides
        if len(subject) == 1 and subject[0].is_bracket("|", "||"):
            subject = subject[0].inside
        if sign.is_sign("=") and _is_letter(sides[0]):
            self._refuse_form()
        variable = variable_in(subject, self.context, self.place)
        self._refuse_second_variable(other, sign)
        self._add(running := self._declared(variable))
        if running == Running(variable):
            self._leave_open(variable)
        self._restrict(item)
        for condition in conjuncts(self.found[-1].condition):
            refuse_widening(condition, running, self.place)

    def _refuse_second_variable(self, side: list[Atom], sign: Atom) -> None:
        if _is_letter(side) and (name := plain_name(variable_in(side, self.context, self.place).name)):
            may_vary = sign.is_sign("!=") or name in self.context.names.running or name in tuple("ijxyuvw")
            if may_vary and name not in self.context.bound:
                refuse(self.place, f"{name} may vary here too, or stay fixed; list the variables before a colon")

    def _leave_open(self, variable: Term) -> None:
        if is_integer(variable, self.context):
            self.found[-1] = replace(self.found[-1], condition=compare(variable, "in"))
        elif sort_of_name(variable.name) == REAL and not _is_real(variable, self.context):
            self.undecided.append(variable)

    def settled(self, subscripts: list[Term], *, is_attained: bool) -> list[Running]:
        """The ranges, once the body has shown which variables stand in `subscripts`.

        A letter such as i in a subscript is an integer, and one such as x or λ that is in none is real.
        """
        indices = {name for index in subscripts for name in index.free}
        for variable in self._in_intervals:
            if variable.name in indices and variable.name in _COUNTING_LETTERS and not _is_real(variable, self.context):
                self._refuse_undecided(variable)
        found = list(self.found)
        self.context.doubts.ranged.update(running.variable for running in found)
        for place, running in enumerate(found):
            if (variable := running.variable) not in self.undecided:
                continue
            name, is_bounded = variable.name, any(other.condition.has(variable) for other in found)
            if name in indices and not is_bounded:
                self._refuse_form()
            if name in indices and name in _COUNTING_LETTERS:
                found[place] = _as_counting(running)
            elif name in indices or name in _COUNTING_LETTERS or (is_attained and name in tuple("stNT")):
                self._refuse_undecided(variable)
        for running in found:  # the indices i <= n are not meant to go down without end
            is_count = compare(running.variable, "in") in conjuncts(running.condition)
            if is_count and running.variable.name in indices and not _has_lower_bound(running):
                self._refuse_form()
        return found

    def _refuse_undecided(self, variable: Term) -> None:
        advice = f"mark 'let integer {variable}' or 'let real {variable}'"
        refuse(self.place, f"{variable} may run through the integers or through all numbers; {advice}")


def _as_counting(running: Running) -> Running:
    variable = running.variable
    match conjuncts(running.condition):
        case Term(head="Le", args=(first, one)), Term(head="Le", args=(other, last)) if one == other == variable:
            if is_whole_formula(first) and is_whole_formula(last):
                return _counting(variable, first, last)
    return replace(running, condition=all_of(compare(variable, "in"), running.condition))
