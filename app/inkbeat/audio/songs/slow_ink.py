"""An unhurried lounge piece in F major, for a first go: electric piano, bells and a soft beat."""

from inkbeat.audio.songs.notation import Backing, Drums, Melody
from inkbeat.audio.songs.song import ArrangedSection, BuiltInSong
from inkbeat.audio.synth import drums, voices
from inkbeat.audio.synth.mixdown import Instrument

PIANO = Instrument(voices.electric_piano, 0.115, reverb=0.3, spread=0.7)
SOLO_PIANO = Instrument(voices.electric_piano, 0.3, pan=-0.1, reverb=0.3, echo=0.16)
BELL = Instrument(voices.bell, 0.16, pan=0.3, reverb=0.45, echo=0.15)
FLUTE = Instrument(voices.flute, 0.23, pan=0.05, reverb=0.4, echo=0.1)
PAD = Instrument(voices.pad, 0.065, reverb=0.5, spread=0.9)
BASS = Instrument(voices.round_bass, 0.26, reverb=0)
KICK = Instrument(drums.kick, 0.58, reverb=0)
SNARE = Instrument(drums.snare, 0.46, pan=0.05, reverb=0.2)
RIM = Instrument(drums.rim, 0.32, pan=0.15, reverb=0.3)
HAT = Instrument(drums.hat, 0.24, pan=-0.35)
OPEN_HAT = Instrument(drums.open_hat, 0.12, pan=-0.35)
SHAKER = Instrument(drums.shaker, 0.1, pan=0.5)
CYMBAL = Instrument(drums.cymbal, 0.12, pan=0.3)

VERSE = """
    . A4 C5 E5 C5:6 A4 | G4:4 A4 C5 E5:6 . |
    . F4 A4 C5 A4:6 F4 | G4:4 Bb4 D5 C5:6 . |
    . A4 C5 E5 F5:4 E5 C5 | E5:4 G5 E5 C5:6 . |
    D5:4 F5 D5 A4:4 Bb4 D5 | F5:4 D5 Bb4 C5:4 D5 E5"""
VERSE_ANSWER = """
    .:16 | .:12 G5 E5 | A5:8 .:8 | .:12 G5 Bb5 |
    A5:8 .:8 | .:12 C6 A5 | F5:8 .:8 | .:16"""
CHORUS = """
    F5:3 A5:3 F5 D5:4 F5 A5 | G5:3 E5:3 G5 C5:6 . |
    E5:3 G5:3 E5 C5:4 E5 G5 | F5:3 D5:3 F5 A5:6 . |
    Bb5:3 A5:3 G5 F5:4 D5 F5 | G5:3 A5:3 G5 E5:4 C5 D5 |
    F5:6 G5 A5:4 G5 E5 | F5:10 .:6"""

SONG = BuiltInSong(
    title="Slow Ink",
    bpm=88,
    reverb_s=2.0,
    arrangement=(
        ArrangedSection("intro", "Bbmaj7 Csus,C7", 1.0, (
            Melody(BELL, "A5:3 F5:3 D5 F5:8 | G5:3 F5:3 C5 E5:8"),
            Backing(PIANO, "G3", "c------- c-------"),
            Drums(KICK, "X....... x......."),
            Drums(RIM, "....x...", "....x... ....x.ox"),
            Drums(HAT, "x.o."),
        )),
        ArrangedSection("verse", "Fmaj7 Am7 Dm7 Gm7,C7 Fmaj7 Am7 Bbmaj7 Gm7,C7", 0.88, (
            Melody(SOLO_PIANO, VERSE),
            Melody(BELL, VERSE_ANSWER),
            Backing(PIANO, "F3", "c-----c- ..c---.. | c-----.. c---..c-"),
            Backing(BASS, "F1", "r-----.r r-f---.. | r-----f- r---..f-"),
            Drums(KICK, "X......o X.x..... | X....... X.....o."),
            Drums(RIM, "....X...", "....X... ........"),
            Drums(SNARE, ".", "........ ..o.x.xX"),
            Drums(HAT, "X.x.X.xo X.x.X.x."),
        )),
        ArrangedSection("chorus", "Bbmaj7 C7 Am7 Dm7 Gm7 C7 Fmaj7 F", 1.0, (
            Melody(FLUTE, CHORUS),
            Backing(BELL, "F5", "........ ........ | ........ ...3.2.1"),
            Backing(PIANO, "G3", "c--c--c- ..c-c-.."),
            Backing(PAD, "C4", "c---------------"),
            Backing(BASS, "F1", "r--r--f- R-.rf-t-"),
            Drums(KICK, "X..x.... X.x..... | X..x.... X.x...o."),
            Drums(SNARE, "....X..o ....X... | ....X... .o..X..o", "....X..o ..o.X.xx"),
            Drums(HAT, "XoxoXoxo XoxoXo.."),
            Drums(OPEN_HAT, "........ ......x."),
            Drums(SHAKER, "ooXo"),
            Drums(CYMBAL, "X" + "." * 63),
        )),
        ArrangedSection("outro", "Dm7 Bbmaj7 Gm7,C7", 0.82, (
            Melody(SOLO_PIANO, ". F4 A4 C5 A4:6 F4 | . A4 D5 F5 D5:6 A4 | Bb4:4 D5 Bb4 G4:4 A4 G4"),
            Backing(PIANO, "F3", "c-----c- c-----.."),
            Backing(BASS, "F1", "r-----.r r-f---.."),
            Drums(KICK, "X......o X......."),
            Drums(RIM, "....X..."),
            Drums(HAT, "x.o."),
        )),
        ArrangedSection("ending", "Fmaj7", 0.85, (
            Melody(SOLO_PIANO, "F4:16"),
            Melody(BELL, ". A5:1 C6:1 E6:12"),
            Backing(PIANO, "E3", "c--------------."),
            Backing(BASS, "F1", "r-----------...."),
            Drums(KICK, "X....... ........"),
            Drums(CYMBAL, "x....... ........"),
        )),
    ),
)  # fmt: skip
