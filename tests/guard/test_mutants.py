import pytest

from tests.guard.mutants import MUTANTS, ROOT


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.rule)
def test_each_mutant_still_fits_the_source(mutant):
    source = (ROOT / mutant.path).read_text()
    assert source.count(mutant.right) == 1
    compile(source.replace(mutant.right, mutant.wrong), mutant.path, "exec")
