"""Small corpora for tests of files that change."""


def tale(name, start=0, stop=4):
    return " ".join(f"On day {n} of {name} the gold mine had {n}0 men." for n in range(start, stop))


def table(*rows):
    return "year,text\n" + "".join(f"{year},{text}\n" for year, text in rows)


def years(study):
    return study.documents().column("year")
