"""How a job and its outcome travel to a worker and back, whether that is a process or a Web Worker."""

import pickle
from collections.abc import Callable

from demine.errors import DemineError, ServingError


def request_for(function: Callable[..., object], arguments: tuple[object, ...]) -> bytes:
    return pickle.dumps((function, arguments))


def outcome_of(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps((True, function(*arguments)))
    except DemineError as error:
        return pickle.dumps((False, error))
    except Exception as error:
        return pickle.dumps((False, ServingError(f"the solver failed: {str(error) or type(error).__name__}")))


def answer_of(outcome: bytes) -> object:
    """What the job returned, or the DemineError that it raised."""
    has_succeeded, answer = pickle.loads(outcome)
    if not has_succeeded:
        raise answer
    return answer
