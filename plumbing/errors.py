"""The root of every error that Maestro raises on purpose."""


class MaestroError(Exception):
    """Its message names the cause, and is shown with no traceback."""
