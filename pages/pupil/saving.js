// Saves each answer as it is given. The phone keeps it too, until the server has it.
const form = document.querySelector("form"), state = document.getElementById("state");
const task = form.elements.task.value, shelf = `teenlens ${form.dataset.pupil} ${task}`;
const unsent = JSON.parse(localStorage.getItem(shelf) || "{}");
let sending = null, timer = null, goingTo = null;

const isEmpty = () => !Object.keys(unsent).length;
const say = (what) => { state.textContent = state.dataset[what]; };
const remember = () => isEmpty() ? localStorage.removeItem(shelf) : localStorage.setItem(shelf, JSON.stringify(unsent));
const later = (ms) => { clearTimeout(timer); timer = setTimeout(send, ms); };

async function post(batch) {
  const body = new URLSearchParams({ ...batch, task, action: "save" });
  const options = { method: "POST", body, keepalive: true, signal: AbortSignal.timeout?.(10000) };
  const reply = await fetch(form.getAttribute("action"), options);
  if (reply.status === 409) return false;
  const { withheld } = await reply.json();
  for (const [name, value] of Object.entries(batch)) {
    const item = name.slice("item-".length), notice = document.getElementById(`withheld-${item}`);
    if (notice) notice.hidden = !withheld.includes(item);
    if (unsent[name] === value) delete unsent[name];
  }
  remember();
  return true;
}

// One request at a time, so that an older answer never lands on a newer one.
function send() {
  if (sending) return;
  if (isEmpty()) return goingTo && location.assign(goingTo);
  sending = post({ ...unsent })
    .then((taken) => {
      say(!taken ? "refused" : isEmpty() ? "saved" : "saving");
      if (taken) later(0);
    })
    .catch(() => { say("waiting"); later(2000); })
    .finally(() => { sending = null; });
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
form.addEventListener("submit", (event) => {
  event.preventDefault();
  goingTo = form.dataset[event.submitter?.value || "next"];
  send();
});
form.addEventListener("keydown", (event) => {
  const fields = [...form.querySelectorAll("input[type=text]")], at = fields.indexOf(event.target);
  if (event.key === "Enter" && at >= 0 && fields[at + 1]) {
    event.preventDefault();
    fields[at + 1].focus();
  }
});
for (const [name, value] of Object.entries(unsent)) form.elements[name].value = value;
send();
