"""A real service, driven through a server generated from its own description."""

import base64
import json

import httpx2

from tests.support.connection import Connection, text_of
from tests.support.pages import follow
from tests.support.projects import Project

CONTENT = bytes(range(256)) * 40 + b"\r\n--"


def test_a_whole_job(gitea, language, tmp_path):
    spec = f"{gitea.url}/swagger.v1.json"
    project = Project.create(tmp_path, "gitea", language, "--spec", spec, "--mode", "direct")
    project.build()
    project.run_tests()
    base_url, repo = f"{gitea.url}/api/v1", {"owner": gitea.user, "repo": language}

    with Connection(
        project, BASE_URL=base_url, AUTHORIZATION_HEADER_TOKEN=f"token {gitea.token}"
    ) as server:

        def call(tool, arguments):
            result = server.call(tool, arguments)
            assert not result["isError"], text_of(result)
            return json.loads(result["content"][0]["text"])

        assert call("create_current_user_repo", {"name": language})["name"] == language
        index = call("issue_create_issue", repo | {"title": "天气 & more"})["number"]
        assert [one["title"] for one in call("issue_list_issues", repo)] == ["天气 & more"]
        file = {"filename": "all bytes.bin", "base64": base64.b64encode(CONTENT).decode()}
        call("issue_create_issue_attachment", repo | {"index": index, "attachment": file})
        (saved,) = call("issue_list_issue_attachments", repo | {"index": index})
        assert saved["name"] == "all bytes.bin"
        assert httpx2.get(saved["browser_download_url"], trust_env=False).content == CONTENT
        missing = server.call("repo_get", repo | {"repo": "nowhere"})
        assert missing["isError"] and "HTTP 404" in text_of(missing)

    with Connection(project, BASE_URL=base_url, AUTHORIZATION_HEADER_TOKEN="token wrong") as server:
        refused = server.call("user_get_current")
    assert refused["isError"] and "HTTP 401" in text_of(refused)
    assert "GITEA_AUTHORIZATION_HEADER_TOKEN" in text_of(refused)


def test_the_page_that_curates_it(gitea, tmp_path):
    headers = {"Authorization": f"token {gitea.token}"}
    made = httpx2.post(f"{gitea.url}/api/v1/user/repos", json={"name": "notes"}, headers=headers)
    assert made.is_success
    follow("docs/curating.md", tmp_path, GITEA=gitea.url, GITEA_TOKEN=gitea.token, OWNER=gitea.user)
