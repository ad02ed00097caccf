"""Translations of the interface, from the gettext catalogues in `assets/locale`."""

import gettext
import io
from functools import cache

from .paths import ASSETS

LANGUAGES = {"en": "English", "ne": "नेपाली"}
FOLDER = ASSETS / "locale"


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Compiled as they are loaded, so that no .mo file can go stale."""
    if not (path := FOLDER / f"{language}.po").is_file():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    with path.open("rb") as file:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
