"use strict";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const on = (event, selector, act) =>
  document.addEventListener(event, (happened) => {
    const element = happened.target.closest?.(selector);
    if (element) act(element, happened);
  });
const token = one("meta[name=csrf-token]")?.content;
const ask = (address, options) => fetch(address, { ...options, headers: { "X-CSRF-Token": token } });
const narrow = matchMedia("(max-width: 56rem)");

// The server writes the times, so it needs the zone. The sign-in page has none to write.
{
  const cookie = `copydesk_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const known = () => document.cookie.split("; ").includes(cookie);
  if (!known()) {
    document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
    if (token && known()) location.reload();
  }
}

// Forms. A refusal is shown in place, so that nothing typed or chosen is lost.

on("submit", "form[method=post]", async (form, event) => {
  if (!token) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  all("[data-problems]").forEach((each) => each.replaceChildren());
  const problems = form.querySelector("[data-problems]") ?? one(".decide [data-problems]") ?? one("[data-problems]");
  const body = form.id === "order" ? order(form) : new URLSearchParams(new FormData(form));
  let shown = problems;
  try {
    const reply = await ask(event.submitter?.getAttribute("formaction") ?? form.getAttribute("action"), { method: "POST", body });
    if (reply.status === 204) return location.assign(reply.headers.get("Location"));
    if (!reply.headers.has("Content-Security-Policy")) throw new Error("The reply is not the console's.");
    if (reply.ok) shown = document.getElementById(form.dataset.shows);
    shown.innerHTML = await reply.text();
  } catch {
    const notice = { className: "notice bad", role: "alert", textContent: document.body.dataset.offline };
    problems.replaceChildren(Object.assign(document.createElement("p"), notice));
  }
  form.ariaBusy = null;
  shown.firstElementChild.scrollIntoView({ block: "nearest" });
});

// A page that the Back button restores would still show its form as sent.
addEventListener("pageshow", (event) => event.persisted && location.reload());

on("click", "[data-opens]", (button) => document.getElementById(button.dataset.opens).showModal());
on("click", "[data-closes]", (button) => button.closest("dialog").close());

// A new batch. Pasted topics are sent as a file, and so are read just as one is.

function order(form) {
  const data = new FormData(form);
  if (data.get("from") === "text") {
    const text = data.get("topics");
    data.set("file", new File([text], "topics.txt"));
    data.set("encoding", "utf-8");
    if (!data.get("name") && !text.includes("\t")) data.set("name", text.trim().split("\n")[0].slice(0, 60));
  }
  data.delete("from");
  data.delete("topics");
  return data;
}

on("input", "#order", (form) => {
  const { from, file, topics } = form.elements;
  file.disabled = from.value !== "file";
  topics.disabled = from.value !== "text";
  file.setCustomValidity(file.files[0]?.size > file.dataset.maxMb * 2 ** 20 ? file.dataset.tooLarge : "");
  form.querySelector("output").value = file.files[0]?.name ?? "";
  one("#preview").replaceChildren();
});

// Bulk approval.

function countSelected() {
  const counts = { all: all("[name=job]:checked").length, flagged: all("[data-flagged]:checked").length };
  all("[data-count]").forEach((each) => (each.textContent = counts[each.dataset.count] ? `(${counts[each.dataset.count]})` : ""));
  one("[data-needs-selection]").disabled = !counts.all;
  one("[data-if-flagged]").hidden = !counts.flagged;
  one("[data-selects=all]").checked = counts.all > 0 && counts.all === all("[name=job]").length;
}

on("change", "[name=job]", countSelected);
on("click", "[data-selects]", (control) => {
  for (const box of all("[name=job]")) {
    box.checked = control.dataset.selects === "all" ? control.checked : !("flagged" in box.dataset);
  }
  countSelected();
});

// Claims.

let chosenClaim = "";

function showClaim(number, { scroll }) {
  chosenClaim = number;
  all("[data-claim]").forEach((each) => each.classList.toggle("chosen", number !== "" && each.dataset.claim === number));
  all(".proof").forEach((each) => (each.hidden = each.id !== `proof-${number}`));
  const [claim, proof] = [one(`#claim-${number}`), one(`#proof-${number}`)];
  // On a phone the passage covers the lower half of the screen.
  if (scroll || narrow.matches) claim?.scrollIntoView({ block: narrow.matches ? "start" : "center" });
  for (const quote of proof?.querySelectorAll("blockquote") ?? []) {
    quote.scrollTop = (quote.querySelector("mark, .closest")?.offsetTop ?? 0) - 48;
  }
}

function stepThroughDoubts(by) {
  const numbers = all("[data-doubtful]").map((each) => each.dataset.claim);
  if (by < 0) numbers.reverse();
  const next = numbers.find((number) => chosenClaim === "" || (number - chosenClaim) * by > 0) ?? numbers[0];
  if (next) showClaim(next, { scroll: true });
}

on("click", "[data-claim]", (element) => showClaim(element.dataset.claim, { scroll: "doubtful" in element.dataset }));
on("click", "[data-steps]", () => stepThroughDoubts(1));
addEventListener("DOMContentLoaded", () => {
  const first = one(".deciding [data-doubtful]");
  if (first && !narrow.matches) showClaim(first.dataset.claim, { scroll: false });
});

// Keys.

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase();
  if (key === "enter" && (event.ctrlKey || event.metaKey) && target.matches("textarea")) return target.form.requestSubmit();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (one("dialog[open]") || target.matches("textarea, select, input:not([type=checkbox])")) return;

  const rows = all("[data-row]");
  const row = rows.findIndex((each) => each.closest("li").contains(target));
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  // A key that is held down must not approve one article after another.
  if (control) event.repeat || control.click();
  else if (key === "j" || key === "k") rows[Math.max(row + (key === "j" ? 1 : -1), 0)]?.focus();
  else if (key === "x") rows[row]?.closest("li").querySelector("[name=job]")?.click();
  else if (key === "n" || key === "p") stepThroughDoubts(key === "n" ? 1 : -1);
  else if (key === "escape") showClaim("", { scroll: false });
  else if ((key === "enter" || key === " ") && target.matches("span[data-claim]")) target.click();
  else return;
  event.preventDefault();
});

// Live pages ask for themselves again, and change only what differs, which keeps the focus and loaded pictures.

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const alike = old.nodeName === fresh.nodeName && old.childNodes.length === fresh.childNodes.length;
  if (!alike || old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const children = [...fresh.childNodes];
  [...old.childNodes].forEach((child, place) => morph(child, children[place]));
}

// A row must not turn into another job while it is selected, nor a passage close while it is read.
const inUse = () => one("[name=job]:checked, .proof:not([hidden]), form[aria-busy]") || !getSelection().isCollapsed;

async function refresh() {
  const reply = await ask(location.href);
  if (reply.status === 401 || reply.status === 404) return location.reload();
  if (!reply.ok) throw new Error(reply.statusText);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (inUse()) return;
  for (const region of all("[data-refreshed]")) morph(region, page.getElementById(region.id));
}

addEventListener("DOMContentLoaded", async () => {
  for (let took = 0; one("[data-every]"); ) {
    // A slow server is asked less often.
    await new Promise((wake) => setTimeout(wake, Math.max(one("[data-every]").dataset.every * 1000, Math.min(took * 10, 30000))));
    if (document.hidden) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    const began = performance.now();
    one("#offline").hidden = await refresh().then(() => true, () => false);
    took = performance.now() - began;
  }
});
