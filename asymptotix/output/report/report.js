// The filter, the lists of ancestors, and the marks in the graph. The page can be read without any of this.
"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const articles = new Map(all("article").map((article) => [article.dataset.id, article]));
const filter = document.getElementById("filter");
const graph = document.getElementById("graph");
const boxes = all("input[name=status]", filter);
const nodes = all(".node");
const arrows = all(".arrow");
let lineage = null; // if set, the only ids to show

function withAncestors(id) {
  const found = new Set([id]);
  for (const each of found) JSON.parse(articles.get(each).dataset.uses).forEach((used) => found.add(used));
  return found;
}

function applyFilter() {
  const basis = filter.elements.basis.value;
  const wanted = boxes.filter((box) => box.checked).map((box) => box.value);
  const words = filter.elements.words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = (article) => (word) =>
    all("h3, .account", article).some((part) => part.textContent.toLowerCase().includes(word));
  const counts = {};
  for (const [id, article] of articles) {
    const status = article.dataset[basis];
    counts[status] = (counts[status] || 0) + 1;
    article.hidden = !(
      (!wanted.length || wanted.includes(status)) && (!lineage || lineage.has(id)) && words.every(mentions(article))
    );
  }
  for (const box of boxes) {
    box.nextElementSibling.textContent = counts[box.value] || 0;
    box.parentElement.hidden = !counts[box.value] && !box.checked;
  }
  const isHidden = (id) => articles.get(id).hidden;
  for (const section of all("#statements section")) section.hidden = !section.querySelector("article:not([hidden])");
  for (const node of nodes) node.classList.toggle("faded", isHidden(node.dataset.id));
  for (const arrow of arrows) arrow.classList.toggle("faded", [arrow.dataset.used, arrow.dataset.user].some(isHidden));
  filter.elements.shown.value = `${all("article:not([hidden])").length} of ${articles.size}`;
}

function showOnly(ids) {
  lineage = ids;
  boxes.forEach((box) => (box.checked = false));
  filter.elements.words.value = "";
  applyFilter();
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The list is made when it is first opened: a long chain of lemmas has quadratically many ancestors.
function offerAncestors(article) {
  const details = element("details", element("summary", "All that it rests on"));
  details.className = "ancestors";
  details.addEventListener("toggle", () => {
    const ids = withAncestors(article.dataset.id);
    const others = [...articles.values()].filter((other) => other !== article && ids.has(other.dataset.id));
    const copy = (other, selector) => other.querySelector(selector).cloneNode(true);
    const button = element("button", "Show only these");
    button.addEventListener("click", () => {
      showOnly(ids);
      article.scrollIntoView();
    });
    const items = others.map((other) => element("li", copy(other, "h3 .id"), " ", copy(other, "h3 .badges")));
    details.append(element("ul", ...items), button);
  }, { once: true });
  (article.querySelector(".proof") ?? article.querySelector(".account")).after(details);
}

function choose() {
  const article = document.getElementById(location.hash.slice(1));
  const id = article?.dataset.id;
  const ids = id ? withAncestors(id) : new Set();
  for (const node of nodes) {
    node.classList.toggle("marked", ids.has(node.dataset.id));
    node.classList.toggle("chosen", node.dataset.id === id);
  }
  for (const arrow of arrows) arrow.classList.toggle("marked", ids.has(arrow.dataset.user));
  if (!id) return;
  if (article.hidden) showOnly(null);
  all("details", article).forEach((details) => (details.open = true));
  article.scrollIntoView();
  const [pane, ...copies] = [graph, ...all(".chosen")].map((shown) => shown.getBoundingClientRect());
  if (!copies.some((copy) => copy.top > pane.top && copy.bottom < pane.bottom)) {
    graph.scrollTop += copies[0].top - pane.top - pane.height / 2;
  }
}

filter.hidden = false;
filter.addEventListener("input", applyFilter);
filter.addEventListener("submit", (event) => event.preventDefault());
filter.addEventListener("reset", (event) => {
  event.preventDefault();
  showOnly(null);
});
new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${filter.offsetHeight}px`)).observe(filter);
addEventListener("hashchange", choose);
addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) choose(); // which changes no hash
});
all("article:not([data-uses='[]'])").forEach(offerAncestors);
applyFilter();
choose();
