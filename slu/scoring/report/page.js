"use strict";

const PAGE = 50;
const [data, search, mark, count, list, more] = ["data", "search", "mark", "count", "list", "more"].map((id) =>
  document.getElementById(id),
);

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/['’\s-]+/g, " ").toLowerCase();

const turns = JSON.parse(data.textContent);
for (const turn of turns) {
  const sides = [0, 1].flatMap((side) => [...turn.words, ...turn.meaning].map((column) => column[side]));
  turn.text = fold([turn.id, ...sides].join(" "));
}

// `append` makes text nodes of strings, so nothing that a caller said is ever read as markup.
function element(tag, className, children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function drawColumn([said, found, confidence, right]) {
  const below = element("span", "found", [found]);
  if (confidence !== null) {
    below.style.setProperty("--shade", 1 - confidence);
    below.title = `confidence ${confidence}`;
  }
  if (right === null) return element("div", "column", [below]);
  return element("div", right ? "column" : "column wrong", [element("span", "said", [said]), below]);
}

function drawTurn(turn) {
  const lines = ["words", "meaning"].map((part) => element("div", part, turn[part].map(drawColumn)));
  return element("article", "", [element("div", "id", [turn.id]), ...lines]);
}

let matching = [];

function showMore() {
  const shown = list.children.length;
  list.append(...matching.slice(shown, shown + PAGE).map(drawTurn));
  more.hidden = list.children.length === matching.length;
}

function filter() {
  const wanted = fold(search.value).trim();
  matching = turns.filter((turn) => turn.text.includes(wanted) && (!mark.value || turn.marks.includes(mark.value)));
  count.textContent = `${matching.length} of ${turns.length} turns`;
  list.replaceChildren();
  showMore();
}

search.addEventListener("input", filter);
mark.addEventListener("change", filter);
more.addEventListener("click", showMore);
filter();
