"""Every set number that steers the odds, beside the model's priors. docs/method.md uses each."""

from dataclasses import dataclass

USUAL_WORDS, USUAL_FEATURES = 2000, 9000  # the text and the model for which levels are stated


@dataclass(frozen=True)
class Constants:
    """They belong to a `Model`, which prints them and is saved with its fit.

    Attributes
    ----------
    passage_words
        The length of the passages that show clumping and which words move together.
    residual_clip
        Pearson residuals beyond this are single bursts, which no factor should learn.
    level_spread
        One more factor moves every log rate by this much.
    unlisted_topicality
        How much more than a usual word one that the population lacks follows the subject.
    eigenvalue_gap
        The authors fall into two kinds if their leading direction is this many times the next.
    least_domain_share, domain_recurrence
        A text lies in a known author's domain if domains are this share of how authors differ in
        a usual word, and it repeats this share of that author's.
    least_domain_size
        With no population it is a guess which words are topical. In place of that share, domains
        must then move a usual word's log rate by this much.
    domain_tempering
        The factor on the log odds among the candidates, for such a text, and for any text where
        the trials never left an author's one work.
    levelling
        How far the hypotheses are made equally uncertain in the score that is calibrated.
    same_work_similarity
        Texts of one author whose key words are this alike, by cosine, are held out together.
    subject_free_words
        With one work each and no population, the model keeps to this many of the commonest words.
    trials_per_work
        Passages of one work share a topic, so together they count as at most this many trials.
    scale_level, scale_feature_power, scale_length_power
        The prior's centre for the factor on raw log odds, at 2,000 words and 9,000 features, and
        its powers of the number of features and of length.
    scale_level_sd, scale_length_sd
        The prior's widths, on the natural-log scale.
    stream_weight_sd
        Of the natural log of each stream's weight against the first.
    overlap_weight
        The prior's centre for the weight of a stream that repeats much of what others say: triples,
        character n-grams, and beside typography the pairs. The others' is 1.
    profile_information
        The most that one stream's profile can say: texts vary in how much of an author's they show.
    profile_ridge
        The covariance of an author's profiles is shrunk by this share of one passage's scatter.
    distance_power
        The prior's centre for how the factor falls in a text that is further than the trials were.
    near_distance
        An author is near a text within this multiple of the distance from their own works.
    lead_threshold, lead_information
        A text's lead is its best author's log odds over a newcomer, less the first times the
        information, over the information plus the second.
    lead_slope
        The prior's centre for the slope of the natural-log ratio in that lead.
    lead_threshold_sd, lead_slope_sd
        The prior's widths for the lead that favours neither side and for the slope; the second
        is on the natural-log scale.
    new_domain_ratio
        The least ratio of the known authors to a stranger, in a text far from any that was tried.
    length_bandwidth
        Of the kernel in natural-log length by which trials inform that line.
    record_ceilings
        Whether the errors in like trials bound the odds.
    """

    passage_words: int = 1000
    residual_clip: float = 4.0
    level_spread: float = 0.15
    unlisted_topicality: float = 15.0
    eigenvalue_gap: float = 1.5
    least_domain_share: float = 0.5
    least_domain_size: float = 0.25
    domain_recurrence: float = 0.6
    domain_tempering: float = 0.5
    levelling: float = 1.0
    same_work_similarity: float = 0.13
    subject_free_words: int = 500
    trials_per_work: float = 4.0
    scale_level: float = 0.22
    scale_feature_power: float = -0.22
    scale_length_power: float = -0.45
    scale_level_sd: float = 0.45
    scale_length_sd: float = 0.12
    stream_weight_sd: float = 0.2
    overlap_weight: float = 0.45
    profile_information: float = 15.0
    profile_ridge: float = 0.25
    distance_power: float = -0.7
    near_distance: float = 1.6
    lead_threshold: float = 0.2
    lead_information: float = 20.0
    lead_slope: float = 14.0
    lead_threshold_sd: float = 0.12
    lead_slope_sd: float = 0.4
    new_domain_ratio: float = 0.2
    length_bandwidth: float = 0.6
    record_ceilings: bool = True
