import gc

import pytest

from mlir_analyzer import Context, Location


@pytest.fixture(autouse=True)
def context():
    """Each test runs in a context, and must leave none of its own alive."""
    before = Context._get_live_count()
    with Context(), Location.unknown():
        yield
    gc.collect()
    assert Context._get_live_count() <= before
