"""Alembic runs this with the connection that `grader.web.storage.database` has opened."""

from alembic import context

from grader.web.storage.database import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
context.run_migrations()
