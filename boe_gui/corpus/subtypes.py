"""The subtypes of ECB+'s guideline for each slot: the XML tag, and its name in plain words."""

from .document import Slot

_ACTIONS = ("occurrence", "reporting", "state", "aspectual", "causative", "perception", "generic")

SUBTYPES: dict[Slot, dict[str, str]] = {
    Slot.ACTION: {
        **{f"ACTION_{name.upper()}": name for name in _ACTIONS},
        **{f"NEG_ACTION_{name.upper()}": f"negated {name}" for name in _ACTIONS},
    },
    Slot.TIME: {
        "TIME_DATE": "date",
        "TIME_OF_THE_DAY": "time of day",
        "TIME_DURATION": "duration",
        "TIME_REPETITION": "repetition",
    },
    Slot.LOCATION: {"LOC_GEO": "geographical", "LOC_FAC": "facility", "LOC_OTHER": "other"},
    Slot.HUMAN: {
        "HUMAN_PART_PER": "person",
        "HUMAN_PART_ORG": "organisation",
        "HUMAN_PART_GPE": "country or town",
        "HUMAN_PART_FAC": "facility, for its people",
        "HUMAN_PART_VEH": "vehicle, for its people",
        "HUMAN_PART_MET": "other metonymy",
        "HUMAN_PART_GENERIC": "generic",
    },
    Slot.NON_HUMAN: {"NON_HUMAN_PART": "specific", "NON_HUMAN_PART_GENERIC": "generic"},
}
