// Conveniences only: every page works without this file.

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit();
  if (target.matches("input[type=file]")) {
    const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
    target.setCustomValidity(bytes > target.dataset.megabytes * 2 ** 20 ? target.dataset.tooLarge : "");
    target.reportValidity();
  }
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-back]")) history.back();
  if (target.matches("[data-copy]")) {
    document.getElementById(target.dataset.copy).select();
    // The clipboard API is closed to plain HTTP and to Airflow's frame.
    if (document.execCommand("copy")) target.textContent = target.dataset.copied;
  }
});

// Airflow's frame allows no new tab, so there the pages say where their own address is.
if (window.top !== window) document.documentElement.classList.add("framed");

// A link to something inside a closed <details> opens it.
const wanted = location.hash && document.getElementById(decodeURIComponent(location.hash.slice(1)));
if (wanted) {
  for (let box = wanted.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  wanted.scrollIntoView({ block: "center" });
}
