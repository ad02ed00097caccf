// Saves each answer as it is given. The phone keeps it too, until the server has it.
const form = document.querySelector("form"), state = document.getElementById("state");
const task = form.elements.task.value, shelf = `teenlens ${pupil} ${task}`;
const unsent = JSON.parse(localStorage.getItem(shelf) || "{}");
const NOTICES = ["withheld", "shortened"];
// The notices that the pupil has not yet been stopped at.
const untold = new Set();
let sending = null, timer = null, goingTo = null;

const isEmpty = () => !Object.keys(unsent).length;
const say = (what, more = "") => { state.textContent = `${state.dataset[what]} ${more}`.trim(); };
const remember = () => isEmpty() ? localStorage.removeItem(shelf) : localStorage.setItem(shelf, JSON.stringify(unsent));
const later = (ms) => { clearTimeout(timer); timer = setTimeout(send, ms); };
const outcome = () => NOTICES.find((kind) => form.querySelector(`[id^=${kind}-]:not([hidden])`)) || "saved";

function showNotices(item, told) {
  for (const kind of NOTICES) {
    const notice = document.getElementById(`${kind}-${item}`);
    if (!notice) continue;
    notice.hidden = !told[kind].includes(item);
    if (notice.hidden) untold.delete(notice); else untold.add(notice);
  }
}

// It goes on asking, as the teacher may open the workshop again, or delete it.
function refused(told) {
  say("refused", told.refused);
  goingTo = null;
  if (!told.deleted) return later(5000);
  for (const name of Object.keys(unsent)) delete unsent[name];
  for (const key of Object.keys(localStorage)) if (key.startsWith(`teenlens ${pupil} `)) localStorage.removeItem(key);
  for (const field of form.querySelectorAll("input[type=text], textarea")) field.value = "";
}

async function post(batch) {
  const body = new URLSearchParams({ ...batch, task, action: "save" });
  const reply = await fetch(form.getAttribute("action"), { method: "POST", body, keepalive: true, signal: patience() });
  const told = await reply.json();
  document.getElementById("rejoin").hidden = !told.removed;
  if (told.refused) return refused(told);
  if (!reply.ok) throw new Error(reply.statusText);
  for (const [name, value] of Object.entries(batch)) {
    showNotices(name.slice("item-".length), told);
    if (unsent[name] === value) delete unsent[name];
  }
  remember();
  say(isEmpty() ? outcome() : "saving");
  later(0);
}

async function leave() {
  const [notice] = untold;
  if (notice) {
    untold.clear();
    goingTo = null;
    notice.parentElement.querySelector("input, textarea").focus();
    return notice.scrollIntoView({ block: "center" });
  }
  // Asked for first, since the browser would replace this page with its own error.
  const reply = await fetch(goingTo, { signal: patience() });
  if (reply.status >= 500) throw new Error(reply.statusText);
  if (goingTo && isEmpty()) location.assign(goingTo); else later(0);
  goingTo = null;
}

// One request at a time, so that an older answer never lands on a newer one.
function send() {
  if (sending || (isEmpty() && !goingTo)) return;
  sending = (isEmpty() ? leave() : post({ ...unsent }))
    .catch(() => { say(isEmpty() ? "stranded" : "waiting"); later(2000); })
    .finally(() => { sending = null; });
}

function goTo(event, address) {
  event.preventDefault();
  goingTo = address;
  send();
}

form.addEventListener("input", ({ target }) => {
  unsent[target.name] = target.value;
  goingTo = null;
  remember();
  say("saving");
  later(target.type === "radio" ? 0 : 600);
});
form.addEventListener("change", send);
document.addEventListener("visibilitychange", send);
addEventListener("online", send);
form.addEventListener("submit", (event) => goTo(event, form.dataset[event.submitter?.value || "next"]));
// The second tap of a double one would go past a notice before it could be read.
form.addEventListener("click", (event) => event.detail > 1 && event.target.matches("button") && event.preventDefault());
for (const link of document.querySelectorAll("nav a")) link.addEventListener("click", (event) => goTo(event, link.href));
form.addEventListener("keydown", (event) => {
  const fields = [...form.querySelectorAll("input[type=text]")], at = fields.indexOf(event.target);
  if (event.key === "Enter" && at >= 0 && fields[at + 1]) {
    event.preventDefault();
    fields[at + 1].focus();
  }
});
for (const [name, value] of Object.entries(unsent)) form.elements[name].value = value;
send();
