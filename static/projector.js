// A clicker cannot scroll, so a slide that is too tall for the wall gets smaller type, down to what a room can still read.
const SMALLEST_PERCENT = 70;

function fitToWall() {
  const root = document.documentElement;
  if (document.querySelector("details[open]")) return;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 2) {
    root.style.setProperty("--fit", percent / 100);
    if (root.scrollHeight <= root.clientHeight) return;
  }
}

fitToWall();
addEventListener("resize", fitToWall);
new MutationObserver(fitToWall).observe(document.body, { subtree: true, childList: true, characterData: true });
