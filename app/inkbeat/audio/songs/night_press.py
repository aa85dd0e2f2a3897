"""A dance track in E minor, with off-beat bass and echoing plucks."""

from inkbeat.audio.songs.notation import Backing, Drums, Melody
from inkbeat.audio.songs.song import ArrangedSection, BuiltInSong
from inkbeat.audio.synth import drums, voices
from inkbeat.audio.synth.mixdown import Instrument

LEAD = Instrument(voices.lead, 0.27, reverb=0.3, echo=0.22)
SOLO_PLUCK = Instrument(voices.pluck, 0.52, reverb=0.3, echo=0.3)
PLUCK = Instrument(voices.pluck, 0.2, reverb=0.25, spread=0.8)
BELL = Instrument(voices.bell, 0.2, pan=0.2, reverb=0.5, echo=0.3)
PAD = Instrument(voices.pad, 0.115, reverb=0.5, spread=0.9)
BASS = Instrument(voices.synth_bass, 0.4, reverb=0)
KICK = Instrument(drums.kick, 0.62, reverb=0)
CLAP = Instrument(drums.clap, 0.5, reverb=0.3)
SNARE = Instrument(drums.snare, 0.36, pan=-0.1, reverb=0.25)
HAT = Instrument(drums.hat, 0.17, pan=0.4)
OPEN_HAT = Instrument(drums.open_hat, 0.15, pan=-0.3)
CYMBAL = Instrument(drums.cymbal, 0.2, pan=0.2, reverb=0.2)

VERSE = """
    E4:3 G4:3 B4 . B4 A4 G4 | B4:3 G4:3 E4 .:8 |
    E4:3 G4:3 C5 . C5 B4 G4 | A4:3 F#4:3 D4 .:8 |
    E4:3 G4:3 B4 . B4 D5 E5 | G5:3 E5:3 B4 .:4 B4 D5 |
    E5:3 C5:3 A4 . A4 B4 C5 | B4:3 F#4:3 D4 F#4:4 .:4"""
BUILD = "A4:3 C5:3 E5 A5:8 | B4:3 D5:3 F#5 B5:8 | C5:3 E5:3 G5 C6:8 | D5 F#5 A5 D6 .:8"
CHORUS = """
    E5:3 E5:3 G5 E5:4 D5 E5 | F#5:3 F#5:3 A5 F#5:4 E5 D5 |
    E5:3 G5:3 B5 G5:4 F#5 G5 | D5:3 B4:3 D5 G5:6 . |
    E5:3 E5:3 G5 E5:4 D5 E5 | F#5:3 F#5:3 A5 D6:4 B5 A5 |"""
OPEN = "B5:6 A5 G5:4 F#5 G5 | F#5:8 D5:4 .:4"
CLOSED = "B5:6 A5 G5:4 F#5 D5 | E5:12 .:4"

FULL_BAND = (
    Backing(PLUCK, "G3", "13424353 13424532"),
    Backing(PAD, "G3", "c---------------"),
    Backing(BASS, "A1", "..rr..rr ..rr..Rr"),
    Drums(KICK, "X...", "X...X... X...X.x."),
    Drums(CLAP, "....X..."),
    Drums(SNARE, ".", "........ .oo.xoxX"),
    Drums(HAT, "xo.o"),
    Drums(OPEN_HAT, "..X."),
    Drums(CYMBAL, "X" + "." * 63),
)

SONG = BuiltInSong(
    title="Night Press",
    bpm=140,
    reverb_s=1.9,
    arrangement=(
        ArrangedSection("intro", "Em Em", 0.8, (
            Backing(PLUCK, "G3", "1.32.43. 1.32.453"),
            Backing(PAD, "G3", "c--------------- ----------------"),
            Drums(KICK, "X..."),
            Drums(HAT, "..X."),
            Drums(CLAP, ".", "........ ....x.xX"),
        )),
        ArrangedSection("verse", "Em Em C D Em Em Am Bm", 0.86, (
            Melody(SOLO_PLUCK, VERSE),
            Backing(PAD, "E3", "c---------------"),
            Backing(BASS, "A1", "..r-..r- ..r-..r- | ..r-..r- ..r-.rR-"),
            Drums(KICK, "X..."),
            Drums(CLAP, "....x...", "....x... ....x..x"),
            Drums(HAT, "..X...Xo"),
        )),
        ArrangedSection("bridge", "Am Bm C D", 0.88, (
            Melody(BELL, BUILD),
            Backing(PLUCK, "G3", "1.2.3.4.", "12342345 ........"),
            Backing(PAD, "G3", "c---------------"),
            Backing(BASS, "A1", "r--r--r- r-------", "r-r-r-r- ........"),
            Drums(KICK, "X.......", "X...X... X...X... | X.X.X.X. ........"),
            Drums(SNARE, "....o...", "o.o.o.o. x.o.x.oo | xoxoxxxx X...X.XX"),
        )),
        ArrangedSection("chorus", "C D Em G C D Em Bm", 1.0, (
            Melody(LEAD, CHORUS + OPEN), *FULL_BAND,
        )),
        ArrangedSection("break", "Em C Am Bm", 0.8, (
            Melody(BELL, """
                E5:3 G5:3 B5 . B5 A5 G5 | E5:3 G5:3 C6:10 |
                E6:3 C6:3 A5 . A5 B5 C6 | B5:3 F#5:3 D5:10"""),
            Backing(PAD, "G3", "c---------------"),
            Backing(BASS, "A1", "r------- ......r-", "r-.r-.r- r-r-rrRR"),
            Drums(KICK, "X....... ..x.....", "X...X... X...X..."),
            Drums(HAT, "x.o."),
            Drums(SNARE, "........ x.......", "o.o.x.o. xoxoxxXX"),
        )),
        ArrangedSection("chorus", "C D Em G C D Em Em", 1.03, (
            Melody(LEAD, CHORUS + CLOSED),
            Melody(BELL._replace(gain=0.08), CHORUS + CLOSED, octave=1),
            *FULL_BAND,
        )),
        ArrangedSection("ending", "Em", 1.0, (
            Melody(SOLO_PLUCK, "B4:3 G4:3 E4:10"),
            Backing(PAD, "G3", "c-----------...."),
            Backing(BASS, "A1", "r--r--r- --......"),
            Drums(KICK, "X..X..X. ........"),
            Drums(CYMBAL, "......X. ........"),
        )),
    ),
)  # fmt: skip
