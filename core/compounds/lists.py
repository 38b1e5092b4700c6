"""Built-in lists of targets.

Both are from Jenkins, Miletić and Schulte im Walde, *Multi-word Measures: Modeling Semantic
Change in Compound Nouns*, tables 4 and 8.
"""

from sensedrift.core.typed import at_commas

_ENGLISH = """
balance sheet, bank account, brick wall, calendar month, elbow room, fairy tale, field work,
foot soldier, gold mine, ground floor, insurance company, love song, market place, mother tongue,
nest egg, pocket book, silver spoon, wedding day, winter solstice
"""
_GERMAN = """
Bergwerk, Bildhauer, Brunnenwasser, Eifersucht, Eisenwerk, Feldzug, Feuerwerk, Gesichtszug,
Grundfläche, Hausstand, Heerführer, Kartenspiel, Kinderspiel, Kreuzzug, Leinöl, Mauerwerk,
Meerwasser, Murmeltier, Rechtsstreit, Rehbock, Ruhestand, Salzwasser, Schauspiel, Seewasser,
Sonnenblume, Sonnenlicht, Sonnenschein, Sonnenstrahl, Sonnenuhr, Stockwerk, Streitsache,
Stückwerk, Sündenfall, Tagewerk, Trauerspiel, Triebwerk, Uhrwerk, Windspiel, Wortspiel,
Wunderwerk, Zeughaus, Ziegenbock, Zitronensaft
"""

LISTS = {
    name: tuple(at_commas(words))
    for name, words in {"paper-en": _ENGLISH, "paper-de": _GERMAN}.items()
}
