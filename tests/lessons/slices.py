"""Which cells of a lesson have to run again when one of them is changed."""

import re
from functools import cache
from symtable import symtable

from tests.lessons.tools import CHECK


@cache
def _gives(source):
    """The names that a cell sets, and the exercise that it checks."""
    symbols = symtable(source, "cell", "exec").get_symbols()
    return {*(each.get_name() for each in symbols if each.is_local()), *CHECK.findall(source)}


@cache
def _uses(source):
    """The global names that a cell reads, and every quoted word, since one may be an exercise."""
    tables = [symtable(source, "cell", "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = [each for table in tables for each in table.get_symbols()]
    read = (each.get_name() for each in symbols if each.is_global() and each.is_referenced())
    return {*read, *re.findall(r'"(\w+)"', source)}


def after_a_change(cells, place, new):
    """The first cell, a new one at `place`, those that depend on it, and all that those need."""
    kept, changed = {0, place}, _gives(cells[place]) | _gives(new)
    cells = [*cells[:place], new, *cells[place + 1 :]]
    for later in range(place + 1, len(cells)):
        if changed & _uses(cells[later]):
            kept.add(later)
            changed |= _gives(cells[later])
    needed = set()
    for each in reversed(range(len(cells))):
        if each in kept or needed & _gives(cells[each]):
            kept.add(each)
            needed |= _uses(cells[each])
    return [cells[each] for each in sorted(kept)]
