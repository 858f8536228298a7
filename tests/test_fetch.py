import gzip
import io
import json
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from spacy_drop.datasets import read_items, read_json
from spacy_drop.training.fetch import FetchError, fetch

SMOKE = Path(__file__).parents[1] / "assets" / "smoke"
TRAIN, TUNE, DEV, SQUAD = (
    read_json(SMOKE / f"{name}.json")
    for name in ("drop_train", "drop_tune", "drop_dev", "squad_half")
)
SPLITS = {"train.json": TRAIN, "tune.json": TUNE, "dev.json": DEV, "squad.json": SQUAD}


def archive(**splits):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, data in splits.items():
            member = zipfile.ZipInfo(f"drop_dataset/drop_dataset_{name}.json")
            zipped.writestr(member, json.dumps(data))
    return buffer.getvalue()


def written(target):
    return {path.name: read_json(path) for path in target.iterdir()}


ARCHIVE = archive(train=TRAIN, dev=DEV)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.server.files[self.path]
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: self.server.hang_up_at])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    first, second = SQUAD["data"]
    whole_squad = SQUAD | {"data": [first, first | {"title": "Skipped"}, second]}
    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files = {"/drop": ARCHIVE, "/squad": json.dumps(whole_squad).encode()}
        httpd.hang_up_at = None
        thread = threading.Thread(target=httpd.serve_forever, args=(0.01,))
        thread.start()
        yield httpd
        httpd.shutdown()
        thread.join()


@pytest.fixture
def target(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def tune_ids(tmp_path):
    path = tmp_path / "ids.txt"
    path.write_text("\n".join(TUNE))
    return path


@pytest.fixture
def download(server, target, tune_ids):
    url = f"http://127.0.0.1:{server.server_port}"
    return lambda: fetch(
        target, tune_ids=tune_ids, drop_url=f"{url}/drop", squad_url=f"{url}/squad"
    )


def test_a_download_gives_the_four_splits(download, target):
    download()
    assert written(target) == SPLITS


BAD_DOWNLOADS = {
    "absent": ("/drop", None, "404"),
    "a web page": ("/drop", b"<html>", "intact DROP archive"),
    "cut short": ("/drop", ARCHIVE[:-50], "intact DROP archive"),
    "corrupt": ("/drop", ARCHIVE.replace(b"How", b"Who"), "CRC"),
    "no dev": ("/drop", archive(train=TRAIN), "drop_dataset_dev.json"),
    "empty": ("/drop", archive(train={}, dev=DEV), "no DROP questions"),
    "squad absent": ("/squad", None, "404"),
    "squad a web page": ("/squad", b"<html>", "not valid JSON"),
    "squad is drop": ("/squad", json.dumps(DEV).encode(), "no SQuAD questions"),
}


@pytest.mark.parametrize(("path", "body", "cause"), BAD_DOWNLOADS.values(), ids=BAD_DOWNLOADS)
def test_a_bad_download_is_named_and_writes_nothing(server, download, target, path, body, cause):
    server.files[path] = body
    with pytest.raises(FetchError, match=cause) as caught:
        download()
    assert f"{server.server_port}{path}" in str(caught.value)
    assert not target.exists()


def test_a_dropped_connection_leaves_earlier_files_alone(server, download, target):
    download()
    server.hang_up_at = 100
    with pytest.raises(FetchError, match="stopped at 100 of"):
        download()
    assert written(target) == SPLITS


def test_tune_ids_must_be_readable(download, tune_ids):
    tune_ids.unlink()
    with pytest.raises(FetchError, match="list of tune passages"):
        download()


def test_tune_ids_must_match_some_passage(download, target, tune_ids):
    tune_ids.write_text("unknown")
    with pytest.raises(FetchError, match="None of the 1 passage ids"):
        download()
    assert not target.exists()


def test_tune_ids_that_match_in_part_give_a_warning(download, tune_ids):
    tune_ids.write_text("\n".join([*TUNE, "unknown"]))
    with pytest.warns(UserWarning, match="unknown"):
        download()


def test_a_local_folder_is_taken_as_it_is(target):
    fetch(target, source=SMOKE)
    assert written(target) == SPLITS


def test_inferred_questions_join_those_of_the_same_passage(tmp_path, target):
    source = shutil.copytree(SMOKE, tmp_path / "source")
    passage_id, entry = next(iter(TRAIN.items()))
    known = entry["qa_pairs"][0]
    inferred = {
        passage_id: entry | {"qa_pairs": [known, known | {"query_id": "same-passage"}]},
        "new": entry | {"qa_pairs": [known | {"query_id": "new-passage"}]},
    }
    packed = gzip.compress(json.dumps(inferred).encode())
    (source / "drop_train_inferred.json.gz").write_bytes(packed)
    fetch(target, source=source)
    before = [item.id for item in read_items(source / "drop_train.json")]
    after = [item.id for item in read_items(target / "train.json")]
    assert sorted(after) == sorted([*before, "same-passage", "new-passage"])


@pytest.mark.parametrize("folder", [".", "drop_dataset"])
def test_the_unpacked_archive_is_a_source(tmp_path, target, tune_ids, folder):
    zipfile.ZipFile(io.BytesIO(ARCHIVE)).extractall(tmp_path)
    fetch(target, source=tmp_path / folder, tune_ids=tune_ids)
    assert written(target) == SPLITS | {"squad.json": {"data": [], "version": "1.1"}}
    assert read_items(target / "squad.json") == []


@pytest.mark.parametrize(("folder", "cause"), [(".", "needs drop_train"), ("gone", "not a folder")])
def test_a_source_without_the_files_is_refused(tmp_path, target, folder, cause):
    with pytest.raises(FetchError, match=cause):
        fetch(target, source=tmp_path / folder)


def test_a_target_that_cannot_be_written_is_named(target):
    target.touch()
    with pytest.raises(FetchError, match="Cannot write"):
        fetch(target, source=SMOKE)
