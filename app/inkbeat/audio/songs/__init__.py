"""The built-in songs: original pieces, written here as text and played by `inkbeat.audio.synth`.

Each keeps exactly to its sixteenth-note grid from a first downbeat at 500 ms, and peaks 1 dB under
full scale. `notation.py` explains the text. To add a song, copy a file and list it in `SONGS`.
"""

from inkbeat.audio.songs import (
    indigo_express,
    mango_market,
    night_press,
    paper_lanterns,
    slow_ink,
)

SONGS = (
    paper_lanterns.SONG,
    mango_market.SONG,
    slow_ink.SONG,
    night_press.SONG,
    indigo_express.SONG,
)
