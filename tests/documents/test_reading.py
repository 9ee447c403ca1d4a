import json

import pytest

from lab.documents.reading import FileError, parse_document


def read(text, encoding="utf-8"):
    return parse_document(text.encode(encoding), "file").data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["😀", "ş😀😀", "\\😀", r"\ud83d\ude00"])
def test_json_reads_as_json_does(text, encoding):
    assert read(json.dumps({"a": text}, indent="\t"), encoding) == {"a": text}


def test_half_a_character_is_refused_with_advice():
    with pytest.raises(FileError, match="Type the character itself"):
        read(r'{"a": "\ud83d"}')


def test_an_escape_outside_quotes_stays_text():
    assert read(r"a: \ud83d\ude00") == {"a": r"\ud83d\ude00"}


def test_a_merge_yields_to_own_keys_and_to_earlier_merges():
    data = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: {<<: *a, x: 4}")
    assert (data["c"], data["d"]) == ({"x": "3", "y": "1", "z": "2"}, {"x": "4", "y": "1"})
    assert data["a"] == {"x": "1", "y": "1"}


def test_a_merge_of_anything_else_is_named_by_its_line():
    with pytest.raises(FileError, match=r"file:2: .*<<: \*name"):
        read("a: 1\n<<: word")
