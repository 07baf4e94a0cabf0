"""decisions."""

revision = "004"
down_revision = "003"


def upgrade() -> None:
    pass
