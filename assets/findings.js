// A name in a sentence lights a point in the figures above, and the plane leads down to the tabs.
document.addEventListener("click", (event) => {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  if (event.target.closest(".to-tabs")) {
    document.querySelector(".tabbed")?.scrollIntoView({ behavior, block: "center" });
  } else if (event.target.closest(".link.name:not(.lit)")) {
    const figures = document.querySelector(".figures")?.getBoundingClientRect();
    if (figures && figures.top < -figures.height / 4) window.scrollTo({ top: 0, behavior });
  }
});
