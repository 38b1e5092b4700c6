import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift.core.compounds.tagging import _tagger

WORDS = {
    "en": "The the her that mine gold Gold round back well saw left like as to 's , . “ - 12 "
    "building works close light zorbing quuxes",
    "de": "Der die das Essen essen zu sein ihr als Uhrwerk schauspiele laut recht weg , . „ 12 "
    "Zorbungen gequuxt",
}


@pytest.mark.parametrize("language", WORDS)
@given(data=st.data())
def test_the_tags_are_those_of_hanta_s_own_search(language, data):
    words = data.draw(st.lists(st.sampled_from(WORDS[language].split()), max_size=12))
    tagger = _tagger(language)
    assert tagger.best_tags(words) == tagger.tag_sent(words, taglevel=0)
