"""The HTML report, in a real browser."""

import html
import json
import re
import shutil
import subprocess

import pytest

from slu.scoring import score
from slu.scoring.report import page
from slu.turn import Concept, Corpus, Parse, Recognition, Turn, Word

MARKUP = '</script></title><img src=x onerror="document.title=1"><!-- {{ 7 * 7 }}'

# Uses the report in a frame as a reader would, and writes down what it sees.
READER = """<!doctype html><meta charset="utf-8"><iframe width="1200" srcdoc="%s"></iframe><pre></pre>
<script>
onload = () => {
  const report = frames[0].document;
  const all = (selector) => [...report.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((each) => each.textContent);
  const set = (id, value, event) => {
    report.getElementById(id).value = value;
    report.getElementById(id).dispatchEvent(new Event(event));
    return texts("article .id");
  };
  const seen = {
    title: report.title,
    rates: texts(".rate"),
    cells: texts("td"),
    images: all("img").length,
    curves: all("g.ours, g.posterior").length,
    shades: all("article:first-child .words .found").map((each) => getComputedStyle(each).backgroundColor),
    wrong: texts("article:first-child .wrong span"),
    listed: all("article").length,
  };
  report.getElementById("more").click();
  seen.listedAfterMore = all("article").length;
  seen.misheard = set("mark", "misheard", "change");
  seen.misunderstood = set("mark", "misunderstood", "change");
  set("mark", "", "change");
  seen.searched = set("search", "A LION", "input");
  set("search", "unwritten", "input");
  seen.unjudged = all("article .words span").map((each) => [each.textContent, each.title]);
  seen.verdicts = all("article .wrong").length;
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


def call(name, heard, found, confidence):
    words = tuple(map(Word, heard.split(), (0.9, confidence)))
    said = (Concept("ville", "lyon", 2, 6),)
    turn = Turn(name, reference="à lyon", asr=Recognition(heard, words), concepts=said)
    return turn, Parse(name, heard, words=words, concepts=(Concept(*found, 2, 6, confidence=confidence),))


@pytest.fixture(scope="module")
def scores():
    turns, parses = zip(
        call("first", "à lion", ("ville", "lion"), 0.2),
        *(call(f"right{n}", "à lyon", ("ville", "lyon"), 0.9) for n in range(58)),
        (Turn("unwritten"), Parse("unwritten", "euh", words=(Word("euh", 0.3),))),
        call(MARKUP, "à lyon", (MARKUP, MARKUP), 0.6),
        strict=True,
    )
    return score(Corpus(list(turns)), parses)


@pytest.fixture(scope="module")
def seen(scores, tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("needs a browser: apt install chromium")
    folder = tmp_path_factory.mktemp("report")
    page.write_page(scores, folder / "report.html", MARKUP)
    (folder / "reader.html").write_text(READER % html.escape((folder / "report.html").read_text()))
    offline = [
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ]
    browser = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={folder / 'profile'}", *offline]
    command = [*browser, "--dump-dom", (folder / "reader.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(html.unescape(re.search("<pre>(.*)</pre>", dom)[1]))


def test_rates_and_both_charts_are_shown(seen):
    assert seen["rates"] == ["1.7%", "3.3%", "0.8%", "96.7%", "96.7%"]
    assert seen["curves"] == 4


def test_errors_are_marked_and_words_shaded_by_confidence(seen):
    assert seen["wrong"] == ["lyon", "lion", "ville = lyon", "ville = lion"]
    assert seen["shades"] == ["rgba(255, 176, 32, 0.1)", "rgba(255, 176, 32, 0.8)"]


def test_turns_can_be_paged_filtered_and_searched(seen):
    assert (seen["listed"], seen["listedAfterMore"]) == (50, 61)
    assert (seen["misheard"], seen["searched"]) == (["first"], ["first"])


def test_a_turn_with_no_reference_shows_its_words_with_no_verdict(seen):
    assert (seen["unjudged"], seen["verdicts"]) == ([["euh", "confidence 0.3"]], 0)


def test_users_text_stays_text(seen):
    assert (seen["title"], seen["misunderstood"], seen["images"]) == (MARKUP, [MARKUP], 0)
    assert MARKUP in seen["cells"]


def test_a_long_list_keeps_the_turns_with_errors(scores, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_TURNS", 3)
    page.write_page(scores, tmp_path / "report.html", "long")
    text = (tmp_path / "report.html").read_text()
    turns = json.loads(re.search('type="application/json">(.*)</script>', text)[1])
    assert [turn["id"] for turn in turns] == ["first", "right0", MARKUP]
    assert "Only 3 turns are listed" in text


def test_a_report_with_nothing_to_draw_has_no_chart(tmp_path):
    page.write_page(score(Corpus([Turn(concepts=())]), [Parse()]), tmp_path / "report.html", "bare")
    text = (tmp_path / "report.html").read_text()
    assert "Turn accuracy" in text and "<svg" not in text
