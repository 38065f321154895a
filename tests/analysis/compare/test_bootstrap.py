from dataclasses import replace

import pytest

from boe_gui.analysis.compare.bootstrap import paired_bootstrap
from boe_gui.corpus import InputError
from boe_gui.scoring.evaluation import score_corpus
from boe_gui.scoring.protocol import Unit


def by_letters(corpus, letters):
    return {span: corpus.text_of(span).lower()[:letters] for span in corpus.gold.chains(corpus.documents)}


@pytest.mark.parametrize(
    "options", [{}, {"singletons": False}, {"unit": Unit.TOPIC}, {"unit": Unit.DOCUMENT}]
)
def test_the_difference_is_that_of_the_runs_own_scores(sample, options):
    corpus = sample
    first, second = by_letters(corpus, 4), by_letters(corpus, 1)  # both link across topics
    resolution = paired_bootstrap(corpus, first, second, **options)
    assert resolution.first == pytest.approx(score_corpus(corpus, first, **options).conll)
    assert resolution.second == pytest.approx(score_corpus(corpus, second, **options).conll)
    assert 0 < resolution.low < resolution.difference < resolution.high
    assert "The first is better" in resolution.describe()


def test_with_two_topics_the_interval_runs_between_their_own_differences(sample):
    corpus = sample.select("101,102")
    first, second = by_letters(corpus, 4), by_letters(corpus, 2)
    resolution = paired_bootstrap(corpus, first, second, unit=Unit.TOPIC)
    alone = [corpus.select(topic) for topic in ("101", "102")]
    expected = sorted(score_corpus(topic, first).conll - score_corpus(topic, second).conll for topic in alone)
    assert [resolution.low, resolution.high] == pytest.approx(expected)


def test_a_gain_in_one_topic_of_five_may_be_chance(sample):
    corpus = sample
    plain = {span: (corpus.topic_of[span.doc], label) for span, label in by_letters(corpus, 4).items()}
    mended = plain | corpus.gold.chains(corpus.select("102").documents)
    resolution = paired_bootstrap(corpus, mended, plain)
    assert resolution.difference > 0 and not resolution.is_significant
    assert "may be chance" in resolution.describe()


def test_the_seed_alone_decides_the_draws(sample):
    corpus = sample
    first, second = by_letters(corpus, 4), by_letters(corpus, 3)
    resolution = paired_bootstrap(corpus, first, second, samples=1500)
    assert resolution == paired_bootstrap(corpus, dict(reversed(first.items())), second, samples=1500)
    assert resolution != paired_bootstrap(corpus, first, second, samples=1500, seed=1)


def test_refusals(sample):
    chains = sample.gold.chain_of
    with pytest.raises(InputError, match="at least two topics"):
        paired_bootstrap(sample.select("101"), chains, chains)
    with pytest.raises(InputError, match="records no coreference"):
        paired_bootstrap(replace(sample, gold_by_layer={}), chains, chains)
    with pytest.raises(InputError, match="number of resamples"):
        paired_bootstrap(sample, chains, chains, samples=0)
