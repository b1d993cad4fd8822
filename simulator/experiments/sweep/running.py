"""Sharing a sweep's runs among workers. A run depends only on its settings and its seed."""

import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager, nullcontext
from itertools import takewhile
from pathlib import Path

from joblib import Parallel, cpu_count, delayed, parallel_config

from simulator.errors import PerceptronError
from simulator.experiments.own import OwnParts
from simulator.experiments.record import versions
from simulator.experiments.run import plan, train
from simulator.experiments.sources import Cards
from simulator.experiments.sweep.csv_file import SweepFile
from simulator.experiments.sweep.grid import Grid, Task, described
from simulator.experiments.sweep.results import Outcome, Results
from simulator.experiments.workers import on_this_computer
from simulator.progress import Progress, unwatched
from simulator.settings import Settings

PATIENCE = 10  # seconds to wait for a scheduler


def sweep(
    grid: Grid,
    out: Path | str | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    progress: Progress = unwatched,
) -> Results:
    """Do the runs that the CSV file `out` lacks, adding each to it as it finishes.

    They go to `jobs` processes (None is one a core), or to the Dask scheduler at `cluster`.
    """
    file = SweepFile(Path(out), grid) if out else None
    with file.locked() if file else nullcontext():
        return _go_on(grid, file, jobs, cluster, progress)


def _go_on(
    grid: Grid, file: SweepFile | None, jobs: int | None, cluster: str | None, progress: Progress
) -> Results:
    outcomes = file.read() if file else {}
    resumed = len(outcomes)
    # Seed by seed, so that an unfinished sweep has something to say of every combination.
    tasks = sorted(set(grid.tasks()) - set(outcomes), key=lambda task: (task.seed, task.point))
    if file and file.versions != versions():
        if tasks:
            raise PerceptronError(
                f"{file.path} holds {resumed:,} of these {len(grid):,} runs, made by release "
                f"{file.versions['version']:.40}, and is left as it is. Another release may give "
                "other cards for a seed, so it cannot add to them. Name another file."
            )
        return Results(grid, outcomes, resumed, *file.versions.values())
    workers = -1 if cluster and tasks else max(1, min(jobs or cpu_count(), len(tasks)))
    with _on_cluster(cluster) if cluster and tasks else on_this_computer():
        if file:
            file.write(outcomes)
        with closing(_finishing(grid, tasks, workers)) as finished:
            for task, outcome in finished:
                if file:
                    file.add(task, outcome)
                outcomes[task] = outcome
                progress(len(outcomes), len(grid))
    if file:
        file.write(outcomes)
    return Results(grid, outcomes, resumed, *versions().values())


def _finishing(
    grid: Grid, tasks: list[Task], workers: int
) -> Generator[tuple[Task, Outcome], None, None]:
    """After a run fails no more are begun, but those under way are still worth having."""
    faults: list[str] = []
    wanted = takewhile(lambda _: not faults, tasks)
    # Unbatched, or a finished run would wait unrecorded for the others of its batch.
    parallel = Parallel(workers, return_as="generator_unordered", batch_size=1)
    finished = parallel(
        delayed(_run)(task, grid.points[task.point], grid.cards(task.point), grid.own)
        for task in wanted
    )
    try:
        for task, outcome in finished:
            if isinstance(outcome, Outcome):
                yield task, outcome
            else:
                faults.append(f"{described(grid.at(task.point) | {'seed': task.seed})}: {outcome}")
    except BrokenExecutor:
        faults.append("A worker was killed, perhaps for want of memory. Try fewer jobs.")
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib regrets the runs it abandons
            finished.close()
    if faults:
        raise PerceptronError(faults[0])


def _run(
    task: Task, settings: Settings, cards: Cards | None, own: OwnParts
) -> tuple[Task, Outcome | str]:
    try:
        training, unseen = cards or (None, None)
        lesson = plan(settings, task.seed, training, unseen, own)
        return task, Outcome.of(train(lesson, curve=False))
    except PerceptronError as error:
        return task, str(error)
    except MemoryError:
        return task, "There is not enough memory. Lower a_units, cards or jobs."


@contextmanager
def _on_cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client
    except ImportError:
        raise PerceptronError(
            "A cluster needs Dask: install mark1-perceptron with its extra [cluster]."
        ) from None
    try:
        client = Client(address, timeout=PATIENCE)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PerceptronError(f"Cannot reach a Dask scheduler at {address}: {error}.") from None
    with client:
        theirs = client.run(versions, on_error="return")
        if not theirs:
            raise PerceptronError(f"The Dask scheduler at {address} has no workers.")
        for worker, found in theirs.items():
            if found != versions():
                raise PerceptronError(
                    f"The worker {worker} needs {described(versions())} to give the same "
                    f"results, but reports {found}."
                )
        with parallel_config(backend="dask"):
            yield
