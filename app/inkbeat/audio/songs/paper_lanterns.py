"""A summer festival in D minor pentatonic: flute and koto call, and the big drums answer."""

from inkbeat.audio.songs.notation import Backing, Drums, Melody
from inkbeat.audio.songs.song import ArrangedSection, BuiltInSong
from inkbeat.audio.synth import drums, voices
from inkbeat.audio.synth.mixdown import Instrument

FLUTE = Instrument(voices.flute, 0.3, pan=-0.1, reverb=0.35, echo=0.1)
SOLO_KOTO = Instrument(voices.koto, 0.5, pan=0.15, reverb=0.3)
KOTO = Instrument(voices.koto, 0.24, pan=0.3, reverb=0.3, spread=0.4)
BELL = Instrument(voices.bell, 0.08, pan=0.45, reverb=0.5)
PAD = Instrument(voices.pad, 0.1, reverb=0.4, spread=0.8)
BASS = Instrument(voices.round_bass, 0.22, reverb=0)
BIG_DRUM = Instrument(drums.low_taiko, 0.54, reverb=0.2)
SMALL_DRUM = Instrument(drums.high_tom, 0.32, pan=-0.35, reverb=0.2)
RIM = Instrument(drums.rim, 0.36, pan=0.3, reverb=0.2)
GONG = Instrument(drums.hand_gong, 0.1, pan=-0.55, reverb=0.2)
SHAKER = Instrument(drums.shaker, 0.18, pan=0.5)
CYMBAL = Instrument(drums.cymbal, 0.2, pan=-0.2)

VERSE = """
    A4:4 D5:3 D5:1 F5 D5 C5 D5 | A4:6 G4 A4:4 .:4 |
    A4:4 C5:3 C5:1 F5 G5 A5 F5 | G5:6 F5 G5:4 .:4 |
    A5:4 F5:3 G5:1 A5 F5 D5 C5 | D5:6 C5 D5 F5 D5:4 |
    G5:3 F5:1 D5:4 C5:3 D5:1 A4 C5 | D5:12 .:4"""
VERSE_ANSWER = """
    .:16 | .:10 D4 F4 G4 | A4:4 .:12 | .:10 C5:1 D5:1 C5 G4 |
    A4:4 .:12 | .:16 | .:16 | .:8 A4 G4:1 F4:1 D4:4"""
CALL = "F5 F5 D5 F5 .:8 | G5 G5 F5 G5 .:8 | D5 F5 G5:4 D5 F5 G5:4 | A5:8 .:4 A5 C6"
CHORUS = """
    D6:6 C6 D6:4 F5:4 | G5:3 A5:1 G5 F5 G5:4 C6:4 |
    A5:6 G5 F5 G5 A5 C6 | A5:8 . F5 G5 A5 |
    D6:6 C6 D6 C6 F5:4 | G5:3 A5:1 G5 F5 G5:4 A5 C6 |"""
CHORUS_CHORDS = "Bb C F Dm Bb C Gm,Am Dm"
HOME = "G5:3 F5:1 D5:4 C5:3 D5:1 A4 C5 | D5:12 .:4"
HIGH = "D6:3 C6:1 D6 G5 A5:3 G5:1 A5 C6 | D6:12 .:4"

FULL_BAND = (
    Backing(KOTO, "A3", "1-2-3-43 1-2-4-3-"),
    Backing(PAD, "F3", "c--------------- c---------------"),
    Backing(BASS, "F1", "r--.r-.r f--.r-f-"),
    Drums(BIG_DRUM, "X...X..x X...x... | X...X..x X.x.X...", "X...X... X.xxX.x."),
    Drums(SMALL_DRUM, "x.oo", "x.oox.oo xoxoxxXX"),
    Drums(RIM, "..x...x. ..x...xx | ..x...x. ......X."),
    Drums(GONG, "X.ox"),
    Drums(SHAKER, "xoXo"),
    Drums(CYMBAL, "X" + "." * 63),
)

SONG = BuiltInSong(
    title="Paper Lanterns",
    bpm=126,
    reverb_s=1.7,
    arrangement=(
        ArrangedSection("intro", "Dm Dm", 0.85, (
            Melody(SOLO_KOTO, "D4:4 A4:4 D5 C5 A4:4 | G4 A4 F4 G4 D4:4 .:4"),
            Drums(BIG_DRUM, "X...X... X...x... | X...X... X.x.X..."),
            Drums(RIM, "........ ..x...x. | ..x...x. ......xx"),
        )),
        ArrangedSection("verse", "Dm Dm F C Dm Bb Gm,Am Dm", 0.82, (
            Melody(FLUTE, VERSE),
            Melody(SOLO_KOTO, VERSE_ANSWER),
            Backing(KOTO, "F3", "1---2-3- 1---3-2-"),
            Backing(BASS, "F1", "r-----.r f---r-.."),
            Drums(BIG_DRUM, "X....... X...x... | X......x X.......", "X...X... X.x.X..."),
            Drums(RIM, "....x... ......x. | ....x... ....x.x."),
            Drums(SMALL_DRUM, "o.oo"),
            Drums(SHAKER, "o.x."),
        )),
        ArrangedSection("bridge", "Bb C Gm Am", 0.9, (
            Melody(FLUTE, CALL),
            Melody(SOLO_KOTO, CALL, octave=-1),
            Backing(PAD, "F3", "c---------------"),
            Backing(BASS, "F1", "r-r-r-r- ........", "r-r-r-.. r-r-r-.. | r------- r-r-r-r-"),
            Drums(BIG_DRUM, "x....... X.X..xX.", "X...X... X...X... | X.x.X.x. X.x.X.X."),
            Drums(RIM, "........ ....X...", "......xx ......xx | ........ ........"),
            Drums(SMALL_DRUM, "o.o.", "oooooooo xoxoxxXX"),
        )),
        ArrangedSection("chorus", CHORUS_CHORDS, 1.0, (Melody(FLUTE, CHORUS + HOME), *FULL_BAND)),
        ArrangedSection("break", "Dm Am", 0.95, (
            Melody(SOLO_KOTO, "D4:8 .:8 | .:8 A3:1 C4:1 D4:1 F4:1 G4:1 A4:1 C5:1 D5:1"),
            Drums(BIG_DRUM, "X..X..X. ..x.X... | X..X..X. X.x.X.X."),
            Drums(RIM, "........ xx....xx | ........ ........"),
            Drums(GONG, "X..."),
        )),
        ArrangedSection("chorus", CHORUS_CHORDS, 1.04, (
            Melody(FLUTE, CHORUS + HIGH),
            Melody(KOTO, CHORUS + HIGH, octave=-1),
            Backing(BELL, "D6", "....3... 2...1..."),
            *FULL_BAND,
        )),
        ArrangedSection("ending", "Dm", 1.0, (
            Melody(SOLO_KOTO, "D5 D5 D4:12"),
            Backing(PAD, "F3", "c----------....."),
            Backing(BASS, "F1", "r-r-r------....."),
            Drums(BIG_DRUM, "X.X.X... ........"),
            Drums(CYMBAL, "....X... ........"),
        )),
    ),
)  # fmt: skip
