"""No message quotes the validator."""

from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta

from demine.app.registry import LONGEST_COMPLAINT, InvalidMessageError, explaining


def complaint(kind, text):
    with pytest.raises(InvalidMessageError) as caught, explaining():
        msgspec.json.decode(text, type=msgspec.defstruct("Form", [("n", kind)], forbid_unknown_fields=True))
    return str(caught.value)


@pytest.mark.parametrize(
    ("kind", "text", "fault"),
    [
        (int, '{"n": "abc"}', "'n' must be a whole number"),
        (int | None, '{"n": 1.5}', "'n' must be a whole number"),
        (Annotated[int, Meta(le=5000)], '{"n": 5001}', "'n' must be at most 5000"),
        (Annotated[str, Meta(max_length=2)], '{"n": "abc"}', "'n' must have a length of at most 2"),
        (Annotated[str, Meta(pattern="^a$")], '{"n": "b"}', "'n' is not of the right form"),
        (list[bool], '{"n": [true, 7]}', "an item of 'n' must be true or false"),
        (Literal["a", "b"], '{"n": "c"}', "'n' is of no known kind"),
        (int, "{}", "'n' is missing"),
        (int, '{"n": 1, "m": 2}', "'m' is not expected"),
        (int, '{"n": 1', "the data is damaged or cut short"),
        (str, b'{"n": "\xff"}', "the data is damaged or cut short"),
        (list, '{"n": ' + "[" * 100_000, "the data is damaged or cut short"),
        (int, "[]", "the data is not of the right form"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_told_in_plain_words(kind, text, fault):
    assert complaint(kind, text) == fault


def test_a_complaint_quotes_little_of_a_long_message():
    assert len(complaint(int, f'{{"{"x" * 9999}": 1}}')) <= LONGEST_COMPLAINT + len("...")
