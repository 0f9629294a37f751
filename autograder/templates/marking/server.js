// What the page knows, and its requests. A mark counts as saved only when the server has said so.
"use strict";
const $ = (id) => document.getElementById(id);
const settings = JSON.parse(document.body.dataset.settings);

function remembered(storage, name, owner = settings.store) {
  const key = `${owner} ${name}`;
  return {
    get: () => JSON.parse(storage.getItem(key)),
    set: (value) => storage.setItem(key, JSON.stringify(value)),
  };
}
const markerName = remembered(localStorage, "marker", "wvgrade");
const drafts = remembered(localStorage, "drafts"); // by answer: what is typed and not yet saved
const position = remembered(sessionStorage, "position");
const undoSteps = remembered(sessionStorage, "undo");
const previous = remembered(sessionStorage, "previous"); // the last mark saved
const tab = remembered(sessionStorage, "tab");
// Taken out while the page is open, so that a duplicated tab is not mistaken for this one.
const pageId = tab.get() ?? Math.random().toString(36).slice(2);
tab.set(null);

let state = null; // the server's last word
let draft = null; // the judgement on the screen
let dropped = null; // what Esc last took off the screen
let isUndone = false; // the draft is a save that was taken back, so that Enter redoes it
let isContested = false; // someone else's mark came in under the draft
let showsNames = false;
let isBusy = false;

async function ask(action, fields = {}, keepalive = false) {
  const body = {
    question: state?.number ?? 0,
    answer: state?.answer?.id,
    page: pageId,
    marker: settings.user ?? markerName.get(),
    names: showsNames,
    ...fields,
  };
  let response;
  try {
    response = await fetch(`${location.pathname}/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-XSRFToken": settings.xsrf },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(20000),
      keepalive,
    });
  } catch {
    throw new Error("The server does not answer. If it has stopped, start it again.");
  }
  const reply = await response.json().catch(() => ({}));
  if (response.ok) return reply;
  const cause = response.status === 403 ? "You are logged out. Open the server's address again." : null;
  const error = new Error(reply.error ?? cause ?? `The server failed (${response.status}).`);
  error.isConflict = response.status === 409;
  throw error;
}

const essence = (j) => JSON.stringify([[...j.items].sort(), j.is_full, j.adjustment, j.comment.trim(), j.is_flagged, j.note.trim()]);
const isUnsaved = () => Boolean(state?.answer) && essence(draft) !== essence(state.answer.judgement);

function keepDraft() {
  const all = drafts.get() ?? {};
  delete all[state.answer.id];
  if (isUnsaved()) all[state.answer.id] = { question: state.number, seen: state.answer.judgement, draft };
  drafts.set(all);
}

function dropDraft(answer) {
  const all = drafts.get() ?? {};
  delete all[answer];
  drafts.set(all);
}

function theirMark() {
  const { judgement, score } = state.answer;
  const ticked = state.question.items.flatMap((item, number) => (judgement.items.includes(item.id) ? number + 1 : []));
  const parts = [score ?? "no mark", ticked.length && `items ${ticked.join(", ")}`, judgement.comment && `"${judgement.comment}"`];
  return `It now has ${parts.filter((part, place) => part || !place).join("; ")}. Enter replaces that with yours. Esc keeps it.`;
}

function accept(reply) {
  state = reply;
  dropped = null;
  isUndone = isContested = false;
  const kept = state.answer && drafts.get()?.[state.answer.id];
  draft = state.answer && structuredClone(kept?.draft ?? state.answer.judgement);
  position.set({ question: state.number, answer: state.answer?.id });
  raiseAlarm("");
  draw();
  if (kept && isUnsaved() && JSON.stringify(kept.seen) !== JSON.stringify(state.answer.judgement)) {
    isContested = true;
    raiseAlarm(`Your mark is NOT SAVED. ${theirMark()}`);
  }
}

// Keys pressed while a request is out belong to the answer that it brings.
const waitingKeys = [];

async function request(action, fields, whenDone = () => {}, complain = (error) => error.message) {
  isBusy = true;
  try {
    const reply = await ask(action, fields);
    whenDone(reply);
    accept(reply);
    return true;
  } catch (error) {
    waitingKeys.length = 0;
    if (error.isConflict && action === "give") {
      await ask("open", { move: "stay", question: fields.question ?? state.number, answer: fields.answer ?? state.answer.id }).then(accept, () => {});
    }
    raiseAlarm(complain(error));
    return false;
  } finally {
    isBusy = false;
    setTimeout(pressWaitingKeys);
  }
}

function remember(step) {
  undoSteps.set([...(undoSteps.get() ?? []).slice(-200), step]);
}

async function give(judgement) {
  const { id, hash, place, judgement: seen } = state.answer;
  draft = { ...judgement, comment: judgement.comment.trim(), marker: settings.user ?? markerName.get() };
  keepDraft();
  drawJudgement();
  const step = { action: "give", question: state.number, answer: id, hash, seen: draft, new: seen };
  const expected = draft.is_marked ? scoreOf(draft) : null;
  const { points } = state.question;
  const saved = () => {
    dropDraft(id);
    remember({ ...step, what: `your save of answer ${place}` });
    if (draft.is_marked) previous.set({ question: state.number, judgement: draft });
  };
  const complain = (error) => `NOT SAVED. ${error.message} ${isContested ? theirMark() : "What you typed is kept. Enter tries again."}`;
  if (await request("give", { hash, seen, new: draft, move: "next" }, saved, complain)) {
    const given = state.outcome === null ? "no mark" : `${state.outcome} / ${points}`;
    const flag = step.seen.is_flagged ? " It is flagged until you press S on it." : "";
    const surprise = state.outcome === expected ? "" : " The rubric had just been changed.";
    tell(`Answer ${place} saved: ${given}.${flag}${surprise}`, Boolean(surprise));
  }
}

async function undo() {
  if (dropped && !isUnsaved()) return change(dropped);
  if (isUnsaved() && !isUndone) return tell("This mark is not saved yet. Esc drops it.", true);
  const steps = undoSteps.get() ?? [];
  const step = steps.pop();
  if (!step) return tell("There is nothing to undo.");
  const undone = () => {
    if (state.answer) dropDraft(state.answer.id);
    // The step before may be on the same answer, which now bears this marker's name.
    const earlier = steps.findLast((other) => other.answer && other.answer === step.answer);
    if (earlier) earlier.seen.marker = settings.user ?? markerName.get();
    undoSteps.set(steps);
  };
  const complain = (error) => {
    if (error.isConflict) undoSteps.set(steps); // it is no longer this marker's to take back
    return `NOT UNDONE. ${error.message}`;
  };
  if (!(await request(step.action, { ...step, move: "stay" }, undone, complain))) return;
  if (step.action === "give") change(step.seen);
  isUndone = step.action === "give";
  tell(`Undid ${step.what}.${isUndone ? " Mend it and press Enter, or drop it with Esc." : ""}`, true);
}

setInterval(() => state?.answer && ask("claim").catch(() => {}), 30000);
addEventListener("pagehide", () => {
  tab.set(pageId);
  if (state) ask("claim", { answer: null }, true).catch(() => {});
});
