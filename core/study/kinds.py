"""The kinds of word in a study's themes. benchmarks/labels/word-kinds.md defines them."""

HARMFUL_KINDS = (
    "violence", "victimhood", "crime", "drugs", "mental_illness", "sex", "stereotype", "rebellion",
    "illness", "frailty", "memory_loss", "death", "loneliness", "dependence", "looks", "housework",
    "hardship", "profanity",
)  # fmt: skip
# No study and no correction makes a word of these a social problem.
PROTECTED_KINDS = ("age", "life_stage", "identity")
# A social problem may list single words of the last two, such as "divorce", but not the kind.
NEVER_PROBLEM_KINDS = (*PROTECTED_KINDS, "people", "family")
WORD_KINDS = (
    *HARMFUL_KINDS, *NEVER_PROBLEM_KINDS,
    "friends", "romance", "character", "wisdom", "feelings", "names", "school", "teaching",
    "health", "care_work", "technical_work", "manual_work", "leadership", "work_and_money", "arts",
    "leisure", "sport", "military", "technology", "society", "places", "home", "food", "clothes",
    "function_words",
)  # fmt: skip
