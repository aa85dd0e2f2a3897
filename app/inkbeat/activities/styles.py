"""Named styles: a visitor's training data, saved under a name for a later visit."""

from typing import Literal

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.kiosk.store import Store
from inkbeat.partner.adaptation.visitor import Adaptation

MAX_NAME_LENGTH = 10


class StyleForm:
    """Entering a name, and saving, loading or deleting the style of that name."""

    def __init__(self, store: Store, adaptation: Adaptation, visit: ChartVisit) -> None:
        self.name = ""
        self._styles, self._adaptation, self._visit = store.styles, adaptation, visit
        self._stored_names: set[str] = set()

    @property
    def can_save(self) -> bool:
        is_free = not self.can_load or self.can_delete
        return bool(self.name) and is_free and self._adaptation.can_save_style

    @property
    def can_load(self) -> bool:
        return self.name in self._stored_names

    @property
    def can_delete(self) -> bool:
        return self.can_load and self.name in self._visit.style_names

    @property
    def advice(self) -> Literal["new", "nothing_yet", "yours", "taken", "found"]:
        """What to tell the visitor about this name."""
        has_style = self._adaptation.can_save_style
        if not self.can_load:
            return "new" if has_style else "nothing_yet"
        return "yours" if self.can_delete else "taken" if has_style else "found"

    def reset(self) -> None:
        """Read the stored names, and offer the one that this visitor used last."""
        self._stored_names = set(self._styles.names())
        self.name = self._visit.style_names[-1] if self._visit.style_names else ""

    def type(self, letter: str) -> None:
        self.name = (self.name + letter)[:MAX_NAME_LENGTH]

    def erase(self) -> None:
        self.name = self.name[:-1]

    def save(self) -> None:
        self._styles.save(self.name, self._adaptation.dump_style())
        self._visit.style_names.append(self.name)

    def load(self) -> bool:
        """Begin retraining on the style. False if it is damaged; it may then be replaced."""
        saved = self._styles.load(self.name)
        self._visit.style_names.append(self.name)
        return bool(saved and self._adaptation.load_style(saved.data))

    def delete(self) -> None:
        self._styles.discard(self.name)
        self._visit.style_names = [name for name in self._visit.style_names if name != self.name]
