import json
from importlib.resources import files

import pytest

from bayesattrib import InputError, Model, Prior, load_model
from bayesattrib.features.vocabulary import word_forms
from bayesattrib.model.specification import named_models


@pytest.mark.parametrize("name", named_models())
def test_a_named_model_survives_json_and_prints_every_prior(name):
    model = load_model(name)
    assert Model.from_dict(json.loads(json.dumps(model.to_dict()))) == model
    assert all(f"  {prior} " in str(model) for prior, _ in model.priors)


def test_a_copied_and_edited_file_changes_only_what_was_edited(tmp_path):
    text = (files("bayesattrib.named_models") / "poisson.toml").read_text()
    (tmp_path / "mine.toml").write_text(
        text.replace("mean_rate_spread = 2.0", "mean_rate_spread = 3")
    )
    mine, edited = (
        load_model(tmp_path / "mine.toml"),
        load_model("poisson").with_priors(mean_rate_spread=3),
    )
    assert (mine.name, mine.priors, mine.features) == ("mine", edited.priors, edited.features)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('likelihood = "gaussian"', "likelihood must be"),
        ('likelihood = "poisson"\n[priors]\nscale_levle = 1', "unknown prior scale_levle"),
        ('likelihood = "poisson"\n[priors]\nscale_level = "wide"', "must be a number"),
        ('likelihood = "poisson"\n[features]\npairs = -1', "pairs must be"),
        ('likelihood = "poisson"\nmost_factor = 1', "most_factor"),
        ("likelihood = ", "line 1|end of document"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, body, cause):
    (tmp_path / "mine.toml").write_text(body)
    with pytest.raises(InputError, match=f"mine.toml.*({cause})"):
        load_model(tmp_path / "mine.toml")


def test_overriding_a_prior_leaves_the_original_alone():
    model = load_model()
    changed = model.with_priors(scale_spread=Prior("HalfNormal", sigma=0.5))
    assert "scale_spread ~ HalfNormal(sigma=0.5)" in str(changed)
    assert model == load_model()


@pytest.mark.parametrize(
    ("label", "forms"),
    [
        ("considerable(ly)", ["considerable", "considerably"]),
        ("vigor(ous)", ["vigor", "vigorous"]),
        ("common(ly)", ["common", "commonly"]),
        ("sole(ly)", ["sole", "solely"]),
        ("while|whilst", ["while", "whilst"]),
    ],
)
def test_pooled_forms(label, forms):
    assert word_forms(label) == forms
