// Keys, clicks, and the first picture.
const PAGE_OF_CALLS = 20, FEWEST_IN_SIGHT = 8;

function pageDraw() {
  byId("position").value = `Call ${spell(view.time + 1)} of ${spell(calls.length)}`;
  byId("back").disabled = view.time === 0;
  byId("forward").disabled = view.time === calls.length - 1;
  timelineReveal();
  timelineDraw();
  detailsDraw();
  resourcesDraw();
  listReveal();
  listDraw();
}

function timeGo(time) {
  if (time === undefined) return;
  view.time = clamp(time, 0, calls.length - 1);
  byId("details").scrollTop = byId("resources").scrollTop = 0;
  pageDraw();
}

function laneFollow(lane) {
  view.followed = lane === view.followed ? null : lane;
  pageDraw();
}

function useGo(neighbour) {
  view.followed ??= subjectOf(view.time);
  if (view.followed) timeGo(neighbour(view.followed.uses, view.time) ?? view.time);
}

function zoom(factor) {
  view.span = Math.min(Math.max(Math.round(view.span * factor), FEWEST_IN_SIGHT), calls.length);
  view.first = view.time - (view.span >> 1);
  pageDraw();
}

// Goes round from the current call. A number is a call's.
function search(direction) {
  const wanted = byId("search").value.trim().toLowerCase();
  let found = /^\d+$/.test(wanted) ? wanted - 1 : undefined;

  for (let step = 1; wanted && found === undefined && step <= calls.length; step++) {
    const time = (view.time + direction * step + calls.length) % calls.length;
    if (calls[time].text.toLowerCase().includes(wanted)) found = time;
  }
  byId("search").classList.toggle("missed", wanted !== "" && found === undefined);
  timeGo(found);
}

const stepBy = (count) => () => timeGo(view.time + count);
const KEYS = {
  ArrowRight: stepBy(1), ArrowDown: stepBy(1), ArrowLeft: stepBy(-1), ArrowUp: stepBy(-1),
  PageDown: stepBy(PAGE_OF_CALLS), PageUp: stepBy(-PAGE_OF_CALLS),
  Home: () => timeGo(0), End: () => timeGo(Infinity),
  n: () => timeGo(timeAfter(faultTimes, view.time) ?? faultTimes[0]),
  p: () => timeGo(timeBefore(faultTimes, view.time) ?? faultTimes.at(-1)),
  "]": () => useGo(timeAfter), "[": () => useGo(timeBefore),
  "+": () => zoom(1 / 2), "=": () => zoom(1 / 2), "-": () => zoom(2),
  "/": () => byId("search").select(),
  Escape: () => laneFollow(null),
};
const SEARCH_KEYS = {
  Enter: (event) => search(event.shiftKey ? -1 : 1),
  Escape: () => byId("search").blur(),
};

function keyTake(event) {
  const keys = event.target === byId("search") ? SEARCH_KEYS : KEYS;
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];

  // AltGr, which some keyboards need for brackets, counts as Ctrl and Alt.
  if (!action || event.metaKey || event.ctrlKey !== event.altKey) return;
  event.preventDefault();
  action(event);
}

function verdictElements() {
  const pills = SEVERITIES.map((kind) => {
    const all = problems.filter((problem) => problem.kind === kind);
    const isCut = kind === "difference" && summary.hasMoreDifferences;
    const next = () => timeGo((all.find((problem) => problem.call > view.time) ?? all[0]).call);

    return all.length > 0 && onClick(next,
      element(`button.pill.${kind}`, isCut && "over ", counted(all.length, kind)));
  });
  return problems.length ? pills.filter(Boolean) : [element("span.pill.clean", "No findings")];
}

function listenersAdd() {
  const canvas = byId("lanes-canvas"), overview = byId("overview");

  addEventListener("keydown", keyTake);
  addEventListener("resize", pageDraw);
  matchMedia("(prefers-color-scheme: dark)").onchange = pageDraw;
  byId("back").onclick = stepBy(-1);
  byId("forward").onclick = stepBy(1);
  byId("calls").onscroll = listDraw;
  byId("lanes").onscroll = timelineDraw;
  overview.onpointerdown = overview.onpointermove =
    (event) => event.buttons === 1 && timeGo(overview.timeAt(event));
  canvas.onclick = (event) => canvas.timeAt(event) < view.first
    ? laneFollow(canvas.laneAt(event)) : timeGo(canvas.timeAt(event));
}

document.title = byId("title").textContent = summary.title;
byId("verdict").append(...verdictElements());
if (calls.length === 0) {
  byId("details").append("The trace has no calls.");
} else {
  listenersAdd();
  timeGo(Number(/^#\d+$/.test(location.hash) ? location.hash.slice(1) - 1 : problems[0]?.call ?? 0));
}
