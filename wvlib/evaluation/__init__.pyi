from .analogy import AnalogyScore, analogies
from .benchmarks import Pair, Question, read_pairs, read_questions
from .bias import WEAT_TESTS, weat
from .clusters import clustering, purity
from .matching import on_common_words
from .probes import one_hot, probe, random_vectors, sentiment_task, tagging_task
from .wordpairs import SimilarityScore, compare_similarity, similarity, spearman

__all__ = [
    "WEAT_TESTS",
    "AnalogyScore",
    "Pair",
    "Question",
    "SimilarityScore",
    "analogies",
    "clustering",
    "compare_similarity",
    "on_common_words",
    "one_hot",
    "probe",
    "purity",
    "random_vectors",
    "read_pairs",
    "read_questions",
    "sentiment_task",
    "similarity",
    "spearman",
    "tagging_task",
    "weat",
]
