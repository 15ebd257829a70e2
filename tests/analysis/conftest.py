import pytest

from research.sponsorship.made_up_images import Painter


@pytest.fixture
def painter():
    return Painter(seed=1)
