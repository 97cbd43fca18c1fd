from tests.reports.conftest import browser  # noqa: F401
