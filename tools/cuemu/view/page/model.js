// The trace, and questions about it. A time is a call's index, and means just after that call.
//
// A call has `line` and `text`, and may have `result`, `failure`, `gave`, `note`, `thread`, and
// `lanes`: the indices of those that it uses.
// A lane has `kind`, `description` and `start`, and may have `name`, `debugName`, `role`, `end`,
// `shape` and
//   states:   [time, state, references, those that CUDA holds]
//   pictures: [time, contents, padding], or [time] from when the last picture may be out of date
//   work:     [time queued, time run], with no second for work that nothing waited for
// A problem is a finding or a difference. It has the `call` at fault, and the one it was `seen` at.
const { calls, summary } = JSON.parse(document.getElementById("trace").textContent);
const { lanes, pictures, problems, rules } = summary;

const STATES = {
  plain: "Direct3D", registered: "Direct3D, registered", mapped: "CUDA, mapped",
  locked: "CPU, locked", contested: "mapped and locked", device: "device", lost: "lost",
};
const SEVERITIES = ["error", "difference", "warning"];

for (const lane of lanes) {
  Object.assign(lane, { states: [], pictures: [], work: [], end: Infinity, uses: [] }, { ...lane });
  lane.label = lane.name ?? lane.debugName ?? lane.role ?? `unnamed ${lane.kind}`;
}
const lanesOf = (time) => (calls[time]?.lanes ?? []).map((index) => lanes[index]);
calls.forEach((_, time) => lanesOf(time).forEach((lane) => lane.uses.push(time)));

// A stream can end with its context, so its lane is drawn only as far as something happens on it.
for (const lane of lanes) {
  const lastRun = lane.work.length ? lane.work.at(-1)[1] ?? Infinity : 0;
  lane.last = Math.max(lane.uses.at(-1) ?? 0, lane.kind === "stream" ? lastRun : lane.end);
}

const laneNames = new Set(lanes.map((lane) => lane.name));
const problemsAt = new Map();
problems.sort((a, b) => SEVERITIES.indexOf(a.kind) - SEVERITIES.indexOf(b.kind) || a.call - b.call);
for (const problem of problems) {
  for (const time of new Set([problem.call, problem.seen]))
    problemsAt.set(time, [...(problemsAt.get(time) ?? []), problem]);
}
const faultAt = (time) => problemsAt.get(time)?.find((problem) => problem.call === time);
const faultTimes = [...new Set(problems.map((problem) => problem.call))].sort((a, b) => a - b);

// The index of the last item at or before `time`, or -1. Items are times, or start with one.
function indexAt(items, time) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((items[middle][0] ?? items[middle]) <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const timeAfter = (times, time) => times[indexAt(times, time) + 1];
const timeBefore = (times, time) => times[indexAt(times, time - 1)];
const stateAt = (lane, time) => lane.states[indexAt(lane.states, time)];
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

function pictureAt(lane, time) {
  const index = indexAt(lane.pictures, time);
  const isOld = lane.pictures[index]?.length === 1;
  const [, contents, padding] = lane.pictures[index - isOld] ?? [];

  return contents === undefined ? null : {
    contents: pictures[contents], padding: pictures[padding],
    lastKnown: isOld ? lane.pictures[index][0] - 1 : null,
  };
}

// What the reader is looking at. The timeline shows `span` calls from `first`.
const view = { time: 0, first: 0, span: clamp(calls.length, 1, 60), followed: null };

// The lane that a call is mostly about.
const subjectOf = (time) =>
  lanesOf(time).find((lane) => lane.kind === "resource") ?? lanesOf(time)[0];
