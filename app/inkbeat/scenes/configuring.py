"""Putting changed settings into effect while the display runs."""

from inkbeat.errors import InputError
from inkbeat.hands.calibration import CALIBRATION_RECORD, CAMERA_CALIBRATION_RECORD, HandCalibration
from inkbeat.kiosk.config.file import Config
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.services import Services
from inkbeat.ui.input import Input
from inkbeat.ui.theme import Theme
from inkbeat.ui.words import FALLBACK_LANGUAGE, Words

_WORDS_FAULT = (
    "The chosen language or the venue's own wording has a mistake, so English is shown. "
    "The log names the mistake."
)
_SECOND_LANGUAGE_FAULT = 'The second language, "{}", has no phrases. Add them to words.toml.'


def apply_config(
    config: Config, before: Config | None, context: SceneContext, services: Services
) -> None:
    """Renew only what differs from `before`, which is None at the start."""
    context.config, context.theme = config, Theme.named(config.display.theme)
    if not before or config.hands != before.hands:
        leap, camera = (
            services.records.get(name, HandCalibration).value
            for name in (CALIBRATION_RECORD, CAMERA_CALIBRATION_RECORD)
        )
        context.input = Input(
            services.source, config.hands, leap or HandCalibration.default(), camera
        )
    if not before or config.partner != before.partner:
        services.adaptation.settings = config.partner
        if not context.visit.has_begun:
            services.adaptation.reset()
    if before and config.audio != before.audio:
        services.mixer.configure(config.audio)
    if not before or config.display != before.display:
        context.words = _read_words(config, services)


def _read_words(config: Config, services: Services) -> Words:
    language, second = config.display.language, config.display.second_language
    try:
        words = Words(language, services.data_folder / "words.toml", second)
    except InputError as error:
        services.problems.set("words", _WORDS_FAULT, error)
        return Words(FALLBACK_LANGUAGE)
    fault = _SECOND_LANGUAGE_FAULT.format(second)
    services.problems.set("words", fault if words.lacks_second else None)
    return words
