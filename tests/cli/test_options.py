import pytest

from playground.cli.arguments import parse
from playground.learning.catalogue import METHODS


@pytest.mark.parametrize(
    "words", [[], ["fit", "a"], ["tune", "a"], ["predict", "a", "b"], ["render", "a", "-o", "b"]]
)
def test_no_option_of_a_command_takes_the_name_of_a_parameter(words):
    options = vars(parse(words)[1])
    names = {name for kind in METHODS.values() for name in kind.parameters()}
    assert {name for name in names if f"parameter {name}" not in options} == set()
