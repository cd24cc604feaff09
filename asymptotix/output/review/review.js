"use strict";
const panel = document.getElementById("panel"), details = document.getElementById("details");
const steps = [...document.querySelectorAll("#paper .step")];
const byId = new Map(steps.map(step => [step.dataset.step, step]));
let chosen = null;

const findingOf = step => step.classList[step.classList.length - 1];

function show(step) {
  chosen?.removeAttribute("aria-current");
  chosen = step;
  step?.setAttribute("aria-current", "true");
  details.replaceChildren(step ? document.getElementById(`about-${step.dataset.step}`).content.cloneNode(true) : "");
  document.getElementById("controls").hidden = !step;
  panel.classList.toggle("filled", !!step);
  panel.scrollTop = 0;
  history.replaceState(null, "", step ? `#step-${step.dataset.step}` : location.href.split("#")[0]);
}

function goTo(step) {
  if (!step) return;
  show(step);
  step.focus({preventScroll: true});
  step.scrollIntoView({block: "start", inline: "nearest"});
}

function move(offset, fits) {
  const start = chosen ? steps.indexOf(chosen) : offset > 0 ? -1 : 0;
  const around = steps.map((_, n) => steps.at((start + offset * (n + 1)) % steps.length));
  goTo(around.find(fits));
}

const isAlike = step => findingOf(step) === (chosen ? findingOf(chosen) : "suspect");
const keys = new Map(Object.entries({
  n: () => move(1, isAlike),
  p: () => move(-1, isAlike),
  j: () => move(1, () => true),
  k: () => move(-1, () => true),
  Escape() {
    chosen?.focus();
    show(null);
  },
}));

function followAddress() {
  if (location.hash.startsWith("#step-")) goTo(byId.get(location.hash.slice("#step-".length)));
}

document.addEventListener("click", event => {
  const target = event.target.closest(".step, [data-key], [data-first], a[href^='#step-']");
  if (!target) return;
  if (target.dataset.step) show(target);
  else if (target.dataset.key) keys.get(target.dataset.key)();
  else if (target.dataset.first) goTo(steps.find(step => findingOf(step) === target.dataset.first));
  else if (target.hash === location.hash) followAddress();
});
document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(".step") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    show(event.target);
    panel.focus();
  } else {
    keys.get(event.key)?.();
  }
});
addEventListener("hashchange", followAddress);
followAddress();
