// Streamlit drops a word that is typed in a list and not entered. A click elsewhere now enters it.
export default function () {
  const enter = ({ target }) => {
    const input = document.activeElement;
    const list = input?.closest(".st-key-own_words");
    if (!list || !input.value || list.contains(target) || target.closest('[role="listbox"]')) return;
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  };
  document.addEventListener("pointerdown", enter, true);
  return () => document.removeEventListener("pointerdown", enter, true);
}
