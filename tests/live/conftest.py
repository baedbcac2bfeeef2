from tests.tables.conftest import seeded_deals  # noqa: F401
