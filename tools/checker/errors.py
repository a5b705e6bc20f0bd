"""The ways in which reading or running a module stops short."""


class UnsupportedError(Exception):
    """The module uses a construct that the checker cannot interpret."""


class UndefinedBehaviourError(Exception):
    """The run did something that has no defined result, such as branching on undef."""


class StepLimitError(Exception):
    """The run did not end within its allowance of instructions."""


class UnreadableError(Exception):
    """A container is malformed."""
