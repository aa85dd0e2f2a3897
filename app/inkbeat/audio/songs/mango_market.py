"""A sunny calypso in G major: two marimbas in thirds over a three-three-two bass."""

from inkbeat.audio.songs.notation import Backing, Drums, Melody
from inkbeat.audio.songs.song import ArrangedSection, BuiltInSong
from inkbeat.audio.synth import drums, voices
from inkbeat.audio.synth.mixdown import Instrument

MARIMBA = Instrument(voices.marimba, 0.42, pan=-0.15, reverb=0.22)
SECOND_MARIMBA = Instrument(voices.marimba, 0.24, pan=0.45, reverb=0.22)
FLUTE = Instrument(voices.flute, 0.19, pan=0.15, reverb=0.35, echo=0.12)
GUITAR = Instrument(voices.pluck, 0.19, reverb=0.2, spread=0.8)
PAD = Instrument(voices.pad, 0.08, reverb=0.4, spread=0.8)
BASS = Instrument(voices.round_bass, 0.27, reverb=0)
KICK = Instrument(drums.kick, 0.5, reverb=0)
CLAP = Instrument(drums.clap, 0.42, pan=0.1, reverb=0.25)
CONGA = Instrument(drums.high_tom, 0.27, pan=-0.45, reverb=0.15)
CLAVE = Instrument(drums.block, 0.2, pan=0.5, reverb=0.2)
SHAKER = Instrument(drums.shaker, 0.2, pan=-0.35)
CYMBAL = Instrument(drums.cymbal, 0.17, pan=0.3)

VERSE = """
    B4:3 D5:3 G5 . G5 F#5 G5 | E5:3 C5:3 E5 G5:4 .:4 |
    A4:3 D5:3 F#5 . F#5 E5 F#5 | D5:3 B4:3 D5 G4:4 .:4 |
    B4:3 D5:3 G5 . G5 A5 B5 | C6:3 G5:3 E5 G5:4 E5 G5 |
    A5:3 F#5:3 D5 A4 D5 E5 F#5 | G5:3 D5:3 B4 G4:4 .:4"""
VERSE_ANSWER = """
    .:16 | .:11 G4:1 E4:1 G4:1 C4 | .:16 | .:11 B3:1 D4:1 E4:1 D4 |
    G4:3 B4:3 D5 . B4 D5 G5 | E5:3 E5:3 C5 E5:4 C5 E5 |
    F#5:3 D5:3 A4 F#4 A4 C5 D5 | B4:3 B4:3 G4 D4:4 .:4"""
BRIDGE = "B5:6 A5 G5:4 E5:4 | F#5:6 E5 D5:4 B4:4 | E5:6 D5 C5 D5 E5 G5 | A5:10 .:6"
CHORUS = """
    G5 G5:1 G5 E5:1 G5 C6:3 B5:1 A5 G5 | A5 A5:1 A5 F#5:1 A5 D6:4 .:4 |
    B5 B5:1 B5 A5:1 B5 D6:3 B5:1 A5 F#5 | G5:3 E5:3 G5 B5:4 .:4 |
    G5 G5:1 G5 E5:1 G5 C6:3 B5:1 A5 G5 | A5 A5:1 A5 F#5:1 A5 D6:3 C6:1 B5 A5 |
    B5:3 G5:3 D5 F#5:3 A5:3 F#5 | G5:8 .:8"""
CHORUS_BELOW = """
    E5 E5:1 E5 C5:1 E5 G5:3 G5:1 F#5 E5 | F#5 F#5:1 F#5 D5:1 F#5 A5:4 . A4:1 D5:1 |
    F#5 F#5:1 F#5 D5:1 F#5 B5:3 F#5:1 F#5 D5 | E5:3 B4:3 E5 G5:4 . B4:1 D5:1 |
    E5 E5:1 E5 C5:1 E5 G5:3 G5:1 F#5 E5 | F#5 F#5:1 F#5 D5:1 F#5 A5:3 A5:1 G5 F#5 |
    G5:3 D5:3 B4 D5:3 F#5:3 D5 | B4:8 G4:1 A4:1 B4 D5 B4"""

CLAVES = Drums(CLAVE, "X..x..x. ..x.X...")
BASS_LINE = Backing(BASS, "G1", "r-.t-.f- r-.f-.t- | r-.t-.f- R-..f-r-")
FULL_BAND = (
    Backing(GUITAR, "G3", "..c...cc ..c..c.c"),
    BASS_LINE,
    Drums(KICK, "X...", "X...X... X......."),
    Drums(CLAP, "...x..X. ...x..X.", "...x..X. ......XX"),
    Drums(CONGA, "..o..ox. .ox..oxx", "..o..ox. XxxXxx.."),
    Drums(SHAKER, "xoXo"),
    Drums(CYMBAL, "X" + "." * 63),
)

SONG = BuiltInSong(
    title="Mango Market",
    bpm=108,
    reverb_s=1.2,
    arrangement=(
        ArrangedSection("intro", "G C,D", 0.85, (
            Backing(SECOND_MARIMBA, "G4", "1-.2-.3- 4-.3-.2-"),
            BASS_LINE,
            CLAVES,
            Drums(KICK, "X......."),
            Drums(CONGA, ".", "........ ..xxX.x."),
            Drums(SHAKER, "o.x."),
        )),
        ArrangedSection("verse", "G C D G G C D G", 0.85, (
            Melody(MARIMBA, VERSE),
            Melody(SECOND_MARIMBA, VERSE_ANSWER),
            Backing(GUITAR, "G3", "..c."),
            BASS_LINE,
            CLAVES,
            Drums(KICK, "X...x..."),
            Drums(CONGA, "......xx ....o.x.", "......xx ..xxX.X."),
            Drums(SHAKER, "ooxo"),
        )),
        ArrangedSection("bridge", "Em Bm C D", 0.82, (
            Melody(FLUTE, BRIDGE),
            Backing(SECOND_MARIMBA, "G3", "1.23.24. 1.23.43."),
            Backing(PAD, "G3", "c---------------"),
            Backing(BASS, "G1", "r-----f- r-----..", "r-.r-.r- r-r-t-f-"),
            Drums(KICK, "X.......", "X...X... X...X..."),
            Drums(CLAP, "....o...", "....x... x.x.xxXX"),
            Drums(SHAKER, "o.x."),
        )),
        ArrangedSection("chorus", "C D Bm Em C D G,D G", 1.0, (
            Melody(MARIMBA, CHORUS),
            Melody(SECOND_MARIMBA, CHORUS_BELOW),
            *FULL_BAND,
        )),
        ArrangedSection("chorus", "C D G,D G", 1.03, (
            Melody(MARIMBA, "|".join(CHORUS.split("|")[4:])),
            Melody(SECOND_MARIMBA, "|".join(CHORUS_BELOW.split("|")[4:])),
            Melody(FLUTE, "E6:12 C6:4 | D6:12 F#5:4 | G5:4 B5:4 A5:4 D6:4 | B5:12 .:4"),
            Backing(PAD, "G3", "c---------------"),
            CLAVES,
            *FULL_BAND,
        )),
        ArrangedSection("ending", "G", 1.0, (
            Melody(MARIMBA, "B5:3 D6:3 G5:10"),
            Melody(SECOND_MARIMBA, "G5:3 B5:3 B4:10"),
            Backing(BASS, "G1", "R-.f-.r- ----...."),
            Drums(KICK, "X..X..X. ........"),
            Drums(CYMBAL, "......X. ........"),
        )),
    ),
)  # fmt: skip
