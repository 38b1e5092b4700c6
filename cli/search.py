"""The commands that look words up in the corpus."""

from collections.abc import Sequence

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    format_option,
    target_argument,
)
from sensedrift.cli.output import say, show, show_uses
from sensedrift.cli.running import long_task
from sensedrift.core.display import printable


@click.command
@click.option(
    "--min", "fewest", type=int, help="Uses in each era. Default: 10 in English, 20 in German."
)
@click.option(
    "--sort", "order", default="association", help="association, frequency, change or spelling."
)
@click.option("--limit", type=click.IntRange(0), help="Only the first so many.")
@click.option("--add", is_flag=True, help="Add those listed as targets.")
@dataset_option
@format_option
def discover(
    fewest: int | None,
    order: str,
    limit: int | None,
    add: bool,
    dataset: str | None,
    format: Format,
) -> None:
    """List the corpus's noun compounds that are frequent in every era."""
    from sensedrift.workflows.corpus.discover import discover

    store = current_store()
    with long_task(store) as progress:
        found = discover(
            store, dataset, fewest=fewest, order=order, limit=limit, add=add, progress=progress
        )
    show(found, format)


@click.command
@click.argument("query", metavar="WORDS", help="A word or a phrase.")
@click.option("--lemma", is_flag=True, help="In any inflection, and any spelling of a compound.")
@click.option("--era", help="Only this era.")
@click.option("--genre", multiple=True, help="May be repeated.")
@click.option(
    "--context", type=click.IntRange(0), default=0, metavar="N", help="Sentences on either side."
)
@click.option(
    "--limit", type=click.IntRange(0), default=1000, help="At most so many lines; 0 for all."
)
@dataset_option
@format_option
def concordance(
    query: str,
    lemma: bool,
    era: str | None,
    genre: Sequence[str],
    context: int,
    limit: int,
    dataset: str | None,
    format: Format,
) -> None:
    """Search the corpus for a word or a phrase."""
    from sensedrift.workflows.corpus.concordance import table

    found = table(
        *(current_store(), query, dataset),
        lemma=lemma,
        era=era,
        genres=genre,
        context=context,
        limit=limit,
    )
    if not context or format is not Format.table:
        show_uses(found, format)
        return
    for row in found:
        text, start, end = row["text"], row["start"], row["end"]
        about = ", ".join(str(row[name]) for name in ("year", "author", "title") if row[name])
        print(
            f"{printable(about)}\n{printable(f'{text[:start]}«{text[start:end]}»{text[end:]}')}\n"
        )
    say(found.notes[0])


@click.command
@target_argument
@click.option("--by", default="decade", help="decade, year or era.")
@dataset_option
@format_option
def frequency(target: str, by: str, dataset: str | None, format: Format) -> None:
    """A target's uses per million tokens, and its open, hyphenated and closed shares."""
    from sensedrift.workflows.corpus.forms import frequency

    show(frequency(current_store(), target, dataset, by), format)


@click.command
@target_argument
@click.option(
    "--min", "fewest", type=click.IntRange(1), default=2, help="Uses that a relative needs."
)
@click.option("--prune", multiple=True, metavar="COMPOUND", help="Take it out. May be repeated.")
@click.option("--restore", multiple=True, metavar="COMPOUND", help="Put it back. May be repeated.")
@dataset_option
@format_option
def family(
    target: str,
    fewest: int,
    prune: Sequence[str],
    restore: Sequence[str],
    dataset: str | None,
    format: Format,
) -> None:
    """List a compound's modifier and head, and the compounds that share either."""
    from sensedrift.workflows.corpus import family

    pruned = dict.fromkeys(prune, True) | dict.fromkeys(restore, False)
    show(family.revised(current_store(), target, pruned, dataset, fewest).table(), format)
