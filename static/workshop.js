// In a workshop: a page follows the class unless its reader is in the middle of something, and times are the reader's own.
(() => {
  const language = document.documentElement.lang;

  function isChanged(field) {
    // A run's controls come with a device already chosen. A question comes with nothing chosen.
    if (["radio", "checkbox"].includes(field.type)) return field.checked && !(field.defaultChecked && field.form.id === "act");
    if (field.tagName === "SELECT") return field.required && field.value !== "";
    return field.type !== "hidden" && field.value !== field.defaultValue;
  }

  const answerFields = () => [...document.querySelectorAll("main input, main select, main textarea")]
    .filter((field) => field.form && !field.closest(".clock"));

  function followTheClass() {
    const news = document.querySelector("#class-news[data-follow]");
    if (!news) return;
    const address = news.dataset.follow;
    delete news.dataset.follow;
    if (!answerFields().some(isChanged) && !document.querySelector(".task .problem")) location.assign(address);
  }

  // A vote cannot be finished once the class has left it, so whoever was still choosing is told.
  const MISSED = "missed-vote";
  const notice = document.getElementById("notice");
  let unfinishedVote = null;

  document.addEventListener("htmx:after:request", ({ detail }) => {
    const { sourceElement, response } = detail.ctx;
    const field = sourceElement.matches("[data-follows]") && answerFields().find(isChanged);
    unfinishedVote = field && field.form.matches("[id^=prediction]") ? field.form.id : null;
    const goesTo = response.headers.get("HX-Redirect");
    // Someone who is sent to the door has lost their seat, and the class has not moved.
    if (unfinishedVote && goesTo && !goesTo.startsWith("/join")) sessionStorage.setItem(MISSED, "yes");
  });

  function tellOfMissedVote() {
    const isGone = unfinishedVote && !document.getElementById(unfinishedVote);
    // The same question is also gone once its answer has been counted.
    const wasCounted = document.querySelector("[data-voted]");
    if ((isGone && !wasCounted) || sessionStorage.getItem(MISSED)) notice.textContent = notice.dataset.missed;
    sessionStorage.removeItem(MISSED);
    unfinishedVote = null;
  }

  function showLocalTimes() {
    const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" };
    for (const time of document.querySelectorAll("time[data-seconds]")) {
      time.textContent = new Date(time.dataset.seconds * 1000).toLocaleString(language, style);
    }
  }

  document.addEventListener("htmx:after:swap", () => {
    followTheClass();
    tellOfMissedVote();
    showLocalTimes();
  });
  tellOfMissedVote();
  showLocalTimes();
})();
