// What each key does. Every button presses a key, so a finger can do what a keyboard can.
const hasMark = (j) => j.is_marked || j.is_full || j.items.length > 0 || j.adjustment !== 0;
const readNumber = (text) => Number(text.replace(",", ".").replace("−", "-"));

function change(fields) {
  draft = { ...draft, ...fields };
  isUndone = false;
  keepDraft();
  drawJudgement();
  tell("");
}

function toggleItem(number) {
  const item = state.question.items[number];
  if (!item || !draft) return;
  const items = state.question.items.filter((other) => isTicked(other) !== (other === item));
  change({ items: items.map((other) => other.id), is_full: false });
}

// For an answer that is nearly right, it is quicker to say what it lacks.
function untickFromFull(number) {
  if (!draft || !(state.question.items[number]?.points > 0)) return;
  if (!draft.items.length) draft = { ...draft, is_full: true };
  toggleItem(number);
}

function save(judgement) {
  if (Number.isNaN(readNumber($("adjustment").value))) return tell("An adjustment is a number, such as -0.5.", true);
  return give(judgement);
}

function saveAndGoOn() {
  if (!draft) {
    const number = state.progress.findIndex((other, place) => place !== state.number && other.open);
    return goToQuestion(number < 0 ? state.number : number);
  }
  if (!hasMark(draft) && !isUnsaved()) return tell("Nothing is ticked. Press 0 for no marks, or → to skip.", true);
  if (!hasMark(draft) && !draft.is_flagged) return tell("The comment needs a mark: tick items, or press F or 0.", true);
  if (!isUnsaved() && state.answer.score !== null) return request("open", { move: "next" });
  return save({ ...draft, is_marked: hasMark(draft) });
}

function giveAtOnce(isFull) {
  const items = state.question.items.filter((item) => isFull && item.points > 0).map((item) => item.id);
  return give({ ...draft, is_marked: true, is_full: isFull, items, adjustment: 0 });
}

function ifSaved(action) {
  return isUnsaved() ? tell("This mark is not saved. Enter saves it, and Esc drops it.", true) : action();
}

const move = (where) => ifSaved(() => request("open", { move: where }));

function goToQuestion(number) {
  const question = (number + state.progress.length) % state.progress.length;
  return ifSaved(() => request("open", { question, answer: null, move: "next" }));
}

function goToFlagged() {
  if (state.progress[state.number].flagged) return move("flagged");
  const question = state.progress.findIndex((other) => other.flagged);
  if (question < 0) return tell("No answer is flagged.");
  return ifSaved(() => request("open", { question, answer: null, move: "flagged" }));
}

function likePrevious() {
  if (previous.get()?.question !== state.number) return tell("Your last mark was not for this question.");
  const { items, is_full, adjustment } = previous.get().judgement;
  return give({ ...draft, is_marked: true, items, is_full, adjustment });
}

function dropChanges() {
  raiseAlarm("");
  isContested = false;
  if (!isUnsaved()) return;
  const typed = isUndone ? null : draft;
  change(state.answer.judgement);
  dropped = typed;
  tell(typed ? "Dropped. U brings it back." : "");
}

function scrollWork(direction) {
  for (const box of [$("written"), $("saved")]) box.scrollBy(0, direction * 0.7 * box.clientHeight);
}

async function showNotebook() {
  try {
    setHtml($("cells"), (await ask("notebook")).html);
  } catch (error) {
    return raiseAlarm(error.message);
  }
  $("notebook").showModal();
  $("cells").querySelector(".here")?.scrollIntoView({ block: "center" });
}

function reuse(comment) {
  $("reuse").close();
  if (!draft.comment.includes(comment)) change({ comment: [draft.comment.trim(), comment].filter(Boolean).join("\n\n") });
  document.activeElement.blur();
}

function listComments() {
  const words = $("reuse-filter").value.toLowerCase().split(/\s+/);
  const found = state.comments.filter((comment) => words.every((word) => comment.toLowerCase().includes(word)));
  $("reuse-list").replaceChildren(...found.map((comment, number) => keyedButton(number, () => reuse(comment), element("span", comment))));
}

