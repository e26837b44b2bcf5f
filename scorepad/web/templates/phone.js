// The server draws everything and judges everything. This keeps the screen up to date, opens the
// sheets, sends their forms, and works the grid of cards and the number pad.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const view = $("#screen"), sheet = $("#sheet"), cutOff = $("#cut-off");
const EMPTY = "_";

// What this phone remembers. A browser may refuse to store it, and it then lasts as long as the page.

let memory = { me: "", forms: {} };
try { memory = JSON.parse(localStorage.getItem(location.pathname)) || memory; } catch {}

function remember() {
  try { localStorage.setItem(location.pathname, JSON.stringify(memory)); } catch {}
}

function changed(form) {
  delete form.dataset.entry;
  const refusal = $(".refusal", form);
  if (refusal) refusal.hidden = true;
  if (!form.dataset.keep) return;
  const deal = form.dataset.keep.split(" ")[0];
  for (const key in memory.forms) if (!key.startsWith(deal)) delete memory.forms[key];
  memory.forms[form.dataset.keep] = String(new URLSearchParams(new FormData(form)));
  remember();
}

function restore(form) {
  if (!(form.dataset.keep in memory.forms)) return;
  const kept = new URLSearchParams(memory.forms[form.dataset.keep]);
  for (const input of all("input", form)) {
    if (input.type === "checkbox") input.checked = kept.getAll(input.name).includes(input.value);
    else if (input.name.includes(".")) input.value = kept.get(input.name) || "";
  }
}

// The screen.

async function ask(address, options = {}, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), 14000);
  try {
    const response = await fetch(address, { ...options, signal: stop.signal });
    const isJson = response.headers.get("content-type") === "application/json";
    const answer = isJson ? await response.json() : { message: await response.text() };
    return { ...answer, ok: response.ok };
  } finally {
    clearTimeout(timer);
  }
}

let shownAt = 0;

function show({ version, screen }) {
  if (!screen) return;
  const [run, count] = version.split("-"), [oldRun, oldCount] = view.dataset.version.split("-");
  if (run === oldRun && Number(count) <= Number(oldCount)) return;
  const focused = view.contains(document.activeElement) && document.activeElement.dataset.open;
  view.dataset.version = version;
  view.innerHTML = screen;
  shownAt = performance.now();
  const headline = all("h1, .news, .alert", view).map(each => each.textContent).join(". ");
  if ($("#headline").textContent !== headline) $("#headline").textContent = headline;
  markMine();
  all("[data-open]", view).find(each => each.dataset.open === focused)?.focus({ preventScroll: true });
}

function markMine() {
  if (!$("#whose")) return;
  const isKnown = all("#whose button").some(button => button.dataset.meIs === memory.me);
  $("#whose").hidden = isKnown;
  $(".me").hidden = !isKnown;
  $(".me").textContent = memory.me.trim() || "Everyone";
  for (const each of all("[data-player]")) each.classList.toggle("mine", each.dataset.player === memory.me);
  for (const each of all("[data-only-for]")) each.hidden = each.dataset.onlyFor !== memory.me;
}

let listening = new AbortController();

async function listen() {
  for (let isSure = false; ; ) {
    listening = new AbortController();
    const answer = await ask(`screen?after=${isSure ? view.dataset.version : ""}`, {}, listening).catch(() => ({}));
    isSure = Boolean(answer.ok);
    cutOff.hidden = isSure;
    if (isSure) show(answer);
    else if (listening.signal.reason !== "woke") await new Promise(done => setTimeout(done, 1000));
  }
}

// What a phone asked before it slept, or on a Wi-Fi that it has lost, may never be answered.
addEventListener("online", () => listening.abort("woke"));
addEventListener("offline", () => listening.abort());
document.addEventListener("visibilitychange", () => document.hidden || listening.abort("woke"));

let toastTimer;

function toast(message) {
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").textContent = ""), 1500 + 50 * message.length);
}

// Sheets and forms.

