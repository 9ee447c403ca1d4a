// Every page works without this file. It looks after the connection, and after what has been typed.
// It keeps to syntax that old phones can read, since it is also what notices that htmx did not load.
(() => {
  const notice = document.getElementById("notice");
  const tell = (text) => (notice.textContent = text);
  const POLL_MILLISECONDS = 2000;
  const LONGEST_WAIT_MILLISECONDS = 35000;
  const LONGEST_NEWS_MILLISECONDS = 9000;
  const KEPT = "kept-fields";
  const language = document.documentElement.lang;

  document.getElementById("dismiss").addEventListener("click", () => tell(""));
  // An answer that failed must not look sent once a poll gets through again.
  let unsentForm = "";
  const isAnswer = (element) => Boolean(element && element.matches && element.matches("form[id^=prediction]"));
  document.addEventListener("htmx:error", ({ target }) => {
    if (isAnswer(target)) unsentForm = target.id;
    tell(notice.dataset.offline);
  });
  // A proxy's own page, or a captive portal's, must not take the lesson's place.
  const isOurs = (response) => Boolean(response && response.headers.get("Session-Lab"));
  const hasFailed = (response) => !isOurs(response) || response.status >= 500;
  document.addEventListener("htmx:after:request", (event) => {
    const { response, sourceElement } = event.detail.ctx;
    if (hasFailed(response)) event.preventDefault();
    const aboutTheLine = [notice.dataset.offline, notice.dataset.busy, notice.dataset.unsent].includes(notice.textContent);
    if (isAnswer(sourceElement)) unsentForm = hasFailed(response) ? sourceElement.id : "";
    const hasUnsentAnswer = Boolean(document.getElementById(unsentForm));
    if (hasFailed(response)) tell(notice.dataset.busy);
    else if (aboutTheLine || sourceElement.id !== "poller") tell(hasUnsentAnswer ? notice.dataset.unsent : "");
  });

  // By the second half of a double click, what is under the pointer may already be the next move.
  let lastClicked = null;
  let lastButton = null;
  document.addEventListener("click", (event) => {
    const control = event.target.closest("a, button, label, summary");
    const isRepeat = event.detail > 1 && (control !== lastClicked || event.target.closest("[data-once]"));
    if (event.detail === 1) lastClicked = control;
    lastButton = event.target.closest("button");
    if (isRepeat && control) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // Safari before 15.4 does not say which button sent a form.
  document.addEventListener("submit", (event) => {
    if (!event.submitter && lastButton && lastButton.form === event.target) {
      Object.defineProperty(event, "submitter", { value: lastButton });
    }
  }, true);

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-print]")) print();
  });
  addEventListener("beforeprint", () => document.querySelectorAll(".summary .fold").forEach((fold) => (fold.open = true)));

  // What is in the forms is carried over one reload of the page, and is then forgotten.
  const fields = () => [...document.querySelectorAll("main input, main select, main textarea")]
    .filter((field) => !["hidden", "file"].includes(field.type));
  const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
  const keyOf = (field) => [field.form ? field.form.id : "", field.name || field.id, isTicked(field) ? field.value : ""].join(" ");

  const valuesOf = (some) => some.map((field) => [keyOf(field), isTicked(field) ? field.checked : field.value]);

  function fillIn(pairs) {
    const values = new Map(pairs);
    for (const field of fields().filter((each) => values.has(keyOf(each)))) {
      field[isTicked(field) ? "checked" : "value"] = values.get(keyOf(field));
    }
  }

  // News of the class redraws a question, and leaves what has been chosen for it.
  let chosen = [];
  document.addEventListener("htmx:before:swap", ({ detail }) => {
    chosen = detail.ctx.sourceElement.id === "poller" ? valuesOf(fields().filter((field) => isAnswer(field.form))) : [];
  });
  document.addEventListener("htmx:after:swap", () => fillIn(chosen.splice(0)));

  // The sandbox's address holds the place of its clock, for a reload or a copied link.
  document.addEventListener("htmx:after:swap", () => {
    const link = document.querySelector("[data-own-address]");
    if (link) history.replaceState(null, "", link.href);
  });

  function keepFields(some = fields()) {
    const values = valuesOf(some);
    const open = [...document.querySelectorAll("details[open][id]")].map((fold) => fold.id);
    sessionStorage.setItem(KEPT, JSON.stringify({ values, open, scroll: scrollY, language, title: document.title }));
  }

  function restoreFields() {
    const kept = JSON.parse(sessionStorage.getItem(KEPT));
    sessionStorage.removeItem(KEPT);
    if (!kept) return;
    fillIn(kept.values);
    hasNewSettings = kept.values.some(([key]) => key.startsWith("settings "));
    for (const fold of document.querySelectorAll("details[id]")) fold.open = fold.open || kept.open.includes(fold.id);
    const isAnotherStep = kept.language === language && kept.title !== document.title;
    scrollTo(0, isAnotherStep ? 0 : kept.scroll);
  }

  // Settings that have not been replayed yet outlast a step in the sandbox.
  let hasNewSettings = false;
  document.addEventListener("input", ({ target }) => (hasNewSettings = hasNewSettings || Boolean(target.closest("#settings"))));
  document.addEventListener("submit", ({ target }) => {
    if (hasNewSettings && target.id === "act") keepFields(fields().filter((field) => field.closest("#settings")));
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".languages a")) return;
    // htmx moves the clock without changing the address, so the link learns here where it stands.
    const stage = document.getElementById("stage");
    if (stage && stage.dataset.query) target.search = `${stage.dataset.query}&lang=${target.lang}`;
    keepFields();
  });

  const listener = () => document.querySelector("#poller[data-wait]");
  const waitAddress = () => (listener() ? listener().dataset.wait : "");
  let interrupt = () => {};
  // A phone that has slept may be holding a dead connection, and a hidden tab should hold none.
  document.addEventListener("visibilitychange", () => interrupt());
  addEventListener("online", () => interrupt());

  function pause(milliseconds) {
    return new Promise((resolve) => {
      interrupt = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  async function waitForNews(address) {
    const control = new AbortController();
    interrupt = () => control.abort();
    const timer = setTimeout(() => control.abort(), LONGEST_WAIT_MILLISECONDS);
    const response = await fetch(address, { signal: control.signal, redirect: "manual" }).catch(() => null);
    clearTimeout(timer);
    return hasFailed(response) || response.status !== 204;
  }

  // Both of these say whether the lab answered.
  function swapInNews() {
    return new Promise((resolve) => {
      const source = listener();
      const finish = ({ detail }) => {
        if (detail.ctx.sourceElement.id !== "poller") return;
        document.removeEventListener("htmx:finally:request", finish);
        resolve(!hasFailed(detail.ctx.response));
      };
      document.addEventListener("htmx:finally:request", finish);
      setTimeout(resolve, LONGEST_NEWS_MILLISECONDS, false);
      source.dispatchEvent(new Event("news"));
    });
  }

  // Without htmx, a page that follows a class reloads itself.
  async function reloadForNews() {
    const response = await fetch(listener().getAttribute("hx-get"), { redirect: "manual" }).catch(() => null);
    const isRedirect = Boolean(response) && response.type === "opaqueredirect";
    if (!isRedirect && (hasFailed(response) || response.status === 204)) return !hasFailed(response);
    keepFields();
    history.scrollRestoration = "manual"; // or the browser would open the next step where this one was left
    location.replace(location.pathname);
    return true;
  }

  // The lab's own server holds the wait until there is news. Under any other, this is a poll every two seconds.
  async function listen(fetchNews) {
    for (let isConnected = true; ; ) {
      const address = waitAddress();
      const started = Date.now();
      if (address && !document.hidden) {
        const shouldAsk = !isConnected || (await waitForNews(address));
        if (shouldAsk && address === waitAddress() && !document.hidden) isConnected = await fetchNews();
      }
      if (address === waitAddress()) await pause(started + POLL_MILLISECONDS - Date.now());
    }
  }

  // Chrome 85 can read htmx, but lacks a method that it calls.
  if (window.htmx && !document.body.replaceChildren) {
    document.body.setAttribute("hx-ignore", "");
    htmx.process(document.body, true); // undoes whatever it has set up already
  }

  if (window.htmx && document.body.replaceChildren) {
    document.documentElement.classList.add("script");
    document.addEventListener("DOMContentLoaded", () => setTimeout(listen, 0, swapInNews));
  } else if (document.querySelector("#poller[data-follows]")) listen(reloadForNews);
  restoreFields();
})();
