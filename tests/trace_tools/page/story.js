// Steps through story.trace.
const card = (name = "texture") => all(".card").find((each) => each.querySelector("h2").textContent === name);

// Keeps the picture that is shown now, and checks a texel of it once it has loaded.
function expectTexel(part, x, y, wanted, name) {
  const image = card(name).querySelector(`.${part} img`).cloneNode(), position = shown("#position");

  document.head.append(image);
  addEventListener("load", () => {
    const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
    context.drawImage(image, 0, 0);

    const actual = context.getImageData(x, y, 1, 1).data.join();
    check(actual === wanted, `${position} showed ${actual} in the ${part} at ${x}, ${y}`);
  });
}

function expectTexture(state, references) {
  const actual = `${card().querySelector(".pill").textContent}; ${card().querySelector(".references").textContent}`;
  check(actual === `${state}; ${references}`, `the texture is ${actual}`);
}

report(() => {
  expectIn("#verdict", "1 error1 difference");
  expectIn("#position", "Call 15 of 20");
  expectIn("#note", "This ought to go row by row");
  expectIn(".problem.error", "pitch-ignored");
  expectIn(".problem.error", "but the pitch is 256");
  expectIn(".problem.error", "Rows of a mapped texture lie one pitch apart");
  expectIn(".problem.error", "Fix: Ask for the pitch");
  expectIn("#changes", "default stream runs this work at once");
  expectIn(".card .pitch", "Pitch 256 = 192 + 64 of padding");
  check(Math.abs(one(".padding").offsetWidth / one(".thumbnail").offsetWidth - 64 / 256) < 0.02,
    "the padding is not to scale");
  expectTexel("padding", 0, 0, "96,176,240,255");
  expectTexel("padding", 0, 31, "0,0,0,0");

  press("n");
  expectIn(".problem.difference", "expected: cudaSuccess\nactual:   cudaErrorUnknown");
  expectIn("p.failure", "not mapped");
  press("n");
  expectIn("#position", "Call 15 of");
  press("p");
  expectIn("#position", "Call 18 of");

  press("Home", "ArrowLeft");
  expectIn("#position", "Call 1 of");
  expectIn("#resources", "No Direct3D resource");
  press("ArrowRight", "ArrowDown");
  expectIn("[aria-current]", "IDirect3DDevice9_CreateTexture(device, 48, 32");
  expectTexture("Direct3D", "1 reference");
  check(pixelsLike("locked") === 0, "what is yet to come is not faded");
  press("ArrowRight");
  expectTexture("CPU, locked", "1 reference");
  expectIn("#outcome", "S_OK, lock_pitch = 256");
  check(pixelsLike("locked") > 100 && pixelsLike("mapped") === 0, "the lane does not show the lock");
  press("]");
  expectIn("#call", "host_write(bits");
  expectTexel("contents", 0, 0, "96,176,240,255");
  press("]", "]");
  expectTexture("Direct3D, registered", "2 references, 1 held by CUDA");
  press("]");
  expectIn("#changes", "texture Direct3D, registered → CUDA, mapped");
  check(pixelsLike("mapped") > 100, "the lane does not show the map");

  find("memset2d");
  expectIn("#changes", "painter queues this work for later");
  expectTexel("contents", 10, 16, "96,176,240,255");
  expectTexel("contents", 0, 0, "0,0,0,255", "back buffer");
  all("#rows li")[13].click();
  expectTexel("contents", 0, 0, "32,64,128,255", "back buffer");
  expectIn("#changes", "painter runs its queued work");
  expectTexel("contents", 10, 16, "255,255,255,255");
  check(!one(".padding img"), "the padding holds data before the mistake");

  press("End", "PageDown");
  expectIn("#position", "Call 20 of");
  expectIn("#changes", "texture is destroyed");
});
