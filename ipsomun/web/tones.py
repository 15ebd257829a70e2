"""The colour of a state's badge. A state that is not listed is grey."""

TONES = {
    "good": ("ok", "success", "observed", "self_paid", "no_problem_found", "live", "accepted", "rehire"),
    "info": (
        "running",
        "close_posts",
        "similar_products",
        "similar_bloggers",
        "predicted",
        "note",
        "waiting",
        "promising",
    ),
    "warn": (
        "sponsored",
        "affiliate",
        "unclear",
        "up_for_retry",
        "unfed",
        "needs_fix",
        "needs_review",
        "unreachable",
        "could_not_check",
        "not_found",
    ),
    "bad": ("failed", "inadequate", "late", "blocked", "missing", "removed", "no"),
}


def tone(state: str) -> str:
    return next((name for name, states in TONES.items() if state in states), "")
