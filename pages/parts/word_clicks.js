// Sends the word that was clicked, on any chart or in any list, with the embedding that it was
// shown for, if it has its own; or the bar or cluster that was. And it glosses a chart's words.
export default function ({ data, setTriggerValue }) {
  document.documentElement.lang = data.language;
  const send = (word, embedding) =>
    typeof word === "string" && setTriggerValue("click", { word, embedding });
  const chartOf = (event) => event.target.closest?.(".js-plotly-plot");

  // plotly keeps each tick's place in the datum of its element.
  const rowAt = (event) => {
    const tick = event.target.closest?.(".ytick");
    const { words, glosses } = (tick && chartOf(event).layout.meta) || {};
    return words && { tick, word: words[tick.__data__.x], gloss: glosses[tick.__data__.x] };
  };

  const sendCounted = (target, counted) => {
    const chart = target.closest("[class*=st-key-figure_]")?.className.match(/st-key-figure_(\S+)/)[1];
    if (chart) setTriggerValue("click", { chart, counted });
  };

  const onPoint = (chart, { points: [point] }) =>
    Array.isArray(point.customdata)
      ? sendCounted(chart, point.customdata)
      : send(point.data.meta?.[point.pointNumber], point.data.legendgroup);
  const listeners = {
    click: (event) => {
      // A switch's "?" lies inside its label, where a click would flip it.
      if (event.target.closest?.('label [data-testid="stTooltipIcon"]')) {
        event.preventDefault();
        event.stopPropagation();
      }
      const around = (name) => event.target.closest?.(`[data-${name}]`)?.dataset[name];
      if (around("cluster")) sendCounted(event.target, [Number(around("cluster"))]);
      if (around("counted")) sendCounted(event.target, [Number(around("counted"))]);
      send(rowAt(event)?.word ?? around("word"), around("embedding"));
    },
    // Streamlit turns a chart's clicks off where it has a lasso.
    pointerdown: (event) => {
      const layout = chartOf(event)?._fullLayout;
      if (layout?.clickmode === "none") layout.clickmode = "event";
    },
    pointerover: (event) => {
      const chart = chartOf(event);
      if (!chart?.on) return;
      // Anew each time: a chart that is drawn again forgets its listeners.
      if (chart.onWord) chart.removeListener("plotly_click", chart.onWord);
      chart.on("plotly_click", (chart.onWord = (click) => onPoint(chart, click)));
      const row = rowAt(event);
      if (!row) return;
      row.tick.style.cursor = "pointer";
      row.tick.querySelector("title")?.remove();
      if (row.gloss) {
        const title = document.createElementNS(row.tick.namespaceURI, "title");
        row.tick.appendChild(title).textContent = row.gloss;
      }
    },
  };

  window.teenlensListeners?.abort();
  const { signal } = (window.teenlensListeners = new AbortController());
  for (const [kind, listener] of Object.entries(listeners)) {
    document.addEventListener(kind, listener, { capture: true, signal });
  }
}
