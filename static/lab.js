// Every page works without this file. It adds a notice for a lost connection, and a few small comforts.
const notice = document.getElementById("notice");
document.documentElement.classList.add("script");

document.addEventListener("htmx:error", () => (notice.textContent = notice.dataset.offline));
document.addEventListener("htmx:after:request", ({ detail }) => {
  notice.textContent = detail.ctx.response.status >= 500 ? notice.dataset.busy : "";
});

// The clock's thumb stops where the revealed part of the lesson does.
document.addEventListener("input", ({ target }) => {
  if (target.dataset.reach) target.value = Math.min(target.value, target.dataset.reach);
}, true);

// A swap leaves a focused input alone, and a finger does not focus the slider that it drags.
document.addEventListener("pointerdown", ({ target }) => {
  if (target.type === "range") target.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
});
