"""Work per document or per cluster, spread as the caller's `joblib.parallel_config` says."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from boe_gui.corpus import Progress, silent

Item = TypeVar("Item")
Made = TypeVar("Made")

_BATCHES_A_JOB = 4


def each(
    work: Callable[[Item, Progress], Made], items: Sequence[Item], stage: str, progress: Progress
) -> Iterator[Made]:
    """Calls `work` on each item, in order. With one job, it can be cancelled part way through an item."""
    import joblib

    jobs = joblib.effective_n_jobs(None)
    if jobs == 1 or len(items) < 2:
        for done, item in enumerate(items):
            progress(stage, done, len(items))
            yield work(item, _within(stage, done, len(items), progress))
        return
    # What `work` holds is sent once a batch, so batches are few.
    parallel = joblib.Parallel(
        return_as="generator", batch_size=max(1, len(items) // (jobs * _BATCHES_A_JOB))
    )
    for done, made in enumerate(parallel(joblib.delayed(work)(item, silent) for item in items)):
        progress(stage, done, len(items))
        yield made


def streamed(
    work: Callable[[Sequence[Item], Progress], Iterator[Made]],
    items: Sequence[Item],
    stage: str,
    progress: Progress,
) -> Iterator[Made]:
    """As `each`, for work that yields a result for each item, and goes quicker if it can look ahead."""
    import joblib

    if joblib.effective_n_jobs(None) > 1:
        yield from each(lambda item, within: next(work([item], within)), items, stage, progress)
        return
    finished = 0

    def within(name: str, done: int, total: int) -> None:
        _within(stage, finished, len(items), progress)(name, done, total)

    progress(stage, 0, len(items))
    for made in work(items, within):
        yield made
        finished += 1


def _within(stage: str, item: int, items: int, progress: Progress) -> Progress:
    return lambda _, done, total: progress(stage, 100 * item + 100 * done // max(total, done, 1), 100 * items)
