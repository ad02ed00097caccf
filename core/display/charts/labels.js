// Draws the labels in a chart's layout.meta (see labels.py), none over another, after every zoom.
window.teenlensLabel ??= (() => {
  // Sizes are in rem, times a page's --label-scale. `room` is kept clear around a label, in its own heights.
  const KINDS = {
    found: { size: 1.15, weight: 700, room: 0.1, boxed: true },
    region: { size: 0.9, weight: 700, room: 0.1, boxed: true },
    point: { size: 0.85, weight: 600, room: 0.03 },
    optional: { size: 0.78, weight: 400, room: 0.45 },
  };
  const FULL_SIZE_WIDTH = 44;
  const MARK = 7;
  const STEP = 9;
  const LINE_HEIGHT = 1.3;
  const DRAG_PIXELS = 4;
  const turn = (degrees) => [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  const BESIDE = [270, 90, 0, 180].map(turn);
  const AROUND = [0, 180, 270, 90, 315, 225, 45, 135, 338, 202, 22, 158, 292, 248, 68, 112].map(turn);
  const ruler = document.createElement("canvas").getContext("2d");
  const widths = new Map();

  const overlap = (a, b) =>
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
  const grown = (box, by) => ({ ...box, width: box.width + 2 * by, height: box.height + 2 * by });
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const edgeNearest = (box, { x, y }) => ({
    x: clamp(x, box.x - box.width / 2, box.x + box.width / 2),
    y: clamp(y, box.y - box.height / 2, box.y + box.height / 2),
  });

  function widthOf(text, font) {
    if (!widths.has(font + text)) {
      ruler.font = font;
      widths.set(font + text, ruler.measureText(text).width);
    }
    return widths.get(font + text);
  }

  function inView({ layout, _fullLayout: { xaxis, yaxis, font } }, frame, rem) {
    const columns = layout.meta.labels;
    const share = (value, { range: [low, high] }) => (value - low) / (high - low);
    const scale = rem * clamp(frame.width / (FULL_SIZE_WIDTH * rem), 0.8, 1);
    return columns.text.flatMap((whole, at) => {
      const [across, up] = [share(columns.x[at], xaxis), share(columns.y[at], yaxis)];
      if (!(across >= 0 && across <= 1 && up >= 0 && up <= 1)) return [];
      const kind = columns.kind[at];
      const { weight, boxed, room } = KINDS[kind];
      const size = Math.round(KINDS[kind].size * scale);
      const measured = (text) => widthOf(text, `${weight} ${size}px ${font.family}`);
      let text = whole;
      while (measured(text) > 0.8 * frame.width && text.length > 2) text = `${text.slice(0, -2)}…`;
      const height = size * (LINE_HEIGHT + (boxed ? 0.2 : 0));
      const width = measured(text) + (boxed ? size : 2);
      const point = { x: frame.left + across * frame.width, y: frame.top + (1 - up) * frame.height };
      const [colour, word, cluster] = [columns.colour[at], columns.word[at], columns.cluster[at]];
      return { text, kind, colour, word, cluster, size, weight, boxed, room, width, height, point };
    });
  }

  // The places that a label may take, the best first.
  function* places({ kind, point, width, height }, frame) {
    const at = ([across, down], distance) => ({
      x: point.x + across * distance + (clamp(1.5 * across, -1, 1) * width) / 2,
      y: point.y + down * distance + (clamp(1.5 * down, -1, 1) * height) / 2,
    });
    if (kind === "optional") return yield* BESIDE.map((way) => at(way, MARK / 2));
    const inside = ({ x, y }) => ({
      x: clamp(x, frame.left + width / 2 + 1, frame.left + frame.width - width / 2 - 1),
      y: clamp(y, frame.top + height / 2 + 1, frame.top + frame.height - height / 2 - 1),
    });
    for (let distance = 0; distance < Math.max(frame.width, frame.height); distance += STEP) {
      for (const [across, down] of AROUND) {
        const centred = { x: point.x + across * distance, y: point.y + down * distance };
        yield inside(kind === "region" ? centred : at([across, down], distance + MARK + 2));
      }
    }
  }

  function placed(labels, frame) {
    const marked = labels.filter(({ kind }) => kind === "found" || kind === "point");
    const taken = marked.map(({ point }) => ({ ...point, width: 2 * MARK, height: 2 * MARK }));
    const fits = ({ x, y, width, height }) =>
      2 * Math.abs(x - frame.left - frame.width / 2) + width <= frame.width &&
      2 * Math.abs(y - frame.top - frame.height / 2) + height <= frame.height;
    // Once few words are in view, each may as well be named.
    const crowding = Math.min(1, labels.length / 200);
    return labels.flatMap((label) => {
      for (const place of places(label, frame)) {
        const box = { ...place, width: label.width, height: label.height };
        const wanted = grown(box, label.room * label.height * crowding);
        if (fits(box) && !taken.some((other) => overlap(wanted, other))) {
          taken.push(box);
          return { ...label, ...place };
        }
      }
      return [];
    });
  }

  function add(parent, tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent.appendChild(element);
  }

  function drawTie(layer, label, { ink, paper }) {
    const { point, kind, colour } = label;
    const end = edgeNearest(label, point);
    if (kind === "optional") {
      add(layer, "circle", { cx: point.x, cy: point.y, r: 3, fill: colour || ink, stroke: paper });
    } else if (Math.hypot(end.x - point.x, end.y - point.y) > MARK + STEP / 2) {
      const ends = { x1: point.x, y1: point.y, x2: end.x, y2: end.y };
      add(layer, "line", { ...ends, stroke: colour || ink, "stroke-opacity": 0.7 });
    }
  }

  function drawText(layer, label, { ink, paper }) {
    const { x, y, width, height, kind, size } = label;
    const group = add(layer, "g", { class: `label ${kind}` });
    if (label.word || label.cluster) {
      Object.assign(group.dataset, label.word ? { word: label.word } : { cluster: label.cluster });
      group.style = "pointer-events: all; cursor: pointer";
    }
    const isFound = kind === "found";
    const font = { x, y: y + 0.35 * size, "font-size": size, "font-weight": label.weight };
    if (label.boxed) {
      const corner = { x: x - width / 2, y: y - height / 2, rx: height / 4 };
      const paint = { fill: isFound ? ink : paper, "fill-opacity": 0.92, stroke: label.colour };
      add(group, "rect", { ...corner, width, height, ...paint, "stroke-width": 2 });
    }
    const halo = { stroke: paper, "stroke-width": 3.5, "paint-order": "stroke" };
    const paint = { fill: isFound ? paper : ink, ...(label.boxed ? {} : halo) };
    add(group, "text", { ...font, ...paint }).textContent = label.text;
  }

  function draw(chart, rem = 17) {
    if (!chart.layout?.meta?.labels) return;
    const { _size: plot, font, paper_bgcolor: paper } = chart._fullLayout;
    const frame = { left: plot.l, top: plot.t, width: plot.w, height: plot.h };
    const [red, green, blue] = Object.assign(ruler, { fillStyle: paper }).fillStyle.match(/\w\w/g);
    const isDark = [red, green, blue].every((part) => parseInt(part, 16) < 128);
    const colours = { paper, ink: isDark ? "#fafafa" : "#1c1c1c" };
    chart.querySelector(".labels")?.remove();
    const layer = add(chart.querySelector(".infolayer"), "g", {
      class: "labels",
      "font-family": font.family,
      "text-anchor": "middle",
      "stroke-linejoin": "round",
    });
    const labels = placed(inView(chart, frame, rem), frame);
    for (const label of labels) drawTie(layer, label, colours);
    for (const label of labels) drawText(layer, label, colours);
  }

  // A label takes clicks, but a drag or a turn of the wheel that starts on it is the chart's.
  function passOn(event) {
    const area = event.target.closest(".js-plotly-plot").querySelector(".nsewdrag");
    area.dispatchEvent(new event.constructor(event.type, event));
  }

  function onPress(press) {
    if (!press.target.closest?.(".labels")) return;
    press.preventDefault();
    const pressed = new AbortController();
    const onMove = ({ x, y }) => {
      if (Math.hypot(x - press.x, y - press.y) < DRAG_PIXELS) return;
      pressed.abort();
      passOn(press);
    };
    document.addEventListener("mousemove", onMove, { signal: pressed.signal });
    document.addEventListener("mouseup", () => pressed.abort(), { signal: pressed.signal });
  }

  // The wheel alone scrolls the page. With Ctrl, or as a pinch, it zooms.
  function onWheel(event) {
    if (!event.ctrlKey) return event.stopPropagation();
    if (!event.target.closest(".labels")) return;
    event.preventDefault();
    passOn(event);
  }

  const drawn = new WeakMap();
  let isDue = false;

  function refresh() {
    isDue = false;
    for (const chart of document.querySelectorAll(".js-plotly-plot")) {
      const full = chart._fullLayout;
      if (!chart.layout?.meta?.labels || !full?._size || !chart.querySelector(".infolayer")) continue;
      const { xaxis, yaxis, _size: plot, paper_bgcolor: paper } = full;
      const scale = getComputedStyle(chart).getPropertyValue("--label-scale") || 1;
      const rem = scale * parseFloat(getComputedStyle(document.documentElement).fontSize);
      const view = [xaxis.range, yaxis.range, plot.w, plot.h, paper, rem, fontsLoaded].join();
      const last = drawn.get(chart);
      const isSame = last?.view === view && last.labels === chart.layout.meta.labels;
      if (isSame && chart.querySelector(".labels")) continue;
      drawn.set(chart, { view, labels: chart.layout.meta.labels });
      chart.addEventListener("wheel", onWheel, { capture: true, passive: false });
      draw(chart, rem);
    }
  }

  function soon() {
    if (!isDue) requestAnimationFrame(refresh);
    isDue = true;
  }

  let fontsLoaded = 0;
  document.fonts.addEventListener("loadingdone", () => {
    widths.clear();
    fontsLoaded += 1;
    soon();
  });
  document.addEventListener("mousedown", onPress);
  // plotly's own events would not do: charts come and go, and forget their listeners.
  const changes = { subtree: true, childList: true, attributeFilter: ["transform", "width"] };
  new MutationObserver(soon).observe(document.documentElement, changes);
  soon();
  return draw;
})();
