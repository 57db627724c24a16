"""No message quotes the validator."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core._pydantic_core import list_all_errors

from demine.table.faults import first_fault


@pytest.mark.parametrize(
    ("kind", "text", "fault"),
    [
        (int, '{"n": "abc"}', "'n' must be a whole number"),
        (Annotated[int, Field(le=5000)], '{"n": 5001}', "'n' must be at most 5,000"),
        (Annotated[str, Field(max_length=2)], '{"n": "abc"}', "'n' can have at most 2 characters"),
        (Annotated[str, Field(pattern="^a$")], '{"n": "b"}', "'n' is not text of the right form"),
        (list[bool], '{"n": [true, 7]}', "an item of 'n' must be true or false"),
        (Literal["a", "b"], '{"n": "c"}', "'n' must be 'a' or 'b'"),
        (int, '{"n": 1', "the data is damaged or cut short"),
        (int, "[]", "the data is not of the right form"),
    ],
)
def test_a_fault_is_told_in_plain_words(kind, text, fault):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(dict[str, kind]).validate_json(text)
    assert first_fault(caught.value) == fault


def test_every_kind_of_fault_has_words_of_our_own():
    for kind in list_all_errors():
        if kind["type"] != "value_error":
            details = {"type": kind["type"], "loc": ("n",), "input": None}
            if kind["example_context"]:
                details["ctx"] = kind["example_context"]
            error = ValidationError.from_exception_data("", [details])
            assert first_fault(error).startswith("'n' ")
            assert error.errors()[0]["msg"] not in first_fault(error)
