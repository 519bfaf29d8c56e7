"""What is read from a model's folder."""

import pytest

from cueforge.models.common.weights import licence_of


@pytest.mark.parametrize(
    ("head", "licence"),
    [("---\nlicense: mit\n---\n", "mit"), ("Title\n---\nlicense: mit\n---\n", None), ("---\n[\n---\n", None)],
)
def test_a_licence_is_read_from_the_head_of_a_models_card(tmp_path, head, licence):
    (tmp_path / "README.md").write_text(head)
    assert licence_of("a/model", tmp_path) == licence
