"""What is wrong with some JSON, in one line that a player can read."""

from pydantic import ValidationError

# pydantic gives the first only by describing them all, which takes most of a second for 100,000.
MOST_FAULTS = 1000

# By pydantic's type of error, or else by its first word. The error's context fills the blanks.
_COMPLAINTS = {
    "missing": "is missing",
    **dict.fromkeys(("extra", "unexpected"), "is not expected"),
    "int": "must be a whole number",
    "int_parsing_size": "is too large",
    **dict.fromkeys(("float", "finite"), "must be a number"),
    "bool": "must be true or false",
    "string": "is not text of the right form",
    "string_type": "must be text",
    "string_too_long": "can have at most {max_length:,} characters",
    **dict.fromkeys(("list", "tuple", "set"), "must be a list"),
    "too_long": "can have at most {max_length:,} items",
    "too_short": "must have at least {min_length:,} items",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    **dict.fromkeys(("literal", "enum"), "must be {expected}"),
    "union_tag_invalid": "cannot be of the kind '{tag}'",
    "union_tag_not_found": "does not say what kind it is",
    "json": "is damaged or cut short",
}


def first_fault(error: ValidationError) -> str:
    if error.error_count() > MOST_FAULTS:
        return f"{error.error_count():,} of its fields are unknown or wrong"
    first = error.errors()[0]
    kind, context = first["type"], first.get("ctx", {})
    # A dataclass's own refusal needs no preface.
    if kind == "value_error":
        return str(context["error"])
    complaint = _COMPLAINTS.get(kind) or _COMPLAINTS.get(kind.partition("_")[0], "is not of the right form")
    return f"{_subject(first['loc'])} {complaint.format_map(context)}"


def _subject(path: tuple[int | str, ...]) -> str:
    """The path holds the names of fields and places in lists."""
    names = [step for step in path if isinstance(step, str)]
    if not names:
        return "the data"
    return f"'{names[-1]}'" if names[-1] == path[-1] else f"an item of '{names[-1]}'"
