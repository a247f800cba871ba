import os

import pytest

from tests.support.connection import text_of

CONTENT = bytes(range(256))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    root = tmp_path_factory.mktemp("disk")
    folder = root / "files"
    (folder / "sub").mkdir(parents=True)
    (root / "files-too").mkdir()
    for path in (folder / "sub" / "é.bin", root / "private", root / "files-too" / "private"):
        path.write_bytes(CONTENT)
    (folder / "inner-link").symlink_to("sub/é.bin")
    (folder / "outer-link").symlink_to("../private")
    (folder / "outer-folder").symlink_to("..")
    os.mkfifo(folder / "pipe")
    return folder


@pytest.mark.parametrize(
    "path", ["sub/é.bin", "sub/../sub/é.bin", "inner-link", "{files}/sub/é.bin"]
)
def test_upload_from_the_folder(path, language, connect, origins, files):
    origins[0].script()
    connect(language, FILES_DIR=files).call(
        "raw_bytes", {"body": {"path": path.format(files=files)}}
    )
    assert [request.body for request in origins[0].requests] == [CONTENT]


@pytest.mark.parametrize(
    "path",
    [
        *("../private", "sub/../../private", "{files}/../private", "../files-too/private"),
        *("outer-link", "outer-folder/private", "missing", "sub", "", "pipe", "inner-link\0"),
    ],
)
def test_upload_cannot_leave_the_folder(path, language, connect, origins, files):
    origins[0].script()
    file = {"path": path.format(files=files)}
    result = connect(language, FILES_DIR=files).call("upload", {"file": file})
    assert text_of(result) == "file: path names no readable file inside OPENAPI_FILES_DIR"
    assert (result["isError"], origins[0].requests) == (True, [])


def test_no_folder_means_no_local_files(language, connect, origins, files):
    origins[0].script()
    result = connect(language).call("upload", {"file": {"path": str(files / "inner-link")}})
    assert "path needs OPENAPI_FILES_DIR" in text_of(result)
    assert (result["isError"], origins[0].requests) == (True, [])


def test_a_large_download_is_saved_under_a_name_of_ours(language, connect, origins, files):
    headers = {
        "content-type": "application/pdf",
        "content-disposition": "attachment; filename=../x",
    }
    origins[0].script({"text": CONTENT, "times": 21_000, "headers": headers})
    name = text_of(connect(language, FILES_DIR=files).call("read")).rpartition(" as ")[2]
    assert name.startswith("read-") and name.endswith(".pdf")
    assert (files / name).read_bytes() == CONTENT * 21_000
