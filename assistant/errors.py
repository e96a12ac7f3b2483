from plumbing.errors import MaestroError


class UserError(MaestroError):
    """A mistake that the user can mend."""
