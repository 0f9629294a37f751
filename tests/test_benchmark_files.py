"""The benchmark readers give the right values, or name what is wrong. They never guess."""

import csv
import gzip
import io
from collections import Counter

import pytest
from gensim.test.utils import datapath
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wvlib import InputError, data
from wvlib.evaluation import read_pairs, read_questions

PAIRS = [("tiger", "cat", 7.35), ("king", "queen", 8.58), ("cup", "coffee", 6.5)]
BODY = "tiger,cat,7.35\nking,queen,8.58\ncup,coffee,6.5\n"
FOURS = [("boy", "girl", "king", "queen"), ("bad", "worse", "big", "bigger")]
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
words = st.text("efghkéßжя猫'-", min_size=1, max_size=6)
ratings = st.integers(-1000, 5000).map(lambda n: n / 100)


@pytest.fixture
def file(tmp_path):
    def write(content, name="benchmark.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def spreadsheet(rows, separator, ending, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return text.getvalue()


dialects = st.tuples(
    st.sampled_from("\t,;| "),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)


@pytest.mark.parametrize(("path", "size"), [(data.WORDSIM, 353), (datapath("simlex999.txt"), 999)])
def test_published_pairs(path, size):
    with open(path, encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
    assert len(rows) == size
    assert read_pairs(path) == [(a, b, float(rating)) for a, b, rating in rows]


def test_googles_analogies():
    questions = read_questions(data.ANALOGIES)
    assert questions[0] == ("capital-common-countries", "Athens", "Greece", "Baghdad", "Iraq")
    assert len({q.section for q in questions}) == 14
    assert Counter(q.section.startswith("gram") for q in questions) == {False: 8869, True: 10675}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + BODY,
        "Word 1,Word 2,Human (mean)\n" + BODY,
        "Word 1 Word 2 Human (mean)\n" + BODY.replace(",", " "),
        "My ratings,,\n,,\nerstes,zweites,Wert\n" + BODY + ",,\n",
        "# a comment\nword1,word2,score\n,,(0 to 10)\n" + BODY,
        BODY.replace(",", ";").replace(".", ","),
        "1,tiger,cat,7.35\n2,king,queen,8.58\n3,cup,coffee,6.5\n",
        "7.35,tiger,cat\n8.58,king,queen\n6.5,cup,coffee\n",
        # Each rater has a numbered column, as in WordSim's two halves.
        "Word 1,Word 2,Human (mean),1,2\n" + BODY.replace("\n", ",7,8\n"),
        "word1,word2,score1,mean\ntiger,cat,1,7.35\nking,queen,2,8.58\ncup,coffee,3,6.5\n",
        "SD(SimLex),SimLex999,POS,word2,word1\n"
        "1,7.35,N,cat,tiger\n2,8.58,N,queen,king\n3,6.5,N,coffee,cup\n",
    ],
)
def test_layouts_of_pairs(file, text):
    assert read_pairs(file(text)) == PAIRS


def test_gzip_and_decomposed_accents(file):
    packed = gzip.compress("cafe\u0301 tea 5\n".encode())
    assert read_pairs(file(packed, "pairs.gz")) == [("caf\u00e9", "tea", 5)]


@pytest.mark.parametrize("header", ["", "word1,word2,score\n", "left,right,value\n"])
@pytest.mark.parametrize("lost", ["", "n/a", "NaN", "inf", "#DIV/0!", "about 6", "?"])
def test_a_first_pair_without_a_rating_is_not_taken_for_a_header(file, header, lost):
    with pytest.raises(InputError, match=f"line {2 if header else 1}:"):
        read_pairs(file(f"{header}sun,moon,{lost}\n{BODY}"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no data"),
        ("word1,word2,score\n", "two words and a rating"),
        ("tiger,cat\n", "3 or more"),
        (BODY + "sun,moon,6,5\n", "line 4"),
        (BODY + "Total,,22.43\n", "line 4"),
        ("word1,word2,score\n" + BODY.replace(".", ","), "decimal"),
        (BODY.replace("\n", ",1\n"), "several columns"),
        ("word1,word2,score1,score2\n" + BODY.replace("\n", ",1\n"), "several columns"),
        ("word1,POS,score\ntiger,N,7\n", "the other word"),
        ('"sun\nshine",moon,5\n' + BODY, "line 1: a quotation mark"),
        ("sun\0,moon,5\n", "control character"),
        (BODY.encode("utf-16"), "UTF-8"),
    ],
)
def test_bad_pairs(file, content, message):
    with pytest.raises(InputError, match=message):
        read_pairs(file(content))


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("boy girl king queen\nbad\tworse  big bigger\n", "all"),
        ("My questions\n: two words\nboy girl king queen\nbad worse big bigger\n", "two words"),
        (": s,,,\nboy,girl,king,queen\n,,,\nbad,worse,big,bigger\n", "s"),
        ("word1,word2,word3,target\nboy,girl,king,queen\nbad,worse,big,bigger\n", "all"),
        ("id,d,c,b,a\n1,queen,king,girl,boy\n2,bigger,big,worse,bad\n", "all"),
    ],
)
def test_layouts_of_questions(file, text, section):
    assert read_questions(file(text)) == [(section, *four) for four in FOURS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c,d\n", "no analogies"),
        (": s\n", "no data"),
        ("boy girl king\nbad worse big bigger\n", "line 1: expected four"),
        (": s\nbad worse big bigger\nboy girl king queen too\n", "line 3: expected four"),
        ("bad,worse,big,bigger\nNew York,USA,,France\n", "line 2: expected four"),
        ("boy girl king queen\n: s\nbad worse big bigger\n", "line 1: four words stand above"),
    ],
)
def test_bad_questions(file, text, message):
    with pytest.raises(InputError, match=message):
        read_questions(file(text))


@seeded
@given(st.lists(st.tuples(words, words, ratings), min_size=1, max_size=6), dialects, st.booleans())
def test_pairs_survive_a_round_trip(file, pairs, dialect, headed):
    rows = [("word1", "word2", "score")] * headed + pairs
    assert read_pairs(file(spreadsheet(rows, *dialect))) == pairs


@seeded
@given(
    st.lists(st.tuples(words, words, ratings), min_size=3, max_size=6),
    st.integers(0, 2),
    st.sampled_from(["", "NA", "-"]),
    dialects,
)
def test_a_lost_rating_is_never_passed_over(file, pairs, place, lost, dialect):
    pairs[place] = (*pairs[place][:2], lost)
    with pytest.raises(InputError, match=f"line {place + 1}:"):
        read_pairs(file(spreadsheet(pairs, *dialect)))


@seeded
@given(
    st.dictionaries(
        words, st.lists(st.tuples(*[words] * 4), min_size=1, max_size=3), min_size=1, max_size=3
    ),
    dialects,
)
def test_questions_survive_a_round_trip(file, sections, dialect):
    rows = [row for name, fours in sections.items() for row in [[f": {name}"], *fours]]
    expected = [(name, *four) for name, fours in sections.items() for four in fours]
    assert read_questions(file(spreadsheet(rows, *dialect))) == expected


@pytest.mark.parametrize("read", [read_pairs, read_questions])
@settings(seeded, max_examples=300)
@given(pieces=st.lists(st.sampled_from([*'abcd12,,;\t  \n\n:#".', "word1", "score"]), max_size=40))
def test_any_text_gives_items_or_an_input_error(file, read, pieces):
    try:
        items = read(file("".join(pieces)))
    except InputError as error:
        assert "benchmark.txt" in str(error)
    else:
        assert items and all(value != "" for item in items for value in item)
