"""A small file in each corpus format."""

TEI = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Vom Uhrwerk</title>
<author><surname>Muster</surname><forename>Anna</forename></author></titleStmt>
<publicationStmt><date>2021</date></publicationStmt>
<sourceDesc><bibl><date type="publication">1951</date>
<date type="firstPublication">1774</date></bibl></sourceDesc></fileDesc>
<profileDesc><textClass><classCode scheme="#dwds1main">Belletristik</classCode></textClass>
</profileDesc></teiHeader>
<text><body><p>Ein Fuͤrſt-<lb/>
licher Gaſt kam<note>Im Mai.</note> zum Schau-<lb/><fw type="catch">ſpiel</fw><pb/>
<fw type="header">Erſtes Buch</fw>ſpiel.</p></body></text></TEI>"""
TEI_WORDS = """<TEI><text><s><w lemma="d" pos="ART">Das</w><w lemma="Murmeltier" pos="NN"
norm="Murmeltier">Murmelthier</w><w lemma="schlafen" pos="VVFIN" norm="schläft">ſchlaͤft</w><w
lemma="." pos="$.">.</w></s></text></TEI>"""
TCF = """<D-Spin xmlns="http://www.dspin.de/data"><TextCorpus lang="de"
xmlns="http://www.dspin.de/data/textcorpus"><tokens><token ID="w9">Die</token>
<token ID="wa">Thuͤren</token><token ID="wb">.</token></tokens>
<sentences><sentence tokenIDs="w9 wa wb"/></sentences>
<lemmas><lemma tokenIDs="wa">Tür</lemma></lemmas><POStags><tag tokenIDs="wa">NN</tag></POStags>
<orthography><correction tokenIDs="wa">Türen</correction></orthography></TextCorpus>
<MetaData><teiHeader><fileDesc><sourceDesc><date type="publication">1806</date></sourceDesc>
</fileDesc></teiHeader></MetaData></D-Spin>"""
CONLLU = """# newdoc id = a
# meta::dateCollected = 2020-01-01
# meta::dateCreated = 1981-01-20
# meta::author = A. Writer
1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_
2-3\tmine's\t_\t_\t_\t_\t_\t_\t_\t_
2\tmine\tmine\tNOUN\tNN\t_\t4\tnmod\t_\t_
3\t's\t's\tPART\tPOS\t_\t2\tcase\t_\t_
4\tshafts\tshaft\tNOUN\tNNS\t_\t0\troot\t_\tSpaceAfter=No
5\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_
"""
VRT = """<corpus>
<text date="1999-05-01" genre="news">
<s>
Gold\tNN
mines\tNNS
&amp;\tCC
banks\tNNS
</s>
</text>
<text date="2010-01-02">
<s>
More\tJJR
news\tNN
</s>
</text>
</corpus>"""
COHA = (
    "@@8554\t\t\r\nq!\tq!\tq!\r\nThe\tthe\tat\r\ngold-mines\tgold-mine\tnn2\r\nof\0\tof\t\r\n"
    + "@\t@\tii\r\n" * 10
    + "caf\xe9\tcaf\xe9\tnn1_jj\r\n.\t.\ty\r\n<p>\t<p>\tnull\r\nEnd\tend\tnn1\r\n"
)
CCOHA = "@@1\n" + "".join(
    f"1\t{n}\t{row}\n"
    for n, row in enumerate(
        ["Mr.\tmr.\tnnb", "Lee\t<nul>\tnp1", "<eos>\t<eos>\t<eos>", "Go\tgo\tvv0"]
    )
)
SAMPLES = {
    "a.xml": TEI,
    "w.xml": TEI_WORDS,
    "a.tcf.xml": TCF,
    "a.conllu": CONLLU,
    "a.vrt": VRT,
    "fic_1817_8554.txt": COHA,
    "fic_1990_1.txt": CCOHA,
    "corpus1.txt": "the plane_nn be flat\nmines be deep\n",
    "a.json": '[{"year": 1850, "text": "One."}]',
    "a.csv": 'year,text\n1850,"One, two."\n',
    "a.jsonl": '{"date": "1850-01-02", "text": "One."}\n',
    "1850.txt": "A gold-\nmine.\n\n[12/0018]\nTwo.",
}


def texts(sentences):
    return [sentence.text for sentence in sentences]


def tei(source="", text="Text.", *, within="p", profile="", after=""):
    return (
        f"<TEI><teiHeader><fileDesc><sourceDesc>{source}</sourceDesc></fileDesc><profileDesc>"
        f"{profile}</profileDesc></teiHeader>{after}<text><{within}>{text}</{within}></text></TEI>"
    )
