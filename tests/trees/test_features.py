import pytest

import infoproof


@pytest.fixture
def grow(tmp_path):
    def run(text):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return infoproof.tree(path, "y").to_dict()

    return run


COSTS = ["800", "900", "950", "1.100", "1.200", "2.500"]


def test_decimal_commas_in_one_column_make_the_points_of_another_part_thousands(grow):
    rows = [f"{cost};0,5;{label}" for cost, label in zip(COSTS, "aaaabb", strict=True)]
    assert grow("\n".join(["cost;share;y", *rows]))["root"]["threshold"] == "1100"


def test_points_that_may_part_thousands_get_a_note(grow):
    rows = [f"{cost};u;{label}" for cost, label in zip(COSTS, "aaaabb", strict=True)]
    assert "In cost, 1.100 is read as 1.100." in grow("\n".join(["cost;kind;y", *rows]))["notes"]


@pytest.mark.parametrize(("name", "values"), [("Pupil", "ABCD"), ("Order No", ["17", "230", "41", "988"])])
def test_a_column_that_names_the_rows_is_left_out(grow, name, values):
    rows = [",".join(row) for row in zip(values, "uuvv", "aaba", strict=True)]
    assert list(grow("\n".join([f"{name},kind,y", *rows]))["root"]["gains"]) == ["kind"]


def test_a_source_line_is_no_class_but_a_row_without_features_is(grow):
    tree = grow("y,s,t\nvery much so,u,x\nno,v,x\nvery much so,,\n\nSource: our survey\n")
    assert tree["root"]["counts"] == {"very much so": 2, "no": 1}


def test_a_target_of_measurements_gets_a_note(grow):
    tree = grow("kind,y\n" + "".join(f"{'uv'[k % 2]},{k}.5\n" for k in range(12)))
    assert any("no regression" in note for note in tree["notes"])
