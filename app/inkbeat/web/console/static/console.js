"use strict";

const find = (selector) => document.querySelector(selector);

/** Repeat while the page is in view, so that a phone in a pocket costs the display nothing. */
async function whileWatched(everyMs, step) {
  for (;;) {
    if (!document.hidden) await step();
    await new Promise((resume) => setTimeout(resume, everyMs));
  }
}

const ask = (path, options) => fetch(path, { signal: AbortSignal.timeout(6000), ...options });

/** What was true a while ago is taken off the page, and never left to stand for the present. */
function showInstead(template) {
  find("#health").replaceChildren(find(template).content.cloneNode(true));
  find("#picture").hidden = true;
}

async function showHealth() {
  try {
    const answer = await ask("/today/health");
    if (answer.status === 401) location.reload();
    if (!answer.ok) throw new Error(answer.statusText);
    find("#health").innerHTML = await answer.text();
  } catch {
    showInstead("#lost");
  }
}

function showNotice(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  find("#notices").replaceChildren(notice);
}

/** Send a form without leaving the page, so that nothing moves and nothing typed is lost. */
async function sendInPlace(form, body) {
  let page;
  try {
    const answer = await ask(form.getAttribute("action"), { method: "POST", body });
    if (answer.status === 401) return location.reload();
    page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!answer.ok) {
      form.reset();
      return showNotice(page.querySelector("[role=alert]").textContent);
    }
  } catch {
    form.reset();
    return showNotice("The console did not answer, so that may not be saved. Check the phone's network.");
  }
  const focused = document.activeElement.id;
  for (const part of page.querySelectorAll("[data-part]")) {
    const old = document.getElementById(part.getAttribute("id")); // `part.id` may be a form's field.
    // A part that is the same stays, since a finger may be on it.
    if (old && !old.isEqualNode(part) && unanswered === 1) old.replaceWith(part);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  showNotice(page.querySelector(".notice")?.textContent ?? "Done.");
}

async function showPicture() {
  const picture = find("#picture");
  try {
    const answer = await ask("/today/picture");
    if (answer.status === 200) {
      const previous = picture.src;
      picture.src = URL.createObjectURL(await answer.blob());
      URL.revokeObjectURL(previous);
    }
    picture.hidden = answer.status !== 200;
  } catch {
    picture.hidden = true;
  }
}

function pairFromLink() {
  const form = find("#pair");
  if (!location.hash) return;
  form.elements.secret.value = location.hash.slice(1);
  history.replaceState(null, "", "/pair");
  form.submit();
}

function watchUpload(form) {
  const { files } = form.elements;
  const button = form.querySelector("button");
  files.addEventListener("change", () => {
    const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
    const limit = Number(form.dataset.limit);
    files.setCustomValidity(bytes < limit ? "" : `Send less than ${limit / 1e6} MB at a time.`);
    files.reportValidity();
  });
  form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: "Sending…" }));
  addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: "Add songs" }));
}

/** Show what became of the waiting songs, unless that would lose what staff are doing. */
async function showAddedSongs() {
  try {
    const answer = await ask("/songs");
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const isBusy = find(".song[open]") || find("#upload").elements.files.value;
    const hasNews = page.querySelector("#waiting")?.textContent !== find("#waiting").textContent;
    if (answer.ok && hasNews && !isBusy) location.replace("/songs");
  } catch {
    // The next look may get through.
  }
}

let sending = Promise.resolve();
let unanswered = 0;

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.ask && !confirm(form.dataset.ask)) return event.preventDefault();
  if (form.matches(".typed")) find("#unsaved").hidden = true;
  if (form.matches("[action^='/display/']")) event.submitter.textContent = "Wait…";
  if (form.matches("[action='/backup']")) scrollTo(0, 0); // Its progress shows under the headline.
  if (!("part" in form.dataset)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  unanswered += 1;
  sending = sending.then(() => sendInPlace(form, body)).finally(() => (unanswered -= 1));
});
addEventListener("change", ({ target }) => target.closest(".at-once")?.requestSubmit());
addEventListener("input", ({ target }) => {
  if (target.id === "volume") find("output").textContent = target.value;
  if (target.closest(".typed")) find("#unsaved").hidden = false;
});
addEventListener("reset", () => find("#volume") && (find("output").textContent = find("#volume").defaultValue));
addEventListener("beforeunload", (event) => find("#unsaved:not([hidden])") && event.preventDefault());
if (find("#upload")) watchUpload(find("#upload"));
if (find("#waiting")) whileWatched(3000, showAddedSongs);
if (find("#pair")) {
  pairFromLink();
  addEventListener("hashchange", pairFromLink);
}
if (find("#health")) {
  addEventListener("visibilitychange", () => document.hidden && showInstead("#waking"));
  whileWatched(2000, showHealth);
  whileWatched(1000, showPicture);
}
