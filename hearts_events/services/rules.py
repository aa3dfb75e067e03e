"""The rules that people choose from: presets, variants and options."""

from hearts_events.reading.files.settings_files import rules_from_user
from hearts_events.rules.model import Rules as Rules
from hearts_events.rules.names import parse_name as parse_name
from hearts_events.rules.options import HOUSE_RULES as HOUSE_RULES
from hearts_events.rules.options import OPTIONS as OPTIONS
from hearts_events.rules.options import write_settings as write_settings
from hearts_events.rules.options import write_value as write_value
from hearts_events.rules.presets import PRESETS as PRESETS
from hearts_events.rules.presets import VARIANTS as VARIANTS
from hearts_events.rules.words import option_in_words as option_in_words
from hearts_events.rules.words import rules_in_words as rules_in_words


def rules_named(text: str) -> Rules:
    """Rules from a name, or from a TOML file."""
    return Rules.parse(rules_from_user(text))
