from tests.support.pages import follow


def test_an_api_changes(tmp_path):
    follow("docs/api-change.md", tmp_path)
