// Moves about in 100,000 calls of long_trace. What keeps that quick is how little of it exists.
function expectCurrentInSight() {
  const row = one("[aria-current]").getBoundingClientRect(), list = one("#calls").getBoundingClientRect();

  check(row.top >= list.top && row.bottom <= list.bottom, "the current call is out of sight");
  check(all("*").length < 1000, `there are ${all("*").length} elements`);
}

report(() => {
  expectIn("#position", "Call 70,011 of 100,007");
  expectIn(".problem", "d3d-use-while-mapped");
  expectIn(".card", "CUDA, mapped");
  check(!shown("#resources").includes("As it was"), "the contents at a finding are old");
  expectCurrentInSight();

  press("End");
  expectIn("[aria-current]", "100007ID3D11Texture2D_Release(staging)");
  expectIn("#changes", "staging 2 → 1 reference");
  expectIn("#resources", "As it was at call 9");
  expectCurrentInSight();

  find("50002");
  expectIn("#call", "CopySubresourceRegion");
  press(...Array(11).fill("-"));
  check(["plain", "mapped", "locked"].every((state) => pixelsLike(state) > 1000),
    "a state is lost when many calls share a pixel");
  expectCurrentInSight();

  one("#calls").scrollTop = 0;
  one("#calls").dispatchEvent(new Event("scroll"));
  expectIn("#rows li", "1D3D11CreateDevice");
});
