// The list of calls. Only the rows in sight exist, so its length costs nothing.

// Browsers cap an element's height, so a very long list scrolls by less than a row for each call.
const TALLEST_LIST = 8e6;

function listMeasure() {
  const list = byId("calls"), rowHeight = Math.round(1.75 * remSize());
  const extent = Math.min(calls.length * rowHeight, TALLEST_LIST);
  const fitting = list.clientHeight / rowHeight;
  const pitch = extent > list.clientHeight
    ? (extent - list.clientHeight) / (calls.length - fitting) : rowHeight;

  byId("calls-extent").style.height = `${extent}px`;
  return { list, rowHeight, fitting, pitch, top: list.scrollTop / pitch };
}

function rowElement(time, rowHeight) {
  const call = calls[time], fault = faultAt(time);
  const number = element("span.number", `${time + 1}`);
  const row = element("li", number, callElement(call),
    fault ? element("span.pill", fault.kind === "difference" ? "differs" : fault.title)
      : call.failure !== undefined && element("span.failure", call.result));

  number.style.width = `${String(calls.length).length + 1}ch`;
  row.style.height = `${rowHeight}px`;
  row.classList.toggle("later", time > view.time);
  if (fault) row.classList.add(fault.kind);
  if (time === view.time) row.setAttribute("aria-current", "step");
  return onClick(() => timeGo(time), row);
}

function listDraw() {
  const { list, rowHeight, fitting, top } = listMeasure();
  const first = Math.floor(top), end = Math.min(calls.length, Math.ceil(top + fitting));

  byId("rows").style.top = `${list.scrollTop - (top - first) * rowHeight}px`;
  byId("rows").replaceChildren(
    ...Array.from({ length: end - first }, (_, index) => rowElement(first + index, rowHeight)));
}

function listReveal() {
  const { list, fitting, pitch, top } = listMeasure();
  const margin = Math.min(3, (fitting - 1) / 2);
  const isFar = view.time < top - 1 || view.time > top + fitting + 1;

  list.scrollTop = pitch * (isFar ? view.time - fitting / 2
    : clamp(top, view.time + 1 + margin - fitting, view.time - margin));
}
