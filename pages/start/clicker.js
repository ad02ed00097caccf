// A presenter's clicker sends Page Up and Page Down, which must work while a field has the focus too.
export default function () {
  const press = (event) => {
    const step = { PageUp: "back", PageDown: "next" }[event.key];
    if (!step) return;
    event.preventDefault();
    document.activeElement?.blur();
    document.querySelector(`.st-key-tour_${step} button`)?.click();
  };
  document.addEventListener("keydown", press, true);
  return () => document.removeEventListener("keydown", press, true);
}