async function openSheet(address) {
  const answer = await ask(`sheet/${address}`).catch(() => ({ message: "No connection. Try again." }));
  show(answer);
  if (!answer.ok) return toast(answer.message);
  sheet.innerHTML = answer.sheet;
  sheet.prepend(cutOff);
  all("form", sheet).forEach(restore);
  all(".hand", sheet).forEach(hand => drawHand(hand));
  all(".pad", sheet).forEach(pad => choose(pad, $("[data-first]", pad)));
  if (!sheet.open) {
    sheet.showModal();
    history.pushState("sheet", "");
  }
  sheet.scrollTop = 0;
}

// The phone's Back closes a sheet, and does not leave the night.
addEventListener("popstate", () => history.state || sheet.close());
sheet.addEventListener("close", () => {
  if (sheet.open) return;
  document.body.prepend(cutOff);
  if (history.state) history.back();
});

async function send(form, isConfirmed) {
  if (form.ariaBusy === "true") return;
  const body = new URLSearchParams(new FormData(form));
  if (isConfirmed) body.set("confirmed", "yes");
  // An entry keeps its id until it is changed, so the server knows it if it comes again.
  form.dataset.entry ||= crypto.getRandomValues(new Uint32Array(3)).join("-") + "-id";
  const options = { method: "POST", body, headers: { "Entry-Id": form.dataset.entry } };
  form.ariaBusy = "true";
  const answer = await ask(`do/${form.dataset.do}`, options)
    .catch(() => ({ message: "No connection, so this may not have arrived. Send it again: it counts once." }));
  form.ariaBusy = "false";
  const refusal = $(".refusal", form);
  if (answer.ok || answer.is_stale) {
    if (sheet.contains(form)) sheet.close();
    show(answer);
    toast(answer.message);
  } else if (refusal) {
    refusal.textContent = answer.message;
    refusal.hidden = false;
    if (answer.confirm) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: answer.confirm });
      button.onclick = () => send(form, true);
      refusal.append(button);
    }
  } else if (!answer.confirm) alert(answer.message);
  else if (confirm(`${answer.message} Go on?`)) send(form, true);
}

document.addEventListener("submit", event => {
  event.preventDefault();
  // The second tap of a double one would land on whichever button has moved under the thumb.
  if (event.target.closest(".payment") && performance.now() - shownAt < 500) return;
  if (!event.target.dataset.ask || confirm(event.target.dataset.ask)) send(event.target);
});

document.addEventListener("input", ({ target }) => {
  if ("one" in target.dataset) for (const other of all("[data-one]", target.closest(".chips"))) other.checked &&= other === target;
  if (target.name === "game") for (const part of all("[data-for-game]", target.form)) part.hidden = part.dataset.forGame !== target.value;
  if (target.name.endsWith(".rule")) $(".takes", target.closest("details")).textContent = target.selectedOptions[0].dataset.takes || "Its value";
  if (target.closest(".pad")) fillInTheLast(target.closest(".pad"), target);
  changed(target.form);
});

document.addEventListener("focusin", ({ target }) => target.matches(".pad input") && choose(target.closest(".pad"), target));

document.addEventListener("click", event => {
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset, form = button.form;
  if (data.open) return openSheet(data.open);
  if ("close" in data) return sheet.close();
  if ("meIs" in data) {
    memory.me = data.meIs;
    remember();
    return markMine();
  }
  if (data.seat) moveSeat(button);
  else if (data.key) press(button.closest(".pad"), data.key);
  else if (button.closest(".hand")) tap(button.closest(".hand"), button);
  else return;
  changed(form);
});

function moveSeat(button) {
  const list = $(".seat-list", button.form), seat = button.closest("li");
  if (button.dataset.seat === "up") seat.previousElementSibling?.before(seat);
  else if (button.dataset.seat === "leave") list.children.length > 1 && seat.remove();
  else {
    const added = list.appendChild(list.lastElementChild.cloneNode(true));
    for (const each of all("button", added)) each.ariaLabel = each.dataset.seat === "up" ? "Move up" : "Take this seat away";
    Object.assign($("input", added), { value: "", readOnly: false }).focus();
  }
}

