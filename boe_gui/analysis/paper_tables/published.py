"""The figures that Cybulska and Vossen print, to set ours beside."""

from typing import NamedTuple

TABLE_2 = {
    "Topics": 43,
    "Texts": 982,
    "Action mentions": 6833,
    "Location mentions": 1173,
    "Time mentions": 1093,
    "Human participant mentions": 4615,
    "Non-human participant mentions": 1408,
    "Coreference chains": 1958,
}


class PublishedRow(NamedTuple):
    label: str
    model: str
    figures: tuple[int, ...]  # MUC R P F, B³ R P F, CEAF F, BLANC R P F, CoNLL F
    ecb_only: bool = False  # trained and tested on the texts of the older ECB


class PublishedTable(NamedTuple):
    number: int
    title: str
    ceaf: str  # which of the two the table prints
    allowed: float  # how far our CoNLL F1 may lie from it before the cause has to be given
    rows: tuple[PublishedRow, ...]


TABLES = (
    PublishedTable(
        4,
        "The Bag of Events approach on ECB+",
        "ceafm",
        1.5,
        (
            PublishedRow("no step 1, L", "one-step", (61, 76, 68, 66, 79, 72, 61, 67, 69, 68, 70)),
            PublishedRow("L, L", "paper-l", (71, 75, 73, 71, 77, 74, 64, 71, 71, 71, 73)),
            PublishedRow("L, LDES", "paper", (71, 75, 73, 71, 78, 74, 64, 72, 71, 72, 73)),
            PublishedRow("L, LDES, 2 slots", "paper-2slot", (76, 70, 73, 74, 68, 71, 61, 74, 68, 70, 70)),
            PublishedRow("L, LADES", "paper-lades", (71, 75, 73, 71, 78, 74, 64, 72, 71, 72, 73)),
        ),
    ),
    PublishedTable(
        5,
        "Baselines",
        "ceafm",
        1.0,
        (
            PublishedRow("Singleton", "singleton", (0, 0, 0, 45, 100, 62, 45, 50, 50, 50, 39)),
            PublishedRow("Action lemma", "lemma", (71, 60, 65, 68, 58, 63, 51, 65, 62, 63, 62)),
        ),
    ),
    PublishedTable(
        6,
        "Two and five slots, on ECB and ECB+",
        "ceafe",
        1.5,
        (
            PublishedRow("BOE-2, ECB", "paper-2slot", (65, 59, 62, 77, 75, 76, 72, 66, 70, 67, 70), True),
            PublishedRow("BOE-5, ECB", "paper", (64, 52, 57, 76, 68, 72, 68, 65, 66, 65, 66), True),
            PublishedRow("BOE-2, ECB+", "paper-2slot", (76, 70, 73, 74, 68, 71, 67, 74, 68, 70, 70)),
            PublishedRow("BOE-5, ECB+", "paper", (71, 75, 73, 71, 78, 74, 71, 72, 71, 72, 73)),
        ),
    ),
)
