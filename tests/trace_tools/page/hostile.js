// Visits every call of hostile.trace.
report(() => {
  expectIn(".problem .message", "<\/script><img src=x>");
  expectIn("#call", "cudaMemset(EXPECT");
  one(".problem button").click();
  expectIn("#call", "cudaDeviceSynchronize()");
  expectIn(".problem button", "The mistake is in call");
  press("Home");
  expectIn("#note", "<\/script>\x3cscript>document.title");
  expectIn("#note", "TRACE_DATA @page.css@ %s%n");
  for (let step = 0; step < 20; step++) {
    check(all("img").every((image) => image.src.startsWith("data:image/png")), "an image got in");
    press("ArrowRight");
  }
  expectIn(".card h2", "__proto__");
  expectIn(".card", "<\/script><img src=x>");
  expectIn("h1", "<img src=x>.trace");
  check(document.title === "<img src=x>.trace", `the title is ${document.title}`);
  check(document.scripts.length === 3, "a script got in");
});