function showComments() {
  if (!state.comments.length) return tell("No comment has been given on this question yet. Press C to write one.");
  $("reuse-filter").value = "";
  listComments();
  $("reuse").showModal();
}

function addRow(item, uses = 0) {
  const row = $("row").content.firstElementChild.cloneNode(true);
  row.dataset.id = item?.id ?? Math.random().toString(36).slice(2);
  row.querySelectorAll("input").forEach((box) => (box.value = item?.[box.name] ?? ""));
  const remove = row.querySelector("button");
  remove.textContent = uses ? `Remove (ticked for ${uses})` : "Remove";
  remove.onclick = () => row.remove();
  $("rows").append(row);
  return row;
}

function showEditor() {
  $("rows").replaceChildren();
  state.question.items.forEach((item, number) => addRow(item, state.question.shown[number][2]));
  addRow();
  $("editor-error").hidden = true;
  $("editor").showModal();
}

async function saveRubric(event) {
  event.preventDefault();
  const rows = [...$("rows").children].map((row) => [row.dataset.id, ...[...row.querySelectorAll("input")].map((box) => box.value.trim())]);
  const filled = rows.filter(([, ...values]) => values.some(Boolean));
  const items = filled.map(([id, points, text, look_for]) => ({ id, points: points ? readNumber(points) : NaN, text, look_for }));
  const seen = state.question.items;
  try {
    if (items.some((item) => Number.isNaN(item.points))) throw new Error("Each item needs a number of points.");
    const reply = await ask("rubric", { seen, new: items, move: "stay" });
    remember({ action: "rubric", question: state.number, seen: items, new: seen, what: "your change to the rubric" });
    $("editor").close();
    accept(reply);
    tell(`The rubric is saved. Marks that moved: ${reply.outcome}.`);
  } catch (error) {
    if (error.isConflict) await ask("open", { move: "stay" }).then(accept, () => {});
    const theirs = state.question.items.map((item) => `${item.points}: ${item.text}`).join(" ");
    const advice = error.isConflict ? `It now reads: ${theirs} Save again to replace that with yours.` : "";
    $("editor-error").textContent = `NOT SAVED. ${error.message} ${advice}`;
    $("editor-error").hidden = false;
  }
}

function askWho() {
  $("who-name").value = markerName.get() ?? settings.suggestion;
  $("who").showModal();
  $("who-name").select();
}

const ON_AN_ANSWER = {
  f: () => giveAtOnce(true),
  0: () => giveAtOnce(false),
  s: () => save({ ...draft, is_marked: hasMark(draft), is_flagged: !state.answer.judgement.is_flagged }),
  p: likePrevious,
  a: () => $("adjustment").select() ?? $("adjustment").focus(),
  c: () => $("comment").focus(),
  m: () => $("note").focus(),
  r: showComments,
  n: showNotebook,
};
const ANYWHERE = {
  Enter: saveAndGoOn,
  Escape: dropChanges,
  ArrowLeft: () => move("back"),
  ArrowRight: () => move("forward"),
  l: goToFlagged,
  u: undo,
  "[": () => goToQuestion(state.number - 1),
  "]": () => goToQuestion(state.number + 1),
  j: () => scrollWork(1),
  k: () => scrollWork(-1),
  i: () => ((showsNames = !showsNames), request("open", { move: "stay" })),
  e: showEditor,
  "?": () => $("help").showModal(),
};

function press(key) {
  key = key.length === 1 ? key.toLowerCase() : key;
  if (isContested && "f0ps".includes(key)) return undefined; // only Enter overwrites a colleague
  if (/^[1-9]$/.test(key)) return toggleItem(key - 1);
  if (/^-\d$/.test(key)) return untickFromFull(-key - 1);
  return (ANYWHERE[key] ?? (draft && ON_AN_ANSWER[key]))?.();
}

// After a letter that means nothing here, the next ones are a comment typed in the wrong place.
let proseUntil = 0;
function isProse(letter) {
  const isCommand = letter.toLowerCase() in ANYWHERE || letter.toLowerCase() in ON_AN_ANSWER;
  if (!isCommand || Date.now() < proseUntil) proseUntil = Date.now() + 700;
  return Date.now() < proseUntil;
}

