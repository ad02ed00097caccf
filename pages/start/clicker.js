// A presenter's clicker sends Page Up and Page Down, which must work while a field has the focus too.
// The arrows and Space are left to a field, and to a control that was reached with Tab.
const CLICKER = { PageUp: "back", PageDown: "next" };
const KEYS = { ArrowLeft: "back", ArrowUp: "back", ArrowRight: "next", ArrowDown: "next", " ": "next" };

export default function () {
  const press = (event) => {
    window.teenlensTabbed ||= event.key === "Tab";
    const { target, key, altKey, ctrlKey, metaKey } = event;
    const isTaken = target.matches("input, textarea, canvas") || (window.teenlensTabbed && target.matches("button, a, summary"));
    const step = CLICKER[key] ?? (isTaken ? null : KEYS[key]);
    if (!step || altKey || ctrlKey || metaKey || document.querySelector('[data-testid="stDialog"]')) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement?.blur();
    document.querySelector(`.st-key-tour_${step} button`)?.click();
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("keydown", press, options);
  document.addEventListener("pointerdown", () => (window.teenlensTabbed = false), options);
  return () => listening.abort();
}
