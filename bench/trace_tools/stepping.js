// Times the page's start, and a step with its layout.
report(() => {
  const ready = performance.now(), steps = 50, times = [];

  press("Home");
  for (let step = 0; step < steps; step++) {
    const start = performance.now();

    press("ArrowRight");
    check(one("[aria-current]").offsetHeight > 0, "the current call is not shown");
    times.push(performance.now() - start);
  }
  expectIn("#position", `Call ${steps + 1} of`);
  times.sort((a, b) => a - b);
  reportLines.push(`the page opens in ${ready.toFixed(0)} ms; the median step takes ${times[steps / 2].toFixed(1)} ms`);
});
