ROWS = "".join(f"{1800 + n},Der Zug fährt über {n} Brücken.\n" for n in range(5))


def test_naming_the_right_encoding_replaces_the_misread_text_for_good(study, folder):
    (folder / "belege.csv").write_text(f"year,text\n{ROWS}", encoding="mac_roman")
    study.import_corpus(folder, language="de")
    study.add_targets("Zug")
    assert "fährt" not in study.uses("Zug").column("text")[0]

    assert study.import_corpus(folder, encoding="mac_roman").replaced
    assert study.import_corpus(folder).unchanged_files == 1
    with (folder / "belege.csv").open("a", encoding="mac_roman") as file:
        file.write("1900,Kein Zug fährt über Nacht.\n")
    study.import_corpus(folder)
    texts = study.uses("Zug").column("text")
    assert len(texts) == 6 and all("fährt über" in text for text in texts)


def test_a_file_that_was_saved_again_as_unicode_is_read_so(study, folder):
    for encoding, named in ("cp1250", "Windows-1250"), ("utf-8", None):
        (folder / "1850.txt").write_text("Der Zug fährt nach Łódź.", encoding=encoding)
        study.import_corpus(folder, language="de", encoding=named)
        assert study.concordance("Zug").column("text") == ["Der Zug fährt nach Łódź."]
