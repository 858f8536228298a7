import gzip
import hashlib
import io
import json
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from spacy_drop.datasets import read_items, read_json
from spacy_drop.training import sources
from spacy_drop.training.fetch import fetch
from spacy_drop.training.sources import DOWNLOADS, Download, FetchError
from spacy_drop.training.splits import FILES

SMOKE = Path(__file__).parents[2] / "assets" / "smoke"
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
    return {p.name: p.read_text() if p.suffix == ".tsv" else read_json(p) for p in target.iterdir()}


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def other_sets():
    """Made-up files in each publisher's layout, by their path on the server."""
    tables = io.BytesIO()
    with zipfile.ZipFile(tables, "w") as zipped:
        zipped.writestr("tables/raw/t.1.json", '{"texts": [["a"]]}')
        zipped.writestr("tables/hmt/t.1.json", '{"data": []}')
        zipped.writestr("__MACOSX/tables/raw/._t.1.json", "\0")
    kept = SQUAD["data"][0]
    texts = {
        "dev-v2.0.json": json.dumps({"data": [kept | {"title": "Skipped"}, kept]}),
        "wtq_train.tsv": 'id\tutterance\tcontext\ttargetValue\nq\t"who?\tcsv/7.csv\tAda\n',
        "gsm8k_train.jsonl": lines({"question": f"{n}?", "answer": "#### 1"} for n in range(700)),
    }
    for part, size in {"train": 10, "dev": 800, "test": 5}.items():
        rows = [(f"{part}-{n // 4}", n) for n in range(size)]
        texts[f"tatqa_{part}.json"] = json.dumps([{"table": r, "questions": []} for r in rows])
        texts[f"finqa_{part}.json"] = json.dumps([{"id": f"{page}.pdf-{n}"} for page, n in rows])
        texts[f"hitab_{part}.jsonl"] = lines({"table_id": table, "id": n} for table, n in rows)
    return {
        **{f"/data/{name}": text.encode() for name, text in texts.items()},
        "/data/hitab_tables.zip": tables.getvalue(),
        "/csv/7.csv": b'"Name","Screen"\n"Ada","12\\" wide"\n',
    }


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
    monkeypatch.setattr(sources, "RETRIES", 0)
    first, second = SQUAD["data"]
    whole_squad = SQUAD | {"data": [first, first | {"title": "Skipped"}, second]}
    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files = {"/drop": ARCHIVE, "/squad": json.dumps(whole_squad).encode()} | other_sets()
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

    def run(others=(), checksum=None):
        downloads = {name: Download(f"{url}/data/{name}") for name in others}
        downloads["drop.zip"] = Download(f"{url}/drop", checksum)
        downloads["dev-v1.1.json"] = Download(f"{url}/squad")
        fetch(target, tune_ids=tune_ids, downloads=downloads)

    return run


def test_a_download_gives_the_four_splits(download, target):
    download()
    assert written(target) == SPLITS


def test_the_other_sets_are_split_with_no_page_or_table_on_both_sides(download, target):
    download(DOWNLOADS)
    files = written(target)
    assert set(FILES) - set(files) == {"prose.jsonl", "document_cases.jsonl"}
    sizes = {name: len(files[name]) for name in files if "_t" in name and "wtq" not in name}
    assert sizes == {
        **{"tatqa_train.json": 210, "tatqa_tune.json": 600, "tatqa_test.json": 5},
        **{"finqa_train.json": 510, "finqa_tune.json": 300, "finqa_test.json": 5},
        **{"hitab_train.jsonl": 510, "hitab_tune.jsonl": 300, "hitab_tables.json": 1},
        **{"gsm8k_train.jsonl": 400, "gsm8k_tune.jsonl": 300},
    }
    for name, field in (("finqa_{}.json", "id"), ("hitab_{}.jsonl", "table_id")):
        train, tune = (
            {record[field].partition(".pdf")[0] for record in files[name.format(part)]}
            for part in ("train", "tune")
        )
        assert train.isdisjoint(tune) and all(group.startswith("dev") for group in tune)
    assert files["hitab_tables.json"] == {"t.1": {"texts": [["a"]]}}
    assert files["wtq_tables.json"] == {"csv/7.csv": [["Name", "Screen"], ["Ada", '12" wide']]}
    assert files["squad2.json"]["data"] == SQUAD["data"][:1]


def test_a_download_must_match_its_checksum(download, target):
    with pytest.raises(FetchError, match="SHA256"):
        download(checksum="0" * 64)
    assert not target.exists()
    download(checksum=hashlib.sha256(ARCHIVE).hexdigest())
    assert written(target) == SPLITS


def test_a_folder_gives_the_sets_that_it_has_and_the_same_tune_split(tmp_path, download, target):
    download(DOWNLOADS)
    tune = written(target)["gsm8k_tune.jsonl"]
    source = shutil.copytree(SMOKE, tmp_path / "source")
    backwards = other_sets()["/data/gsm8k_train.jsonl"].splitlines()[::-1]
    (source / "gsm8k_train.jsonl.gz").write_bytes(gzip.compress(b"\n".join(backwards)))
    (source / "prose.jsonl").write_text('{"text": "Two of them."}')
    fetch(tmp_path / "other", source=source)
    files = written(tmp_path / "other")
    assert set(files) - set(SPLITS) == {"gsm8k_train.jsonl", "gsm8k_tune.jsonl", "prose.jsonl"}
    assert files["gsm8k_tune.jsonl"] == tune[::-1]


BAD_DOWNLOADS = {
    "absent": ("/drop", None, "/drop: 404"),
    "a web page": ("/drop", b"<html>", "drop did not give an intact"),
    "cut short": ("/drop", ARCHIVE[:-50], "drop did not give an intact"),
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
    with pytest.raises(FetchError, match=cause):
        download()
    assert not target.exists()


def test_a_dropped_connection_leaves_earlier_files_alone(server, download, target):
    download()
    server.hang_up_at = 100
    with pytest.raises(FetchError, match="100 bytes read"):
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
