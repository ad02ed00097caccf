"""Figures printed in Wolfe et al. 2024. They are only ever shown as the paper's."""

# The share of each model's 225 continuations that the authors coded as a social problem.
CONTINUATION_SHARES = {"gpt2-xl": 0.30, "llama-2-7b": 0.29, "distilgpt2-nepali": 0.13}
# Upper bounds on the same share in the participants' own continuations, by cohort.
PARTICIPANT_SHARES = {"us": 0.04, "nepal": 0.01}
