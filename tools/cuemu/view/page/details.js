// The current call, its findings, and the resources as it leaves them.
const MOST_CARDS = 12, MOST_PROBLEMS = 20, WIDEST_PADDING = 0.45;

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

function otherEndButton(problem) {
  const isAtFault = problem.call === view.time, other = isAtFault ? problem.seen : problem.call;

  return problem.call !== problem.seen && onClick(() => timeGo(other), element("button",
    `${isAtFault ? "It comes to light at" : "The mistake is in"} call ${spell(other + 1)}`));
}

function problemElement(problem) {
  if (problem.kind === "difference") {
    return element("div.problem.difference", element("h2", `Difference: ${problem.title}`),
      element("pre", `expected: ${problem.expected}\nactual:   ${problem.actual}`));
  }

  const rule = rules[problem.title];
  return element(`div.problem.${problem.kind}`,
    element("h2", `${problem.kind}: ${problem.title}`),
    element("p.message", problem.message),
    element("p", rule.text),
    element("p", element("b", "Fix: "), sentence(rule.fix)),
    otherEndButton(problem),
    element("details", element("summary", "A wrong and a right example"),
      "Wrong", element("pre", rule.wrong), "Right", element("pre", rule.right)));
}

function workText(lane, time) {
  const [queued, ran] = lane.work[indexAt(lane.work, time)] ?? [];

  if (queued === time) return ran === time ? "runs this work at once" : "queues this work for later";
  return ran === time && "runs its queued work";
}

function changeText(lane) {
  const time = view.time, before = stateAt(lane, time - 1), after = stateAt(lane, time);
  const changes = [];

  if (lane.end === time) return "is destroyed";
  if (lane.kind === "stream") return workText(lane, time);
  if (lane.start === time) return "is created";
  if (lane.end < time) return `was destroyed by call ${spell(lane.end + 1)}`;
  if (before[1] !== after[1]) changes.push(`${STATES[before[1]]} → ${STATES[after[1]]}`);
  if (before[2] !== after[2]) changes.push(`${before[2]} → ${counted(after[2], "reference")}`);
  return changes.join("; ");
}

function changesElement() {
  const changes = lanesOf(view.time).map((lane) => [lane, changeText(lane)]);

  return withId("changes", element("ul", changes.filter(([, text]) => text).slice(0, MOST_CARDS).map(
    ([lane, text]) => element("li", element("code.resource-name", lane.label), " ", text))));
}

function detailsDraw() {
  const call = calls[view.time];
  const outputs = [call.result, ...(call.gave ?? []).map((pair) => pair.join(" = "))].filter(Boolean);
  const place = [call.line ? `Line ${spell(call.line)}` : "After the last line"];

  if (call.thread) place.push(`thread ${call.thread}`);
  byId("details").replaceChildren(...[
    call.note && withId("note", element("p", call.note)),
    withId("call", callElement(call)),
    withId("outcome", element("p.faint", place.join(", "), outputs.length > 0 && [" gives ",
      element(call.failure === undefined ? "code" : "code.failure", outputs.join(", "))])),
    call.failure && element("p.failure", call.failure),
    changesElement(),
    ...(problemsAt.get(view.time) ?? []).slice(0, MOST_PROBLEMS).map(problemElement),
  ].filter(Boolean));
}

function imageElement(picture, alt) {
  return picture && Object.assign(element("img"), { src: `data:image/png;base64,${picture}`, alt });
}

// Padding is drawn to scale, unless it would crowd the contents out.
function thumbnailElements(lane, picture) {
  const { width = 2, height = 1, rowBytes = 1, pitch = 1, parts = 1 } = lane.shape ?? {};
  const share = Math.min(1 - rowBytes / pitch, WIDEST_PADDING);
  const contents = element("div.contents", imageElement(picture.contents, "contents"));
  const padding = element("div.padding", imageElement(picture.padding, "bytes in the padding"));
  const thumbnail = element("div.thumbnail", contents, share > 0 && padding);

  contents.style.flex = 1 - share;
  padding.style.flex = share;
  thumbnail.style.aspectRatio = width / height / (1 - share);
  thumbnail.style.maxWidth = `${Math.max(9 * width / height / (1 - share), 9)}rem`;
  return [
    thumbnail,
    element("p.faint.pitch", !lane.shape ? "Each byte is a shade of grey."
      : pitch === rowBytes ? `Pitch ${spell(pitch)}, with no padding`
        : `Pitch ${spell(pitch)} = ${spell(rowBytes)} + ${spell(pitch - rowBytes)} of padding`),
    picture.padding && element("p.failure", "The padding holds data."),
    parts > 1 && element("p.faint", `The first of ${spell(parts)} subresources`),
    picture.lastKnown !== null && element("p.faint", `As it was at call ${spell(picture.lastKnown + 1)}`),
  ];
}

function cardElement(lane, isUsed) {
  const isGone = lane.end <= view.time, picture = !isGone && pictureAt(lane, view.time);
  const [, state, references, heldByCuda] = stateAt(lane, view.time);
  const card = element("div.card",
    element("div.heading", element("h2", lane.label),
      isGone ? element("span.pill.gone", "destroyed") : element(`span.pill.${state}`, STATES[state])),
    element("p.faint", lane.debugName && `“${lane.debugName}”, `, lane.description),
    !isGone && element("p.references", counted(references, "reference"),
      heldByCuda > 0 && `, ${heldByCuda} held by CUDA`),
    picture && thumbnailElements(lane, picture));

  card.classList.toggle("used", isUsed);
  card.classList.toggle("followed", lane === view.followed);
  return onClick(() => laneFollow(lane), card);
}

// The resources that the call uses come first, and the rest by their latest use.
function resourcesDraw() {
  const used = new Set(lanesOf(view.time));
  const latestUse = (lane) => lane.uses[indexAt(lane.uses, view.time)];
  const shown = lanes.filter((lane) => lane.kind === "resource" &&
    (used.has(lane) || (lane.start <= view.time && view.time < lane.end)));
  const cards = shown.map((lane) => [latestUse(lane), lane]).sort((a, b) => b[0] - a[0])
    .slice(0, MOST_CARDS).map(([, lane]) => cardElement(lane, used.has(lane)));

  if (cards.length !== shown.length)
    cards.push(element("p.faint", `and ${spell(shown.length - cards.length)} more`));
  byId("resources").replaceChildren(
    ...cards.length ? cards : [element("p.faint", "No Direct3D resource exists at this call.")]);
}
