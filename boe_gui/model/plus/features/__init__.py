"""What step 2 of the plus models reads about a pair of mentions."""

from boe_gui.corpus import Layer

from .entities import NAMING
from .vectors import MEANING, SURROUNDINGS
from .words import WORD_GROUPS

GROUPS = {
    Layer.EVENTS: (MEANING, SURROUNDINGS, *WORD_GROUPS),
    Layer.ENTITIES: (MEANING, SURROUNDINGS, *WORD_GROUPS, NAMING),
}
FEATURES = {feature.name: feature for group in GROUPS[Layer.ENTITIES] for feature in group.features}
