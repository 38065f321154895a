"""Merges five projects of ECB+, each with 10,000 seeded edits, against opening them. Usage: DATA_FOLDER"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

from boe_gui.corpus.labels import grouped
from boe_gui.project.edits import operations
from boe_gui.project.edits.edit import Edit
from boe_gui.project.project import Project
from boe_gui.project.storage import parts
from boe_gui.project.storage.store import Store
from boe_gui.project.team.merging import merged
from boe_gui.project.team.returned import read_returned
from boe_gui.project.team.standing import Standing

PEOPLE, EDITS, SLIPS = 5, 10_000, 100


def simulated_work(chains, person):
    """Moves mentions to their gold chains, confirms every chain, and then moves a few astray."""
    random = Random(person)

    def move(own, other):
        return operations.MoveMentions((random.choice(own),), (other[0],))

    groups = [chain for chain in chains if len(chain) > 1]
    made = [move(own[1:], own) for own in random.choices(groups, k=EDITS - len(chains) - SLIPS)]
    made += [operations.ConfirmChain(tuple(chain)) for chain in chains]
    made += [move(*random.sample(chains, 2)) for _ in range(SLIPS)]
    return [Edit("An edit", (each,), ()).made_by(f"Annotator {person}") for each in made]


contents = Project.open(Path(sys.argv[1], "ecbplus")).snapshot()
key = contents.source.gold.chains(contents.source.documents)
chains = list(grouped({span.first_id: label for span, label in key.items()}).values())
with tempfile.TemporaryDirectory() as scratch:
    paths = [Path(scratch, f"{person}.boe") for person in range(PEOPLE)]
    for person, path in enumerate(paths):
        contents.edits, contents.position = simulated_work(chains, person), EDITS
        Store.create(path, parts.everything(contents)).close()
    start = time.process_time()
    opened = [Project.read(path) for path in paths]
    opening = time.process_time() - start
    del opened
    start = time.process_time()
    project = merged([read_returned(path) for path in paths])
    project.save_as(Path(scratch, "merged.boe"))
    conflicts = Standing(project.work).open_conflicts
    merging = time.process_time() - start
    project.close()
print(f"Opening {opening:.1f} s, merging {merging:.1f} s: {merging / opening:.2f} times")
print(f"{len(conflicts)} conflicts")
