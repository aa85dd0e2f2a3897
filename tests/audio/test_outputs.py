import pytest

from inkbeat.audio.outputs import SoundOutput, choose_output

OUTPUTS = [
    SoundOutput("USB Audio Pro", False, "pulse", "alsa_output.usb-pro", 1),
    SoundOutput("Built-in Audio (HDMI)", True, "pulse", "alsa_output.pci-hdmi", 2),
    SoundOutput("USB Audio", False, "pulse", "alsa_output.usb-plain", 3),
]


@pytest.mark.parametrize(
    ("wanted", "index"), [("", 2), (" pro ", 1), ("usb audio", 3), ("alsa_output.usb-plain", 3)]
)
def test_an_output_is_found_by_part_of_its_name_and_a_whole_name_wins(wanted, index):
    assert choose_output(OUTPUTS, wanted).sink_index == index


def test_a_missing_output_is_not_replaced_by_another():
    assert choose_output(OUTPUTS, "headphones") is None
    assert choose_output([], "") is None
