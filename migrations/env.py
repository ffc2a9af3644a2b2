"""Alembic's entry point. The store hands in a connection on which it has already begun the one transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
