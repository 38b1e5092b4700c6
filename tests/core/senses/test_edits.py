import numpy as np

from sensedrift.core.senses.edits import Edit, replay
from sensedrift.core.senses.letters import letter

IDS = np.arange(10, 16)


def after(edits, senses, anchors=(0,) * 6, angles=None):
    def clustered():
        own = np.array(anchors) == 0
        return {"use_ids": IDS[own], "vectors": np.c_[np.cos(angles), np.sin(angles)][own]}

    edited, names = replay(edits, IDS, np.array(senses), np.array(anchors), clustered)
    return edited.tolist(), names


def test_a_name_follows_its_uses_when_a_rerun_numbers_senses_differently():
    rename = Edit("rename", [[10, 11, 12]], "wallet")
    assert after([rename], [0, 0, 0, 1, 1, 1])[1] == {0: "wallet"}
    assert after([rename], [0, 1, 1, 0, 0, 0])[1] == {1: "wallet"}


def test_a_sense_that_joins_two_named_ones_has_the_name_of_the_larger_until_it_gets_its_own():
    edits = [
        Edit("rename", [[10, 11, 12, 13]], "road", [14, 15]),
        Edit("rename", [[14, 15]], "route", [10, 11, 12, 13]),
    ]
    assert after(edits, [0] * 6)[1] == after(edits[::-1], [0] * 6)[1] == {0: "road"}
    assert after([*edits, Edit("rename", [IDS], "way")], [0] * 6)[1] == {0: "way"}


def test_a_merge_takes_along_uses_that_it_never_named_and_keeps_a_name():
    edits = [Edit("rename", [[14]], "purse"), Edit("merge", [[12], [14]])]
    assert after(edits, [0, 0, 1, 1, 2, 2]) == ([0, 0, 1, 1, 1, 1], {1: "purse"})


def test_later_assigned_uses_follow_their_anchor_through_a_split():
    split = Edit("split", [[12, 13], [10, 11]])
    assert after([split], [0] * 6, [0, 0, 0, 0, 10, 13])[0] == [0, 0, 1, 1, 0, 1]


def test_uses_that_a_later_run_clusters_join_the_nearer_half_of_a_split():
    split, angles = Edit("split", [[12], [10]]), [0, 0.9, 1, 0.2, 0.8, 0]
    assert after([split], [0] * 6, [0, 0, 0, 0, 0, 14], angles)[0] == [0, 1, 1, 0, 1, 1]
    assert after([split], [0] * 6, [13, 0, 11, 0, 0, 0], angles)[0] == [0, 1, 1, 0, 1, 0]


def test_a_small_sense_that_is_folded_into_a_large_one_does_not_take_it_over():
    others = [10, 11, 12, 13]
    edits = [
        Edit("rename", [[14]], "dress", [*others, 15]),
        Edit("merge", [[14], [15]], None, others),
    ]
    assert after(edits, [0, 0, 0, 0, 1, 2]) == ([0, 0, 0, 0, 1, 1], {1: "dress"})
    assert after(edits, [0, 0, 0, 0, 0, 1]) == ([0, 0, 0, 0, 0, 1], {})


def test_a_split_leaves_alone_the_uses_of_a_sense_that_was_folded_in():
    split, angles = Edit("split", [[10], [11]], None, [12]), [0, 1, -0.4, -0.3, 0.1, 1]
    assert after([split], [0] * 6, angles=angles)[0] == [1, 0, 0, 0, 1, 0]


def test_a_new_sense_keeps_its_name_without_the_use_that_began_it():
    edits = [Edit("move", [[1]]), Edit("rename", [[1]], "odd"), Edit("move", [[10, 11], [1]])]
    assert after(edits, [0] * 6) == ([1, 1, 0, 0, 0, 0], {1: "odd"})


def test_a_split_that_a_rerun_made_by_itself_adds_no_sense():
    split = Edit("split", [[12, 13], [10, 11]])
    assert after([split], [0, 0, 1, 1, 1, 0])[0] == [0, 0, 1, 1, 1, 0]


def test_a_use_moves_to_a_sense_a_new_sense_or_none():
    edits = [Edit("move", [[10], [14, 15]]), Edit("move", [[11]]), Edit("unassign", [[12]])]
    assert after(edits, [0, 0, 0, 0, 1, 1])[0] == [1, 2, -1, 0, 1, 1]


def test_edits_of_uses_that_are_gone_change_nothing():
    edits = [Edit(kind, [[1], [2]], "x") for kind in ("rename", "merge", "split", "move")]
    assert after(edits, [0, 0, 1, 1, -1, 2]) == ([0, 0, 1, 1, -1, 2], {})


def test_letters_go_on_like_spreadsheet_columns():
    assert [letter(n) for n in (-1, 0, 25, 26, 27, 702)] == ["?", "A", "Z", "AA", "AB", "AAA"]


def test_the_larger_name_stays_though_few_of_the_uses_were_clustered_anew():
    large = Edit("rename", [[10, 11, 12, 13]], "road", [14, 15])
    small = Edit("rename", [[14, 15]], "route", [10, 11, 12, 13])
    assert after([large, small], [0] * 6, (0, 10, 10, 10, 10, 10))[1] == {0: "road"}


def test_a_merged_sense_keeps_its_name_when_a_rerun_finds_its_parts_differently():
    groups = [[10, 11, 12], [13, 14, 15]]
    edits = [Edit("rename", groups[:1], "road"), Edit("rename", groups[1:], "route")]
    for senses in [0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0], [0] * 6:
        assert after([*edits, Edit("merge", groups, "road")], senses) == ([0] * 6, {0: "road"})
