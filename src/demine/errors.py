"""Every error that input can cause. Those in `__all__` are public; the library lets no other out."""

from demine.reason import Reason

__all__ = [
    "ConversionError",
    "DemineError",
    "ImpossiblePositionError",
    "InvalidBoardError",
    "InvalidCellError",
    "InvalidFileError",
    "InvalidPlayerError",
    "InvalidPositionError",
    "InvalidRecordError",
    "MissingTotalError",
    "NoFairBoardError",
    "RefusedMoveError",
    "WorkerError",
]


class DemineError(Exception):
    """Input was refused. The message names the cause.

    `advice` ends the message. It takes a disk or a command line to follow, so the site leaves it out.
    """

    def __init__(self, *args: object, advice: str = "") -> None:
        super().__init__(*args)
        self.advice = advice

    @property
    def without_advice(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        cause = self.without_advice
        return f"{cause}{' ' if cause.endswith('.') else '; '}{self.advice}" if self.advice else cause


class InvalidBoardError(DemineError, ValueError):
    """A shape, size, mine count, layout, rule or seed that cannot be played."""


class InvalidCellError(DemineError, ValueError, IndexError):
    """A cell that is not on the board."""


class InvalidPositionError(DemineError, ValueError):
    """Text or numbers that do not describe a position."""


class MissingTotalError(InvalidPositionError):
    """Text that is a position, but does not say how many mines it has."""


class InvalidPlayerError(DemineError, ValueError):
    """A player that cannot be loaded, or that breaks the rules while it is watched."""


class ImpossiblePositionError(DemineError, ValueError):
    """No layout fits a position.

    `clues` are the cells whose numbers conflict, and `uses_mine_count` says whether the total takes part.
    `reason` is the cause alone, with its references to cells.
    """

    def __init__(self, message: str, clues: tuple[int, ...] = (), uses_mine_count: bool = False) -> None:
        super().__init__(message)
        self.reason = Reason.of(message)
        self.clues = clues
        self.uses_mine_count = uses_mine_count


class NoFairBoardError(DemineError):
    """No board was found that logic solves as asked. The message says what to change.

    `proven` says that there is none from that start, rather than that the budget ran out.
    """

    def __init__(self, message: str, proven: bool = False) -> None:
        super().__init__(message)
        self.proven = proven


class InvalidRecordError(DemineError, ValueError):
    """Data that does not describe a game."""


class InvalidCodeError(DemineError, ValueError):
    """Text that is not the code of a shared board."""


class RefusedMoveError(DemineError):
    """Something that the game in progress does not allow yet. The message says what it waits for."""


class InvalidNameError(DemineError, ValueError):
    """A player's name that is empty, too long or not plain text."""


class StorageError(DemineError):
    """The file of games cannot be read or written. The message says why, and where the file is."""


class UnusableFileError(StorageError):
    """The file of games is damaged, newer or somebody else's, so trying again will not help."""


class RemovedError(StorageError):
    """The server's owner has removed this guest."""

    code = "removed"

    def __init__(self, message: str = "the owner of this server has removed you") -> None:
        super().__init__(message)


class ServingError(DemineError):
    """The server cannot listen where it was asked to, or its solver process stopped."""


class WorkerError(DemineError):
    """The processes or the cluster that should play the games cannot be reached, differ, or died."""


class InvalidFileError(DemineError, ValueError):
    """A file that cannot be read, is damaged or is in no known format. The message names the line or byte."""


class NoBoardError(InvalidFileError):
    """A sound picture in which no position was found. The message says what it seems to show."""


class ConversionError(DemineError, ValueError):
    """A format cannot hold what is to be written in it, or the file cannot be written."""


class NoTerminalError(DemineError):
    """The terminal game was started where there is no terminal to draw on."""
