// The lanes, and above them a strip that stands for the whole trace. Lengths are in rem.
const LABEL_WIDTH = 15, RIGHT_MARGIN = 0.8, LANE_HEIGHT = 2.9, TALLEST_SHARE = 0.33;
const DOT_TOP = 0.38, BAND_TOP = 0.65, BAND_HEIGHT = 1.25, COUNT_TOP = 2.42, MOST_IN_PIXEL = 32;
const STATE_TONES = { registered: "plain", contested: "error", lost: "error" };

// Clears a canvas, and gives what is needed to draw `span` calls from `first` across it.
function penFor(canvas, first, span) {
  const rem = remSize(), scale = devicePixelRatio, style = getComputedStyle(document.body);
  const context = canvas.getContext("2d");
  const width = canvas.clientWidth / rem, height = canvas.clientHeight / rem;
  const left = Math.min(LABEL_WIDTH, width / 3), column = (width - left - RIGHT_MARGIN) / span;
  const snap = (length) => Math.round(length * rem * scale) / scale;
  const colours = {};
  const colour = (tone) => (colours[tone] ??= style.getPropertyValue(`--${tone}`) || tone);

  canvas.width = canvas.clientWidth * scale;
  canvas.height = canvas.clientHeight * scale;
  context.scale(scale, scale);
  context.textBaseline = "middle";
  canvas.timeAt = (event) => first + Math.floor((event.offsetX / rem - left) / column);
  return {
    width, height, left, column, first, end: first + span,
    callsInPixel: 1 / (column * rem),
    x: (time) => clamp(left + (time - first + 0.5) * column, left, width - RIGHT_MARGIN),
    box(tone, x, y, across, down, alpha = 1) {
      context.globalAlpha = alpha;
      context.fillStyle = colour(tone);
      context.fillRect(snap(x), snap(y), Math.max(snap(x + across) - snap(x), 1),
        Math.max(snap(y + down) - snap(y), 1));
      context.globalAlpha = 1;
    },
    dot(tone, x, y, radius) {
      context.beginPath();
      context.arc(x * rem, y * rem, radius * rem, 0, 2 * Math.PI);
      context.fillStyle = colour(tone);
      context.strokeStyle = colour("panel");
      context.lineWidth = 2;
      context.stroke();
      context.fill();
    },
    // Draws the first of `texts` that fits the room, if any does.
    text(tone, texts, x, y, room, { size = 0.8, weight = 400, family = style.fontFamily } = {}) {
      if (room < size / 2) return;
      context.font = `${weight} ${size * rem}px ${family}`;
      context.fillStyle = colour(tone);
      context.fillText(texts.find((text) => context.measureText(text).width <= room * rem) ?? "",
        x * rem, y * rem);
    },
    mono: colour("mono"),
  };
}

const shortenings = (text) =>
  [text, ...Array.from({ length: 16 }, (_, index) => `${text.slice(0, 36 - 2 * index)}…`)];

// Visits the items in sight, but only one for each pixel.
function itemsVisit(pen, items, visit) {
  for (let index = Math.max(indexAt(items, pen.first - 1), 0); index < items.length;) {
    const time = items[index][0] ?? items[index];
    if (time >= pen.end) return;

    const next = Math.max(index + 1, indexAt(items, time + pen.callsInPixel));
    visit(items[index], index, next);
    index = next;
  }
}

// Where several states share a pixel, they are stacked.
function bandDraw(pen, lane, top) {
  itemsVisit(pen, lane.states, ([time], index, next) => {
    const x = pen.x(time), width = pen.x(lane.states[next]?.[0] ?? lane.end) - x;
    const held = lane.states.slice(index, Math.min(next, index + MOST_IN_PIXEL));
    const states = Object.keys(STATES).filter((name) => held.some(([, state]) => state === name));
    const height = BAND_HEIGHT / states.length;

    states.filter(() => width > 0).forEach((state, row) => {
      const y = top + BAND_TOP + row * height;

      pen.box(STATE_TONES[state] ?? state, x, y, width, height);
      if (state === "registered") pen.box("stripe", x, y + height * 0.84, width, height * 0.16);
    });
  });
}

// Calls `draw` wherever one column of the states changes, with the room until the next change.
function changesLabel(pen, lane, column, draw) {
  let labelled = null;

  itemsVisit(pen, lane.states, (entry, index) => {
    if (entry[column] === labelled) return;
    labelled = entry[column];
    while (lane.states[index]?.[0] < pen.end && lane.states[index][column] === labelled) index++;
    draw(labelled, pen.x(entry[0]), pen.x(lane.states[index]?.[0] ?? lane.end) - pen.x(entry[0]));
  });
}

function statesDraw(pen, lane, top) {
  bandDraw(pen, lane, top);
  changesLabel(pen, lane, 1, (state, x, room) => pen.text("#fff",
    [STATES[state], STATES[state].split(",")[0]], x + 0.35, top + BAND_TOP + BAND_HEIGHT / 2,
    room - 0.45, { weight: 600 }));
  changesLabel(pen, lane, 2, (references, x, room) => pen.text("ink",
    [`${references}`], x + 0.1, top + COUNT_TOP, room, { weight: 700 }));
}

// Work runs in order, so no piece ends before an earlier one does.
function workDraw(pen, lane, top) {
  const middle = top + BAND_TOP + BAND_HEIGHT / 2;
  let drawnUntil = 0;

  pen.box("device", pen.x(lane.start), middle, pen.x(lane.last) - pen.x(lane.start), 0.08);
  itemsVisit(pen, lane.work, ([queued, ran = Infinity]) => {
    const x = Math.max(pen.x(queued), drawnUntil), until = pen.x(ran);

    if (until > x) {
      pen.box("mapped", x, top + BAND_TOP, until - x, BAND_HEIGHT, 0.3);
      pen.text("faint", [ran === Infinity ? "queued, and never waited for" : "queued", "queued"], x + 0.1,
        top + COUNT_TOP, until - x);
    }
    if (ran >= pen.first && ran < pen.end)
      pen.box("mapped", until, top + BAND_TOP, Math.min(0.4, pen.column / 2), BAND_HEIGHT);
    drawnUntil = until;
  });
}

