"""Fast, bright arcade pop in A major, the hardest to drum along to."""

from inkbeat.audio.songs.notation import Backing, Drums, Melody
from inkbeat.audio.songs.song import ArrangedSection, BuiltInSong
from inkbeat.audio.synth import drums, voices
from inkbeat.audio.synth.mixdown import Instrument

LEAD = Instrument(voices.lead, 0.25, reverb=0.25, echo=0.14)
BELL = Instrument(voices.bell, 0.1, pan=0.35, reverb=0.4)
PIANO = Instrument(voices.electric_piano, 0.1, pan=-0.2, reverb=0.25, spread=0.6)
SOLO_PLUCK = Instrument(voices.pluck, 0.42, pan=0.1, reverb=0.25, echo=0.2)
PLUCK = Instrument(voices.pluck, 0.15, pan=0.2, reverb=0.2, spread=0.7)
PAD = Instrument(voices.pad, 0.09, reverb=0.4, spread=0.9)
BASS = Instrument(voices.synth_bass, 0.36, reverb=0)
KICK = Instrument(drums.kick, 0.56, reverb=0)
SNARE = Instrument(drums.snare, 0.54, reverb=0.2)
TOM = Instrument(drums.high_tom, 0.4, pan=-0.35, reverb=0.2)
LOW_TOM = Instrument(drums.taiko, 0.42, pan=0.35, reverb=0.2)
HAT = Instrument(drums.hat, 0.2, pan=0.35)
OPEN_HAT = Instrument(drums.open_hat, 0.13, pan=0.35)
CYMBAL = Instrument(drums.cymbal, 0.2, pan=-0.3, reverb=0.2)

RIFF = """
    A5 F#5 D5 F#5 A5:3 B5:3 A5 | G#5 E5 B4 E5 G#5:4 A5 B5 |
    C#6 A5 F#5 A5 C#6:3 B5:3 A5 | B5:4 G#5:4 E5:4 .:4"""
VERSE = """
    C#5:4 C#5 B4 A4 B4 C#5 E5 | B4:6 G#4 E4:4 .:4 |
    A4:4 A4 G#4 F#4 G#4 A4 C#5 | D5:4 C#5 A4 F#4:4 .:4 |
    C#5:4 C#5 B4 A4 B4 C#5 E5 | E5:6 F#5 E5:4 B4:4 |
    D5:4 C#5 D5 F#5:4 E5 D5 | E5:10 .:6"""
BRIDGE = """
    D5:3 C#5:3 B4 F#5:8 | E5:3 C#5:3 B4 G#5:8 |
    F#5:3 E5:3 D5 A5:6 F#5 | B5:8 . E5 F#5 G#5"""
CHORUS = """
    A5:4 F#5 A5:4 B5 A5 F#5 | G#5:4 E5 B4:4 E5 F#5 G#5 |
    G#5:4 E5 G#5:4 A5 B5 G#5 | A5:4 G#5 F#5:4 C#5 E5 F#5 |"""
OPEN = "F#5:4 D5 F#5:4 A5 F#5 D5 | E5:4 G#5 B5:4 A5 G#5 B5 | A5:6 E5 C#5:4 E5:4 | A5:8 . E5 F#5 G#5"
CLOSED = "F#5:4 A5 B5:4 C#6 D6:4 | B5:4 G#5 E5:4 G#5 B5:4 | C#6:6 B5 A5:4 E5 B5 | A5:12 .:4"
CHORUS_CHORDS = "D E C#m F#m Bm7 E A A"

TOM_FILL = (
    Drums(TOM, ".", "........ ..XxXx.."),
    Drums(LOW_TOM, ".", "........ ......XX"),
)
FULL_BAND = (
    Backing(PIANO, "A3", "c--c--c- ..c-c-.."),
    Backing(PAD, "E3", "c---------------"),
    Backing(BASS, "A1", "r-R-r-R- r-R-r-f-"),
    Drums(KICK, "X.....x. X.x..... | X.....x. X.....x.", "X.....x. X......."),
    Drums(SNARE, "....X... ....X... | ....X..o ....X..o", "....X.xx Xx......"),
    Drums(HAT, "X...x..."),
    Drums(OPEN_HAT, "..X."),
    Drums(CYMBAL, "X" + "." * 63),
    *TOM_FILL,
)
SPARKLE = Backing(PLUCK, "A4", "12343212 34543212")

SONG = BuiltInSong(
    title="Indigo Express",
    bpm=168,
    reverb_s=1.3,
    arrangement=(
        ArrangedSection("intro", "D E F#m E", 0.88, (Melody(SOLO_PLUCK, RIFF), *FULL_BAND)),
        ArrangedSection("verse", "A E F#m D A E Bm7 E", 0.8, (
            Melody(LEAD, VERSE),
            Backing(PLUCK, "E3", "c.c...c. ..c...c."),
            Backing(BASS, "A1", "r-r-r-r- r-r-r-f-"),
            Drums(KICK, "X....... X.x....."),
            Drums(SNARE, "....X...", "....X... ..x.X.xx"),
            Drums(HAT, "X.o."),
        )),
        ArrangedSection("bridge", "Bm C#m D E", 0.88, (
            Melody(LEAD, BRIDGE),
            Backing(PIANO, "A3", "c--c--c- c-------"),
            Backing(PAD, "E3", "c---------------"),
            Backing(BASS, "A1", "r--r--r- r---f-R-", "r-r-r-r- r-......"),
            Drums(KICK, "X..X..X. X.......", "X...X... X......."),
            Drums(SNARE, "........ ....X.ox", "xoxoxxxx X......."),
            Drums(HAT, "x.o."),
            *TOM_FILL,
        )),
        ArrangedSection("chorus", CHORUS_CHORDS, 1.0, (
            Melody(LEAD, CHORUS + OPEN), SPARKLE, *FULL_BAND,
        )),
        ArrangedSection("chorus", CHORUS_CHORDS, 1.03, (
            Melody(LEAD, CHORUS + CLOSED),
            Melody(BELL, CHORUS + CLOSED, octave=1),
            SPARKLE,
            *FULL_BAND,
        )),
        ArrangedSection("break", "F#m C#m D E", 0.78, (
            Melody(BELL._replace(gain=0.24), """
                A5:4 A5 G#5 F#5 G#5 A5 C#6 | G#5:6 E5 C#5:8 |
                F#5:4 F#5 E5 D5 E5 F#5 A5 | B5:8 .:8"""),
            Backing(PIANO, "A3", "c------- c-----c-"),
            Backing(BASS, "A1", "r------- r-----f-"),
            Drums(KICK, "X....... ......x.", "X...X... X...X..."),
            Drums(SNARE, "........ X.......", "o.o.x.x. xoxoxxXX"),
            Drums(HAT, "x.o."),
        )),
        ArrangedSection("outro", "D E F#m E", 1.0, (
            Melody(LEAD, RIFF), Melody(BELL, RIFF), *FULL_BAND,
        )),
        ArrangedSection("ending", "A", 1.0, (
            Melody(LEAD, "A5:3 E5:3 A5:8 ."),
            Backing(PIANO, "A3", "c--c--c- --------"),
            Backing(BASS, "A1", "r--r--r- ------.."),
            Drums(KICK, "X..X..X. ........"),
            Drums(SNARE, "x..x..X. ........"),
            Drums(CYMBAL, "......X. ........"),
        )),
    ),
)  # fmt: skip
