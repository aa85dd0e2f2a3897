import pytest

from inkbeat.canvas.generated import MOTIFS, generated_painting
from inkbeat.canvas.painting import Painting


@pytest.mark.parametrize("seed", range(len(MOTIFS)))
def test_generated_paintings_are_rich(seed):
    painting = generated_painting(seed)
    assert Painting.from_bytes(painting.to_bytes()) == painting
    assert len(painting.visible()) > 60
    assert len({dab.ink for dab in painting.dabs()}) >= 6
