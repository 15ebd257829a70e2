// Conveniences only: every page works without this file.

const TICKS = "ipsomun ticks";

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit();
  if (target.matches("input[type=file]")) {
    const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
    target.setCustomValidity(bytes > target.dataset.megabytes * 2 ** 20 ? target.dataset.tooLarge : "");
    target.reportValidity();
  }
});

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.matches("[data-sign-out]")) {
    // Left to itself, Airflow would end on its own pages after the next sign-in.
    event.preventDefault();
    sessionStorage.removeItem(TICKS);
    const reply = await fetch(target.href).catch(() => null);
    location.assign(reply?.ok ? target.dataset.signOut : target.href);
  }
  if (target.matches("[data-back]")) history.back();
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    document.getElementById(target.dataset.copy).select();
    // The clipboard API is closed to plain HTTP and to Airflow's frame.
    if (document.execCommand("copy")) target.textContent = target.dataset.copied;
  }
});

// Ticks last as long as the tab. Those on the list's other pages are sent as hidden fields.
function keepTicks(counter) {
  const form = counter.closest("form");
  const boxes = [...form.querySelectorAll("input[type=checkbox][name=id]")];
  const lists = () => new Map(JSON.parse(sessionStorage.getItem(TICKS)));
  const ticked = () => lists().get(counter.dataset.ticks) ?? [];

  function show(ids) {
    sessionStorage.setItem(TICKS, JSON.stringify([...lists().set(counter.dataset.ticks, ids)]));
    for (const box of boxes) box.checked = ids.includes(box.value);
    for (const old of form.querySelectorAll("[type=hidden][name=id], .wrong")) old.remove();
    for (const value of ids.filter((id) => !boxes.some((box) => box.value === id))) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "id", value }));
    }
    counter.hidden = !ids.length;
    counter.querySelector("b").textContent = ids.length;
  }

  show(ticked());
  addEventListener("pageshow", () => show(ticked()));
  counter.querySelector("button").addEventListener("click", () => show([]));
  form.addEventListener("change", ({ target }) => {
    if (!boxes.includes(target)) return;
    const others = ticked().filter((id) => id !== target.value);
    show(target.checked ? [...others, target.value] : others);
  });
  form.addEventListener("submit", (event) => {
    const { fewest, most, refusal } = event.submitter.dataset;
    if (ticked().length < fewest || ticked().length > most) {
      event.preventDefault();
      show(ticked());
      counter.before(Object.assign(document.createElement("small"), { className: "wrong", role: "alert", textContent: refusal }));
    }
  });
}
document.querySelectorAll("[data-ticks]").forEach(keepTicks);

// A card that is slow to make follows its page. It comes from the page that its link leads to.
document.querySelectorAll("a[data-later]").forEach(async (link) => {
  const reply = await fetch(link.href).catch(() => null);
  if (!reply?.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const card = page.getElementById(link.dataset.later);
  if (card) document.getElementById(card.id).replaceWith(card);
});

// Airflow's frame allows no new tab, so there the pages say where their own address is.
if (window.top !== window) document.documentElement.classList.add("framed");

// On a phone, what stands above a list starts folded.
if (matchMedia("(max-width: 860px)").matches) {
  for (const box of document.querySelectorAll("[data-wide-open]")) box.open = false;
}

// A link to something inside a closed <details> opens it.
const wanted = location.hash && document.getElementById(decodeURIComponent(location.hash.slice(1)));
if (wanted) {
  for (let box = wanted.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  wanted.scrollIntoView({ block: "center" });
}

// A page that follows a run reloads itself, until its reader types, chooses or opens something.
const following = document.querySelector("[data-refresh]");
if (following) {
  const timer = setInterval(() => {
    if (!document.activeElement.matches("input, select, textarea")) location.reload();
  }, following.dataset.refresh * 1000);
  for (const name of ["input", "submit"]) document.addEventListener(name, () => clearInterval(timer));
  document.addEventListener("click", ({ target }) => target.closest("summary") && clearInterval(timer));
}

// The second half of a double click sends nothing.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.form?.method === "post") event.preventDefault();
});
