"""Named styles: what the partner has learnt of a visitor, saved for a later visit."""

from dataclasses import dataclass, field


@dataclass
class OwnStyles:
    """The names that this visitor has saved or loaded, and so may replace or delete."""

    names: list[str] = field(default_factory=list)
