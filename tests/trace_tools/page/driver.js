// Uses the page as a reader would: through keys, clicks and what is shown.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (selector) => one(selector)?.textContent ?? "(nothing)";
const reportLines = [];

function press(...keys) {
  for (const key of keys)
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function find(text) {
  press("/");
  one("#search").value = text;
  press("Enter", "Escape");
}

function check(isRight, what) {
  if (!isRight) reportLines.push(`FAILED at ${shown("#position")}: ${what}`.replaceAll("\n", " "));
}

function expectIn(selector, text) {
  check(shown(selector).includes(text), `"${text}" is not in ${selector}: ${shown(selector)}`);
}

// How many pixels of the lanes have the colour that the legend gives to a state.
function pixelsLike(state) {
  const canvas = one("#lanes-canvas");
  const wanted = getComputedStyle(one(`#legend .${state}`)).backgroundColor.match(/\d+/g);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;

  for (let at = 0; at < data.length; at += 4)
    count += wanted.every((value, channel) => data[at + channel] === Number(value));
  return count;
}

// The page finishes loading, and is read, only after the script has run and its images are there.
function report(script) {
  addEventListener("error", (event) => check(false, event.message));
  try {
    script();
  } catch (error) {
    check(false, error.stack);
  }
  addEventListener("load", () => {
    const lines = [...reportLines, "finished"].map((line) => `\nreport: ${line}\n`);
    document.body.replaceChildren(...lines);
  });
}
