// The list of results and the controls. Names and messages only ever go into textContent.

const byId = (id) => document.getElementById(id);
const results = JSON.parse(byId("results").textContent);
const stateOf = (result) => (!result.pass ? "failed" : result.updated ? "updated" : "passed");
const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const modeButtons = [...byId("modes").children];
let selected = 0;

const viewer = new Viewer(
  byId("panes"),
  (scale) => (byId("zoom").value = `${Math.round(scale * 100)}%`),
  showPixel,
);

const rows = results.map((result, index) => {
  const row = document.createElement("li");
  row.className = stateOf(result);
  row.textContent = row.title = result.name;
  row.onclick = () => select(index);
  return row;
});

function showPixel(x, y) {
  const read = (kind) => {
    const picture = viewer.pictures[kind];
    if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return "";
    return `   ${kind} ${picture.getContext("2d").getImageData(x, y, 1, 1).data.join(" ")}`;
  };
  const values = read("expected") + read("actual");
  byId("pixel").value = values && `${x},${y}${values}`;
}

function factsOf(result) {
  const round = (number) => Number(number.toPrecision(4));
  return [
    result.group,
    result.expected && `expected ${result.expected}`,
    result.actual && `actual ${result.actual}`,
    result.psnr !== null && `PSNR ${round(result.psnr)} dB`,
    result.score !== null && `score ${round(result.score)}`,
    result.pictures === "omitted" && "the report has no room left for its pictures",
  ].filter(Boolean).join(" \u00b7 ");
}

async function select(index) {
  const result = results[index];
  rows[selected].ariaCurrent = "false";
  selected = index;
  rows[index].ariaCurrent = "true";
  rows[index].scrollIntoView({ block: "nearest" });
  byId("name").textContent = result.name;
  byId("message").textContent = result.message ?? "Passed";
  byId("message").className = stateOf(result);
  byId("facts").textContent = factsOf(result);
  byId("tools").hidden = result.pictures !== "present";
  byId("worst").disabled = !result.worst;
  byId("pixel").value = "";
  viewer.show({});
  if (result.pictures !== "present") return;

  // A block is whole once the parser has moved past it.
  if (!byId(`pictures-${index}`)?.nextSibling) await loaded;
  const pictures = await composePictures(JSON.parse(byId(`pictures-${index}`).textContent));
  if (selected === index) viewer.show(pictures);
}

function step(direction) {
  let index = selected + direction;
  while (rows[index]?.hidden) index += direction;
  if (rows[index]) select(index);
}

function setMode(mode) {
  for (const button of modeButtons) button.ariaPressed = String(button.dataset.mode === mode);
  byId("wipe").hidden = mode !== "wipe";
  viewer.setMode(mode);
}

function moveWipe(change) {
  byId("wipe").valueAsNumber += change;
  viewer.setWipe(byId("wipe").valueAsNumber / 100);
}

function lookAtWorst() {
  const [x, y] = results[selected].worst ?? [];
  if (x === undefined) return;
  viewer.look({ x: x + 0.5, y: y + 0.5 }, 32);
  showPixel(x, y);
}

const keys = {
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  j: () => step(1),
  k: () => step(-1),
  ArrowLeft: () => moveWipe(-5),
  ArrowRight: () => moveWipe(5),
  "+": () => viewer.zoom(1),
  "=": () => viewer.zoom(1),
  "-": () => viewer.zoom(-1),
  0: () => viewer.fit(),
  w: lookAtWorst,
  "/": () => byId("filter").focus(),
};
modeButtons.forEach((button, index) => (keys[index + 1] = button.onclick = () => setMode(button.dataset.mode)));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId("filter")) {
    if (!["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
    byId("filter").blur();
  } else if (Object.hasOwn(keys, event.key)) {
    keys[event.key]();
  } else {
    return;
  }
  event.preventDefault();
});

byId("filter").oninput = () => {
  const wanted = byId("filter").value.toLowerCase();
  rows.forEach((row, index) => (row.hidden = !results[index].name.toLowerCase().includes(wanted)));
  const first = rows.findIndex((row) => !row.hidden);
  if (rows[selected]?.hidden && first >= 0) select(first);
};
byId("wipe").oninput = () => moveWipe(0);
byId("zoom-in").onclick = keys["+"];
byId("zoom-out").onclick = keys["-"];
byId("fit").onclick = keys[0];
byId("worst").onclick = lookAtWorst;

const counts = ["failed", "updated", "passed"]
  .map((state) => [results.filter((result) => stateOf(result) === state).length, state])
  .filter(([count]) => count > 0);
byId("summary").textContent = counts.map((count) => count.join(" ")).join(", ") || "No results";
document.title = `${byId("summary").textContent} \u2013 postfx`;
for (const row of rows) byId("list").append(row);
setMode("all");
if (results.length > 0) select(0);
