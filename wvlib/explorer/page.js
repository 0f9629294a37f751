// Words reach the page only through textContent and the canvas, so they stay text.
const byId = (id) => document.getElementById(id);
const { words, vectors, plot } = JSON.parse(byId("data").textContent);
const text = atob(vectors);
const bytes = new Uint8Array(text.length);
for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
const matrix = new Int16Array(bytes.buffer);
const dim = matrix.length / words.length;
const row = (i) => Float32Array.from(matrix.subarray(i * dim, (i + 1) * dim));

await Bokeh.embed.embed_item(plot, "map");
const [map, every, picked, labels] = ["map", "words", "picked", "labels"].map((name) =>
  Bokeh.documents[0].get_model_by_name(name));
const { x, y } = every.data;
const columns = (rows) => ({ x: rows.map((i) => x[i]), y: rows.map((i) => y[i]), word: rows.map((i) => words[i]) });
const wholeMap = map.x_range.end - map.x_range.start;
let chosen = [];

// Label the chosen words, then the commonest in view, as long as there is room.
function relabel() {
  const { x_range: across, y_range: up } = map;
  const { clientWidth: width, clientHeight: height } = byId("map");
  const placed = [];
  for (const i of [...chosen, ...words.keys()]) {
    const left = ((x[i] - across.start) / (across.end - across.start)) * width;
    const top = ((y[i] - up.start) / (up.end - up.start)) * height;
    const right = left + 8 * words[i].length + 14;
    if (left < 0 || left > width || top < 0 || top > height) continue;
    if (placed.every((p) => right < p.left || left > p.right || Math.abs(top - p.top) > 16)) {
      if (placed.push({ i, left, right, top }) >= 200) break;
    }
  }
  labels.data = columns(placed.map((p) => p.i));
}

function element(tag, content) {
  return Object.assign(document.createElement(tag), { textContent: content });
}

function find(typed, output) {
  const word = typed.trim();
  let i = words.indexOf(word);
  if (i < 0) i = words.findIndex((w) => w.toLowerCase() === word.toLowerCase());
  if (i < 0) {
    const like = words.filter((w) => w.startsWith(word.toLowerCase().slice(0, 4))).slice(0, 5);
    output.replaceChildren(element("p", `No vector for “${word}”.${like.length ? ` Try ${like.join(", ")}.` : ""}`));
  }
  return i;
}

// List the ten words nearest to a vector, leaving out those asked about, and show them on the map.
function answer(query, asked, output) {
  const length = Math.hypot(...query) * 32767 || 1;
  const cosines = words.map((_, i) => query.reduce((sum, q, j) => sum + q * matrix[i * dim + j], 0) / length);
  const best = [...words.keys()].filter((i) => !asked.includes(i)).sort((i, j) => cosines[j] - cosines[i]).slice(0, 10);
  const list = element("ol", "");
  for (const i of best) {
    const button = Object.assign(element("button", words[i]), { onclick: () => neighbours(i) });
    list.appendChild(element("li", "")).append(button, element("span", cosines[i].toFixed(3)));
  }
  output.replaceChildren(list);
  chosen = [...asked, ...best];
  picked.data = columns(chosen);
  for (const [range, values] of [[map.x_range, x], [map.y_range, y]]) {
    const places = [...asked, ...best.slice(0, 3)].map((i) => values[i]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const margin = Math.max(0.2 * (high - low), 0.05 * wholeMap);
    range.setv({ start: low - margin, end: high + margin });
  }
  relabel();
}

function neighbours(i) {
  if (i < 0) return;
  byId("word").value = words[i];
  answer(row(i), [i], byId("neighbours"));
}

byId("search").onsubmit = (event) => {
  event.preventDefault();
  neighbours(find(byId("word").value, byId("neighbours")));
};
byId("analogy").onsubmit = (event) => {
  event.preventDefault();
  const asked = [...event.target.querySelectorAll("input")].map((box) => find(box.value, byId("answers")));
  if (asked.includes(-1)) return;
  const [a, b, c] = asked.map(row);
  answer(b.map((value, j) => value - a[j] + c[j]), asked, byId("answers"));
};
every.selected.properties.indices.change.connect(() => neighbours(every.selected.indices[0] ?? -1));
let pending;
for (const range of [map.x_range, map.y_range]) {
  range.change.connect(() => { clearTimeout(pending); pending = setTimeout(relabel, 80); });
}
relabel();
document.body.dataset.ready = "yes";
