import pytest

from inkbeat.ui.projector import arrangement, choose_output, parse_outputs

PANEL = """Screen 0: minimum 320 x 200, current 1366 x 768, maximum 16384 x 16384
eDP-1 connected primary 1366x768+0+0 (normal left inverted right x axis y axis) 309mm x 173mm
   1366x768      60.00*+  48.00
DP-1 disconnected (normal left inverted right x axis y axis)
"""
PROJECTOR_JUST_ON = """HDMI-1 connected (normal left inverted right x axis y axis)
   3840x2160     30.00
   1920x1080     60.00 +  50.00
"""
PROJECTOR_TOO_SMALL = """HDMI-1 connected primary 1024x768+0+0 (normal left) 0mm x 0mm
   1920x1080     60.00 +  50.00
   1024x768      60.00*
"""
ONLY_PROJECTOR = ["--output", "HDMI-1", "--mode", "1920x1080", "--primary", "--pos", "0x0"]


@pytest.mark.parametrize(
    ("listing", "name", "expected"),
    [
        (PANEL, "HDMI-1", []),
        (PANEL + PROJECTOR_JUST_ON, "", [*ONLY_PROJECTOR, "--output", "eDP-1", "--off"]),
        (PANEL + PROJECTOR_JUST_ON, "edp-1", []),
        (PROJECTOR_TOO_SMALL, "HDMI-1", ONLY_PROJECTOR),
    ],
)
def test_the_wanted_output_is_the_only_one_on_at_its_own_size(listing, name, expected):
    outputs = parse_outputs(listing)
    assert arrangement(outputs, choose_output(outputs, name)) == expected


def test_with_nothing_connected_nothing_is_chosen():
    assert choose_output(parse_outputs("HDMI-1 disconnected (normal left)\n"), "HDMI-1") is None
