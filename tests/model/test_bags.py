"""Bags of items as sparse rows."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from boe_gui.model.bags import BagRows

BAGS = st.lists(st.dictionaries(st.sampled_from("abcdefgh"), st.integers(1, 9)), max_size=6)


def as_stored(rows):
    matrix = rows.matrix
    return rows.items, matrix.shape, *(each.tolist() for each in (matrix.indptr, matrix.indices, matrix.data))


@given(BAGS, BAGS, st.randoms())
def test_updated_rows_are_those_of_the_same_bags_read_afresh(earlier, fresh, random):
    rows = random.sample(range(len(earlier)), random.randint(0, len(earlier))) + [-1] * len(fresh)
    random.shuffle(rows)
    coming = iter(fresh)
    bags = [earlier[row] if row >= 0 else next(coming) for row in rows]
    updated = BagRows.of(earlier).updated(np.array(rows, np.intp), fresh)
    assert as_stored(updated) == as_stored(BagRows.of(bags))
    assert [
        {updated.items[at]: row[at] for at in row.nonzero()[0]} for row in updated.matrix.toarray()
    ] == bags
