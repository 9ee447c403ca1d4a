// Comforts for the lesson screen: the scene plays, a reveal is in view, and a term explains itself in place.
(() => {
  const byId = (id) => document.getElementById(id);
  let played = "";

  function play() {
    const scene = byId("scene");
    scene.classList.remove("playing");
    scene.classList.toggle("no-request", !scene.querySelector(".wire .out"));
    void scene.offsetWidth; // so that the animations start over
    scene.classList.add("playing");
  }

  function playIfNew() {
    const event = byId("scene") ? byId("scene").dataset.event : "";
    if (event && event !== played) play();
    played = event;
  }

  function showCurrentStop() {
    const stop = document.querySelector(".line > [aria-current]");
    if (!stop) return;
    const tracks = stop.closest(".tracks");
    tracks.scrollLeft = stop.offsetLeft - (tracks.clientWidth - stop.offsetWidth) / 2;
  }

  // On a phone the scene stays at the top of the screen, and what a swap has brought comes to rest under it.
  function bringIntoView(element) {
    const scene = byId("scene");
    const covered = scene && getComputedStyle(scene).position === "sticky" ? scene.offsetHeight : 0;
    const { top } = element.getBoundingClientRect();
    if (top < covered || top > innerHeight - 150) scrollBy(0, top - Math.max(covered + 70, innerHeight * 0.4));
  }

  // A led phone is swapped at each change of phase. It moves only when the step or the open question is another.
  const openVote = () => document.querySelector("#poller[data-follows]") && document.querySelector("[data-testid=prediction]");
  const place = () => ({
    vote: openVote() ? openVote().id : "",
    story: (document.querySelector("[data-testid=story] h2") || {}).textContent,
    outcome: byId("outcome") ? byId("outcome").textContent.length : 0,
  });
  let shown = place();

  document.addEventListener("htmx:after:swap", ({ detail }) => {
    playIfNew();
    showCurrentStop();
    const now = place();
    const problem = detail.ctx.request.method === "POST" && document.querySelector(".task .problem");
    const { target } = detail.ctx; // a selector, where the reply named its own
    if (target instanceof Element && target.matches(".tried")) bringIntoView(target);
    else if (problem) bringIntoView(problem);
    else if (now.outcome && now.outcome !== shown.outcome) bringIntoView(byId("outcome"));
    else if (now.story !== shown.story) scrollTo(0, 0);
    if (now.vote && now.vote !== shown.vote) showVote();
    shown = now;
  });

  // The story is on the wall as well, so where both do not fit, the question comes first.
  function showVote() {
    const first = openVote().querySelector(".choice, input:not([type=hidden]), textarea").getBoundingClientRect();
    if (first.bottom > innerHeight || first.top < innerHeight / 2) bringIntoView(openVote());
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#replay")) play();
  });
  document.addEventListener("change", ({ target }) => target.id === "clock-open" && showCurrentStop());
  document.addEventListener("toggle", showCurrentStop, true);

  // The next second that is typed replaces this one.
  document.addEventListener("submit", ({ target }) => {
    if (target.elements.t) target.elements.t.select();
  }, true);

  const definition = byId("definition");
  let explained = null;

  function closeDefinition() {
    if (explained) explained.setAttribute("aria-expanded", "false");
    explained = null;
    definition.hidden = true;
  }

  function explain(term) {
    explained = term;
    term.setAttribute("aria-expanded", "true");
    definition.hidden = false;
    definition.firstElementChild.textContent = term.title;
    const { left, top, bottom } = term.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = definition;
    const wanted = bottom + height + 12 < innerHeight ? bottom + 6 : top - height - 6;
    definition.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - width - 8))}px`;
    definition.style.top = `${scrollY + Math.max(4, wanted)}px`;
  }

  document.addEventListener("click", (event) => {
    const term = event.target.closest(".term");
    const wasOpen = term === explained;
    if (explained && event.target.closest("#definition button")) explained.focus({ preventScroll: true });
    if (!event.target.closest("#definition p")) closeDefinition();
    if (!term || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!wasOpen) explain(term);
  });
  // Tab closes it too, since it may cover the next control.
  document.addEventListener("keydown", ({ key }) => ["Escape", "Tab"].includes(key) && closeDefinition());
  document.addEventListener("htmx:after:swap", () => explained && !explained.isConnected && closeDefinition());

  playIfNew();
  showCurrentStop();
  if (openVote() && !scrollY) showVote();
})();
