import pytest

pytest.register_assert_rewrite(
    __name__ + ".connection", __name__ + ".projects", __name__ + ".pages"
)
