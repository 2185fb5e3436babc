import pytest

import rulepack


@pytest.fixture(scope="session")
def pack():
    """The demo, shared so that its rules are compiled once. No test reloads it."""
    return rulepack.Pack("demo")
