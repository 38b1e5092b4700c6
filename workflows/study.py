"""The Python API: the workflows, bound to one store."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Concatenate

from sensedrift.core.errors import explain
from sensedrift.core.export import tables as _table_files
from sensedrift.core.export.files import Where
from sensedrift.core.filenames import default_store
from sensedrift.core.settings import RunSettings
from sensedrift.core.table import Table
from sensedrift.core.vectors.adaptation.plan import Plan
from sensedrift.store.database import Store
from sensedrift.workflows import adapt as _adapt
from sensedrift.workflows import arguments
from sensedrift.workflows import assign as _assign
from sensedrift.workflows import bookmarks as _bookmarks
from sensedrift.workflows import compare as _compare
from sensedrift.workflows import compositionality as _compositionality
from sensedrift.workflows import edits as _edits
from sensedrift.workflows import evaluate as _evaluate
from sensedrift.workflows import explain as _explain
from sensedrift.workflows import figures as _figures
from sensedrift.workflows import jobs as _jobs
from sensedrift.workflows import ratings as _ratings
from sensedrift.workflows import recut as _recut
from sensedrift.workflows import report as _report
from sensedrift.workflows import run as _run
from sensedrift.workflows import runs as _runs
from sensedrift.workflows import scores as _scores
from sensedrift.workflows import senses as _senses
from sensedrift.workflows import shifts as _shifts
from sensedrift.workflows import sql as _sql
from sensedrift.workflows import timeline as _timeline
from sensedrift.workflows import uses as _uses
from sensedrift.workflows.corpus import concordance as _concordance
from sensedrift.workflows.corpus import datasets as _datasets
from sensedrift.workflows.corpus import discover as _discover
from sensedrift.workflows.corpus import documents as _documents
from sensedrift.workflows.corpus import eras as _eras
from sensedrift.workflows.corpus import family as _family
from sensedrift.workflows.corpus import forms as _forms
from sensedrift.workflows.corpus import importing as _importing
from sensedrift.workflows.corpus import preview as _preview
from sensedrift.workflows.corpus import targets as _targets
from sensedrift.workflows.paper import clusters as _clusters
from sensedrift.workflows.paper import grid as _grid
from sensedrift.workflows.paper import tables as _grid_tables
from sensedrift.workflows.wug import annotation as _annotation
from sensedrift.workflows.wug import annotators as _annotators
from sensedrift.workflows.wug import clustering as _clustering
from sensedrift.workflows.wug import exporting as _wug_export
from sensedrift.workflows.wug import importing as _wug_import
from sensedrift.workflows.wug import paper_tables as _paper_tables
from sensedrift.workflows.wug import picture as _picture
from sensedrift.workflows.wug import progress as _progress
from sensedrift.workflows.wug import sampling as _sampling
from sensedrift.workflows.wug import stats as _stats
from sensedrift.workflows.wug import studies as _studies


def _method[**P, R](
    workflow: Callable[Concatenate[Store, P], R], options: Callable[..., object] | None = None
) -> Callable[Concatenate[Study, P], R]:
    """`options` is what takes the workflow's further keywords."""

    @wraps(workflow, updated=())
    def method(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> R:
        call = arguments.bound(arguments.signature(workflow, options), args, kwargs)
        try:
            return workflow(study.store, *call.args, **call.kwargs)
        except OSError as error:
            raise explain(error) from error

    return method


def _export_table(store: Store, table: Table, path: Where, *, overwrite: bool = False) -> Path:
    """Write a table as TSV, CSV, JSON, Parquet, Markdown or LaTeX, by the name's ending."""
    return _table_files.save(table, path, overwrite=overwrite)


class Study:
    """Holds no connection, so the explorer, jobs and other notebooks can work beside it."""

    def __init__(self, path: Where | None = None) -> None:
        self.store = Store(default_store() if path is None else path)
        if self.store.exists:
            with self.store.read():
                pass  # refuse a file that is no store now, not at its first use

    def __repr__(self) -> str:
        return f"sensedrift.open({str(self.store.path)!r})"

    import_corpus = _method(_importing.import_corpus)
    datasets = _method(_datasets.table)
    remove_dataset = _method(_datasets.remove)
    documents = _method(_documents.table)
    correct_documents = _method(_documents.correct)
    leave_out = _method(_documents.leave_out)
    eras = _method(_eras.table)
    decades = _method(_eras.decades)
    set_eras = _method(_eras.set_eras)
    restrict = _method(_eras.restrict)

    targets = _method(_targets.table)
    preview = _method(_preview.preview)
    add_targets = _method(_targets.add_targets)
    remove_targets = _method(_targets.remove_targets)
    forms = _method(_forms.table)
    include = _method(_forms.include)
    exclude = _method(_forms.exclude)
    excluded = _method(_forms.excluded_uses)
    set_constituents = _method(_forms.split)
    frequency = _method(_forms.frequency)
    family = _method(_family.table)
    prune_family = _method(_family.prune)
    discover = _method(_discover.discover)
    concordance = _method(_concordance.table)

    run = _method(_run.run, RunSettings)
    assign = _method(_assign.assign)
    runs = _method(_runs.table)
    delete_run = _method(_runs.delete)
    prune = _method(_runs.prune)

    scores = _method(_scores.table)
    evidence = _method(_scores.evidence_table)
    senses = _method(_senses.table)
    uses = _method(_uses.table)
    timeline = _method(_timeline.table)
    map = _method(_explain.map_table)
    novel = _method(_explain.novel_table)
    neighbours = _method(_explain.neighbours_table)
    compositionality = _method(_compositionality.measure)
    compare_runs = _method(_compare.runs)
    compare_human = _method(_compare.human)
    moved_uses = _method(_compare.moved_uses)

    evaluate = _method(_evaluate.evaluate)
    import_ratings = _method(_ratings.import_ratings)
    ratings = _method(_ratings.table)
    grid = _method(_grid.grid, RunSettings)
    grid_tables = _method(_grid_tables.grid_tables)
    silhouettes = _method(_clusters.silhouettes)
    clusters = _method(_clusters.table)
    adapt = _method(_adapt.adapt, Plan)

    rename_sense = _method(_edits.rename)
    merge_senses = _method(_edits.merge)
    split_sense = _method(_edits.split)
    move_uses = _method(_edits.move)
    undo = _method(_edits.undo)
    edits = _method(_edits.table)
    recut = _method(_recut.recut)

    import_wug = _method(_wug_import.import_wug)
    graph_cluster = _method(_clustering.cluster_graphs)
    graph_stats = _method(_stats.stats)
    graph_table = _method(_paper_tables.paper_table)
    graph_study = _method(_studies.graph_study)
    graph_agreement = _method(_annotators.agreement)
    graph_check = _method(_annotators.check)
    exclude_annotators = _method(_annotators.exclude)
    include_annotators = _method(_annotators.include)
    rename_annotator = _method(_annotators.rename)
    graph_conflicts = _method(_picture.conflicts)
    graph_figure = _method(_picture.graph_figure)
    graph_sample = _method(_sampling.sample)
    withdraw_pairs = _method(_sampling.withdraw_pairs)
    annotate = _method(_annotation.Sitting)
    graph_progress = _method(_progress.progress)
    graph_disputes = _method(_progress.disputes)
    export_wug = _method(_wug_export.export_wug)
    export_batch = _method(_wug_export.export_batch)
    export_graphml = _method(_wug_export.export_graphml)

    shifts = _method(_shifts.table)
    bookmarks = _method(_bookmarks.table)
    bookmark = _method(_bookmarks.add)
    remove_bookmark = _method(_bookmarks.remove)
    sql = _method(_sql.query)
    views = _method(_sql.views)
    figure = _method(_figures.figure)
    export_figure = _method(_figures.export_figure, _figures.figure)
    export_report = _method(_report.report)
    export_table = _method(_export_table)

    jobs = _method(_jobs.table)
    launch = _method(_jobs.launch)
    wait = _method(_jobs.wait)
    cancel = _method(_jobs.cancel)
    resume = _method(_jobs.resume)
