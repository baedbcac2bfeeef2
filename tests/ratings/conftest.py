from tests.store.conftest import open_store, run, store  # noqa: F401
from tests.tables.conftest import seeded_deals  # noqa: F401
