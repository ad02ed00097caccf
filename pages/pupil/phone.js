// On every page: drops unsent answers that have no workshop left, and outlasts a lost connection.
const patience = () => AbortSignal.timeout?.(10000);

for (const key of Object.keys(localStorage)) {
  const [app, owner] = key.split(" ");
  if (app !== "teenlens" || !owner) continue;
  if ((known && !known.includes(owner)) || (forgotten && owner === pupil)) localStorage.removeItem(key);
  else if (owner === pupil) {
    document.getElementById("unsent")?.removeAttribute("hidden");
    document.getElementById("saved")?.remove();
  }
}

// Asked for first, since the browser would replace this page with its own error.
let nextTry = null;
async function reach(address, body) {
  clearTimeout(nextTry);
  try {
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, signal: patience() });
    if (reply.redirected || !body) location.assign(reply.url);
    else document.querySelector("main").replaceWith(new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("main"));
  } catch {
    const notice = document.getElementById("offline");
    if (notice.hidden) { notice.hidden = false; notice.scrollIntoView(); }
    nextTry = setTimeout(reach, 2000, address, body);
  }
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target)), button = event.submitter;
  if (button?.name) fields.set(button.name, button.value);
  if (event.target.method === "post") reach(event.target.getAttribute("action"), fields);
  else reach(`?${fields}`);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  reach(link.href);
});
