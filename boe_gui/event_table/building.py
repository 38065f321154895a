"""Makes the table of events from a run's chains and a person's choices."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from boe_gui.analysis.chains.story_names import story_names
from boe_gui.corpus import Corpus, Progress, doc_of, silent
from boe_gui.corpus.ids import Seniority
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.resolution import Prediction
from boe_gui.slots import DocumentSlots, fill_slots

from .choices import Choices
from .filling.other_documents import confirmed_names, namesake_chooser, settled_places
from .filling.story import StorySource
from .story_rows import Story, stories_of
from .table import EventTable


def event_table(
    corpus: Corpus,
    events: Prediction,
    choices: Choices,
    lexicon: Lexicon,
    previous: EventTable | None = None,
    progress: Progress = silent,
    filled: Mapping[str, DocumentSlots] | None = None,
) -> EventTable:
    """Documents and stories that are unchanged since `previous`, or that step 1 `filled`, are reused."""
    earlier = previous.slots if previous else {}
    slots = fill_slots(
        corpus.documents,
        lexicon,
        use_encoder=choices.use_encoder,
        previous={**earlier, **(filled or {})},
        progress=progress,
    )
    sources: list[StorySource] = []
    for source in _sources(corpus, events, slots, choices):
        progress("Reading stories", len(sources), len(events.cluster_members))
        sources.append(source)
    stories = stories_of(sources, slots, previous.stories if previous else None, progress)
    return EventTable(corpus, sorted(stories, key=lambda story: _when(story, slots)), slots, choices.columns)


def _when(story: Story, slots: Mapping[str, DocumentSlots]) -> tuple[datetime.date, str]:
    period = story.told[0].period if story.told else None
    day = period.first if period else slots[story.source.members[0]].published
    return day or datetime.date.max, story.source.id


def _sources(
    corpus: Corpus,
    events: Prediction,
    slots: Mapping[str, DocumentSlots],
    choices: Choices,
) -> Iterator[StorySource]:
    namesake = namesake_chooser(slots)
    named, placed = confirmed_names(slots, choices.confirmed_entities), settled_places(slots, namesake)
    seniority, name_of = Seniority(corpus), story_names(corpus, events, choices.story_names)
    # A chain that the user has linked across stories is listed in the one that holds most of it.
    in_cluster: dict[int, dict[int, tuple[str, ...]]] = defaultdict(dict)
    for chain, members in events.chain_members.items():
        ordered = tuple(sorted(members, key=seniority.of_mention) if members[1:] else members)
        home = events.cluster_of[doc_of(ordered[0])]
        if len(ordered) > 2:  # few are
            home = Counter(events.cluster_of[doc_of(key)] for key in ordered).most_common(1)[0][0]
        in_cluster[home][chain] = ordered
    for cluster, names in events.cluster_members.items():
        chains = dict(
            sorted(in_cluster[cluster].items(), key=lambda chain: seniority.of_mention(chain[1][0]))
        )
        own = tuple(sorted(names, key=seniority.of_document))
        keys = (key for members in chains.values() if members[1:] for key in members)
        documents = tuple(corpus.document[name] for name in dict.fromkeys((*own, *map(doc_of, keys))))
        entities = (mention.id for document in documents for mention in document.entity_mentions)
        source = StorySource(
            id=choices.story_ids.get(cluster) or seniority.story_id(own[0]),
            name=name_of[cluster],
            members=own,
            documents=documents,
            chains=tuple(chains.values()),
            event_ids=tuple(
                choices.event_ids.get(chain) or seniority.event_id(members[0])
                for chain, members in chains.items()
            ),
            named={key: named[key] for key in entities if key in named} if named else {},
            placed={name: place for one in documents for name, place in placed[one.name].items()},
            namesake=namesake,
        )
        yield source.with_choices(events, choices)
