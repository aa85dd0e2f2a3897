"""The editor's own icons."""

from inkbeat.ui.icons import Icon, IconPath, curve


def _rectangle(left: float, top: float, right: float, bottom: float) -> IconPath:
    return ((left, top), (right, top), (right, bottom), (left, bottom), (left, top))


_TRIANGLE = ((0, -0.75), (0.8, 0.65), (-0.8, 0.65), (0, -0.75))
_LENS = (curve(-0.12, -0.12, 0.62), ((0.35, 0.35), (0.8, 0.8)), ((-0.38, -0.12), (0.14, -0.12)))

RULE = Icon(fills=(_TRIANGLE,))
GUIDANCE = Icon((_TRIANGLE,))
VIOLATIONS = Icon((_TRIANGLE, ((0, -0.15), (0, 0.12)), ((0, 0.4), (0, 0.41))))
ERASE = Icon(
    (
        ((-0.3, 0.7), (-0.8, 0.2), (0.15, -0.75), (0.8, -0.1), (0, 0.7), (-0.3, 0.7), (0.75, 0.7)),
        ((-0.4, -0.2), (0.25, 0.45)),
    )
)
SELECT = Icon(
    tuple(((0.35 * s, -0.7), (0.75 * s, -0.7), (0.75 * s, 0.7), (0.35 * s, 0.7)) for s in (-1, 1))
)
KIAI = Icon(
    (
        (
            *((0.05, -0.85), (0.5, -0.2)),
            *curve(0, 0.22, 0.6, 0.2, 0.8),
            *((-0.35, -0.35), (-0.15, -0.1), (0.05, -0.85)),
        ),
    )
)
FLIP = Icon((curve(0, 0, 0.75),), (curve(0, 0, 0.75, 0, 0.5),))
SIZE = Icon((curve(0, 0, 0.78), curve(0, 0.36, 0.42)))
COPY = Icon((_rectangle(-0.3, -0.3, 0.75, 0.75), ((-0.75, 0.3), (-0.75, -0.75), (0.3, -0.75))))
PASTE = Icon((_rectangle(-0.6, -0.6, 0.6, 0.8),), (_rectangle(-0.25, -0.8, 0.25, -0.45),))
ZOOM_OUT = Icon(_LENS)
ZOOM_IN = Icon((*_LENS, ((-0.12, -0.38), (-0.12, 0.14))))
METRONOME = Icon(
    (
        ((-0.25, -0.8), (0.2, -0.8), (0.6, 0.75), (-0.65, 0.75), (-0.25, -0.8)),
        ((0, 0.4), (0.75, -0.5)),
    )
)
TEMPO = Icon((curve(0, 0, 0.78), ((0, -0.45), (0, 0), (0.35, 0.2))))
HELP = Icon(((*curve(0, -0.35, 0.42, -0.25, 0.4), (0, 0.15), (0, 0.3)), ((0, 0.74), (0, 0.76))))
OPEN = Icon(
    (
        (
            (-0.8, 0.6),
            (-0.8, -0.6),
            (-0.3, -0.6),
            (-0.1, -0.35),
            (0.8, -0.35),
            (0.8, 0.6),
            (-0.8, 0.6),
        ),
    )
)
SHORTER = Icon(tuple(((0.8 * s, -0.5), (0.25 * s, 0), (0.8 * s, 0.5)) for s in (-1, 1)))
LONGER = Icon(tuple(((0.25 * s, -0.5), (0.8 * s, 0), (0.25 * s, 0.5)) for s in (-1, 1)))
