// Moves a sign-in link's token into the form, and out of the address bar and the tab's history. It never sends the form.
(() => {
  function takeToken() {
    const found = /[#?&]token=([\w-]+)/.exec(location.hash) || /[#?&]token=([\w-]+)/.exec(location.search);
    const field = document.querySelector("#sign-in [name=token]");
    if (!found) return;
    if (field) field.value = found[1];
    history.replaceState(null, "", location.pathname);
  }

  takeToken();
  // A link that is opened in a tab which already shows this page does not load it again.
  addEventListener("hashchange", takeToken);
})();