function laneDraw(pen, lane, top, isUsed) {
  const inSight = (time) => time >= pen.first && time < pen.end;

  if (isUsed) pen.box("cursor", 0, top, pen.left - 0.5, LANE_HEIGHT);
  if (lane === view.followed) pen.box("accent", 0, top, 0.3, LANE_HEIGHT);
  pen.box("rule", 0, top + LANE_HEIGHT - 0.07, pen.width, 0);
  pen.text("accent", shortenings(lane.label), 0.9, top + 1, pen.left - 1.6,
    { size: 0.95, weight: 700, family: pen.mono });
  pen.text("faint", shortenings(lane.description.replace(/^I(D3D1[01]|Direct3D)|DXGI_FORMAT_|D3DFMT_/g, "")),
    0.9, top + 2.05, pen.left - 1.6, { size: 0.75 });
  (lane.kind === "stream" ? workDraw : statesDraw)(pen, lane, top);
  if (inSight(lane.end))
    pen.text("ink", ["×"], pen.x(lane.end) + 0.2, top + BAND_TOP + BAND_HEIGHT / 2, 2, { size: 1.2 });
  if (pen.column > 0.45) {
    itemsVisit(pen, lane.uses, (time) => inSight(time) &&
      pen.dot(faultAt(time)?.kind ?? "ink", pen.x(time), top + DOT_TOP, faultAt(time) ? 0.33 : 0.2));
  }
}

function faultsDraw(pen, width, alpha) {
  itemsVisit(pen, faultTimes, (time) => time >= pen.first &&
    pen.box(faultAt(time).kind, pen.x(time) - width / 2, 0, width, pen.height, alpha));
}

function overviewDraw() {
  const pen = penFor(byId("overview"), 0, calls.length);
  const edge = (time) => pen.x(time - 0.5);
  const last = view.first + view.span;

  pen.text("faint", [`Calls ${spell(view.first + 1)} to ${spell(last)} of ${spell(calls.length)}`,
    `${spell(view.first + 1)} to ${spell(last)}`], 0.9, pen.height / 2, pen.left - 1);
  pen.box("rule", edge(0), pen.height / 2 - 0.2, edge(calls.length) - edge(0), 0.4);
  pen.box("device", edge(view.first), pen.height / 2 - 0.2, Math.max(edge(last) - edge(view.first), 0.3), 0.4);
  faultsDraw(pen, 0.2, 1);
  pen.dot("cursor-edge", pen.x(view.time), pen.height / 2, 0.42);
}

const lanesInSight = () => lanes
  .filter((lane) => lane.start < view.first + view.span && lane.last >= view.first)
  .sort((a, b) => (a.kind === "stream") - (b.kind === "stream"));

function timelineFit(shown) {
  const rem = remSize(), canvas = byId("lanes-canvas");
  const fitting = Math.max(Math.floor(innerHeight * TALLEST_SHARE / rem / LANE_HEIGHT), 2);
  const height = `${Math.ceil(clamp(lanes.length, 1, fitting) * LANE_HEIGHT * rem)}px`;

  byId("lanes").style.height = canvas.style.height = height;
  byId("lanes-extent").style.height = `${shown.length * LANE_HEIGHT}rem`;
}

function timelineDraw() {
  const shown = lanesInSight(), rem = remSize(), canvas = byId("lanes-canvas");
  const pen = penFor(canvas, view.first, view.span), scrolled = byId("lanes").scrollTop / rem;
  const used = lanesOf(view.time), cursorWidth = clamp(pen.column, 0.25, 1.6);

  pen.box("cursor", pen.x(view.time) - cursorWidth / 2, 0, cursorWidth, pen.height);
  shown.forEach((lane, index) => {
    const top = index * LANE_HEIGHT - scrolled;
    if (top > -LANE_HEIGHT && top < pen.height) laneDraw(pen, lane, top, used.includes(lane));
  });
  if (shown.length === 0)
    pen.text("faint", ["These calls use no resource and no stream."], pen.left, pen.height / 2, pen.width);
  pen.box("panel", pen.x(view.time + 0.8), 0, pen.width, pen.height, 0.45);
  faultsDraw(pen, 0.14, 0.9);
  if (!faultAt(view.time)) pen.box("cursor-edge", pen.x(view.time) - 0.07, 0, 0.14, pen.height);
  canvas.laneAt = (event) => shown[Math.floor((event.offsetY / rem + scrolled) / LANE_HEIGHT)];
  overviewDraw();
}

// Slides the calls, and scrolls the lanes, until the current call and what it uses are in sight.
function timelineReveal() {
  const margin = Math.floor(view.span / 6), box = byId("lanes"), height = LANE_HEIGHT * remSize();
  const isFar = view.time < view.first - 1 || view.time > view.first + view.span;
  const first = isFar ? view.time - (view.span >> 1)
    : clamp(view.first, view.time + 1 + margin - view.span, view.time - margin);

  view.first = clamp(first, 0, calls.length - view.span);

  const shown = lanesInSight(), index = shown.indexOf(view.followed ?? subjectOf(view.time));
  timelineFit(shown);
  if (index >= 0)
    box.scrollTop = clamp(box.scrollTop, (index + 1) * height - box.clientHeight, index * height);
}
