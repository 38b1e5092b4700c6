ROWS = "".join(f"{1800 + n},Der Zug fährt über {n} Brücken.\n" for n in range(5))


def test_naming_the_right_encoding_replaces_the_misread_text_for_good(study, folder):
    (folder / "belege.csv").write_text(f"year,text\n{ROWS}", encoding="mac_roman")
    study.import_corpus(folder, language="de")
    study.add_targets("Zug")
    assert "fährt" not in study.uses("Zug").column("text")[0]

    assert study.import_corpus(folder, encoding="mac_roman").replaced
    assert study.import_corpus(folder).unchanged_files == 1
    texts = study.uses("Zug").column("text")
    assert len(texts) == 5 and all("fährt über" in text for text in texts)