// The grid of cards. A tap on a card puts it in the next place, or takes it out again.

function cardsOf(hand) {
  const cards = $("[name$='.cards']", hand).value.split(" ");
  return all(".slot", hand).map((_, place) => cards[place] || EMPTY);
}

function tap(hand, button) {
  const cards = cardsOf(hand), slots = all(".slot", hand), card = button.dataset.card;
  let next = slots.indexOf($(".slot.next", hand));
  if (!card) {
    const emptied = button.matches(".slot") ? [button] : all(".slot", button.closest(".row"));
    for (const slot of emptied) cards[slots.indexOf(slot)] = EMPTY;
    next = slots.indexOf(emptied[0]);
  } else if (cards.includes(card)) cards[next = cards.indexOf(card)] = EMPTY;
  else if (next >= 0 || cards.length === 1) cards[next = Math.max(next, 0)] = card;
  $("[name$='.cards']", hand).value = cards.join(" ");
  drawHand(hand, next);
}

function drawHand(hand, from = 0) {
  const cards = cardsOf(hand), slots = all(".slot", hand), onward = cards.indexOf(EMPTY, from);
  const next = onward >= 0 ? onward : cards.indexOf(EMPTY), deck = all("[data-card]", hand);
  for (const button of deck) button.ariaPressed = String(cards.includes(button.dataset.card));
  slots.forEach((slot, place) => {
    const card = cards[place], face = deck.find(button => button.dataset.card === card);
    slot.textContent = face ? face.textContent : card.replace(EMPTY, "");
    slot.className = `slot ${face?.className || ""}`;
    slot.classList.toggle("next", place === next);
    slot.classList.toggle("twice", hand.dataset.twice.split(" ").includes(card));
    slot.ariaLabel = `${slot.dataset.place}: ${face?.ariaLabel || slot.textContent || "empty"}`;
  });
  for (const row of all(".row", hand)) nameRow(hand, row, all(".slot", row).map(slot => cards[slots.indexOf(slot)]));
}

async function nameRow(hand, row, cards) {
  const words = $(".row-name span", row), text = cards.join(" ");
  if (row.dataset.named === text) return;
  row.dataset.named = text;
  words.textContent = "";
  if (cards.length < 3 || cards.includes(EMPTY) || cards.includes("??")) return;
  const query = new URLSearchParams({ cards: text, game: hand.dataset.game, lowest: hand.dataset.lowest });
  const answer = await ask(`row?${query}`).catch(() => ({}));
  if (row.dataset.named === text) words.textContent = answer.words || "";
}

// The number pad. The first key after a field is chosen replaces what was in it.

function choose(pad, field) {
  for (const each of all(".field input", pad)) each.classList.toggle("next", each === field);
  pad.dataset.fresh = "yes";
}

function press(pad, key) {
  const fields = all(".field input", pad), field = $("input.next", pad);
  if (key === "next") return choose(pad, fields[(fields.indexOf(field) + 1) % fields.length]);
  if (key === "⌫") field.value = field.value.slice(0, -1);
  else if (key === "−") field.value = field.value.startsWith("-") ? field.value.slice(1) : `-${field.value}`;
  else field.value = (pad.dataset.fresh ? "" : field.value) + key;
  pad.dataset.fresh = "";
  fillInTheLast(pad, field);
}

// Whole hundredths are exact here. The server checks the sum again.
function fillInTheLast(pad, typedIn) {
  if (!("sumsToZero" in pad.dataset)) return;
  typedIn.classList.remove("filled-in");
  const fields = all(".field input", pad);
  const open = fields.filter(field => field !== typedIn && (!field.value || field.matches(".filled-in")));
  if (open.length !== 1) return;
  const amounts = fields.filter(field => field !== open[0]).map(field => field.value.replace(",", "."));
  const sum = amounts.reduce((total, amount) => total + Math.round(100 * Number(amount)), 0);
  open[0].value = amounts.includes("") || Number.isNaN(sum) ? "" : String(-sum / 100);
  open[0].classList.add("filled-in");
}

markMine();
listen();
