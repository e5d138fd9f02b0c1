// Builds the page's elements. Whatever comes from the trace goes in as a text node.
const byId = (id) => document.getElementById(id);
const spell = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${spell(number)} ${noun}${number === 1 ? "" : "s"}`;
const remSize = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

// `kind` is a tag and its classes, as in "p.faint". Children that are false or missing are left out.
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);

  made.className = classes.join(" ");
  made.append(...children.flat().filter(Boolean));
  return made;
}

const withId = (id, made) => Object.assign(made, { id });
const onClick = (onclick, made) => Object.assign(made, { onclick });

function callElement(call) {
  const pieces = call.text.split(/("(?:[^"\\]|\\.)*"|\.?\w+\(?)/);

  return element("code", pieces.flatMap((piece) =>
    /^(?!sizeof)\w+\($/.test(piece) ? [element("span.function", piece.slice(0, -1)), "("]
      : laneNames.has(piece) ? element("span.resource-name", piece) : piece));
}
