"""The finished chart: stored, written as an `.osz`, and offered to play and to take home."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from inkbeat.activities.editing.open_chart import OpenChart
from inkbeat.chart.editing.note_array import NoteAuthor
from inkbeat.kiosk.exports.osz import export_path, start_export
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor.chart_preview import ChartPreview
from inkbeat.scenes.editor.layout import layout_of, spread
from inkbeat.scenes.editor.subscene import EditorSubscene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.widgets.take_home import TakeHomeCode

_CODE = 300


def export(context: SceneContext, sitting: OpenChart) -> tuple[Path, Future[bool]]:
    """Store the chart as a work, and start to write its `.osz` unless that has been done."""
    work, song = sitting.store_work(), sitting.song
    path = export_path(context.services.data_folder, song.title, work.made_s, work.id)
    last = sitting.exported
    if not last or last[0] != path or (last[1].done() and not last[1].result()):
        last = path, start_export(context.store.works.data(work.id) or b"", song.audio, path)
    sitting.exported = last
    return last


class ExportScene(EditorSubscene):
    def __init__(self, context: SceneContext, sitting: OpenChart) -> None:
        super().__init__(context)
        self._sitting = sitting
        self.path, self.written = export(context, sitting)
        self._take_home = TakeHomeCode(context.config.take_home, sitting.work)
        self._portrait = ChartPreview(sitting.document)
        context.sound("finish")

    def buttons(self) -> list[Button]:
        context, words = self.context, self.context.words
        edit, play, leave = spread(layout_of(context.area).targets, [[360, 360, 360]], 32)
        back, home = self.back_button(), partial(context.go, "songs", song=self._sitting.song)
        back.box, back.label, back.icon = edit, words("editor.carry_on"), icons.PEN
        return [
            back,
            Button(
                "play",
                play,
                self._play,
                words("editor.play_it"),
                icons.DRUM,
                ("F5",),
                "F5",
                accent=context.theme.text,
                default=True,
            ),
            Button("songs", leave, home, words("editor.songs"), icons.HOME, ("CTRL+W",)),
        ]

    def draw(self, painter: Painter) -> None:
        context, document, layout = (
            self.context,
            self._sitting.document,
            layout_of(self.context.area),
        )
        theme, words, x = context.theme, context.words, layout.head.centre[0]
        self.draw_title(painter, self._sitting.song.title)
        counts = {
            "yours": document.count(NoteAuthor.VISITOR),
            "partners": document.count(NoteAuthor.ACCEPTED),
        }
        credit = words("editor.credit", notes=len(document.rows), **counts)
        painter.text(
            credit, x, layout.head.bottom + 4, LARGE, theme.muted, max_width=layout.head.width
        )
        sheet = Box.around(x, layout.head.bottom + 350, min(layout.head.width - 120, 1560), 560)
        if self._take_home:
            code = Box(sheet.right - _CODE, sheet.centre[1] - _CODE / 2 - 20, _CODE, _CODE)
            self._take_home.draw(painter, context, code)
            sheet = sheet._replace(width=sheet.width - _CODE - 48)
        self._portrait.draw(painter, theme, sheet, self.age_s)
        state = (
            "saving" if not self.written.done() else "saved" if self.written.result() else "unsaved"
        )
        line = words(f"editor.{state}", file=self.path.name)
        painter.text(line, *layout.hint.centre, BODY, theme.muted, max_width=layout.hint.width)

    def _play(self) -> None:
        self.context.go("play", setup=self._sitting.take(self._sitting.document.notes[0].time_ms))
