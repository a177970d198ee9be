"""What only the user can settle before a connection is made."""

from collections.abc import Callable, Mapping

from president.engine.errors import Mistake


class Doubt(Mistake):
    """A question for the user. Call one of the `answers`, which may be a coroutine, and
    connect again.

    Its message is for where nobody can be asked.
    """

    code = "doubt"

    def __init__(
        self,
        title: str,
        question: str,
        answers: Mapping[str, Callable[[], object]],
        message: str = "",
    ) -> None:
        super().__init__(message or question)
        self.title = title
        self.question = question
        self.answers = answers
