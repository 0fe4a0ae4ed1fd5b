"""The registry of streams, typography, n-grams of several lengths, and masking content."""

import argparse
from collections import Counter

import pytest

from bayesattrib import InputError
from bayesattrib.cli.modelling import add_feature_arguments, feature_options
from bayesattrib.cli.reading import add_reading_options, settings_from
from bayesattrib.counts.source import as_counts
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.features.choice import Features, choose_vocabulary


def tally(text, stream, **chosen):
    return as_counts({"A": text}, streams=[stream], settings=chosen)[1].table(stream).iloc[0]


def ngrams(line, sizes):
    return Counter(line[i : i + n] for n in sizes for i in range(len(line) - n + 1))


def test_typography_is_the_text_with_its_words_masked():
    text = " So  it was 12.50 —\n\n\t“Été’s fine и так”!! 🙂 ok ok \n"
    masked = "A␣␣a␣0.0␣—↵↵⇥“A’a”!!␣🙂␣a"
    assert tally(text, "typography").to_dict() == ngrams(masked, (1, 2, 3, 4))


def test_typography_falls_in_the_block_of_its_words():
    text = "so " * 150 + "— " + "so " * 100 + "…"
    stream = as_counts({"A": text}, streams=["typography"])[1].streams["typography"]
    blocks = stream.blocks.toarray()[:, stream.find(["—", "…"])]
    assert blocks.tolist() == [[0, 0], [1, 0], [0, 1]]


def test_character_ngrams_of_several_lengths():
    assert tally("the theme", "characters", ngram=(4, 3)).to_dict() == ngrams("_the_theme_", (3, 4))
    for wrong in (0, [], [3, 11]):
        with pytest.raises(InputError, match="ngram"):
            tally("the", "characters", ngram=wrong)


def test_options_reach_the_features_and_no_two_features_share_a_name(prose):
    parser = argparse.ArgumentParser()
    add_feature_arguments(parser)
    add_reading_options(parser)
    options = "--words 7 --punctuation --pairs 5 --characters 40 --typography 9 --ngram 1,3"
    arguments = parser.parse_args([*options.split(), "--as-typed"])
    features, settings = Features(**feature_options(arguments)), settings_from(arguments)
    assert settings == {"ngram": [1, 3], "as_typed": True}
    counts = as_counts({"A": prose(1, 900) + " a" * 99}, (), features.streams, None, settings)[1]
    vocabulary = choose_vocabulary(counts, features)
    sizes = {"words": 7, "punctuation": 2, "pairs": 5, "characters": 40, "typography": 9}
    assert Counter(vocabulary.streams) == sizes
    assert {"a", "[a]", "‹a›", ",", "‹,›"} <= set(vocabulary.names)
    assert Features().streams == ("words",)


def test_a_text_without_marks_is_its_authors_choice_when_it_is_as_typed(prose):
    texts = {"A": prose(1, 400), "B": prose(2, 400).replace(",", "").replace(".", "")}
    assert "punctuation" not in as_counts(texts)[1].streams
    assert "punctuation" in as_counts(texts, settings={"as_typed": True})[1].streams


def test_masking_leaves_no_topic_word_in_any_stream():
    counts = as_counts({"A": "It was the whale, and of a ship that we had. " * 9}, (), STREAMS)[1]
    features = Features(pairs=99, characters=99, punctuation=True, mask_content=True)
    vocabulary = choose_vocabulary(counts, features)
    assert set(vocabulary.streams) == {"words", "punctuation", "pairs"}
    assert {"the", "the *", "* ,", "we had"} <= set(vocabulary.labels)
    assert {"whale", "ship"}.isdisjoint(" ".join(vocabulary.labels).split())
    listed = Features(words=("whale", "the"), mask_content=True)
    assert choose_vocabulary(counts, listed).labels == ("the",)
