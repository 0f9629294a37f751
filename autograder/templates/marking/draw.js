// From the state to the screen. Only HTML that the server has cleaned is ever set as HTML.
function element(tag, text = "", ...children) {
  const node = document.createElement(tag);
  node.append(text, ...children);
  return node;
}

function setHtml(node, html) {
  if (node.shown === html) return node;
  node.innerHTML = node.shown = html;
  node.querySelectorAll("a[href]").forEach((link) => (link.target = "_blank"));
  return node;
}

function tell(text, isWarning = false) {
  $("status").textContent = text;
  $("status").classList.toggle("warning", isWarning);
}

function raiseAlarm(text) {
  $("alarm").textContent = text;
  $("alarm").hidden = !text;
}

const rounded = (number) => Math.round(number * 1e6) / 1e6;

// The server works out the score that is stored. This one is for the eye.
function scoreOf(judgement) {
  const { items, points } = state.question;
  const ticked = items.filter((item) => judgement.items.includes(item.id));
  const earned = judgement.is_full ? points : ticked.reduce((sum, item) => sum + item.points, 0);
  return rounded(Math.min(Math.max(earned, 0), points) + judgement.adjustment);
}

const isTicked = (item) => (draft.is_full ? item.points > 0 : draft.items.includes(item.id));

function keyedButton(number, onClick, ...content) {
  const button = element("button", element("kbd", number < 9 ? number + 1 : "·"), ...content);
  button.className = "item";
  button.onclick = onClick;
  return button;
}

function drawQuestions() {
  const buttons = state.progress.map(({ title, marked, total, flagged }, number) => {
    const bar = Object.assign(element("progress"), { max: total || 1, value: total ? marked : 1 });
    const counts = `${marked}/${total}${flagged ? `, ${flagged} flagged` : ""}`;
    const button = element("button", `${title.replace(/^(Question \d+):.*/, "$1")} · ${counts}`, bar);
    button.setAttribute("aria-current", number === state.number);
    button.title = title;
    button.onclick = () => goToQuestion(number);
    return button;
  });
  $("questions").replaceChildren(...buttons);
  $("marker").textContent = [settings.user ?? markerName.get(), ...state.others].join(" + ");
  $("names").setAttribute("aria-pressed", showsNames);
}

// A long question and its model answer stay in view, in smaller type if need be.
function fitGuide() {
  const guide = $("guide");
  const fitted = `${state.number} ${innerWidth} ${innerHeight}`;
  if (guide.fitted === fitted) return;
  guide.fitted = fitted;
  for (const size of [14, 13, 12, 11]) {
    guide.style.fontSize = `${size}px`;
    if (guide.scrollHeight <= guide.clientHeight) break;
  }
}

function drawRubric() {
  const { title, points, text, model, items, shown, solutions_differ } = state.question;
  $("title").textContent = `${title} (${points} points)`;
  setHtml($("question"), text);
  setHtml($("model"), model || "<p>The solutions have none.</p>");
  fitGuide();
  const sum = rounded(items.reduce((total, item) => total + Math.max(item.points, 0), 0));
  const notes = [
    !items.length && "No rubric. Give the mark with A, F or 0, or write one with E.",
    items.length && sum !== points && `The items add up to ${sum}, and the question is out of ${points}.`,
    solutions_differ && "The rubric in the solutions changed after marking began. This one counts: press E to edit it.",
  ];
  $("rubric-note").textContent = notes.filter(Boolean).join(" ");
  $("rubric-note").hidden = !notes.some(Boolean);
  const buttons = items.map((item, number) => {
    const [wording, lookFor] = shown[number];
    const words = element("span", setHtml(element("span"), wording), " ", setHtml(element("i"), lookFor));
    return keyedButton(number, () => isBusy || toggleItem(number), words, element("b", item.points));
  });
  $("items").replaceChildren(...buttons);
}

function drawJudgement() {
  $("controls").querySelectorAll("input, textarea").forEach((box) => (box.disabled = !draft));
  if (!draft) {
    $("total").textContent = $("comment").value = $("note").value = $("adjustment").value = "";
    return;
  }
  state.question.items.forEach((item, number) => $("items").children[number].setAttribute("aria-pressed", isTicked(item)));
  if (document.activeElement !== $("comment")) $("comment").value = draft.comment;
  if (document.activeElement !== $("note")) $("note").value = draft.note;
  if (document.activeElement !== $("adjustment")) $("adjustment").value = draft.adjustment || "";
  const total = isUnsaved() ? scoreOf(draft) : (state.answer.score ?? scoreOf(draft));
  $("total").textContent = `${hasMark(draft) ? total : "–"} / ${state.question.points}`;
  $("flag").setAttribute("aria-pressed", draft.is_flagged);
}

function whatIsLeft() {
  const { marked, total } = state.progress[state.number];
  const flagged = state.progress.reduce((sum, one) => sum + one.flagged, 0);
  const waiting = state.progress.findIndex((other, number) => number !== state.number && other.open);
  const lines = [`${marked} of ${total} answers to this question are marked.`];
  if (state.others.length) lines.push(`Still marking: ${state.others.join(", ")}.`);
  if (flagged) lines.push(`Flagged for a second look: ${flagged}. Press L.`);
  if (waiting >= 0) lines.push(`Press Enter for ${state.progress[waiting].title}.`);
  else if (state.progress.every((one) => one.marked === one.total && !one.flagged)) {
    lines.push(`All done. Next, in the terminal: wvgrade export ${settings.assignment} -o upload.csv --into YOUR-SHEET.csv`);
  }
  return lines.map((line) => element("p", line));
}

function drawAnswer() {
  const answer = state.answer;
  $("saved").hidden = !answer?.results.trim();
  if (!answer) {
    $("place").textContent = "Nothing is waiting here";
    $("given").textContent = "";
    setHtml($("answer"), "").replaceChildren(...whatIsLeft());
    $("answer").shown = null;
    return;
  }
  const { judgement, score } = answer;
  $("place").textContent = `Answer ${answer.place} of ${state.progress[state.number].total}${answer.name ? `: ${answer.name}` : ""}`;
  const facts = [
    judgement.is_marked && (score === null ? "Its mark no longer counts: give it again" : `Given ${score} by ${judgement.marker}`),
    judgement.is_flagged && `Flagged by ${judgement.marker}`,
    answer.open_by && `${answer.open_by} has this open`,
  ];
  $("given").textContent = facts.filter(Boolean).join(" · ");
  $("given").className = facts.some(Boolean) ? "notice" : "";
  setHtml($("answer"), answer.html).querySelectorAll("a[data-file]").forEach((link) => {
    link.href = `?${new URLSearchParams({ question: state.number, answer: answer.id, file: link.dataset.file })}`;
  });
  setHtml($("results"), answer.results);
  $("written").scrollTop = 0;
}

function draw() {
  document.activeElement.blur();
  tell("");
  drawQuestions();
  drawRubric();
  drawAnswer();
  drawJudgement();
  if (isUnsaved()) tell("Not saved yet.", true);
  document.body.dataset.answer = state.answer?.id ?? "";
  scrollTo(0, 0);
}
