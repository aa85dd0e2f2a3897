"use strict";

const find = (selector) => document.querySelector(selector);

/** Repeat while the page is in view, so that a phone in a pocket costs the display nothing. */
async function whileWatched(everyMs, step) {
  for (;;) {
    if (!document.hidden) await step();
    await new Promise((resume) => setTimeout(resume, everyMs));
  }
}

const ask = (path) => fetch(path, { signal: AbortSignal.timeout(10000) });

async function showHealth() {
  try {
    const answer = await ask("/today/health");
    if (answer.status === 401) location.reload();
    if (answer.ok) find("#health").innerHTML = await answer.text();
    find("#lost").hidden = answer.ok;
  } catch {
    find("#lost").hidden = false;
  }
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

addEventListener("submit", (event) => {
  const question = event.target.dataset.ask;
  if (question && !confirm(question)) event.preventDefault();
});
for (const form of document.querySelectorAll(".at-once")) {
  form.addEventListener("change", () => form.submit());
}
find("#volume")?.addEventListener("input", (event) => (find("output").value = event.target.value));
if (find("#upload")) watchUpload(find("#upload"));
if (find("#pair")) {
  pairFromLink();
  addEventListener("hashchange", pairFromLink);
}
if (find("#health")) {
  whileWatched(2000, showHealth);
  whileWatched(1000, showPicture);
}
