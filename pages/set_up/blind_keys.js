// Streamlit ignores a button's key while any field has the focus, even a switch or a closed list.
export default function () {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const takesNoText = 'input:is([type="radio"], [type="checkbox"], [aria-expanded="false"])';
  const press = (event) => {
    const { target, key, altKey, ctrlKey, metaKey } = event;
    if (!/^[ynsb]$/i.test(key) || altKey || ctrlKey || metaKey || !target.matches(takesNoText)) return;
    event.preventDefault();
    event.stopPropagation();
    target.blur();
    document.querySelector(`[class*="st-key-answer_"][class*="_key${key.toUpperCase()}"] button`)?.click();
  };
  document.addEventListener("keydown", press, options);
  // Once the label is entered, the next key is an answer.
  document.addEventListener("keyup", ({ key, target }) => key === "Enter" && target.matches("input") && target.blur(), options);
  return () => listening.abort();
}