// Returns whether the key was the page's, and not the browser's to act on.
function route(key, digit) {
  const open = document.querySelector("dialog[open]");
  if (open === $("reuse") && (key === "Enter" || (digit > 0 && !$("reuse-filter").value))) {
    $("reuse-list").children[key === "Enter" ? 0 : digit - 1]?.click();
  } else if (open === $("notebook") && key.toLowerCase() === "n") {
    open.close();
  } else if (open) {
    return false;
  } else if (document.activeElement.matches("main input, main textarea")) {
    if (key === "Escape") document.activeElement.blur();
    else if (key !== "Enter") return false;
    else if (hasMark(draft)) press(key);
    else {
      document.activeElement.blur();
      tell("Not saved yet. Now give the mark, or flag it with S.", true);
    }
  } else if (!digit && /^\p{L}$/u.test(key) && isProse(key)) {
    tell("To write a comment, wait a moment and press C first.", true);
  } else if (digit || Object.hasOwn(ANYWHERE, key) || Object.hasOwn(ANYWHERE, key.toLowerCase()) || Object.hasOwn(ON_AN_ANSWER, key.toLowerCase())) {
    press(digit ?? key);
  } else {
    return false;
  }
  return true;
}

function pressWaitingKeys() {
  while (waitingKeys.length && !isBusy) {
    const [key, digit] = waitingKeys.shift();
    if (!route(key, digit) && document.activeElement.matches("input, textarea")) {
      if (key === "Backspace") document.execCommand("delete");
      else if (key.length === 1) document.execCommand("insertText", false, key);
    }
  }
}

// A number key goes by its place too, since on some layouts a digit needs Shift. "-3" is Shift-3.
function digitOf(event) {
  if (/^\d$/.test(event.key)) return event.key;
  const place = event.code.match(/^Digit(\d)$/)?.[1];
  if (!place || "[]?".includes(event.key)) return undefined;
  return event.shiftKey ? `-${place}` : place;
}

addEventListener("keydown", (event) => {
  const isShortcut = event.metaKey || (event.ctrlKey !== event.altKey && !"[]".includes(event.key));
  const isOnButton = event.key === "Enter" && event.target.matches("button:focus-visible, a, summary");
  if (isShortcut || isOnButton || event.isComposing || (event.key === "Enter" && event.shiftKey)) return;
  const digit = digitOf(event);
  const isTyping = event.target.matches("main input, main textarea") || document.querySelector("dialog[open]");
  if (event.repeat && (event.key === "Enter" || !isTyping)) return event.preventDefault(); // a held key marks nothing
  if ((isBusy || waitingKeys.length) && !/^(F\d+|Tab)$/.test(event.key)) {
    waitingKeys.push([event.key, digit]);
    event.preventDefault();
  } else if (state && route(event.key, digit)) {
    event.preventDefault();
  }
});
addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (button && detail && !button.closest("dialog")) button.blur(); // so that Enter goes on saving
  if (button?.dataset.key && state && !isBusy) press(button.dataset.key);
  if (button?.hasAttribute("data-close")) button.closest("dialog").close();
  if (target.matches("#results img")) target.classList.toggle("large");
});
$("comment").oninput = () => change({ comment: $("comment").value });
$("adjustment").oninput = () => change({ adjustment: readNumber($("adjustment").value) || 0 });
$("note").oninput = () => change({ note: $("note").value });
$("reuse-filter").oninput = listComments;
$("rubric-form").onsubmit = saveRubric;
$("add-item").onclick = () => addRow().querySelector("input").focus();
$("marker").onclick = () => settings.user || askWho();
$("who").onclose = () => {
  markerName.set($("who-name").value.trim() || settings.suggestion);
  start();
};

function start() {
  const [answer, unsaved] = Object.entries(drafts.get() ?? {})[0] ?? [];
  const at = position.get() ?? (unsaved && { question: unsaved.question, answer });
  return request("open", at ? { ...at, move: "stay" } : { move: "first" });
}

if (settings.user || markerName.get()) start();
else askWho();
